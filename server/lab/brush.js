/** The panel of tools: which is chosen, its settings, and the first end of what it is placing. */

import { make, part, say } from "./dom.js";
import { Form } from "./form.js";
import { TOOLS } from "./tools.js";

/** @import {Point} from "./api.js" @import {Tool} from "./tools.js" */

/** @type {import("./form.js").Field} */
const RADIUS = {
  name: "brush_radius",
  label: "Brush radius",
  initial: 0,
  range: [0, 64],
  blank: "0",
};

export class Brush {
  /** Where a portal, a circle or a squad was begun. @type {Point | undefined} */
  anchor;
  #hint = make("p", { className: "hint", role: "status" });
  #radius = new Form([RADIUS], () => this.onChange());
  #choices = TOOLS.map((tool) => {
    const input = make("input", { type: "radio", name: "tool", value: tool.name });
    input.dataset.key = tool.key;
    input.addEventListener("input", () => this.#choose(choice));
    const title = `${tool.purpose} (${tool.key.toUpperCase()})`;
    const label = make("label", { title }, input, make("span", {}, tool.title));
    const choice = { tool, input, label, form: new Form(tool.fields, () => this.onChange()) };
    return choice;
  });
  #chosen = this.#choices[0];

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    const labels = this.#choices.map(({ label }) => label);
    part("#tools").replaceChildren(
      make("h2", {}, "Tool"),
      make("div", { className: "segments", role: "radiogroup", ariaLabel: "Tool" }, ...labels),
      this.#radius.element,
      ...this.#choices.map(({ form }) => form.element),
      this.#hint,
    );
    this.#show();
  }

  get tool() {
    return this.#chosen.tool;
  }

  get settings() {
    return this.#chosen.form.valuesInRange();
  }

  get radius() {
    return Number(this.#radius.valuesInRange()[RADIUS.name] ?? 0);
  }

  /** @param {number} by */
  resize(by) {
    this.#radius.reset({ [RADIUS.name]: this.radius + by });
    this.#radius.reset(this.#radius.valuesInRange());
  }

  /** Offers or withdraws the tools that only the crowd view has. @param {boolean} isCrowd */
  offerCrowdTools(isCrowd) {
    for (const { tool, label, input } of this.#choices)
      label.hidden = input.disabled = tool.forCrowd === true && !isCrowd;
    if (this.#chosen.label.hidden) this.#choose(this.#choices[0]);
  }

  /** @param {Point} tile */
  begin(tile) {
    this.anchor = tile;
    say(this.#hint, `${this.tool.span?.next} Escape cancels.`);
  }

  /** @param {string} [refusal] why nothing was placed */
  cancel(refusal) {
    this.anchor = undefined;
    this.#hint.classList.toggle("warns", Boolean(refusal));
    say(this.#hint, refusal ?? this.tool.hint);
  }

  /** @param {{tool: Tool, input: HTMLInputElement, label: HTMLLabelElement, form: Form}} choice */
  #choose(choice) {
    this.#chosen = choice;
    this.#show();
    this.onChange();
  }

  #show() {
    this.#chosen.input.checked = true;
    this.#radius.element.hidden = !this.tool.paints;
    for (const { tool, form } of this.#choices)
      form.element.hidden = tool !== this.tool || !tool.fields.length;
    this.cancel();
  }
}
