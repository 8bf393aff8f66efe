/** Picks a start and a goal far apart in the largest open region, for a map that came with none. */

import { SOLID } from "./tiles.js";

/**
 * @import {Point} from "./api.js"
 * @import {TileMap} from "./tiles.js"
 */

/** @param {TileMap} map @returns {{from: Point, to: Point}} */
export function pickEndpoints({ words, width }) {
  const reached = new Uint8Array(words.length);
  const queue = new Int32Array(words.length);
  let count = 0;

  /** @param {number} index */
  function reach(index) {
    if (index < 0 || index >= words.length || reached[index] || words[index] & SOLID) return;
    reached[index] = 1;
    queue[count++] = index;
  }

  /** @param {number} start */
  function spread(start) {
    count = 0;
    reach(start);
    for (let taken = 0; taken < count; taken++) {
      const index = queue[taken];
      reach(index - width);
      reach(index + width);
      if (index % width > 0) reach(index - 1);
      if (index % width < width - 1) reach(index + 1);
    }
    return count;
  }

  let [largest, one] = [0, 0];
  for (let index = 0; index < words.length; index++) {
    if (spread(index) > largest) [largest, one] = [count, queue[count - 1]];
  }
  reached.fill(0);
  const other = spread(one) ? queue[count - 1] : one;

  /** @param {number} index @returns {Point} */
  const tileAt = (index) => [index % width, Math.floor(index / width)];
  return { from: tileAt(Math.min(one, other)), to: tileAt(Math.max(one, other)) };
}
