/** The mouse, pen and fingers on a pane. */

import { markerRadius } from "./pen.js";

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

  /** @param {Point} pixel */
  const tileAt = (pixel) => camera.toTile(pixel, pane.size);

  /** @param {Point} pixel */
  function endAt(pixel) {
    /** @type {("from" | "to")[]} */
    const ends = pane.view.usesGoal ? ["from", "to"] : ["from"];
    return ends.find((end) => {
      const [x, y] = lab.ends[end];
      return (
        distance(pixel, camera.toPixel([x + 0.5, y + 0.5], pane.size)) <=
        markerRadius(camera.scale) + 2
      );
    });
  }

  /** @param {number} factor @param {Point} pixel */
  const zoomAt = (factor, [x, y]) =>
    camera.zoom(factor, x - pane.size.width / 2, y - pane.size.height / 2);

  /** @param {PointerEvent} event @returns {typeof drag} */
  function beginDrag(event) {
    const pixel = pixelOf(event);
    if (pressed.size > 1) {
      return (before, now) => {
        const other = [...pressed.values()].find((at) => at !== now);
        if (other) zoomAt(distance(now, other) / (distance(before, other) || 1), other);
      };
    }
    const plain = event.button === 0 && !event.shiftKey;
    const end = plain && endAt(pixel);
    if (end) return (_, now) => lab.place(end, tileAt(now));
    if (!plain || !lab.brush.draws)
      return (before, now) => camera.pan(now[0] - before[0], now[1] - before[1]);
    lab.stroke(tileAt(pixel), tileAt(pixel));
    return (before, now) => {
      if (String(tileAt(before)) !== String(tileAt(now))) lab.stroke(tileAt(before), tileAt(now));
    };
  }

  /** @param {Point} pixel */
  function hover(pixel) {
    lab.cursor = tileAt(pixel);
    canvas.dataset.pointer = endAt(pixel) ? "end" : lab.brush.tool;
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
  canvas.addEventListener("lostpointercapture", (event) => pressed.delete(event.pointerId));
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") lab.cursor = undefined;
    lab.redraw();
  });
  canvas.addEventListener("blur", () => {
    lab.cursor = undefined;
    lab.redraw();
  });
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
