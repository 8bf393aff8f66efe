/** Circles that queries are asked to `avoid`. They belong to the question, and not to the map. */

/**
 * @import {Point} from "./api.js"
 * @import {Pen} from "./pen.js"
 * @typedef {{center: Point, radius: number, add: number}} Zone
 */

/** @param {Zone} zone @param {Point} tile */
const covers = ({ center, radius }, [x, y]) =>
  (x - center[0]) ** 2 + (y - center[1]) ** 2 <= radius ** 2;

export class Danger {
  /** @type {Zone[]} */
  zones = [];

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /** @param {Zone} zone */
  add(zone) {
    this.zones = [...this.zones, zone];
    this.onChange();
  }

  /** Removes the newest zone that covers a tile, and says whether one did. @param {Point} tile */
  removeAt(tile) {
    const zone = this.zones.findLast((zone) => covers(zone, tile));
    this.zones = this.zones.filter((other) => other !== zone);
    if (zone) this.onChange();
    return Boolean(zone);
  }

  /** @param {Point} tile */
  addedAt(tile) {
    return this.zones.reduce((sum, zone) => sum + (covers(zone, tile) ? zone.add : 0), 0);
  }

  /** @param {Pen} pen */
  draw(pen) {
    for (const { center, radius } of this.zones)
      pen.range(center, radius, "circle", "danger", 0.22);
  }
}
