/** What each tool does to the map or to the question. */

import { connecting, disconnecting, isSame } from "./portals.js";
import { isHop } from "./routes.js";
import { MOST_SQUADS } from "./squads.js";

/**
 * @import {Point} from "./api.js"
 * @import {Field, Values} from "./form.js"
 * @import {Lab} from "./lab.js"
 * @import {Pen} from "./pen.js"
 * @import {Edit} from "./tiles.js"
 *
 * @typedef {object} Span What is placed between two tiles, by a drag or by two clicks.
 * @property {string} next what to do after the first click
 * @property {(lab: Lab, tile: Point) => boolean} [removeAt] says whether there was something
 * @property {(lab: Lab, from: Point, to: Point, settings: Values) => string | void} place or says
 *   why not
 * @property {(pen: Pen, from: Point, to: Point) => void} preview
 *
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} title
 * @property {string} key
 * @property {string} purpose
 * @property {Field[]} fields
 * @property {string} [hint]
 * @property {boolean} [forCrowd]
 * @property {(settings: Values) => Edit} [paints] the edit of a brush, but for its shape
 * @property {Span} [span]
 */

const MOST_ZONES = 256;

/** @param {Point} a @param {Point} b */
const radiusBetween = (a, b) => Math.round(Math.hypot(a[0] - b[0], a[1] - b[1]));

/** @type {Span} */
const PORTAL = {
  next: "Now click where it leads.",
  removeAt(lab, tile) {
    const edits = lab.map ? disconnecting(lab.map, tile) : [];
    if (edits.length) lab.edit(edits);
    return edits.length > 0;
  },
  place(lab, from, to, { portal_cost = 0, both_ways }) {
    if (!isHop(from, to)) return "A portal's ends must be at least 2 tiles apart.";
    lab.edit(connecting(from, to, Number(portal_cost), both_ways === true));
  },
  preview: (pen, from, to) => pen.leap(from, to, "portal"),
};

/** @type {Span} */
const DANGER = {
  next: "Now click its edge.",
  removeAt: (lab, tile) => lab.danger.removeAt(tile),
  place({ danger }, center, edge, { add = 1 }) {
    if (danger.zones.length === MOST_ZONES) return `A query takes at most ${MOST_ZONES} circles.`;
    danger.add({ center, radius: radiusBetween(center, edge), add: Number(add) });
  },
  preview: (pen, from, to) => pen.range(from, radiusBetween(from, to), "circle", "danger"),
};

/** @type {Span} */
const SQUAD = {
  next: "Now click its goal.",
  place({ squads }, at, to) {
    if (squads.list.length === MOST_SQUADS) return `There can be at most ${MOST_SQUADS} squads.`;
    squads.add(at, to);
  },
  preview: (pen, from, to) => pen.line([from, to], "path", { dashed: true, weight: 0.6 }),
};

/** @type {Tool[]} */
export const TOOLS = [
  { name: "move", title: "Move", key: "m", purpose: "Pan the map", fields: [] },
  {
    name: "fill",
    title: "Fill",
    key: "w",
    purpose: "Draw walls",
    fields: [],
    paints: () => ({ op: "fill" }),
  },
  {
    name: "carve",
    title: "Carve",
    key: "c",
    purpose: "Remove walls",
    fields: [],
    paints: () => ({ op: "carve" }),
  },
  {
    name: "paint",
    title: "Paint",
    key: "p",
    purpose: "Paint cost",
    fields: [{ name: "cost", label: "Paint cost", initial: 5, range: [1, 255], blank: "1" }],
    paints: ({ cost = 1 }) => ({ op: "paint", cost: Number(cost) }),
  },
  {
    name: "kind",
    title: "Kind",
    key: "k",
    purpose: "Paint a kind of ground",
    hint: "A kind does nothing until a profile gives it a factor. Kind 0 erases.",
    fields: [{ name: "kind", label: "Paint kind", initial: 2, range: [0, 63], blank: "0" }],
    paints: ({ kind = 0 }) => ({ op: "paint", kind: Number(kind) }),
  },
  {
    name: "portal",
    title: "Portal",
    key: "l",
    purpose: "Link two tiles",
    hint: "Drag from one end to the other. Click an end to remove it.",
    fields: [
      { name: "portal_cost", label: "Portal cost", initial: 0, range: [0, 255], blank: "0" },
      { name: "both_ways", label: "Both ways", initial: true },
    ],
    span: PORTAL,
  },
  {
    name: "danger",
    title: "Danger",
    key: "d",
    purpose: "Place a circle to avoid",
    hint: "Drag from its middle to its edge. Click in one to remove it. It is sent with each query, and is not saved.",
    fields: [{ name: "add", label: "Added cost", initial: 10, range: [1, 254], blank: "1" }],
    span: DANGER,
  },
  {
    name: "squad",
    title: "Squad",
    key: "q",
    purpose: "Place a squad",
    hint: "Drag from where it stands to its goal.",
    fields: [],
    forCrowd: true,
    span: SQUAD,
  },
];

/**
 * Tiles that share edges, so that no diagonal move slips through a wall.
 * @param {Point} from
 * @param {Point} to
 */
function tilesBetween(from, to) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const tiles = [from];
  for (let [x, y] = [0, 0]; x < Math.abs(dx) || y < Math.abs(dy);) {
    if ((1 + 2 * x) * Math.abs(dy) <= (1 + 2 * y) * Math.abs(dx) && dx) x++;
    else y++;
    tiles.push([from[0] + x * Math.sign(dx), from[1] + y * Math.sign(dy)]);
  }
  return tiles;
}

/**
 * @typedef {{move: (tile: Point) => void, release: () => void}} Gesture
 * @param {Lab} lab
 * @param {Edit} edit
 * @param {Point} first
 * @returns {Gesture}
 */
function beginStroke(lab, edit, first) {
  const { radius } = lab.brush;
  let last = first;
  /** @param {Point} tile */
  const reach = (tile) => {
    lab.edit(tilesBetween(last, tile).map((center) => ({ ...edit, center, radius })));
    last = tile;
  };
  reach(first);
  return {
    move: (tile) => isSame(tile, last) || reach(tile),
    release: () => lab.session.endStroke(),
  };
}

/** @param {Lab} lab @param {Span} span @param {Point} first @returns {Gesture} */
function beginSpan(lab, span, first) {
  const { brush } = lab;
  const isSecondClick = brush.anchor !== undefined;
  let last = first;
  if (!isSecondClick) brush.begin(first);
  return {
    move: (tile) => (last = lab.map?.clamp(tile) ?? tile),
    release() {
      if (!brush.anchor) return;
      if (isSecondClick || !isSame(last, first))
        brush.cancel(span.place(lab, brush.anchor, last, brush.settings) ?? undefined);
      else if (span.removeAt?.(lab, first)) brush.cancel();
      lab.session.endStroke();
      lab.redraw();
    },
  };
}

/**
 * Presses the chosen tool on a tile. There is no gesture if the tool does nothing there.
 * @param {Lab} lab
 * @param {Point} tile
 */
export function pressTool(lab, tile) {
  const { paints, span } = lab.brush.tool;
  if (paints) return beginStroke(lab, paints(lab.brush.settings), tile);
  return span && lab.map?.holds(tile) ? beginSpan(lab, span, tile) : undefined;
}
