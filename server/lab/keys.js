/** The keyboard. A control that shows its key in `data-key` is simply clicked. */

import { part } from "./dom.js";

/** @import {Point} from "./api.js" @import {Lab} from "./lab.js" */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowUp: [0, -1], ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, 1] };
const MOVES = ["Home", "End", ...Object.keys(ARROWS)];

/** @param {EventTarget | null} target */
const takesText = (target) =>
  target instanceof Element &&
  target.matches("textarea:read-write, input:read-write:not([type=number])");

/**
 * A control keeps only the keys that work it. One that was merely clicked keeps none, or Space would
 * press it again in place of playing.
 * @param {KeyboardEvent} event
 * @param {boolean} wasClicked
 */
function belongsToFocus({ target, key }, wasClicked) {
  if (!(target instanceof Element)) return false;
  if (takesText(target)) return true;
  if (target.matches("[type=number]"))
    return /^(\d|Enter|Backspace|Delete)$/.test(key) || MOVES.includes(key);
  if (target.matches("[type=range], [type=text], textarea")) return MOVES.includes(key);
  // Its list may be open.
  if (target.matches("select")) return [" ", "Enter", "Escape", ...MOVES].includes(key);
  if (wasClicked) return false;
  if (target.matches("[type=radio]")) return key === " " || key in ARROWS;
  return target.matches("input, button, summary") && [" ", "Enter"].includes(key);
}

/** @param {KeyboardEvent} event */
function historyButton({ key, shiftKey, target }) {
  if (takesText(target)) return undefined;
  const selector = { z: shiftKey ? "#redo" : "#undo", y: "#redo" }[key.toLowerCase()];
  return selector ? () => part(selector).click() : undefined;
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
    enter: () => lab.useTool(cursor),
    escape: () => lab.brush.cancel(),
    "[": () => lab.brush.resize(-1),
    "]": () => lab.brush.resize(1),
  }[name];
}

/** @param {Lab} lab */
export function watchKeys(lab) {
  let wasClicked = false;
  document.addEventListener("pointerdown", () => (wasClicked = true), { capture: true });
  document.addEventListener("change", ({ target }) => {
    // Or the arrows, meant for the cursor, would go on choosing from the list.
    if (wasClicked && target instanceof HTMLSelectElement && !target.closest("dialog"))
      target.blur();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Tab") wasClicked = false;
    if (document.querySelector("dialog[open]")) return;
    // On many keyboards [ and ] need AltGr, which comes as Ctrl and Alt.
    const typed = event.getModifierState("AltGraph");
    if (event.altKey && !typed) return;
    const action =
      (event.ctrlKey || event.metaKey) && !typed
        ? historyButton(event)
        : !belongsToFocus(event, wasClicked) && actionFor(lab, event);
    if (!action) return;
    // This also keeps a focused list from choosing by its first letters.
    event.preventDefault();
    action();
    lab.redraw();
  });
}
