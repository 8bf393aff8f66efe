/** Controls for a request's fields, made from a table. A field that does not apply is left out. */

import { make } from "./dom.js";

/**
 * @typedef {Record<string, string | number | boolean>} Values
 * @typedef {object} Field
 * @property {string} name as the API has it
 * @property {string} label
 * @property {string | number | boolean} initial "" for a number that may be left out
 * @property {string[]} [choices]
 * @property {[least: number, most: number, step?: number]} [range]
 * @property {(values: Values) => boolean} [applies]
 */

/** @param {Field} field */
function controlFor({ name, choices, range }) {
  if (choices) return make("select", { name }, ...choices.map((choice) => new Option(choice)));
  if (!range) return make("input", { name, type: "checkbox" });
  const [min, max, step] = [range[0], range[1], range[2] ?? 1].map(String);
  return make("input", { name, type: "number", min, max, step, placeholder: "none" });
}

export class Form {
  /** @param {Field[]} fields @param {() => void} onChange */
  constructor(fields, onChange) {
    this.rows = fields.map((field) => ({ field, control: controlFor(field) }));
    const labels = this.rows.map(({ field, control }) =>
      make("label", {}, make("span", {}, field.label), control),
    );
    this.element = make("div", { className: "fields" }, ...labels);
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

  #dimUnused() {
    for (const { field, control } of this.rows)
      control.disabled = field.applies?.(this.values()) === false;
  }

  values() {
    /** @type {Values} */
    const values = {};
    for (const { field, control } of this.rows) {
      if (control.disabled) continue;
      if (control instanceof HTMLSelectElement) values[field.name] = control.value;
      else if (control.checked) values[field.name] = true;
      else if (field.range && control.value) values[field.name] = control.valueAsNumber;
    }
    return values;
  }
}
