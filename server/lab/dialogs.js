/**
 * The dialogs: token, new map, save and import. A refusal shows in the dialog, which stays open.
 */

import { setToken } from "./api.js";
import { find, make, messageOf, part, say } from "./dom.js";
import { csvValues, guessFormat, tiledNames } from "./mapfile.js";

/**
 * @import {Content} from "./session.js"
 * @typedef {(name: string, content: Content, title: string) => Promise<void>} Create with no name,
 *   the map is temporary
 */

const MOST_VALUES_OFFERED = 120;

/**
 * Resolves to whether the dialog was submitted.
 * @param {string} selector
 * @param {(field: (name: string) => string) => void | Promise<void>} submit
 * @returns {Promise<boolean>}
 */
function run(selector, submit, message = "") {
  const dialog = find(selector, HTMLDialogElement);
  const form = find("form", HTMLFormElement, dialog);
  const button = find("[type=submit]", HTMLButtonElement, dialog);
  const refusal = part(".refusal", dialog);
  say(refusal, message);
  form.reset();
  dialog.showModal();
  return new Promise((resolve) => {
    form.onsubmit = async (event) => {
      event.preventDefault();
      const data = new FormData(form);
      button.disabled = true;
      try {
        await submit((name) => String(data.get(name) ?? ""));
        dialog.close();
        resolve(true);
      } catch (error) {
        say(refusal, messageOf(error));
      }
      button.disabled = false;
    };
    // The event comes late, and may be from the time before.
    dialog.onclose = () => dialog.open || resolve(false);
  });
}

export const askForToken = (refusal = "") =>
  run("#token-dialog", (field) => setToken(field("token").trim()), refusal);

/** @param {Create} create */
export function askForNewMap(create) {
  return run("#new-dialog", (field) => {
    const body = {
      width: Number(field("width")),
      height: Number(field("height")),
      solid: field("solid") !== "",
    };
    return create(field("name"), { body }, "New map");
  });
}

/** @param {string} original @param {Create} create */
export function askToSave(original, create) {
  return run("#save-dialog", (field) => create(field("name"), { body: { copy_of: original } }, ""));
}

/**
 * @param {string} type
 * @param {string} value
 * @param {boolean} checked
 * @param {string} text
 * @param {string} aside
 */
function choice(type, value, checked, text, aside) {
  const input = make("input", { type, name: "walls", value, defaultChecked: checked });
  return make("label", {}, input, make("span", {}, text), " ", make("small", {}, aside));
}

/** @param {string} text */
function tiledChoices(text) {
  const { layers, properties } = tiledNames(text);
  const offers = [
    ...layers.map((name) => ["layer", name]),
    ...properties.map((name) => ["property", name]),
  ];
  // Failing a telling name, the top layer: the bottom one is usually the floor.
  const likely =
    offers.find(([, name]) => /solid|wall|colli|block|obstacle/i.test(name)) ??
    offers[layers.length - 1];
  return offers.map((offer) => {
    const [kind, name] = offer;
    return choice(
      "radio",
      `solid_${kind}=${encodeURIComponent(name)}`,
      offer === likely,
      name,
      `tile ${kind}`,
    );
  });
}

/** @param {string} text */
function csvChoices(text) {
  const values = csvValues(text).slice(0, MOST_VALUES_OFFERED);
  // Tiled writes -1 for an empty cell, and LDtk 0.
  const empty = values.some(([value]) => value === -1) ? -1 : 0;
  return values
    .sort((a, b) => a[0] - b[0])
    .map(([value, count]) =>
      choice("checkbox", String(value), value !== empty, String(value), `× ${count}`),
    );
}

/** @param {string} format @param {HTMLElement} choices */
function wallParameter(format, choices) {
  /** @param {string} selector */
  const values = (selector) =>
    [...choices.querySelectorAll(selector)].map((input) => input.getAttribute("value"));
  if (format === "tiled") return `&${values("input:checked")[0] ?? "solid_layer=walls"}`;
  if (format !== "csv") return "";
  // Naming the open values makes walls of any that were too rare to offer.
  const open = values("input:not(:checked)");
  return open.length ? `&open=${open}` : `&solid=${values("input").join() || 1}`;
}

/** @param {File} file @param {Create} create */
export async function askToImport(file, create) {
  const text = await file.text();
  const format = find("#import-dialog [name=format]", HTMLSelectElement);
  const choices = part("#wall-choices");
  const offerWalls = () => {
    const offers =
      format.value === "tiled"
        ? tiledChoices(text)
        : format.value === "csv"
          ? csvChoices(text)
          : [];
    choices.replaceChildren(...offers);
    part("#walls").hidden = !offers.length;
  };
  const done = run("#import-dialog", (field) => {
    const query = format.value && `format=${format.value}${wallParameter(format.value, choices)}`;
    return create(field("name"), { body: file, query }, file.name);
  });
  part("#import-file").textContent = file.name;
  format.value = guessFormat(file.name, text);
  format.onchange = offerWalls;
  offerWalls();
  await done;
}
