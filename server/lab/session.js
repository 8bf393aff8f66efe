/** Which map is shown. Every way to another goes through `#open`, which asks before work is lost. */

import { call, mapRoute } from "./api.js";
import { createCopy, createMap, deleteCopy } from "./copies.js";
import { Drawing } from "./drawing.js";
import { Mirror } from "./mirror.js";
import { complain, dismiss } from "./notices.js";

/**
 * @import {Facts} from "./api.js"
 * @import {Content} from "./copies.js"
 * @import {Listener} from "./drawing.js"
 * @import {Edit, Profiles} from "./tiles.js"
 */

// So that a busy map does not keep the page busy.
const FOLLOW_PAUSE_MS = 100;
const RETRY_MS = 1000;
const OWN_KEY = "tilepath-own:";

export class Session {
  /** @type {Drawing | undefined} */
  shown;
  /** Stops the map that is being opened, if one is. @type {AbortController | undefined} */
  opening;
  /** Called when anything but the tiles changes. */
  onState = () => {};
  /** Asks the user whether to leave an unsaved drawing. */
  mayDiscard = async () => false;
  /** Copies that are no longer shown. @type {string[]} */
  #retired = [];
  /** @type {{on: Drawing | undefined} | undefined} */
  #stroke;
  /** @type {Listener} */
  #listener;

  /** @param {() => void} onChange called when the tiles of the map shown change */
  constructor(onChange) {
    this.#listener = {
      onChange,
      onState: () => this.onState(),
      // Deleted later, so that a query on its way still finds it.
      onRetire: (name) => this.#retired.push(name),
      onOrphan: (name) =>
        complain(
          `“${name}” is gone from the server. This is your copy: press Save as… to keep it.`,
        ),
    };
  }

  deleteRetired() {
    this.#retired.splice(0).forEach(deleteCopy);
  }

  /** As the page goes. If the browser brings it back, following puts the copy back too. */
  leave() {
    const { shown } = this;
    shown?.stopWaiting();
    if (shown && shown.facts.name !== shown.live) this.#retired.push(shown.facts.name);
    this.deleteRetired();
  }

  /** Keeps the map shown in step with the server, while the page is in sight. */
  async follow() {
    // A browser has few connections to one server, and each tab that waits holds one.
    document.addEventListener("visibilitychange", () => this.shown?.stopWaiting());
    for (;;) {
      const pause = this.shown?.trouble ? RETRY_MS : FOLLOW_PAUSE_MS;
      await new Promise((resolve) => setTimeout(resolve, pause));
      const { shown } = this;
      if (!document.hidden) await shown?.awaitChange();
      if (!document.hidden || shown?.hasUnsent) await shown?.sync();
    }
  }

  /**
   * Like `create`, says whether the map is now shown.
   * @param {string} name
   */
  openLive(name) {
    return this.#open((signal) => Mirror.of(name, signal), false);
  }

  /** @param {Content} content @param {AbortSignal} [cancel] */
  async create(content, cancel) {
    const { name } = content;
    /** @type {Facts | undefined} */
    let made;
    let shown = false;
    /** @param {AbortSignal} signal */
    const load = async (signal) => {
      // The map is waited for even after Cancel, so that it can be taken away again.
      made = await (name ? createMap(name, content) : createCopy(content));
      if (name) sessionStorage.setItem(OWN_KEY + name, "");
      return Mirror.of(made.name, signal);
    };
    try {
      shown = await this.#open(load, !name, cancel);
    } finally {
      if (made && !shown) {
        sessionStorage.removeItem(OWN_KEY + made.name);
        const headers = { "If-Match": `"${made.hash}"` };
        call("DELETE", mapRoute(made.name), undefined, { headers }).catch(() => {});
      }
    }
    return shown;
  }

  /**
   * @param {(signal: AbortSignal) => Promise<Mirror>} load
   * @param {boolean} isCopy
   * @param {AbortSignal} [cancel]
   */
  async #open(load, isCopy, cancel) {
    this.opening?.abort();
    const opening = (this.opening = new AbortController());
    const signal = AbortSignal.any(cancel ? [cancel, opening.signal] : [opening.signal]);
    const before = this.shown;
    let agreedAt = -1;
    const wouldLose = () => before?.isUnsaved && before.revision !== agreedAt;
    const mayLeave = async () => {
      // Strokes on their way to a live map need only arrive.
      if (before?.hasUnsent && !before.isCopy && !before.trouble) await before.sync();
      if (signal.aborted) return false;
      if (wouldLose() && !(await this.mayDiscard())) return false;
      agreedAt = before?.revision ?? 0;
      return true;
    };
    try {
      dismiss();
      if (!(await mayLeave())) return false;
      const mirror = await load(signal);
      // The user may have drawn more while it loaded.
      while (wouldLose()) if (!(await mayLeave())) return false;
      if (signal.aborted) return false;
      before?.close();
      const shown = (this.shown = new Drawing(mirror, isCopy, this.#listener));
      shown.isOwn = shown.editsLive = sessionStorage.getItem(OWN_KEY + shown.facts.name) !== null;
      return true;
    } catch (error) {
      if (signal.aborted) return false;
      throw error;
    } finally {
      if (this.opening === opening) this.opening = undefined;
      this.onState();
    }
  }

  /** @param {string} name @param {boolean} replaces */
  async saveAs(name, replaces) {
    await this.shown?.saveAs(name, replaces);
    sessionStorage.setItem(OWN_KEY + name, "");
    dismiss();
  }

  /**
   * Adds to the stroke, or begins one. It fails only if the server refuses the edits.
   * @param {Edit[]} edits
   */
  async edit(edits) {
    if (!this.#stroke) dismiss();
    const stroke = (this.#stroke ??= { on: this.shown });
    // A drag that outlasts its map does not go on across the next.
    if (stroke.on === this.shown)
      await stroke.on?.submit({ stroke, change: { edits: [...edits] } });
  }

  /** What is drawn after this is undone apart from what came before. */
  endStroke() {
    this.#stroke = undefined;
  }

  /** @param {Profiles} profiles all that the map is to have */
  async setProfiles(profiles) {
    dismiss();
    await this.shown?.submit({ stroke: {}, change: { edits: [], profiles } });
  }

  undo() {
    return this.#go("undo");
  }

  redo() {
    return this.#go("redo");
  }

  /** @param {"undo" | "redo"} way */
  async #go(way) {
    if (!this.shown?.can(way)) return;
    dismiss();
    const left = await this.shown.submit({ way });
    const things = left === 1 ? "1 tile or portal" : `${left} tiles or portals`;
    if (left) complain(`The ${way} left alone ${things} that somebody else has changed since.`);
  }
}
