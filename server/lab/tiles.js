/**
 * The page's mirror of a map: enough to draw it, undo a stroke, and put it back on the server.
 * Every answer comes from the server.
 */

/**
 * @import {Point} from "./api.js"
 * @typedef {{solid?: boolean, opaque?: boolean, cost?: number, kind?: number}} Properties
 * @typedef {{from: Point, to: Point, cost: number}} Portal
 * @typedef {{kinds?: Record<string, number>, solid_factor?: number, size?: number}} Profile
 * @typedef {Record<string, Profile>} Profiles
 * @typedef {{rows: string[], legend?: Record<string, Properties>, tile_size: number, origin: Point,
 *   portals?: {from: Point, to: Point, cost?: number}[], profiles?: Profiles}} Export
 * @typedef {[x: number, y: number, width: number, height: number]} Rect
 * @typedef {Properties & {op: string, space?: string, center?: Point, radius?: number, rect?: Rect,
 *   tiles?: Point[], from?: Point, to?: Point}} Edit
 */

// A tile's word is as in the rules: solid + 2 * opaque + 4 * (cost - 1). Its cell adds its kind.
export const SOLID = 1;
export const OPAQUE = 2;
export const WORD_COUNT = 4 * 255;
const KIND_SHIFT = 10;
const WORD_MASK = (1 << KIND_SHIFT) - 1;

/** @param {number} word */
export const costOf = (word) => (word >> 2) + 1;

/** @param {number} cell */
export const propertiesOf = (cell) => ({
  solid: Boolean(cell & SOLID),
  opaque: Boolean(cell & OPAQUE),
  cost: costOf(cell & WORD_MASK),
  kind: cell >> KIND_SHIFT,
});

/** @param {number} cell @param {Properties} properties */
function painted(cell, { solid, opaque, cost, kind }) {
  return (
    ((solid ?? cell & SOLID) ? SOLID : 0) +
    ((opaque ?? cell & OPAQUE) ? OPAQUE : 0) +
    4 * ((cost ?? costOf(cell & WORD_MASK)) - 1) +
    ((kind ?? cell >> KIND_SHIFT) << KIND_SHIFT)
  );
}

/** @type {Record<string, Properties>} */
const FIXED_EDITS = { carve: { solid: false, opaque: false }, fill: { solid: true, opaque: true } };

/** @param {Edit} edit */
const isPortalEdit = ({ op }) => op === "connect" || op === "disconnect";

/** @param {{from: Point, to: Point}} portal */
export const endsOf = ({ from, to }) => `${from} ${to}`;

/** Letters first, as they take one byte. @param {number} place */
const legendCharacter = (place) => String.fromCodePoint((place < 26 ? 0x61 : 0x10000) + place);

export class TileMap {
  /** @param {Export} exported */
  constructor({ rows, legend = {}, tile_size, origin, portals = [], profiles = {} }) {
    this.width = [...rows[0]].length;
    this.height = rows.length;
    this.tileSize = tile_size;
    this.origin = origin;
    this.words = new Uint16Array(this.width * this.height);
    this.kinds = new Uint8Array(this.words.length);
    /** @type {Portal[]} */
    this.portals = portals.map(({ from, to, cost = 0 }) => ({ from, to, cost }));
    this.profiles = profiles;
    /** The rows that changed since they were last drawn, the end excluded. */
    this.dirty = { top: 0, bottom: this.height };

    const cellOf = new Map([["#", SOLID + OPAQUE]]);
    for (let cost = 1; cost <= 9; cost++) cellOf.set(String(cost), painted(0, { cost }));
    for (const [character, tile] of Object.entries(legend)) {
      cellOf.set(character, painted(0, { opaque: tile.solid, ...tile }));
    }
    let index = 0;
    for (const row of rows) {
      for (const character of row) this.#setCell(index++, cellOf.get(character) ?? 0);
    }
  }

  /** The body of a PUT that makes this map. @returns {Export} */
  export() {
    /** @type {Map<number, string>} */
    const characters = new Map();
    const rows = Array.from({ length: this.height }, (_, y) =>
      Array.from({ length: this.width }, (_, x) => {
        const cell = this.cellAt(y * this.width + x);
        if (!characters.has(cell)) characters.set(cell, legendCharacter(characters.size));
        return characters.get(cell);
      }).join(""),
    );
    const legend = Object.fromEntries(
      [...characters].map(([cell, character]) => [character, propertiesOf(cell)]),
    );
    const { tileSize, origin, portals, profiles } = this;
    return { rows, legend, tile_size: tileSize, origin, portals, profiles };
  }

  /** @param {Point} tile */
  holds([x, y]) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** @param {Point} tile */
  wordAt(tile) {
    return this.holds(tile) ? this.words[tile[1] * this.width + tile[0]] : SOLID + OPAQUE;
  }

  /** @param {Point} tile */
  kindAt(tile) {
    return this.holds(tile) ? this.kinds[tile[1] * this.width + tile[0]] : 0;
  }

  /** @param {number} index */
  cellAt(index) {
    return this.words[index] + (this.kinds[index] << KIND_SHIFT);
  }

  /** @param {number} index @param {number} cell */
  #setCell(index, cell) {
    this.words[index] = cell & WORD_MASK;
    this.kinds[index] = cell >> KIND_SHIFT;
  }

  /** @param {Point} tile @returns {Point} */
  clamp([x, y]) {
    return [Math.max(0, Math.min(this.width - 1, x)), Math.max(0, Math.min(this.height - 1, y))];
  }

  /**
   * What some edits would make of the tiles that they cover, by index, and of the portals that they
   * name, by their ends.
   * @param {Edit[]} edits
   */
  outcomeOf(edits) {
    /** @type {Map<number, number>} */
    const cells = new Map();
    /** @type {Map<string, Portal | undefined>} */
    const portals = new Map();
    for (const edit of edits) {
      if (isPortalEdit(edit)) {
        const portal = this.#portalOf(edit);
        portals.set(endsOf(portal), edit.op === "connect" ? portal : undefined);
        continue;
      }
      const properties = FIXED_EDITS[edit.op] ?? edit;
      this.#eachTile(edit, (x, y) => {
        const index = y * this.width + x;
        cells.set(index, painted(cells.get(index) ?? this.cellAt(index), properties));
      });
    }
    return { cells, portals };
  }

  /**
   * Applies an edit from the changes feed.
   * @param {Edit} edit
   */
  apply(edit) {
    if (isPortalEdit(edit)) {
      const portal = this.#portalOf(edit);
      const ends = endsOf(portal);
      this.portals = this.portals.filter((other) => endsOf(other) !== ends);
      if (edit.op === "connect") this.portals.push(portal);
      return;
    }
    const properties = FIXED_EDITS[edit.op] ?? edit;
    this.#eachTile(edit, (x, y) => {
      const index = y * this.width + x;
      this.#setCell(index, painted(this.cellAt(index), properties));
      this.dirty.top = Math.min(this.dirty.top, y);
      this.dirty.bottom = Math.max(this.dirty.bottom, y + 1);
    });
  }

  /** @param {Point} point @param {string} [space] @returns {Point} */
  #tileOf([x, y], space) {
    if (space !== "world") return [x, y];
    const { origin, tileSize } = this;
    return [Math.floor((x - origin[0]) / tileSize), Math.floor((y - origin[1]) / tileSize)];
  }

  /** @param {Edit} edit @returns {Portal} */
  #portalOf({ space, from = [0, 0], to = [0, 0], cost = 0 }) {
    return { from: this.#tileOf(from, space), to: this.#tileOf(to, space), cost };
  }

  /** @param {Edit} edit @param {(x: number, y: number) => void} visit */
  #eachTile({ space, tiles, rect, center = [0, 0], radius = 0 }, visit) {
    const [size, origin] = space === "world" ? [this.tileSize, this.origin] : [1, [0, 0]];
    /** @param {Point} point */
    const tileOf = (point) => this.#tileOf(point, space);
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
