/**
 * A search's trace, arranged to give any tile's state at any frame. Frame n is after n were taken.
 */

import { keyOf } from "./raster.js";

/**
 * @import {Point} from "./api.js"
 * @typedef {{at: Point, g: number, h: number, opened: [x: number, y: number, g: number, h:
 *   number][]}} Taken
 * @typedef {{frame: number, closed: boolean, g: number, h: number, parent?: Point}} State
 */

export class Trace {
  /** Every tile that the search touched. @type {Point[]} */
  tiles = [];
  /**
   * Each one's states in order. `shortest` may open a closed tile again.
   * @type {Map<number, State[]>}
   */
  #histories = new Map();

  /** @param {Taken[]} taken */
  constructor(taken) {
    this.taken = taken;
    taken.forEach(({ at, g, h, opened }, before) => {
      if (before === 0) this.#record(at, { frame: 0, closed: false, g, h });
      const frame = before + 1;
      this.#record(at, { frame, closed: true, g, h, parent: this.stateOf(at, before)?.parent });
      for (const [x, y, g, h] of opened)
        this.#record([x, y], { frame, closed: false, g, h, parent: at });
    });
  }

  /** @param {Point} tile @param {State} state */
  #record(tile, state) {
    const history = this.#histories.get(keyOf(...tile));
    if (history) {
      history.push(state);
    } else {
      this.#histories.set(keyOf(...tile), [state]);
      this.tiles.push(tile);
    }
  }

  /** @param {Point} tile @param {number} frame */
  stateOf(tile, frame) {
    return this.#histories.get(keyOf(...tile))?.findLast((state) => state.frame <= frame);
  }

  /**
   * The way by which the search reached a tile, from that tile back.
   * @param {Point} tile
   * @param {number} frame
   */
  wayTo(tile, frame) {
    const way = [tile];
    for (let at = this.stateOf(tile, frame)?.parent; at; at = this.stateOf(at, frame)?.parent)
      way.push(at);
    return way;
  }
}
