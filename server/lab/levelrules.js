/** What has been ticked, and the rules that it comes to. */

import { grouped } from "./leveloffers.js";

/**
 * @import {Tests} from "./leveloffers.js"
 * @typedef {object} Pick
 * @property {Tests} tests of the offer that was ticked
 * @property {keyof typeof EFFECTS} effect
 * @property {number} [cost]
 * @property {number} [kind]
 * @property {boolean} [touch]
 * @property {string} [layer] the only layer that a class, property or tileset is looked for on
 * @typedef {Tests & {touch?: boolean, set: object}} Rule
 */

export const EFFECTS = {
  wall: { label: "Wall", set: { solid: true } },
  glass: { label: "See-through wall", set: { solid: true, opaque: false } },
  open: { label: "Open", set: { solid: false } },
  terrain: { label: "Cost or kind", set: {} },
};

/** @param {Pick} pick @returns {Rule} */
const ruleOf = ({ tests, effect, cost, kind, touch, layer }) => ({
  layer,
  ...tests,
  touch: touch || undefined,
  set: { ...EFFECTS[effect].set, cost, kind },
});

/** @param {Tests} tests */
export function describeTests({ layer, tileset, property, equals, values, other_than, ...rest }) {
  const things = [
    values?.join(", "),
    other_than && `all but ${other_than.join(", ")}`,
    rest.class,
    equals === undefined ? property : `${property} = ${equals}`,
    tileset && `tileset ${tileset}`,
  ].filter(Boolean);
  return [things.join(" of "), layer].filter(Boolean).join(" on ");
}

/** @param {Pick} pick */
export function describeEffect({ effect, cost, kind, touch }) {
  const words = [
    effect !== "terrain" && EFFECTS[effect].label.toLowerCase(),
    cost !== undefined && `cost ${cost}`,
    kind !== undefined && `kind ${kind}`,
    touch && "touch",
  ];
  return words.filter(Boolean).join(", ");
}

export class Picks {
  /** In the order of painting. @type {Pick[]} */
  #picks = [];

  /** @param {Tests} tests */
  of(tests) {
    const key = JSON.stringify(tests);
    return this.#picks.filter((pick) => JSON.stringify(pick.tests) === key);
  }

  /** @param {Tests} tests */
  add(tests) {
    this.#picks.push({ tests, effect: "wall" });
  }

  /** @param {Pick[]} picks */
  remove(picks) {
    this.#picks = this.#picks.filter((pick) => !picks.includes(pick));
  }

  /** @param {Pick[]} picks */
  reset(picks = []) {
    this.#picks = picks;
  }

  /** The picks of each rule. Values that are treated alike share one, as rules are limited. */
  get groups() {
    return grouped(this.#picks, (pick) =>
      pick.tests.values ? JSON.stringify({ ...ruleOf(pick), values: [] }) : pick,
    );
  }

  /** @returns {Rule[]} */
  get rules() {
    return this.groups.map((group) => {
      const rule = ruleOf(group[0]);
      rule.values &&= group.flatMap(({ tests }) => tests.values ?? []).sort((a, b) => a - b);
      return rule;
    });
  }

  /** @param {number} place of a rule, which swaps with the one before it */
  moveUp(place) {
    const { groups } = this;
    groups.splice(place - 1, 2, groups[place], groups[place - 1]);
    this.#picks = groups.flat();
  }
}

/**
 * A body without `file` and `tilesets`, one rule to a line.
 * @param {{format: string, level?: string}} level
 * @param {Rule[]} rules
 */
export function rulesText({ format, level }, rules) {
  const head = JSON.stringify({ format, level }).slice(0, -1);
  return `${head},"rules":[\n${rules.map((rule) => `  ${JSON.stringify(rule)}`).join(",\n")}\n]}`;
}
