/** The chosen tool, and the edits that a stroke of it makes. */

import { find, part } from "./dom.js";

/** @import {Point} from "./api.js" @import {Edit} from "./tiles.js" */

/**
 * Tiles that share edges, so that no diagonal move slips through a wall.
 * @param {Point} from
 * @param {Point} to
 */
function tilesBetween(from, to) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const tiles = [from];
  for (let [x, y] = [0, 0]; x < Math.abs(dx) || y < Math.abs(dy);) {
    if ((1 + 2 * x) * Math.abs(dy) <= (1 + 2 * y) * Math.abs(dx) && dx) x++;
    else y++;
    tiles.push([from[0] + x * Math.sign(dx), from[1] + y * Math.sign(dy)]);
  }
  return tiles;
}

export class Brush {
  #radius = find("#brush-radius", HTMLInputElement);
  #cost = find("#brush-cost", HTMLInputElement);

  /** @param {() => void} onChange */
  constructor(onChange) {
    part("#tools").addEventListener("input", () => {
      this.#radius.disabled = !this.draws;
      this.#cost.disabled = this.tool !== "paint";
      onChange();
    });
  }

  get tool() {
    return find("[name=tool]:checked", HTMLInputElement).value;
  }

  get draws() {
    return this.tool !== "move";
  }

  get radius() {
    return Math.max(0, this.#radius.valueAsNumber || 0);
  }

  /** @param {number} by */
  resize(by) {
    this.#radius.stepUp(by);
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @returns {Edit[]}
   */
  stroke(from, to) {
    const { tool: op, radius } = this;
    const paint = op === "paint" ? { cost: Number(this.#cost.value) } : {};
    return tilesBetween(from, to).map((center) => ({ op, center, radius, ...paint }));
  }
}
