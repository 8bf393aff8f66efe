/** The mouse, pen and fingers on a pane. */

import { markerRadius } from "./pen.js";
import { pressTool } from "./tools.js";

/**
 * @import {Point} from "./api.js"
 * @import {Lab} from "./lab.js"
 * @import {Pane} from "./pane.js"
 */

/** @param {MouseEvent} event @returns {Point} */
const pixelOf = (event) => [event.offsetX, event.offsetY];

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {Lab} lab @param {Pane} pane */
export function watchPointer(lab, pane) {
  const { camera } = lab;
  const { canvas } = pane;
  /** Where each pointer that is down was last. @type {Map<number, Point>} */
  const pressed = new Map();
  /** @type {(before: Point, now: Point) => void} */
  let drag = () => {};
  /** @type {ReturnType<typeof pressTool>} */
  let gesture;
  /** @type {Point | undefined} */
  let hovered;

  function release() {
    gesture?.release();
    gesture = undefined;
  }

  /** @param {Point} pixel */
  const tileAt = (pixel) => camera.toTile(pixel, pane.size);

  /** The uppermost, if there are several. @param {Point} pixel */
  function markerAt(pixel) {
    return lab.markers(pane).findLast(({ tile: [x, y] }) => {
      const middle = camera.toPixel([x + 0.5, y + 0.5], pane.size);
      return distance(pixel, middle) <= markerRadius(camera.scale) + 2;
    });
  }

  /** @param {number} factor @param {Point} pixel */
  const zoomAt = (factor, [x, y]) =>
    camera.zoom(factor, x - pane.size.width / 2, y - pane.size.height / 2);

  /** @param {PointerEvent} event @returns {typeof drag} */
  function beginDrag(event) {
    const pixel = pixelOf(event);
    if (pressed.size > 1) {
      lab.brush.cancel();
      release();
      return (before, now) => {
        const other = [...pressed.values()].find((at) => at !== now);
        if (other) zoomAt(distance(now, other) / (distance(before, other) || 1), other);
      };
    }
    const plain = event.button === 0 && !event.shiftKey;
    // A portal or a goal may end under a marker.
    const marker = plain && !lab.brush.anchor && markerAt(pixel);
    if (marker) return (_, now) => marker.move(lab.map?.clamp(tileAt(now)) ?? marker.tile);
    gesture = plain ? pressTool(lab, tileAt(pixel)) : undefined;
    if (gesture) return (_, now) => gesture?.move(tileAt(now));
    return (before, now) => camera.pan(now[0] - before[0], now[1] - before[1]);
  }

  /** @param {Point} pixel */
  function hover(pixel) {
    lab.cursor = hovered = tileAt(pixel);
    canvas.dataset.pointer = markerAt(pixel) ? "end" : lab.brush.tool.name;
    lab.redraw();
  }

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixelOf(event));
    drag = beginDrag(event);
    hover(pixelOf(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    const [before, now] = [pressed.get(event.pointerId), pixelOf(event)];
    if (before) {
      pressed.set(event.pointerId, now);
      drag(before, now);
    }
    hover(now);
  });
  canvas.addEventListener("lostpointercapture", (event) => {
    pressed.delete(event.pointerId);
    release();
  });
  canvas.addEventListener("pointerleave", (event) => {
    // A cursor that the keys have moved stays, as does one whose view was changed under it.
    const hasLeft = event.pointerType !== "touch" && canvas.isConnected;
    if (hasLeft && lab.cursor === hovered) lab.cursor = undefined;
    lab.redraw();
  });
  for (const type of ["focus", "blur"]) canvas.addEventListener(type, () => lab.redraw());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      zoomAt(Math.exp(-pixels / 400), pixelOf(event));
      hover(pixelOf(event));
    },
    { passive: false },
  );
}
