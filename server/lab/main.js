/** Starts the lab. */

import { call, hasCode, link } from "./api.js";
import { askForToken } from "./dialogs.js";
import { find, onClick, part } from "./dom.js";
import { watchKeys } from "./keys.js";
import { Lab } from "./lab.js";
import { watchMapBar } from "./mapbar.js";
import { complain, dismiss, showTrouble } from "./notices.js";
import { watchTheme } from "./palette.js";
import { Picker } from "./picker.js";
import { watchPointer } from "./pointer.js";

const LIST_MS = 3000;
const ZOOM_STEP = 1.5;

const lab = new Lab(() => picker.showState());
const picker = new Picker(lab);
const { session } = lab;

/** Opens what the address names, or else something that this server and token can show. */
async function openFirst() {
  const choice = location.hash.slice(1);
  try {
    await picker.open(choice);
  } catch (error) {
    // A token that cannot make a scene may still watch a map.
    if (hasCode(error, "forbidden") && picker.names.length) {
      await picker.open(`map=${picker.names[0]}`);
      if (!choice.startsWith("map=")) return;
    } else if (hasCode(error, "no_such_map", "invalid_field")) {
      await picker.open("");
    }
    throw error;
  }
}

async function connect() {
  const about = /** @type {{release: string, limits: {max_steps: number}}} */ (
    await call("GET", "")
  );
  lab.budget.setMost(about.limits.max_steps);
  part("#release").textContent = about.release;
  await picker.refresh();
  if (session.shown) lab.ask();
  else if (!session.opening) await openFirst();
}

function watchLink() {
  let wasDown = false;
  link.onChange = () => {
    showTrouble(session);
    const isBack = wasDown && !link.down;
    wasDown = link.down;
    // It may have been started with other limits, and answers may have been missed.
    if (isBack) connect().catch(complain);
  };
}

function watchToken() {
  // Requests that are refused together share one prompt. Once declined, it waits for the button.
  /** @type {Promise<boolean> | undefined} */
  let answer;
  /** @param {string} [refusal] */
  const ask = (refusal) =>
    askForToken(refusal).then((given) => {
      if (given) answer = undefined;
      return given;
    });
  link.askForToken = (refusal) => (answer ??= ask(refusal));
  onClick("#token", async () => {
    const declined = answer;
    if (await (answer = ask())) {
      dismiss();
      connect().catch(complain);
    } else {
      answer = declined;
    }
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
watchLink();
watchKeys(lab);
watchMapBar(session);
for (const pane of lab.pages.flatMap((page) => page.panes)) watchPointer(lab, pane);
onCameraButton("#zoom-in", () => lab.zoom(ZOOM_STEP));
onCameraButton("#zoom-out", () => lab.zoom(1 / ZOOM_STEP));
onCameraButton("#fit", () => (lab.camera.fitted = true));
onClick(
  "#theme",
  watchTheme(() => lab.redraw()),
);
onClick("#help", () => find("#help-dialog", HTMLDialogElement).showModal());
onClick("#alert button", dismiss);
onClick("#waiting button", () => session.opening?.abort());
for (const button of document.querySelectorAll("dialog .cancel")) {
  button.addEventListener("click", () => button.closest("dialog")?.close());
}

window.addEventListener(
  "beforeunload",
  (event) => session.shown?.isUnsaved && event.preventDefault(),
);
window.addEventListener("pagehide", () => session.leave());

session.follow();
await connect().catch(complain);
for (;;) {
  await new Promise((resolve) => setTimeout(resolve, LIST_MS));
  // If listing fails then so does following, which says why.
  if (!document.hidden) await picker.refresh().catch(() => {});
}
