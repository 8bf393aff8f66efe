/**
 * Undo and redo. A step is taken back by new edits, and only where the map is still as the step
 * left it, so that what others have done to a live map since then stays.
 */

import { endsOf, propertiesOf } from "./tiles.js";

/**
 * @import {Point} from "./api.js"
 * @import {Edit, Portal, Profiles, TileMap} from "./tiles.js"
 * @typedef {{edits: Edit[], profiles?: Profiles}} Change
 */
/**
 * @template Value
 * @typedef {[before: Value, after: Value]} Pair
 */

const MOST_STEPS = 200;
// A full request of such edits lists as many tiles as the server takes.
const TILES_PER_EDIT = 64;

/** @param {TileMap} map */
const portalsByEnds = (map) => new Map(map.portals.map((portal) => [endsOf(portal), portal]));

/**
 * @template Key, Value
 * @param {Map<Key, Pair<Value>>} earlier
 * @param {Map<Key, Pair<Value>>} later
 */
function join(earlier, later) {
  for (const [key, pair] of later) earlier.set(key, [(earlier.get(key) ?? pair)[0], pair[1]]);
}

/** What one stroke changed. */
export class Step {
  /** @type {Map<number, Pair<number>>} */
  cells = new Map();
  /** @type {Map<string, Pair<Portal | undefined>>} */
  portals = new Map();
  /** As they were before, if it changed them. @type {Profiles | undefined} */
  profiles;

  /**
   * What a change is about to do.
   * @param {TileMap} map
   * @param {Change} change
   */
  static of(map, { edits, profiles }) {
    const step = new Step();
    if (profiles) step.profiles = map.profiles;
    const { cells, portals } = map.outcomeOf(edits);
    for (const [index, after] of cells) {
      if (after !== map.cellAt(index)) step.cells.set(index, [map.cellAt(index), after]);
    }
    const present = portalsByEnds(map);
    for (const [ends, after] of portals) {
      if (after?.cost !== present.get(ends)?.cost)
        step.portals.set(ends, [present.get(ends), after]);
    }
    return step;
  }

  get size() {
    return this.cells.size + this.portals.size + (this.profiles ? 1 : 0);
  }

  /** @param {Step} later */
  extend(later) {
    join(this.cells, later.cells);
    join(this.portals, later.portals);
    this.profiles ??= later.profiles;
  }

  /**
   * The change that takes this step back, and how many things it leaves as others made them.
   * @param {TileMap} map
   * @returns {Change & {left: number}}
   */
  reverse(map) {
    let left = 0;
    /** @type {Map<number, Point[]>} */
    const tilesOf = new Map();
    for (const [index, [before, after]] of this.cells) {
      if (map.cellAt(index) !== after) {
        left++;
        continue;
      }
      if (!tilesOf.has(before)) tilesOf.set(before, []);
      tilesOf.get(before)?.push([index % map.width, Math.floor(index / map.width)]);
    }
    /** @type {Edit[]} */
    const edits = [];
    for (const [cell, tiles] of tilesOf) {
      for (let first = 0; first < tiles.length; first += TILES_PER_EDIT) {
        const some = tiles.slice(first, first + TILES_PER_EDIT);
        edits.push({ op: "paint", tiles: some, ...propertiesOf(cell) });
      }
    }
    const present = portalsByEnds(map);
    for (const [ends, [before, after]] of this.portals) {
      if (present.get(ends)?.cost !== after?.cost) left++;
      else if (before) edits.push({ op: "connect", ...before });
      else if (after) edits.unshift({ op: "disconnect", from: after.from, to: after.to });
    }
    // Others change profiles only by replacing the map, which empties the history.
    return { edits, profiles: this.profiles, left };
  }
}

export class History {
  /** @type {Record<"undo" | "redo", Step[]>} */
  steps = { undo: [], redo: [] };
  /** The stroke that the last step is of. @type {object | undefined} */
  #stroke;

  /** @param {Step} step @param {object} stroke whose steps are undone as one */
  record(step, stroke) {
    if (!step.size) return;
    const { undo } = this.steps;
    if (stroke === this.#stroke) undo.at(-1)?.extend(step);
    else undo.push(step);
    this.#stroke = stroke;
    this.steps = { undo: undo.slice(-MOST_STEPS), redo: [] };
  }

  /** @param {"undo" | "redo"} way @param {Step} step what that changed */
  went(way, step) {
    this.steps[way].pop();
    if (step.size) this.steps[way === "undo" ? "redo" : "undo"].push(step);
    this.#stroke = undefined;
  }
}
