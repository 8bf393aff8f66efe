/**
 * A map from when it is opened until it is left. Its strokes wait here, in order, until the server
 * has them, each bound to where it was drawn: the live map, or the lab's copy.
 */

import { ApiError, hasCode, link } from "./api.js";
import { IDLE_SECONDS, createCopy, createMap, putMap } from "./copies.js";
import { History, Step } from "./history.js";
import { Mirror } from "./mirror.js";

/**
 * @import {Facts} from "./api.js"
 * @import {Content} from "./copies.js"
 * @import {Change} from "./history.js"
 *
 * @typedef {{stroke: object, change: Change} | {way: "undo" | "redo"}} Wish
 * @typedef {{change: Change & {left?: number}, step: Step}} Plan
 * @typedef {object} Job
 * @property {Wish} wish
 * @property {boolean} toLive
 * @property {Plan} [plan] made once, as the job may be sent again when the server already has it
 * @property {Promise<number>} done gives how many things an undo left as others made them
 * @property {(left: number) => void} resolve
 * @property {(error: unknown) => void} reject
 *
 * @typedef {object} Listener
 * @property {() => void} onChange the tiles or their name on the server changed
 * @property {() => void} onState anything else did
 * @property {(name: string) => void} onRetire a copy is no longer needed
 * @property {(name: string) => void} onOrphan a live map is gone, and its drawing is now a copy
 */

/** Sending again would not help. */
const REFUSALS = ["forbidden", "invalid_field", "over_limit", "too_large"];

export class Drawing {
  /** The server's map that this is, or is a copy of. @type {string | undefined} */
  live;
  /** Whether this tab made the live map. */
  isOwn = false;
  editsLive = false;
  /** Why the server and the page are not in step. @type {unknown} */
  trouble;
  /** Counts what the user has done. */
  revision = 0;
  #mirror;
  #listener;
  #onCopy;
  /** The content that could be had again without the copy. @type {string | undefined} */
  #keptHash;
  #history = new History();
  /** @type {Job[]} */
  #jobs = [];
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  #waiting = new AbortController();
  #failuresSeen = link.failures;
  #closed = false;

  /** @param {Mirror} mirror @param {boolean} isCopy @param {Listener} listener */
  constructor(mirror, isCopy, listener) {
    this.#mirror = mirror;
    this.#listener = listener;
    this.#onCopy = isCopy;
    this.#keptHash = mirror.facts.hash;
    if (!isCopy) this.live = mirror.facts.name;
  }

  get facts() {
    return this.#mirror.facts;
  }

  get map() {
    return this.#mirror.map;
  }

  /** True from the stroke that asks for a copy, before the server has made it. */
  get isCopy() {
    return this.#onCopy || this.#jobs.some((job) => !job.toLive);
  }

  get isGone() {
    return !this.#onCopy && hasCode(this.trouble, "no_such_map");
  }

  get hasUnsent() {
    return this.#jobs.length > 0;
  }

  /** Whether leaving would lose something. */
  get isUnsaved() {
    return this.hasUnsent || (this.#onCopy && this.facts.hash !== this.#keptHash);
  }

  /** @param {"undo" | "redo"} way */
  can(way) {
    if (!this.isCopy && !this.editsLive) return false;
    const comes = this.#jobs.some(({ wish }) =>
      "way" in wish ? wish.way !== way : way === "undo",
    );
    return comes || this.#history.steps[way].length > 0;
  }

  /**
   * Ends when the server has it, and fails only if the server refuses it.
   * @param {Wish} wish
   */
  submit(wish) {
    this.revision++;
    const toLive = this.editsLive && !this.isCopy;
    const last = this.#jobs.at(-1);
    // What is drawn while a request is on its way goes together in the next.
    if (last && !last.plan && last.toLive === toLive && "stroke" in wish && "stroke" in last.wish) {
      if (last.wish.stroke === wish.stroke) {
        last.wish.change.edits.push(...wish.change.edits);
        return last.done;
      }
    }
    /** @type {PromiseWithResolvers<number>} */
    const { promise: done, resolve, reject } = Promise.withResolvers();
    this.#jobs.push({ wish, toLive, done, resolve, reject });
    this.#listener.onState();
    // Otherwise following is already trying again.
    if (!this.trouble) this.sync();
    return done;
  }

  /** Sends what waits, and takes in what others have done. A failure is left in `trouble`. */
  sync() {
    return this.#inTurn(() => this.#sync());
  }

  /** Ends when there may be something to sync. */
  async awaitChange() {
    await this.#last;
    if (this.trouble || this.#closed) return;
    this.#waiting = new AbortController();
    await this.#mirror.awaitChange(this.#waiting.signal).catch(() => {});
  }

  stopWaiting() {
    this.#waiting.abort();
  }

  /**
   * Keeps every stroke so far under a name, which later strokes then go to.
   * @param {string} name
   * @param {boolean} replaces
   */
  saveAs(name, replaces) {
    return this.#inTurn(async () => {
      await this.#sync();
      if (this.trouble && !this.isGone) throw this.trouble;
      const copy = this.#onCopy && this.facts.name;
      await this.#moveTo((content) => (replaces ? putMap : createMap)(name, content));
      if (copy) this.#listener.onRetire(copy);
      this.#onCopy = false;
      Object.assign(this, { live: name, isOwn: true, editsLive: true, trouble: undefined });
      for (const job of this.#jobs) job.toLive = true;
      this.#listener.onChange();
    });
  }

  close() {
    this.#closed = true;
    this.#jobs = [];
    this.stopWaiting();
    // After the request on its way, which may be making the copy.
    this.#inTurn(async () => this.#onCopy && this.#listener.onRetire(this.facts.name));
  }

  /** @param {() => Promise<unknown>} task */
  async #inTurn(task) {
    const done = this.#last.then(task);
    this.#last = done.catch(() => {});
    await done;
  }

  async #sync() {
    if (this.#closed) return;
    const { facts, trouble } = this;
    try {
      await this.#exchange().catch(async (error) => {
        if (this.#closed || !hasCode(error, "no_such_map")) throw error;
        await this.#putBack();
        await this.#exchange();
      });
      this.trouble = undefined;
      this.#failuresSeen = link.failures;
    } catch (error) {
      this.trouble = error;
      this.stopWaiting();
    }
    if (facts !== this.facts || (trouble && !this.trouble)) this.#listener.onChange();
    this.#listener.onState();
  }

  async #exchange() {
    if (!this.hasUnsent) await this.#catchUp();
    for (let job; (job = this.#jobs[0]);) {
      try {
        job.resolve(await this.#deliver(job));
      } catch (error) {
        if (!hasCode(error, ...REFUSALS)) throw error;
        job.reject(error);
      }
      this.#jobs.shift();
      if (this.hasUnsent) this.#listener.onChange();
    }
  }

  /** @param {Job} job */
  async #deliver(job) {
    const { wish } = job;
    if (!job.toLive && !this.#onCopy) await this.#fork();
    if ("way" in wish && !this.#onCopy) await this.#catchUp();
    const history = this.#history;
    const { change, step } = (job.plan ??= this.#plan(wish));
    if (change.profiles) {
      this.stopWaiting();
      this.#mirror = await this.#mirror.withProfiles(change.profiles);
    }
    // The job stays until the page holds its tiles too, or a restart now would lose them.
    await this.#catchUp(await this.#mirror.send(change.edits));
    if ("way" in wish) history.went(wish.way, step);
    else history.record(step, wish.stroke);
    return change.left ?? 0;
  }

  /** @param {Wish} wish @returns {Plan} */
  #plan(wish) {
    const change =
      "way" in wish
        ? (this.#history.steps[wish.way].at(-1) ?? new Step()).reverse(this.map)
        : wish.change;
    return { change, step: Step.of(this.map, change) };
  }

  /** @param {number} [version] one that it must reach */
  async #catchUp(version = 0) {
    while (await this.#mirror.catchUp()) if (this.facts.version >= version) return;
    const mirror = await Mirror.of(this.facts.name);
    if (mirror.facts.hash !== this.facts.hash) {
      // A server that is back with an older store has lost strokes that the page still holds.
      if (this.#onCopy && mirror.facts.version < this.facts.version) {
        throw new ApiError(
          "no_such_map",
          "The server has lost strokes. The lab is putting them back.",
        );
      }
      // The map was replaced, or is too far ahead to tell, so old steps mean nothing on it.
      this.#history = new History();
    }
    this.#mirror = mirror;
  }

  /**
   * Goes on with a new map of the same content: the server's if it has it, or else the page's.
   * @param {(content: Content) => Promise<Facts>} create
   */
  async #moveTo(create) {
    const facts = await create({ body: { copy_of: this.facts.name } }).catch((error) => {
      if (!hasCode(error, "no_such_map")) throw error;
      return create({ body: this.map.export() });
    });
    await this.#adopt(facts);
  }

  /** @param {Facts} facts */
  async #adopt(facts) {
    this.#mirror = await this.#mirror.movedTo(facts);
    this.stopWaiting();
  }

  async #fork() {
    await this.#moveTo(createCopy);
    this.#onCopy = true;
    this.#keptHash = this.facts.hash;
    this.editsLive = false;
  }

  /** The server has no such map. A live one that somebody deleted must stay deleted. */
  async #putBack() {
    const { name } = this.facts;
    if (this.#onCopy) {
      const body = { ...this.map.export(), idle_seconds: IDLE_SECONDS };
      await this.#adopt(await putMap(name, { body }));
    } else if (this.isOwn && link.failures > this.#failuresSeen) {
      await this.#adopt(await createMap(name, { body: this.map.export() }));
    } else if (this.isOwn || this.hasUnsent || this.#history.steps.undo.length) {
      await this.#fork();
      this.#keptHash = undefined;
      this.#listener.onOrphan(name);
    } else {
      const message = `“${name}” is no longer on the server. Wait for it, or press Save as… to keep it.`;
      throw new ApiError("no_such_map", message);
    }
  }
}
