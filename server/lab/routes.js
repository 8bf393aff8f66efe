/** Draws and explains the answer to a path query. */

/**
 * @import {Point} from "./api.js"
 * @import {Pen} from "./pen.js"
 * @import {Taken} from "./trace.js"
 * @import {Reply} from "./view.js"
 * @typedef {object} PathParts
 * @property {string} [reason]
 * @property {Point[]} [path]
 * @property {Point[]} [waypoints]
 * @property {number[]} [hops]
 * @property {number} [cost]
 * @property {number} [length]
 * @property {boolean} [truncated]
 * @property {Taken[]} [trace]
 * @typedef {Reply & PathParts} PathReply
 */

export const MAX_PATH = 65536;

/** @type {Record<string, string>} */
const REASONS = {
  start_outside: "The unit does not fit on the map at the start.",
  start_blocked: "The start is in a wall, or on ground closed to this unit.",
  goal_outside: "The unit does not fit on the map at the goal.",
  goal_blocked: "The goal is in a wall, or on ground closed to this unit.",
  no_route: "No route joins the start and the goal.",
  too_far: "No route is within the highest cost.",
};

/**
 * Why no path was found.
 * @param {PathReply} reply
 * @param {Record<string, string>} [reasons] in place of the usual words
 */
export function shortfall({ reason, path }, reasons = {}, end = "nearest") {
  const cause = reason ? (reasons[reason] ?? REASONS[reason] ?? reason) : "The budget ran out.";
  return { note: path ? `${cause} The partial path ends ${end} the goal.` : cause, warns: true };
}

/** Only a portal leads further than to a neighbour. @param {number[]} a @param {number[]} b */
export const isHop = (a, b) => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])) > 1;

/** The places in a path at which it comes out of a portal. @param {number[][]} path */
const hopsOf = (path) => [...path.keys()].filter((at) => at && isHop(path[at - 1], path[at]));

/** @param {number[][]} tiles @param {number[]} hops */
const piecesOf = (tiles, hops) => [0, ...hops].map((first, at) => tiles.slice(first, hops[at]));

/**
 * Draws the walking, but no line across the walls between a portal's ends.
 * @param {Pen} pen
 * @param {number[][]} path
 * @param {{dashed?: boolean, weight?: number}} style
 */
export function drawWalk(pen, path, style) {
  for (const piece of piecesOf(path, hopsOf(path))) pen.line(piece, "path", style);
}

/** @param {Pen} pen @param {PathReply} reply */
export function drawRoute(pen, { status, path = [], waypoints = [], hops = [] }) {
  drawWalk(pen, path, { dashed: status !== "found" });
  for (const at of hopsOf(path)) pen.leap(path[at - 1], path[at], "path");
  for (const piece of piecesOf(waypoints, hops)) pen.line(piece, "smooth", { weight: 0.7 });
}
