/** The keyboard. A control that shows its key in `data-key` is simply clicked. */

/** @import {Point} from "./api.js" @import {Lab} from "./lab.js" */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowUp: [0, -1], ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, 1] };
const CONTROL_KEYS = [" ", "Enter", "Home", "End", ...Object.keys(ARROWS)];

/** @param {KeyboardEvent} event */
function belongsToFocus({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (document.querySelector("dialog[open]")) return true;
  if (target.matches("select, input[type=text], input[type=number]")) return true;
  return target.matches("input, button") && CONTROL_KEYS.includes(key);
}

/**
 * @param {Lab} lab
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function actionFor(lab, { key, shiftKey }) {
  const cursor = lab.cursor ?? lab.ends.from;
  const arrow = ARROWS[key];
  if (arrow) {
    const stride = shiftKey ? 10 : 1;
    return () => {
      if (!(document.activeElement instanceof HTMLCanvasElement)) lab.page.panes[0].canvas.focus();
      lab.cursor = lab.map?.clamp([cursor[0] + stride * arrow[0], cursor[1] + stride * arrow[1]]);
      lab.camera.reveal(lab.cursor ?? cursor, lab.page.panes[0].size);
    };
  }
  const name = key === "=" ? "+" : key.toLowerCase();
  const control = document.querySelector(`[data-key="${CSS.escape(name)}"]`);
  if (control instanceof HTMLElement) return () => control.click();
  const page = lab.pages[Number(key) - 1];
  if (page) return () => lab.showPage(page);
  return {
    s: () => lab.place("from", cursor),
    g: () => lab.place("to", cursor),
    enter: () => lab.brush.draws && lab.stroke(cursor, cursor),
    "[": () => lab.brush.resize(-1),
    "]": () => lab.brush.resize(1),
  }[name];
}

/** @param {Lab} lab */
export function watchKeys(lab) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || belongsToFocus(event)) return;
    const action = actionFor(lab, event);
    if (!action) return;
    event.preventDefault();
    action();
    lab.redraw();
  });
}
