/** Images of one pixel to a tile. Panning and zooming only scale them, whatever the map's size. */

import { blend, pixel, theme } from "./palette.js";
import { OPAQUE, SOLID, WORD_COUNT, costOf } from "./tiles.js";

/** @import {TileMap} from "./tiles.js" */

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

  /** @param {number} frame */
  at(frame) {
    const wanted = `${frame} ${theme()}`;
    if (this.#painted !== wanted) {
      const pixelOf = this.colouring(frame);
      this.offsets.forEach((offset, place) => (this.raster.pixels[offset] = pixelOf(place)));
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

/** @param {number} word */
function terrainPixel(word) {
  if (word & SOLID) return pixel(word & OPAQUE ? "wall" : "glass");
  if (word & OPAQUE) return pixel("smoke");
  // Most of the ramp goes to the low costs, which are the common ones.
  return blend(["ground", "mud"], (1 - 1 / (0.75 + costOf(word) / 4)) ** 0.9);
}

/** @type {{map: TileMap, theme?: string, raster: Raster, pixelOf: Uint32Array} | undefined} */
let terrain;

/** @param {TileMap} map */
export function terrainOf(map) {
  if (terrain?.map !== map || terrain.theme !== theme()) {
    const pixelOf = Uint32Array.from({ length: WORD_COUNT }, (_, word) => terrainPixel(word));
    terrain = { map, theme: theme(), raster: new Raster(0, 0, map.width, map.height), pixelOf };
    map.dirty = { top: 0, bottom: map.height };
  }
  const { raster, pixelOf } = terrain;
  const { top, bottom } = map.dirty;
  if (top < bottom) {
    for (let index = top * map.width; index < bottom * map.width; index++) {
      raster.pixels[index] = pixelOf[map.words[index]];
    }
    raster.flush(top, bottom);
    map.dirty = { top: map.height, bottom: 0 };
  }
  return raster;
}
