/** Draws a map's portals, and gives the edits that place and remove them. */

/**
 * @import {Point} from "./api.js"
 * @import {Fact} from "./dom.js"
 * @import {Pen} from "./pen.js"
 * @import {Edit, TileMap} from "./tiles.js"
 */

/** With more, only the portals under the cursor are joined up. */
const MOST_LEAPS = 48;

/** @param {Point} a @param {Point | undefined} b */
export const isSame = (a, b) => a[0] === b?.[0] && a[1] === b[1];

/** @param {TileMap} map @param {Point | undefined} tile */
const portalsAt = (map, tile) =>
  map.portals.filter(({ from, to }) => isSame(from, tile) || isSame(to, tile));

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} cost
 * @param {boolean} bothWays
 * @returns {Edit[]}
 */
export function connecting(from, to, cost, bothWays) {
  const there = { op: "connect", from, to, cost };
  return bothWays ? [there, { ...there, from: to, to: from }] : [there];
}

/** @param {TileMap} map @param {Point} tile @returns {Edit[]} */
export const disconnecting = (map, tile) =>
  portalsAt(map, tile).map(({ from, to }) => ({ op: "disconnect", from, to }));

/** @param {TileMap} map @param {Point} tile @returns {Fact[]} */
export function portalFacts(map, tile) {
  const exits = map.portals.filter(({ from }) => isSame(from, tile));
  if (exits.length > 1) return [["portals", exits.length]];
  return exits.map(({ to, cost }) => ["portal to", `${to.join(", ")}${cost ? ` (+${cost})` : ""}`]);
}

/** @param {Pen} pen @param {Point | undefined} cursor */
export function drawPortals(pen, cursor) {
  const { portals } = pen.map;
  const joined = portals.length > MOST_LEAPS ? portalsAt(pen.map, cursor) : portals;
  for (const { from, to } of joined) pen.leap(from, to, "portal");
  const ends = portals.flatMap(({ from, to }) => [from, to]);
  const radius = Math.max(3, 0.46 * pen.scale);
  pen.dots(ends, "portal", radius);
  pen.dots(ends, "ground", radius / 2);
}
