/** What part of the map is in view. Panes share one camera, so they pan and zoom together. */

/**
 * @import {Point} from "./api.js"
 * @typedef {{width: number, height: number}} Size
 */

export const MARGIN = 14;
const LEAST_SCALE = 0.05;
const MOST_SCALE = 96;

export class Camera {
  /** The map position at the middle of a pane. */
  x = 0;
  y = 0;
  /** CSS pixels to a tile. */
  scale = 1;
  /** Until the user moves it, the camera keeps the whole map in view. */
  fitted = true;

  /** @param {Size} map @param {Size} pane */
  fit(map, pane) {
    this.x = map.width / 2;
    this.y = map.height / 2;
    this.#setScale(
      Math.min((pane.width - 2 * MARGIN) / map.width, (pane.height - 2 * MARGIN) / map.height),
    );
  }

  /** @param {number} scale */
  #setScale(scale) {
    this.scale = Math.max(LEAST_SCALE, Math.min(MOST_SCALE, scale));
  }

  /**
   * @param {Point} position
   * @param {Size} pane
   * @returns {Point}
   */
  toPixel([x, y], pane) {
    return [
      (x - this.x) * this.scale + pane.width / 2,
      (y - this.y) * this.scale + pane.height / 2,
    ];
  }

  /**
   * @param {Point} pixel
   * @param {Size} pane
   * @returns {Point}
   */
  toTile([x, y], pane) {
    return [
      Math.floor((x - pane.width / 2) / this.scale + this.x),
      Math.floor((y - pane.height / 2) / this.scale + this.y),
    ];
  }

  /**
   * Drags the map by so many pixels.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.x -= dx / this.scale;
    this.y -= dy / this.scale;
    this.fitted = false;
  }

  /**
   * Keeps still what is `dx`, `dy` pixels from the middle.
   * @param {number} factor
   */
  zoom(factor, dx = 0, dy = 0) {
    this.pan(-dx, -dy);
    this.#setScale(this.scale * factor);
    this.pan(dx, dy);
  }

  /**
   * Pans as little as brings a tile into view.
   * @param {Point} tile
   * @param {Size} pane
   */
  reveal([x, y], pane) {
    const [left, top] = this.toPixel([x, y], pane);
    /** @param {number} at @param {number} side */
    const shift = (at, side) => Math.max(0, -at) - Math.max(0, at + this.scale - side);
    const [dx, dy] = [shift(left, pane.width), shift(top, pane.height)];
    if (dx || dy) this.pan(dx, dy);
  }
}
