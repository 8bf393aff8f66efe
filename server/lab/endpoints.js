/** Picks a start and a goal worth looking at, on a map that came with none. */

import { SOLID } from "./tiles.js";

/** @import {Point} from "./api.js" @import {TileMap} from "./tiles.js" */

// Few enough that a search between the two fits the default budget.
const MOST_TILES = 4000;

/** The open tiles around one, nearest first. @param {TileMap} map @param {number} start */
function spread({ words, width }, start) {
  const reached = new Set([start]);
  for (const index of reached) {
    if (reached.size >= MOST_TILES) break;
    const x = index % width;
    for (const next of [
      index - width,
      x ? index - 1 : -1,
      x + 1 < width ? index + 1 : -1,
      index + width,
    ]) {
      if (next >= 0 && next < words.length && !(words[next] & SOLID)) reached.add(next);
    }
  }
  return [...reached];
}

/** @param {TileMap} map @returns {{from: Point, to: Point}} */
export function pickEndpoints(map) {
  /** @type {number[]} */
  let largest = [];
  for (const fraction of [0.5, 0.35, 0.65, 0.2, 0.8, 0]) {
    let seed = Math.floor(fraction * map.height) * map.width + Math.floor(fraction * map.width);
    while (seed < map.words.length && map.words[seed] & SOLID) seed++;
    const region = seed < map.words.length ? spread(map, seed) : [];
    if (region.length > largest.length) largest = region;
  }
  const one = largest.at(-1) ?? 0;
  const other = spread(map, one).at(-1) ?? one;
  /** @param {number} index @returns {Point} */
  const tileAt = (index) => [index % map.width, Math.floor(index / map.width)];
  return { from: tileAt(Math.min(one, other)), to: tileAt(Math.max(one, other)) };
}
