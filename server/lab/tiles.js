/** The page's mirror of a map: enough to draw it. Every answer comes from the server. */

/**
 * @import {Point} from "./api.js"
 * @typedef {{solid?: boolean, opaque?: boolean, cost?: number}} Properties
 * @typedef {{rows: string[], legend?: Record<string, Properties>, tile_size: number, origin:
 *   Point}} Export
 * @typedef {[x: number, y: number, width: number, height: number]} Rect
 * @typedef {Properties & {op: string, space?: string, center?: Point, radius?: number, rect?: Rect,
 *   tiles?: Point[]}} Edit
 */

// A tile is the rules' word: solid + 2 * opaque + 4 * (cost - 1).
export const SOLID = 1;
export const OPAQUE = 2;
export const WORD_COUNT = 4 * 255;

/** @param {number} word */
export const costOf = (word) => (word >> 2) + 1;

/** @param {number} word @param {Properties} properties */
function painted(word, { solid, opaque, cost }) {
  return (
    ((solid ?? word & SOLID) ? SOLID : 0) +
    ((opaque ?? word & OPAQUE) ? OPAQUE : 0) +
    4 * ((cost ?? costOf(word)) - 1)
  );
}

/** @type {Record<string, Properties>} */
const FIXED_EDITS = { carve: { solid: false, opaque: false }, fill: { solid: true, opaque: true } };

export class TileMap {
  /** @param {Export} exported */
  constructor({ rows, legend = {}, tile_size, origin }) {
    this.width = [...rows[0]].length;
    this.height = rows.length;
    this.tileSize = tile_size;
    this.origin = origin;
    this.words = new Uint16Array(this.width * this.height);
    /** The rows that changed since they were last drawn, the end excluded. */
    this.dirty = { top: 0, bottom: this.height };

    const wordOf = new Map([["#", SOLID + OPAQUE]]);
    for (let cost = 1; cost <= 9; cost++) wordOf.set(String(cost), painted(0, { cost }));
    for (const [character, tile] of Object.entries(legend)) wordOf.set(character, painted(0, tile));
    let index = 0;
    for (const row of rows) {
      for (const character of row) this.words[index++] = wordOf.get(character) ?? 0;
    }
  }

  /** @param {Point} tile */
  holds([x, y]) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** @param {Point} tile */
  wordAt(tile) {
    return this.holds(tile) ? this.words[tile[1] * this.width + tile[0]] : SOLID + OPAQUE;
  }

  /** @param {Point} tile @returns {Point} */
  clamp([x, y]) {
    return [Math.max(0, Math.min(this.width - 1, x)), Math.max(0, Math.min(this.height - 1, y))];
  }

  /**
   * Applies an edit from the changes feed.
   * @param {Edit} edit
   */
  apply(edit) {
    if (edit.op === "connect" || edit.op === "disconnect") return;
    const properties = FIXED_EDITS[edit.op] ?? edit;
    this.#eachTile(edit, (x, y) => {
      const index = y * this.width + x;
      this.words[index] = painted(this.words[index], properties);
      this.dirty.top = Math.min(this.dirty.top, y);
      this.dirty.bottom = Math.max(this.dirty.bottom, y + 1);
    });
  }

  /** @param {Edit} edit @param {(x: number, y: number) => void} visit */
  #eachTile({ space, tiles, rect, center = [0, 0], radius = 0 }, visit) {
    const [size, origin] = space === "world" ? [this.tileSize, this.origin] : [1, [0, 0]];
    /** @param {Point} point @returns {Point} */
    const tileOf = ([x, y]) => [
      Math.floor((x - origin[0]) / size),
      Math.floor((y - origin[1]) / size),
    ];
    if (tiles) {
      for (const tile of tiles.map(tileOf)) if (this.holds(tile)) visit(...tile);
      return;
    }
    const side = 2 * radius + 1;
    const [left, top, width, height] = rect ?? [center[0] - radius, center[1] - radius, side, side];
    const first = this.clamp(tileOf([left, top]));
    const last = this.clamp(tileOf([left + width, top + height]));
    for (let y = first[1]; y <= last[1]; y++) {
      const worldY = origin[1] + y * size + (size >> 1);
      for (let x = first[0]; x <= last[0]; x++) {
        const worldX = origin[0] + x * size + (size >> 1);
        const inside = rect
          ? worldX >= left && worldX < left + width && worldY >= top && worldY < top + height
          : (worldX - center[0]) ** 2 + (worldY - center[1]) ** 2 <= radius ** 2;
        if (inside) visit(x, y);
      }
    }
  }
}
