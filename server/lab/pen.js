/**
 * Draws one frame of one pane, in tile coordinates. Colours go by their names in the style sheet.
 */

import { colour } from "./palette.js";
import { contextOf } from "./raster.js";

/**
 * @import {Point} from "./api.js"
 * @import {Camera} from "./camera.js"
 * @import {Overlay, Raster} from "./raster.js"
 * @import {TileMap} from "./tiles.js"
 * @import {Marker} from "./view.js"
 */

// The scales, in pixels to a tile, from which there is room for marks and for numbers.
export const MARK_SCALE = 8;
export const TEXT_SCALE = 30;

export class Pen {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   * @param {TileMap} map
   */
  constructor(canvas, camera, map) {
    this.size = { width: canvas.clientWidth, height: canvas.clientHeight };
    const width = Math.round(this.size.width * devicePixelRatio);
    const height = Math.round(this.size.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    this.map = map;
    this.camera = camera;
    this.scale = camera.scale;

    const [left, top] = camera.toTile([0, 0], this.size);
    const [right, bottom] = camera.toTile([this.size.width, this.size.height], this.size);
    /** The map's tiles that are in view, the far edges excluded. */
    this.seen = {
      left: Math.max(0, left),
      top: Math.max(0, top),
      right: Math.min(map.width, right + 1),
      bottom: Math.min(map.height, bottom + 1),
    };

    this.context = contextOf(canvas);
    this.context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.context.clearRect(0, 0, this.size.width, this.size.height);
    Object.assign(this.context, {
      lineJoin: "round",
      lineCap: "round",
      textAlign: "center",
      textBaseline: "middle",
    });
  }

  /** @param {number} x @param {number} y */
  #pixel(x, y) {
    return this.camera.toPixel([x, y], this.size);
  }

  /** @param {number[]} tile */
  middle([x, y]) {
    return this.#pixel(x + 0.5, y + 0.5);
  }

  /**
   * @param {string} name
   * @param {number} width
   * @param {number[]} dashes
   */
  #stroke(name, width, dashes = []) {
    this.context.strokeStyle = colour(name);
    this.context.lineWidth = width;
    this.context.setLineDash(dashes);
    this.context.stroke();
  }

  /** @param {string} name */
  #fill(name) {
    this.context.fillStyle = colour(name);
    this.context.fill();
  }

  /** @param {(x: number, y: number) => void} visit */
  eachSeen(visit) {
    const { left, top, right, bottom } = this.seen;
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) visit(x, y);
  }

  /** @param {Raster} raster */
  image({ canvas, left, top }) {
    this.context.imageSmoothingEnabled = this.scale * devicePixelRatio < 1;
    this.context.drawImage(
      canvas,
      ...this.#pixel(left, top),
      canvas.width * this.scale,
      canvas.height * this.scale,
    );
  }

  /** @param {Overlay} overlay @param {number} frame */
  overlay(overlay, frame) {
    this.image(overlay.at(frame, this.map));
  }

  /** @param {number} opacity @param {() => void} draw */
  faded(opacity, draw) {
    const before = this.context.globalAlpha;
    this.context.globalAlpha *= opacity;
    draw();
    this.context.globalAlpha = before;
  }

  grid() {
    const { left, top, right, bottom } = this.seen;
    if (this.scale < MARK_SCALE || left >= right || top >= bottom) return;
    const [[x0, y0], [x1, y1]] = [this.#pixel(left, top), this.#pixel(right, bottom)];
    /** @param {number} at */
    const crisp = (at) => Math.round(at * devicePixelRatio) / devicePixelRatio;
    const hair = 1 / devicePixelRatio;
    this.context.fillStyle = colour("grid");
    for (let x = x0; x < x1 + 1; x += this.scale)
      this.context.fillRect(crisp(x), y0, hair, y1 - y0);
    for (let y = y0; y < y1 + 1; y += this.scale)
      this.context.fillRect(x0, crisp(y), x1 - x0, hair);
  }

  /**
   * A line through the middles of tiles.
   * @param {number[][]} tiles
   * @param {string} name
   */
  line(tiles, name, { dashed = false, weight = 1 } = {}) {
    const width = weight * Math.max(2.5, Math.min(6, this.scale / 3.5));
    this.context.beginPath();
    for (const tile of tiles) this.context.lineTo(...this.middle(tile));
    this.#stroke("halo", width + 2.5);
    this.#stroke(name, width, dashed ? [width, 2 * width] : []);
  }

  /**
   * @param {number[][]} tiles
   * @param {string} name
   * @param {number} radius
   */
  dots(tiles, name, radius) {
    this.context.beginPath();
    for (const tile of tiles) {
      const [x, y] = this.middle(tile);
      this.context.moveTo(x + radius, y);
      this.context.arc(x, y, radius, 0, 2 * Math.PI);
    }
    this.#fill(name);
  }

  /** @param {[x: number, y: number, dx: number, dy: number][]} arrows @param {string} name */
  arrows(arrows, name) {
    this.context.beginPath();
    for (const [tileX, tileY, dx, dy] of arrows) {
      const [x, y] = this.middle([tileX, tileY]);
      const reach = (0.3 * this.scale) / Math.hypot(dx, dy);
      const [u, v] = [dx * reach, dy * reach];
      this.context.moveTo(x - u, y - v);
      this.context.lineTo(x + u, y + v);
      this.context.moveTo(x + 0.2 * u - 0.6 * v, y + 0.2 * v + 0.6 * u);
      this.context.lineTo(x + u, y + v);
      this.context.lineTo(x + 0.2 * u + 0.6 * v, y + 0.2 * v - 0.6 * u);
    }
    this.#stroke(name, Math.max(1, this.scale / 18));
  }

  /**
   * Outlines a square of tiles, from its top left one.
   * @param {number[]} tile
   * @param {string} name
   */
  outline([x, y], name, side = 1, width = 2) {
    this.context.beginPath();
    this.context.rect(...this.#pixel(x, y), side * this.scale, side * this.scale);
    this.#stroke("halo", width + 2);
    this.#stroke(name, width);
  }

  /**
   * Outlines the tiles in a circle, square or diamond.
   * @param {Point} tile
   * @param {number} radius in tiles
   * @param {string} shape
   * @param {string} name
   */
  range([x, y], radius, shape, name, tint = 0) {
    const rows = Array.from({ length: 2 * radius + 1 }, (_, row) => {
      const dy = Math.abs(row - radius);
      const round = Math.floor(Math.sqrt(radius ** 2 - dy ** 2));
      return [y + row - radius, { square: radius, diamond: radius - dy }[shape] ?? round];
    });
    this.context.beginPath();
    for (const [row, reach] of rows)
      for (const edge of [row, row + 1]) this.context.lineTo(...this.#pixel(x + reach + 1, edge));
    for (const [row, reach] of rows.reverse())
      for (const edge of [row + 1, row]) this.context.lineTo(...this.#pixel(x - reach, edge));
    this.context.closePath();
    this.faded(tint, () => this.#fill(name));
    this.#stroke(name, 1.5, tint ? [] : [4, 4]);
  }

  /**
   * A bowed arrow. Both ways between two tiles share one bow.
   * @param {number[]} from
   * @param {number[]} to
   * @param {string} name
   */
  leap(from, to, name) {
    const [[x0, y0], [x1, y1]] = [this.middle(from), this.middle(to)];
    const bow = 0.25 * Math.sign(x1 - x0 || y1 - y0);
    const [bendX, bendY] = [(x0 + x1) / 2 + bow * (y1 - y0), (y0 + y1) / 2 - bow * (x1 - x0)];
    this.context.beginPath();
    this.context.moveTo(x0, y0);
    this.context.quadraticCurveTo(bendX, bendY, x1, y1);
    this.#stroke(name, name === "path" ? 4 : 1.5);

    const heading = Math.atan2(y1 - bendY, x1 - bendX);
    const gap = Math.max(3, this.scale / 2);
    this.context.beginPath();
    for (const [back, side] of [
      [gap, 0],
      [gap + 9, 4.5],
      [gap + 9, -4.5],
    ]) {
      const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
      this.context.lineTo(x1 - back * cos - side * sin, y1 - back * sin + side * cos);
    }
    this.#fill(name);
  }

  /**
   * @param {number[][][]} legs each from one tile to another
   * @param {string} name
   * @param {number} freshness from 0 to 1
   */
  trails(legs, name, freshness) {
    this.context.beginPath();
    for (const [from, to] of legs) {
      this.context.moveTo(...this.middle(from));
      this.context.lineTo(...this.middle(to));
    }
    this.context.lineCap = "butt";
    const width = Math.max(1, this.scale * (0.1 + 0.25 * freshness));
    this.faded(0.45 * freshness, () => this.#stroke(name, width));
    this.context.lineCap = "round";
  }

  /**
   * @param {number[]} middle a tile, which may have a fraction
   * @param {number} size
   * @param {string} name
   */
  unit(middle, size, name) {
    const [x, y] = this.middle(middle);
    const half = Math.max(1.5, (size / 2 - 0.12) * this.scale);
    this.context.beginPath();
    this.context.roundRect(x - half, y - half, 2 * half, 2 * half, Math.max(1.5, 0.4 * this.scale));
    this.#stroke("halo", Math.min(2.5, this.scale / 5));
    this.#fill(name);
  }

  /** @param {Point} tile @param {string} name */
  cross(tile, name) {
    const [x, y] = this.middle(tile);
    const arm = Math.max(6, 0.35 * this.scale);
    this.context.beginPath();
    for (const side of [-arm, arm]) {
      this.context.moveTo(x - arm, y - side);
      this.context.lineTo(x + arm, y + side);
    }
    this.#stroke("halo", 7);
    this.#stroke(name, 3.5);
  }

  /**
   * @param {number[]} tile
   * @param {string | number} text
   * @param {string} name
   */
  text(
    tile,
    text,
    name,
    { size = Math.min(16, this.scale / 3.2), weight = 500, halo = false } = {},
  ) {
    this.context.font = `${weight} ${size}px ${colour("font")}`;
    this.context.fillStyle = colour(name);
    const [x, y] = this.middle(tile);
    if (halo) {
      this.context.setLineDash([]);
      Object.assign(this.context, { strokeStyle: colour("halo"), lineWidth: 3.5 });
      this.context.strokeText(String(text), x, y + size / 16);
    }
    this.context.fillText(String(text), x, y + size / 16);
  }

  /** A start is round and a goal is square. @param {Marker} marker */
  marker({ tile, role, label, colour, size }) {
    if (size > 1) this.outline(tile, colour, size);
    const [x, y] = this.middle(tile);
    const radius = markerRadius(this.scale);
    this.context.beginPath();
    this.context.roundRect(
      x - radius,
      y - radius,
      2 * radius,
      2 * radius,
      role === "start" ? radius : 3,
    );
    this.#stroke("halo", 4);
    this.#fill(colour);
    this.text(tile, label, "on-marker", { size: 1.25 * radius, weight: 700 });
  }
}

/** @param {number} scale */
export const markerRadius = (scale) => Math.max(9, 0.4 * scale);
