/** Images of one pixel to a tile. Panning and zooming only scale them, whatever the map's size. */

import { blend, kindColour, pixel, theme } from "./palette.js";
import { OPAQUE, SOLID, costOf } from "./tiles.js";

/** @import {Point} from "./api.js" @import {TileMap} from "./tiles.js" */

/** @param {HTMLCanvasElement} canvas */
export const contextOf = (canvas) =>
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

export class Raster {
  canvas = document.createElement("canvas");

  /**
   * @param {number} left
   * @param {number} top
   * @param {number} width
   * @param {number} height
   */
  constructor(left, top, width, height) {
    this.left = left;
    this.top = top;
    Object.assign(this.canvas, { width, height });
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
  }

  /** Shows what was written to `pixels`, in these rows. */
  flush(top = 0, bottom = this.image.height) {
    contextOf(this.canvas).putImageData(this.image, 0, 0, 0, top, this.image.width, bottom - top);
  }
}

/** The most opaque, of 255, that a colour may be over ground that has one of its own. */
const VEIL = 90;

/** Colours over some tiles, worked out again only for another frame or theme. */
export class Overlay {
  #painted = "";

  /**
   * @param {number[][]} tiles each begins with x and y
   * @param {(frame: number) => (place: number) => number} colouring gives the pixel of
   *   `tiles[place]`
   */
  constructor(tiles, colouring) {
    let [left, top] = tiles[0] ?? [0, 0];
    let [right, bottom] = [left, top];
    for (const [x, y] of tiles) {
      [left, right] = [Math.min(left, x), Math.max(right, x)];
      [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
    }
    const width = right - left + 1;
    this.raster = new Raster(left, top, width, bottom - top + 1);
    this.offsets = Uint32Array.from(tiles, ([x, y]) => (y - top) * width + x - left);
    this.tiles = tiles;
    this.colouring = colouring;
    /** @type {Map<number, number>} */
    this.places = new Map(tiles.map(([x, y], place) => [keyOf(x, y), place]));
  }

  /**
   * Where a tile is in the list, or Infinity.
   * @param {number} x
   * @param {number} y
   */
  placeOf(x, y) {
    return this.places.get(keyOf(x, y)) ?? Infinity;
  }

  /** @param {number} frame @param {TileMap} map whose costs and kinds must show through */
  at(frame, map) {
    const wanted = `${frame} ${theme()}`;
    if (this.#painted !== wanted) {
      const pixelOf = this.colouring(frame);
      const { pixels, image } = this.raster;
      this.offsets.forEach((offset, place) => {
        pixels[offset] = pixelOf(place);
        if (isColoured(map, /** @type {Point} */ (this.tiles[place])))
          image.data[4 * offset + 3] = Math.min(VEIL, image.data[4 * offset + 3]);
      });
      this.raster.flush();
      this.#painted = wanted;
    }
    return this.raster;
  }
}

/**
 * A map's side is never over 4096.
 * @param {number} x
 * @param {number} y
 */
export const keyOf = (x, y) => y * 4096 + x;

/** @param {TileMap} map @param {Point} tile */
function isColoured(map, tile) {
  const word = map.wordAt(tile);
  return !(word & SOLID) && (word !== 0 || map.kindAt(tile) !== 0);
}

/** @param {number} word @param {number} kind */
function terrainPixel(word, kind) {
  if (word & (SOLID | OPAQUE)) {
    const name = word & SOLID ? (word & OPAQUE ? "wall" : "glass") : "smoke";
    return kind ? blend([name, kindColour(kind)], 0.25) : pixel(name);
  }
  // Most of the ramp goes to the low costs, which are the common ones.
  return blend([kindColour(kind), "mud"], (1 - 1 / (0.75 + costOf(word) / 4)) ** 0.9);
}

const KIND_COUNT = 64;

class Terrain {
  theme = theme();
  /** By word and kind, each worked out when it is first met. @type {Map<number, number>} */
  #pixels = new Map();

  /** @param {TileMap} map */
  constructor(map) {
    this.map = map;
    this.raster = new Raster(0, 0, map.width, map.height);
    /** For each row, a flag for each kind that it has. */
    this.rowKinds = new Uint8Array(map.height * KIND_COUNT);
    /** @type {number[]} */
    this.kinds = [];
    map.dirty = { top: 0, bottom: map.height };
  }

  update() {
    const { map, raster, rowKinds } = this;
    const { top, bottom } = map.dirty;
    if (top >= bottom) return this;
    for (let y = top; y < bottom; y++) this.#paintRow(y);
    raster.flush(top, bottom);
    map.dirty = { top: map.height, bottom: 0 };
    const kinds = new Set();
    rowKinds.forEach((flag, place) => flag && kinds.add(place % KIND_COUNT));
    this.kinds = [...kinds].filter(Boolean).sort((a, b) => a - b);
    return this;
  }

  /** @param {number} y */
  #paintRow(y) {
    const { words, kinds, width } = this.map;
    const flags = this.rowKinds.subarray(y * KIND_COUNT, (y + 1) * KIND_COUNT).fill(0);
    let [lastKey, colour] = [-1, 0];
    for (let index = y * width; index < (y + 1) * width; index++) {
      const key = words[index] * KIND_COUNT + kinds[index];
      if (key !== lastKey) {
        lastKey = key;
        colour = this.#pixels.get(key) ?? terrainPixel(words[index], kinds[index]);
        this.#pixels.set(key, colour);
        flags[kinds[index]] = 1;
      }
      this.raster.pixels[index] = colour;
    }
  }
}

/** @type {WeakMap<TileMap, Terrain>} */
const terrains = new WeakMap();

/** @param {TileMap} map */
function current(map) {
  let terrain = terrains.get(map);
  if (!terrain || terrain.theme !== theme()) terrains.set(map, (terrain = new Terrain(map)));
  return terrain.update();
}

/** @param {TileMap} map */
export const terrainOf = (map) => current(map).raster;

/** The kinds other than 0 that a map has, in order. @param {TileMap} map */
export const kindsOf = (map) => current(map).kinds;
