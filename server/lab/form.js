/** Controls for a request's fields, made from a table. A field that does not apply is left out. */

import { make } from "./dom.js";

/**
 * @typedef {Record<string, string | number | boolean>} Values
 * @typedef {object} Field
 * @property {string} name as the API has it
 * @property {string} label
 * @property {string | number | boolean} initial "" for one that may be left out
 * @property {string[]} [choices] where "" leaves it out. With no other, it is not shown
 * @property {[least: number, most: number, step?: number]} [range]
 * @property {string} [blank] what is shown while it is left out, "none" by default
 * @property {(values: Values) => boolean} [applies]
 */

/** @param {string[]} choices */
const optionsFor = (choices, blank = "none") =>
  choices.map((choice) => new Option(choice || blank, choice));

/** @param {Field} field */
function controlFor({ name, choices, range, blank = "none" }) {
  if (choices) return make("select", { name }, ...optionsFor(choices, blank));
  if (!range) return make("input", { name, type: "checkbox" });
  const [min, max, step] = [range[0], range[1], range[2] ?? 1].map(String);
  return make("input", { name, type: "number", min, max, step, placeholder: blank });
}

export class Form {
  /** @param {Field[]} fields @param {() => void} onChange */
  constructor(fields, onChange) {
    this.rows = fields.map((field) => {
      const control = controlFor(field);
      const hidden = field.choices?.length === 1;
      const label = make("label", { hidden }, make("span", {}, field.label), control);
      return { field, control, label };
    });
    this.element = make("div", { className: "fields" }, ...this.rows.map(({ label }) => label));
    this.element.addEventListener("input", () => {
      this.#dimUnused();
      onChange();
    });
    this.reset();
  }

  /** @param {Values} [values] in place of the initial ones */
  reset(values = {}) {
    for (const { field, control } of this.rows) {
      const value = values[field.name] ?? field.initial;
      Object.assign(control, typeof value === "boolean" ? { checked: value } : { value });
    }
    this.#dimUnused();
  }

  /**
   * Sets what a field offers besides "". Its choice stays, if that is among them.
   * @param {string} name
   * @param {string[]} choices
   */
  offer(name, choices) {
    const row = this.rows.find(({ field }) => field.name === name);
    if (!(row?.control instanceof HTMLSelectElement)) return;
    const { control, label, field } = row;
    const offered = [...control.options].slice(1).map((option) => option.value);
    // Listing again would close the menu under the user's hand.
    if (String(offered) === String(choices)) return;
    const chosen = control.value;
    control.replaceChildren(...optionsFor(["", ...choices], field.blank));
    control.value = choices.includes(chosen) ? chosen : "";
    label.hidden = !choices.length;
  }

  #dimUnused() {
    for (const { field, control } of this.rows)
      control.disabled = field.applies?.(this.values()) === false;
  }

  values() {
    /** @type {Values} */
    const values = {};
    for (const { field, control } of this.rows) {
      if (control.disabled || !control.value) continue;
      if (control instanceof HTMLSelectElement) values[field.name] = control.value;
      else if (control.checked) values[field.name] = true;
      else if (field.range) values[field.name] = control.valueAsNumber;
    }
    return values;
  }

  /** The values with each number made whole and kept in its range, where the server is no judge. */
  valuesInRange() {
    const values = this.values();
    for (const { name, range } of this.rows.map(({ field }) => field)) {
      if (range && name in values)
        values[name] = Math.max(range[0], Math.min(range[1], Math.round(Number(values[name]))));
    }
    return values;
  }
}
