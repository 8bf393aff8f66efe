/** Which map is shown, and whether it is the live one or a copy. Keeps its mirror current. */

import { call, hasCode, mapRoute } from "./api.js";
import { deleteCopy, forgetCopy, reserveCopy } from "./copies.js";
import { TileMap } from "./tiles.js";

/**
 * @import {Facts} from "./api.js"
 * @import {Edit, Export} from "./tiles.js"
 * @typedef {{body: object, query?: string}} Content what a PUT sends
 * @typedef {{version: number, changes: {version: number, hash: string, edits: Edit[]}[]}} Changes
 * @typedef {object} Shown
 * @property {Facts} facts of the map that is queried
 * @property {TileMap} map
 * @property {boolean} isCopy
 * @property {string} [live] the server's map that this is, or is a copy of
 */

const MAX_EDITS = 1024;

/** @param {string} name */
async function download(name) {
  // The tiles may be newer than the facts. Replaying the changes between them does no harm.
  const facts = /** @type {Facts} */ (await call("GET", mapRoute(name)));
  const map = new TileMap(/** @type {Export} */ (await call("GET", mapRoute(name, "/tiles"))));
  return { facts, map };
}

/**
 * Never replaces a map.
 * @param {string} name
 * @param {Content} content
 */
export async function createMap(name, { body, query }) {
  const route = mapRoute(name, query ? `?${query}` : "");
  return /** @type {Facts} */ (await call("PUT", route, body, { "If-None-Match": "*" }));
}

/** @param {Content} content */
async function createCopy(content) {
  const name = await reserveCopy();
  try {
    return await createMap(name, content);
  } catch (error) {
    if (!hasCode(error, "no_answer")) forgetCopy(name);
    throw error;
  }
}

export class Session {
  /** @type {Shown | undefined} */
  shown;
  editsLive = false;
  /** Copies that are no longer shown. @type {string[]} */
  #retired = [];
  /** @type {Edit[]} */
  #unsent = [];
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** @param {() => void} onChange called when the tiles of the map shown change */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /**
   * One task at a time, so that none acts on a map that another has just left.
   * @param {() => Promise<void>} task
   */
  #inTurn(task) {
    const done = this.#last.then(task);
    this.#last = done.catch(() => {});
    return done;
  }

  /** @param {Shown} shown */
  #show(shown) {
    const before = this.shown;
    this.shown = shown;
    this.editsLive = false;
    this.#unsent = [];
    // Later, so that a query on its way still finds the copy.
    if (before?.isCopy) this.#retired.push(before.facts.name);
  }

  deleteRetired() {
    this.#retired.splice(0).forEach(deleteCopy);
  }

  close() {
    if (this.shown?.isCopy) this.#retired.push(this.shown.facts.name);
    this.deleteRetired();
  }

  /** @param {string} name */
  openLive(name) {
    return this.#inTurn(async () => {
      this.#show({ ...(await download(name)), isCopy: false, live: name });
    });
  }

  /**
   * Shows a map that lasts only until another is opened.
   * @param {Content} content
   */
  openTemporary(content) {
    return this.#inTurn(async () => {
      const { name } = await createCopy(content);
      try {
        this.#show({ ...(await download(name)), isCopy: true });
      } catch (error) {
        await deleteCopy(name);
        throw error;
      }
    });
  }

  /**
   * Edits made while a request is on its way go together in the next.
   * @param {Edit[]} edits
   */
  edit(edits) {
    const { shown } = this;
    this.#unsent.push(...edits);
    return this.#inTurn(async () => {
      if (!shown || shown !== this.shown || !this.#unsent.length) return;
      const unsent = this.#unsent.splice(0);
      if (!shown.isCopy && !this.editsLive) await this.#fork(shown);
      while (unsent.length) {
        await call("POST", mapRoute(shown.facts.name, "/edits"), {
          edits: unsent.splice(0, MAX_EDITS),
        });
      }
      await this.#catchUp(shown);
    });
  }

  /** @param {Shown} shown */
  async #fork(shown) {
    const facts = await createCopy({ body: { copy_of: shown.facts.name } });
    const mirrored = facts.hash === shown.facts.hash;
    Object.assign(shown, { facts, isCopy: true });
    if (!mirrored) Object.assign(shown, await download(facts.name));
    this.onChange();
  }

  /** Takes in what others have done to the map. */
  poll() {
    return this.#inTurn(async () => {
      if (this.shown) await this.#catchUp(this.shown);
    });
  }

  /** @param {Shown} shown */
  async #catchUp(shown) {
    const { name, version, hash } = shown.facts;
    try {
      const route = mapRoute(name, `/changes?since=${version}&if_hash=${hash}&limit=1000`);
      const reply = /** @type {Changes} */ (await call("GET", route));
      if (reply.version === version) return;
      const last = reply.changes.at(-1);
      if (last?.version === reply.version) {
        for (const edit of reply.changes.flatMap((change) => change.edits)) shown.map.apply(edit);
        Object.assign(shown.facts, { version: last.version, hash: last.hash });
        this.onChange();
        return;
      }
    } catch (error) {
      if (!hasCode(error, "version_gone", "version_ahead", "hash_mismatch")) throw error;
    }
    // The map was replaced, or is too far ahead.
    Object.assign(shown, await download(name));
    this.onChange();
  }
}
