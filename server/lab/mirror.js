/** One map of the server's, and the page's tiles for it, kept in step. */

import { call, hasCode, mapRoute } from "./api.js";
import { putMap } from "./copies.js";
import { TileMap } from "./tiles.js";

/**
 * @import {Facts} from "./api.js"
 * @import {Edit, Export, Profiles} from "./tiles.js"
 * @typedef {{version: number, changes: {version: number, hash: string, edits: Edit[]}[]}} Changes
 */

const MAX_EDITS = 1024;
// Under the idle timeouts of common proxies.
const WAIT_SECONDS = 25;

export class Mirror {
  /** @param {Facts} facts @param {TileMap} map */
  constructor(facts, map) {
    this.facts = facts;
    this.map = map;
  }

  /** @param {string} name @param {AbortSignal} [signal] */
  static async of(name, signal) {
    // The tiles may be newer than the facts. Replaying the changes between them does no harm.
    const facts = await call("GET", mapRoute(name), undefined, { signal });
    const tiles = await call("GET", mapRoute(name, "/tiles"), undefined, { signal });
    return new Mirror(/** @type {Facts} */ (facts), new TileMap(/** @type {Export} */ (tiles)));
  }

  get #changesRoute() {
    const { name, version, hash } = this.facts;
    return mapRoute(name, `/changes?since=${version}&if_hash=${hash}`);
  }

  /**
   * Ends when the map changes, or after a while.
   * @param {AbortSignal} signal
   */
  async awaitChange(signal) {
    const route = `${this.#changesRoute}&limit=1&wait=${WAIT_SECONDS}`;
    await call("GET", route, undefined, { signal, waitSeconds: WAIT_SECONDS });
  }

  /** Takes in changes, and says whether the server had any that follow from these tiles. */
  async catchUp() {
    try {
      const reply = /** @type {Changes} */ (await call("GET", `${this.#changesRoute}&limit=1000`));
      const last = reply.changes.at(-1);
      if (!last) return true;
      for (const edit of reply.changes.flatMap((change) => change.edits)) this.map.apply(edit);
      this.facts = { ...this.facts, version: last.version, hash: last.hash };
      return true;
    } catch (error) {
      if (hasCode(error, "version_gone", "version_ahead", "hash_mismatch")) return false;
      throw error;
    }
  }

  /**
   * Gives the version that has them all.
   * @param {Edit[]} edits
   */
  async send(edits) {
    let { version } = this.facts;
    for (let first = 0; first < edits.length; first += MAX_EDITS) {
      const body = { edits: edits.slice(first, first + MAX_EDITS) };
      const reply = await call("POST", mapRoute(this.facts.name, "/edits"), body);
      ({ version } = /** @type {{version: number}} */ (reply));
    }
    return version;
  }

  /**
   * Profiles change only when a map is replaced, so it is replaced by a copy of itself.
   * @param {Profiles} profiles
   */
  async withProfiles(profiles) {
    const { name, idle_seconds } = this.facts;
    await putMap(name, { body: { copy_of: name, profiles, idle_seconds } });
    return Mirror.of(name);
  }

  /**
   * The mirror of a map that was just made from this one.
   * @param {Facts} facts
   */
  async movedTo(facts) {
    return facts.hash === this.facts.hash ? new Mirror(facts, this.map) : Mirror.of(facts.name);
  }
}
