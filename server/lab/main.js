/** Starts the lab. */

import { call, hasCode, listMaps, tokenPrompt } from "./api.js";
import { deleteAbandonedCopies } from "./copies.js";
import { askForToken } from "./dialogs.js";
import { find, messageOf, onClick, part, say } from "./dom.js";
import { watchKeys } from "./keys.js";
import { Lab, complain } from "./lab.js";
import { watchTheme } from "./palette.js";
import { Picker } from "./picker.js";
import { watchPointer } from "./pointer.js";

const POLL_MS = 400;
const LIST_MS = 3000;
const ZOOM_STEP = 1.5;

const lab = new Lab(() => picker.showState());
const picker = new Picker(lab);

/**
 * Runs a task again and again while the page is in sight.
 * @param {() => Promise<void>} task
 * @param {number} pause
 */
async function repeat(task, pause) {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (!document.hidden) await task();
  }
}

/** Says so for as long as the map cannot be followed, and asks again once it can. */
async function follow() {
  const trouble = part("#trouble");
  try {
    await lab.session.poll();
    if (!trouble.hidden) lab.ask();
    say(trouble);
  } catch (error) {
    say(trouble, messageOf(error));
  }
}

async function connect() {
  const about = /** @type {{release: string, limits: {max_steps: number}}} */ (
    await call("GET", "")
  );
  lab.budget.setMost(about.limits.max_steps);
  part("#release").textContent = about.release;
  await picker.refresh();
  await deleteAbandonedCopies(async () => (await listMaps()).map(({ name }) => name));
  if (lab.map) return lab.ask();
  try {
    await picker.open(location.hash.slice(1));
  } catch (error) {
    // A token that cannot write cannot make a scene, but it can watch a map.
    if (!hasCode(error, "forbidden") || !picker.names.length) throw error;
    await picker.open(`map=${picker.names[0]}`);
  }
}

function watchToken() {
  // Requests that are refused together share one prompt. Once declined, it waits for the button.
  /** @type {Promise<boolean> | undefined} */
  let answer;
  /** @param {string} refusal */
  tokenPrompt.ask = (refusal) => {
    answer ??= askForToken(refusal).then((given) => {
      if (given) answer = undefined;
      return given;
    });
    return answer;
  };
  onClick("#token", async () => {
    if (!(await askForToken())) return;
    answer = undefined;
    part("#alert").hidden = true;
    connect().catch(complain);
  });
}

/** @param {string} selector @param {() => void} move */
function onCameraButton(selector, move) {
  onClick(selector, () => {
    move();
    lab.redraw();
  });
}

watchToken();
watchKeys(lab);
for (const pane of lab.pages.flatMap((page) => page.panes)) watchPointer(lab, pane);
onCameraButton("#zoom-in", () => lab.camera.zoom(ZOOM_STEP));
onCameraButton("#zoom-out", () => lab.camera.zoom(1 / ZOOM_STEP));
onCameraButton("#fit", () => (lab.camera.fitted = true));
onClick(
  "#theme",
  watchTheme(() => lab.redraw()),
);
onClick("#help", () => find("#help-dialog", HTMLDialogElement).showModal());
onClick("#alert button", () => (part("#alert").hidden = true));
for (const button of document.querySelectorAll("dialog .cancel")) {
  button.addEventListener("click", () => button.closest("dialog")?.close());
}

window.addEventListener("pagehide", () => lab.session.close());
// A page brought back from the browser's cache has lost its copy.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());

await connect().catch(complain);
repeat(follow, POLL_MS);
// If listing fails then so does following, which says why.
repeat(() => picker.refresh().catch(() => {}), LIST_MS);
