/** Stands the units of squads round their markers. The server says where each kind can stand. */

import { keyOf } from "./raster.js";
import { sizeOf } from "./view.js";

/**
 * @import {Point} from "./api.js"
 * @import {Squad} from "./squads.js"
 * @import {Context} from "./view.js"
 * @typedef {{squad: number, size: number, at: Point}} Unit `squad` is its place in the list
 */

/** How many times more ground is looked at than the units cover. */
const SLACK = 4;

/** @param {Point} at @param {number} size */
const keysUnder = ([x, y], size) =>
  Array.from({ length: size * size }, (_, n) => keyOf(x + (n % size), y + Math.floor(n / size)));

/** @param {Squad} squad */
export const countOf = (squad) => Number(squad.values.count ?? 1);

/**
 * A squad that is short of room gets fewer units.
 * @param {Squad[]} squads
 * @param {Context} context
 */
export async function muster(squads, { ask, map, mostSteps }) {
  /** @type {Unit[]} */
  const units = [];
  const covered = new Set();
  for (const [place, squad] of squads.entries()) {
    const { at: from, values } = squad;
    const size = sizeOf(values, map);
    const max_steps = Math.min(mostSteps, SLACK * (countOf(squad) * size * size + covered.size));
    const flood = { from, profile: values.profile, size, max_steps };
    const { tiles } = /** @type {{tiles: Point[]}} */ (await ask("flood", flood));
    /** @param {Point} tile */
    const distance = ([x, y]) => (x - from[0]) ** 2 + (y - from[1]) ** 2;
    const full = units.length + countOf(squad);
    for (const at of tiles.sort((a, b) => distance(a) - distance(b))) {
      if (units.length === full) break;
      const keys = keysUnder(at, size);
      if (keys.some((key) => covered.has(key))) continue;
      for (const key of keys) covered.add(key);
      units.push({ squad: place, size, at });
    }
  }
  return units;
}
