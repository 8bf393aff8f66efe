/** The dialogs: token, new map, save, and questions. A refusal shows in its dialog, which stays. */

import { call, hasCode } from "./api.js";
import { find, make, messageOf, part, say } from "./dom.js";
import { setToken } from "./token.js";

/** @import {Content} from "./copies.js" */

/**
 * Resolves to whether the dialog was submitted.
 * @param {string} selector
 * @param {(field: (name: string) => string, cancel: AbortSignal) => Promise<boolean>} submit says
 *   whether the dialog is done with
 * @returns {Promise<boolean>}
 */
function run(selector, submit, message = "") {
  const dialog = find(selector, HTMLDialogElement);
  const form = find("form", HTMLFormElement, dialog);
  const button = find("[type=submit]", HTMLButtonElement, dialog);
  const refusal = part(".refusal", dialog);
  const cancel = new AbortController();
  say(refusal, message);
  form.reset();
  button.disabled = false;
  dialog.showModal();
  return new Promise((resolve) => {
    form.onsubmit = async (event) => {
      event.preventDefault();
      const data = new FormData(form);
      button.disabled = true;
      say(refusal);
      let [done, failure] = [false, ""];
      try {
        done = await submit((name) => String(data.get(name) ?? "").trim(), cancel.signal);
      } catch (error) {
        failure = messageOf(error);
      }
      // The dialog may be open again by now, for something else.
      if (cancel.signal.aborted) return;
      button.disabled = false;
      say(refusal, failure);
      if (!done) return;
      resolve(true);
      dialog.close();
    };
    // The event comes late, and may be from the time before.
    dialog.onclose = () => {
      if (dialog.open) return;
      cancel.abort();
      resolve(false);
    };
  });
}

/**
 * Resolves to the label of the button pressed, or to "" for Cancel.
 * @param {string} title
 * @param {string} text
 * @param {string[]} answers
 * @returns {Promise<string>}
 */
export function askQuestion(title, text, answers) {
  const buttons = answers.map((value) => make("button", { value }, value));
  buttons.at(-1)?.classList.add("primary");
  const footer = make("footer", {}, make("button", { autofocus: true }, "Cancel"), ...buttons);
  const form = make(
    "form",
    { method: "dialog" },
    make("h2", {}, title),
    make("p", {}, text),
    footer,
  );
  const dialog = make("dialog", { className: "question", ariaLabel: title }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}

/** The token that is kept stays until the server has taken the new one. */
export const askForToken = (refusal = "") =>
  run(
    "#token-dialog",
    async (field, signal) => {
      await call("GET", "", undefined, { trying: field("token"), signal });
      setToken(field("token"));
      return true;
    },
    refusal,
  );

/** @param {(content: Content, cancel: AbortSignal) => Promise<unknown>} create */
export function askForNewMap(create) {
  return run("#new-dialog", async (field, cancel) => {
    const body = {
      width: Number(field("width")),
      height: Number(field("height")),
      solid: field("solid") !== "",
    };
    await create({ body, name: field("name"), title: "New map" }, cancel);
    return true;
  });
}

/** @param {(name: string, replaces: boolean) => Promise<void>} save */
export function askToSave(save) {
  return run("#save-dialog", async (field, cancel) => {
    const name = field("name");
    try {
      await save(name, false);
    } catch (error) {
      if (!hasCode(error, "map_exists") || cancel.aborted) throw error;
      const text =
        "The server has a map of that name. Replacing it changes it for everyone, and cannot be undone.";
      if (!(await askQuestion(`Replace “${name}”?`, text, ["Replace"]))) return false;
      await save(name, true);
    }
    return true;
  });
}
