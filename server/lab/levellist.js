/** The list of what a level offers. A ticked row shows what it is made into. */

import { make } from "./dom.js";
import { counted } from "./leveloffers.js";
import { EFFECTS } from "./levelrules.js";

/**
 * @import {Offer, Section, Tests} from "./leveloffers.js"
 * @import {Pick, Picks} from "./levelrules.js"
 */

const FIRST_COST = 5;

/** @param {string} text @param {HTMLElement} control */
export const labelled = (text, control) => make("label", {}, make("span", {}, text), control);

export class OfferList {
  element = make("div", { className: "level-offers" });
  /** @type {string[]} */
  #layers = [];
  /** For each row, what makes it agree with the picks. @type {(() => void)[]} */
  #updates = [];

  /** @param {Picks} picks @param {() => void} onChange */
  constructor(picks, onChange) {
    this.picks = picks;
    this.onChange = onChange;
  }

  /** @param {Section[]} sections */
  show(sections) {
    this.#updates = [];
    const offers = sections.flatMap((section) => section.offers);
    this.#layers = offers.flatMap(({ tests }) => tests.layer ?? []);
    this.element.replaceChildren(
      ...sections.map(({ title, offers, unlisted }) =>
        make("section", {}, make("h3", {}, title), ...this.#rows(offers, {}, unlisted)),
      ),
    );
    this.element.querySelector(".level-offer:has(:checked)")?.scrollIntoView({ block: "nearest" });
  }

  /** Makes the rows agree with the picks. */
  update() {
    for (const update of this.#updates) update();
  }

  /** @param {Offer[]} offers @param {Tests} within */
  #rows(offers, within, unlisted = 0) {
    const rows = offers.map((offer) => this.#row(offer));
    return unlisted ? [this.#valueAdder(offers, within, unlisted), ...rows] : rows;
  }

  /** @param {Offer} offer @returns {HTMLElement} */
  #row(offer) {
    const { label, aside, tests, parts = [], unlisted } = offer;
    const tick = make("input", { type: "checkbox" });
    const head = make("div", { className: "level-head" });
    const settings = make("div");
    const row = make("div", { className: "level-offer" }, head, settings);
    head.append(make("label", {}, tick, make("span", {}, label), " ", make("small", {}, aside)));

    /** @type {Pick[]} */
    let shown = [];
    const update = () => {
      const picks = this.picks.of(tests);
      tick.checked = picks.length > 0;
      if (picks.length !== shown.length)
        settings.replaceChildren(...picks.map((pick) => this.#settings(offer, pick)));
      shown = picks;
    };
    update();
    this.#updates.push(update);
    tick.addEventListener("change", () => {
      if (tick.checked) this.picks.add(tests);
      else this.picks.remove(shown);
      this.onChange();
    });

    if (parts.length > 1 || unlisted) {
      const values = make("div", { className: "level-values", hidden: true });
      const ariaLabel = `Values of ${label}`;
      const toggle = make("button", { type: "button", className: "quiet", ariaLabel }, "Values");
      toggle.ariaExpanded = "false";
      toggle.addEventListener("click", () => {
        // A level can have thousands, so their rows are made when asked for.
        if (!values.hasChildNodes()) values.append(...this.#rows(parts, tests, unlisted));
        values.hidden = !values.hidden;
        toggle.ariaExpanded = String(!values.hidden);
      });
      head.append(toggle);
      row.append(values);
    }
    return row;
  }

  /**
   * The server lists only so many values. Any other can be typed.
   * @param {Offer[]} listed
   * @param {Tests} within
   * @param {number} unlisted
   */
  #valueAdder(listed, within, unlisted) {
    const input = make("input", { type: "number", ariaLabel: "Unlisted value" });
    const button = make("button", { type: "button" }, "Tick");
    const words = `Too many values to list: ${counted(unlisted, "tile")} left out. Type any value:`;
    const adder = make("div", { className: "level-adder" }, make("span", {}, words), input, button);
    const known = new Set(listed.map(({ tests }) => JSON.stringify(tests)));
    const add = () => {
      if (!input.value || !input.reportValidity()) return;
      const tests = { ...within, values: [input.valueAsNumber] };
      if (!this.picks.of(tests).length) this.picks.add(tests);
      if (!known.has(JSON.stringify(tests))) {
        adder.after(this.#row({ label: input.value, aside: "", tests }));
      }
      known.add(JSON.stringify(tests));
      input.value = "";
      this.onChange();
    };
    button.addEventListener("click", add);
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      add();
    });
    return adder;
  }

  /** @param {Offer} offer @param {Pick} pick */
  #settings({ tests, hasObjects }, pick) {
    const effects = Object.entries(EFFECTS).map(([id, { label }]) => new Option(label, id));
    const effect = make("select", { ariaLabel: "Becomes" }, ...effects);
    effect.value = pick.effect;
    const cost = make("input", {
      type: "number",
      min: "1",
      max: "255",
      value: `${pick.cost ?? ""}`,
    });
    const kind = make("input", {
      type: "number",
      min: "0",
      max: "63",
      value: `${pick.kind ?? ""}`,
    });
    const touch = make("input", { type: "checkbox", checked: Boolean(pick.touch) });
    const layers = this.#layers.map((name) => new Option(name, name, false, name === pick.layer));
    const layer = make("select", { ariaLabel: "On layer" }, new Option("On any layer"), ...layers);

    const read = () => {
      pick.effect = /** @type {Pick["effect"]} */ (effect.value);
      pick.cost = cost.value ? cost.valueAsNumber : undefined;
      pick.kind = kind.value ? kind.valueAsNumber : undefined;
      pick.touch = touch.checked;
      pick.layer = this.#layers[layer.selectedIndex - 1];
      this.onChange();
    };
    effect.addEventListener("input", () => {
      if (effect.value === "terrain" && !cost.value && !kind.value) cost.value = `${FIRST_COST}`;
    });
    for (const control of [effect, cost, kind, touch, layer])
      control.addEventListener("input", read);

    const title =
      "Objects cover every tile that they overlap, not only those whose centres they hold";
    const again = make("button", { type: "button", className: "quiet" }, "Add a rule");
    again.title = "The same on another layer, with other settings";
    again.addEventListener("click", () => {
      this.picks.add(tests);
      this.onChange();
    });
    return make(
      "div",
      { className: "level-settings" },
      effect,
      labelled("Cost", cost),
      labelled("Kind", kind),
      ...(hasObjects ? [make("label", { title }, touch, "Touch")] : []),
      ...(tests.layer === undefined && layers.length > 1 ? [layer, again] : []),
    );
  }
}
