/** The squads of the crowd view, and their panel in the sidebar. */

import { make } from "./dom.js";
import { Form } from "./form.js";
import { PROFILE, SIZE } from "./view.js";

/**
 * @import {Point} from "./api.js"
 * @import {Field, Values} from "./form.js"
 * @import {TileMap} from "./tiles.js"
 * @import {Marker} from "./view.js"
 * @typedef {{at: Point, to: Point, values: Values}} Squad `values` are those of its fields
 */

/** One for each colour. Together they stay within the 1024 units of a request. */
export const MOST_SQUADS = 8;
const MOST_IN_SQUAD = 128;
const USUAL_COUNT = 12;

/** @type {Field[]} */
const FIELDS = [
  { name: "count", label: "Units", initial: USUAL_COUNT, range: [1, MOST_IN_SQUAD], blank: "1" },
  PROFILE,
  SIZE,
  { name: "within", label: "Range", initial: "", range: [1, 1024] },
  { name: "hold", label: "Hold still", initial: false },
];

/** @param {number} place */
export const colourOf = (place) => `squad-${place + 1}`;

/** @param {Point} at @param {Point} to @returns {Squad} */
export const squadBetween = (at, to) => ({ at, to, values: { count: USUAL_COUNT } });

export class Squads {
  /** @type {Squad[]} */
  list = [];
  /** Counts the times that all were replaced. */
  generation = 0;
  /** @type {Squad | undefined} */
  #chosen;
  #chips = make("div", { className: "chips", role: "group", ariaLabel: "Squads" });
  #remove = make("button", { className: "quiet" }, "Remove");
  #none = make("p", { className: "hint" }, "Place one with the Squad tool.");
  form = new Form(FIELDS, () => {
    if (this.#chosen) this.#chosen.values = this.form.valuesInRange();
    this.onChange();
  });
  element = make(
    "div",
    { id: "squads" },
    make("div", { className: "heading" }, this.#chips, this.#remove),
    this.#none,
    this.form.element,
  );

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    this.#remove.addEventListener("click", () => {
      this.list = this.list.filter((squad) => squad !== this.#chosen);
      this.#choose(this.list.at(-1));
      onChange();
    });
  }

  /** @param {Squad[]} squads */
  replace(squads) {
    this.list = structuredClone(squads);
    this.generation++;
    this.#choose(this.list[0]);
  }

  /** It is like the squad that was chosen. @param {Point} at @param {Point} to */
  add(at, to) {
    const values = { count: USUAL_COUNT, ...this.#chosen?.values, hold: false };
    this.list.push({ at, to, values });
    this.#choose(this.list.at(-1));
    this.onChange();
  }

  /** @param {"at" | "to"} end @param {Point} tile */
  place(end, tile, squad = this.#chosen) {
    if (!squad) return;
    if (squad !== this.#chosen) this.#choose(squad);
    if (String(squad[end]) === String(tile)) return;
    squad[end] = tile;
    this.onChange();
  }

  /** Drops what a replaced map no longer has. @param {TileMap} map */
  fit(map) {
    this.form.offer(PROFILE.name, Object.keys(map.profiles));
    for (const squad of this.list) {
      Object.assign(squad, { at: map.clamp(squad.at), to: map.clamp(squad.to) });
      if (!Object.hasOwn(map.profiles, String(squad.values.profile))) delete squad.values.profile;
    }
  }

  /** @param {boolean} withStarts @returns {Marker[]} */
  markers(withStarts) {
    return this.list.flatMap((squad, place) => {
      /** @param {"at" | "to"} end @returns {Marker} */
      const marker = (end) => ({
        tile: squad[end],
        role: end === "at" ? "start" : "goal",
        label: String(place + 1),
        colour: colourOf(place),
        size: 1,
        move: (tile) => this.place(end, tile, squad),
      });
      return [...(squad.values.hold ? [] : [marker("to")]), ...(withStarts ? [marker("at")] : [])];
    });
  }

  /** @param {Squad | undefined} chosen */
  #choose(chosen) {
    this.#chosen = chosen;
    const hadFocus = this.#chips.contains(document.activeElement);
    const chips = this.list.map((squad, place) => {
      const labels = { ariaLabel: `Squad ${place + 1}`, ariaPressed: String(squad === chosen) };
      const chip = make("button", labels, String(place + 1));
      chip.style.setProperty("--squad", `var(--${colourOf(place)})`);
      chip.addEventListener("click", () => this.#choose(squad));
      return chip;
    });
    this.#chips.replaceChildren(...chips);
    if (hadFocus && chosen) chips[this.list.indexOf(chosen)].focus();
    this.#remove.hidden = this.form.element.hidden = !chosen;
    this.#none.hidden = Boolean(chosen);
    this.form.reset(chosen?.values);
  }
}
