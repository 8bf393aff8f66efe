/** Asks the server what a level holds, and what map a file makes. Neither leaves a map there. */

import { ApiError, call, mapRoute } from "./api.js";
import { createCopy, deleteCopy } from "./copies.js";
import { messageOf } from "./dom.js";
import { TileMap } from "./tiles.js";

/**
 * @import {MapFile} from "./levelfiles.js"
 * @import {Content} from "./copies.js"
 * @import {Export} from "./tiles.js"
 * @typedef {{name: string, count: number}} Counted
 * @typedef {{value: number, count: number, tileset?: string, name?: string}} Value
 * @typedef {Counted & {type: string, values: Value[]}} Layer
 * @typedef {object} Contents
 * @property {{name: string, world?: string}[]} levels
 * @property {{name?: string, file?: string, given: boolean, count: number}[]} tilesets
 * @property {Counted[]} classes
 * @property {(Counted & {values: {value: string, count: number}[]})[]} properties
 * @property {Layer[]} layers
 * @property {boolean} truncated
 * @typedef {{format: string, file: string, level?: string, tilesets?: object}} Level
 * @typedef {{map: TileMap, matched?: number[], skipped?: number}} Preview
 */

const NOTHING_SELECTED = /^no rule selects anything.*/s;

/** @param {unknown} error */
const contentsIn = (error) =>
  error instanceof ApiError
    ? /** @type {Contents | undefined} */ (error.details.contents)
    : undefined;

/**
 * A file that needs no rules, as it is.
 * @param {MapFile} file
 * @returns {Content}
 */
export const plainContent = ({ name, text, format }) => ({
  title: name,
  body: new Blob([text]),
  query: format === "json" ? undefined : `format=${format}`,
});

/** @param {Content} content @returns {Promise<Preview>} */
export async function preview(content) {
  const reply = await createCopy(content);
  const { name } = reply;
  try {
    const tiles = /** @type {Export} */ (await call("GET", mapRoute(name, "/tiles")));
    return { ...reply, map: new TileMap(tiles) };
  } finally {
    await deleteCopy(name);
  }
}

/**
 * A level with no rules is always refused, with what it holds. `refusal` is any other reason.
 * @param {Level} level
 * @returns {Promise<{contents: Contents, refusal?: unknown}>}
 */
export async function contentsOf(level) {
  const refusal = await preview({ body: { ...level, rules: [] } }).catch((error) => error);
  const contents = contentsIn(refusal);
  if (!contents) throw refusal;
  return { contents, refusal: NOTHING_SELECTED.test(messageOf(refusal)) ? undefined : refusal };
}

/**
 * The server's remedies name fields of a request. These name what to press.
 * @type {[RegExp, string][]}
 */
const REMEDIES = [
  [NOTHING_SELECTED, "These rules select nothing here. Tick something else."],
  [
    /; give its text in tilesets.*/s,
    ". Press Add tilesets…, or choose another layer for each ticked class and property.",
  ],
  [/give (every|each) rule a layer, all on one grid/, "tick layers of one grid only"],
  [/give (every|each) rule a layer/, "choose a layer for every rule"],
  [/^set needs.*/s, "Give each “Cost or kind” rule a cost or a kind."],
  [/; send\b/, "; open"],
];

/** @param {unknown} error */
export const explain = (error) =>
  REMEDIES.reduce((text, [remedy, words]) => text.replace(remedy, words), messageOf(error));
