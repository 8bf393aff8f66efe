/** What a view is, and the parts that several have in common. */

/**
 * @import {Point} from "./api.js"
 * @import {Zone} from "./danger.js"
 * @import {Fact} from "./dom.js"
 * @import {Field, Values} from "./form.js"
 * @import {Pen} from "./pen.js"
 * @import {Player} from "./player.js"
 * @import {TileMap} from "./tiles.js"
 *
 * @typedef {{from: Point, to: Point, max_steps: number, avoid?: Zone[]}} Question
 * @typedef {{status: string, steps: number, needed?: number}} Reply
 * @typedef {(query: string, body: object) => Promise<unknown>} Ask
 * @typedef {[swatch: string, meaning: string]} LegendEntry
 *
 * @typedef {object} Setting What all the panes ask about.
 * @property {string} name the map's, on the server
 * @property {string} hash
 * @property {Question} question
 * @property {TileMap} map
 * @property {number} mostSteps
 * @property {Player} player
 * @typedef {Setting & {ask: Ask, values: Values}} Context for further queries
 *
 * @typedef {object} Marker Something on the map that can be dragged.
 * @property {Point} tile
 * @property {"start" | "goal"} role
 * @property {string} label
 * @property {string} colour
 * @property {number} size of the unit that stands there
 * @property {(tile: Point) => void} move
 *
 * @typedef {object} Result An answer, ready to show.
 * @property {string} status
 * @property {Fact[]} facts
 * @property {string} [note]
 * @property {boolean} [warns] whether the note is bad news
 * @property {string} [remark] on the query's fields, shown beside them
 * @property {number} [frames] how many steps there are to play through
 * @property {{steps: number, cost: number, length: number}} [score] of a search that found a path
 * @property {(pen: Pen, frame: number) => void} [draw] a live view's frame has a fraction
 * @property {(tile: Point, frame: number) => Fact[]} [inspect]
 * @property {Sequel} [sequel] of a live view
 *
 * @typedef {object} Sequel How an answer goes on as it is played.
 * @property {"planning" | "resting" | "over"} state a resting one goes on if the map changes
 * @property {(player: Player) => boolean} isDue whether to ask again now
 * @property {(frame: number) => Summary} summaryAt
 * @typedef {Pick<Result, "status" | "facts" | "note" | "warns">} Summary
 *
 * @typedef {object} View
 * @property {string} title
 * @property {string} query
 * @property {boolean} usesGoal
 * @property {boolean} plays
 * @property {Field[]} fields
 * @property {Field[][]} panes the fields that each pane has for itself
 * @property {LegendEntry[]} legend
 * @property {(question: Question, values: Values, context: Context) => object} request or a promise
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

/** Left out, it is the profile's. @type {Field} */
export const SIZE = {
  name: "size",
  label: "Unit size",
  initial: "",
  range: [1, 16],
  blank: "auto",
};

/** The lab adds the map's profiles to its choices. @type {Field} */
export const PROFILE = { name: "profile", label: "Profile", initial: "", choices: [""] };

/** @param {{size?: unknown, profile?: unknown}} unit @param {TileMap} map */
export const sizeOf = ({ size, profile }, map) =>
  Number(size ?? (profile ? map.profiles[String(profile)]?.size : undefined) ?? 1);

/** @param {Reply} reply @returns {Result} */
export function pricedOut({ status, steps, needed }) {
  return {
    status,
    facts: [["Steps", steps]],
    note: `This needs a budget of ${needed} steps.`,
    warns: true,
  };
}
