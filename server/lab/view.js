/** What a view is, and the parts that several have in common. */

/**
 * @import {Point} from "./api.js"
 * @import {Fact} from "./dom.js"
 * @import {Field, Values} from "./form.js"
 * @import {Pen} from "./pen.js"
 *
 * @typedef {{from: Point, to: Point, max_steps: number}} Question
 * @typedef {{status: string, steps: number, needed?: number}} Reply
 * @typedef {(query: string, body: object) => Promise<unknown>} Ask
 * @typedef {{ask: Ask, mostSteps: number, values: Values}} Context for further queries
 * @typedef {[swatch: string, meaning: string]} LegendEntry
 *
 * @typedef {object} Result An answer, ready to show.
 * @property {string} status
 * @property {Fact[]} facts
 * @property {string} [note]
 * @property {boolean} [warns] whether the note is bad news
 * @property {number} [frames] how many steps there are to play through
 * @property {{steps: number, cost: number, length: number}} [score] of a search that found a path
 * @property {(pen: Pen, frame: number) => void} [draw]
 * @property {(tile: Point, frame: number) => Fact[]} [inspect]
 *
 * @typedef {object} View
 * @property {string} title
 * @property {string} query
 * @property {boolean} usesGoal
 * @property {boolean} plays
 * @property {Field[]} fields
 * @property {Field[][]} panes the fields that each pane has for itself
 * @property {LegendEntry[]} legend
 * @property {(question: Question, values: Values) => object} request
 * @property {(reply: never, request: never, context: Context) => Result | Promise<Result>} present
 * @property {(results: (Result | undefined)[]) => string} [compare]
 */

/** @type {Field} */
export const DIAGONAL = {
  name: "diagonal",
  label: "Diagonals",
  initial: "strict",
  choices: ["strict", "loose", "always", "never"],
};

/** @type {Field} */
export const SIZE = { name: "size", label: "Unit size", initial: 1, range: [1, 16] };

/** @param {Reply} reply @returns {Result} */
export function pricedOut({ status, steps, needed }) {
  return {
    status,
    facts: [["Steps", steps]],
    note: `This needs a budget of ${needed} steps.`,
    warns: true,
  };
}
