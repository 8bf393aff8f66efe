/** The views of line of sight and field of view. */

import { pixel } from "./palette.js";
import { Overlay } from "./raster.js";
import { pricedOut } from "./view.js";

/**
 * @import {Point} from "./api.js"
 * @import {Field} from "./form.js"
 * @import {Question, Reply, Result, View} from "./view.js"
 */

/** @type {Field[]} */
const SIGHT_FIELDS = [
  {
    name: "mode",
    label: "Mode",
    initial: "supercover",
    choices: ["supercover", "fair", "bresenham"],
  },
  { name: "stopped_by", label: "Stopped by", initial: "opaque", choices: ["opaque", "solid"] },
];

/** @type {View} */
export const LINE_OF_SIGHT = {
  title: "Line of sight",
  query: "los",
  usesGoal: true,
  plays: false,
  fields: SIGHT_FIELDS,
  panes: [[]],
  legend: [
    ["lit", "Line, while clear"],
    ["closed", "Line, past the hit"],
    ["hit", "Tile hit"],
  ],
  request: ({ from, to, max_steps }, values) => ({ from, to, max_steps, ...values, list: true }),

  /**
   * @param {Reply & {visible: boolean, hit?: Point, tiles: Point[]}} reply
   * @param {Question} request
   * @returns {Result}
   */
  present(reply, { from, to }) {
    if (reply.status === "exhausted") return pricedOut(reply);
    const { hit, tiles } = reply;
    // By distance, as the tile hit need not be on the line.
    /** @param {Point} tile */
    const along = ([x, y]) => Math.abs(x - from[0]) + Math.abs(y - from[1]);
    const overlay = new Overlay(tiles, () => {
      const [lit, hidden] = [pixel("lit"), pixel("closed")];
      return (place) => (hit && along(tiles[place]) > along(hit) ? hidden : lit);
    });
    return {
      status: reply.status,
      facts: [
        ["Steps", reply.steps],
        ["Visible", reply.visible ? "yes" : "no"],
        ["Hit", hit?.join(", ") ?? "–"],
      ],
      draw(pen) {
        pen.overlay(overlay, 0);
        pen.line([from, to], "path", { dashed: !reply.visible, weight: 0.4 });
        if (hit) pen.cross(hit, "goal");
      },
    };
  },
};

/** @type {View} */
export const FIELD_OF_VIEW = {
  title: "Field of view",
  query: "fov",
  usesGoal: false,
  plays: false,
  fields: [
    { name: "radius", label: "Radius", initial: 24, range: [0, 1024] },
    {
      name: "shape",
      label: "Shape",
      initial: "circle",
      choices: ["circle", "square", "diamond", "cone"],
    },
    {
      name: "facing",
      label: "Facing",
      initial: "right",
      choices: ["up", "down", "left", "right"],
      applies: ({ shape }) => shape === "cone",
    },
    ...SIGHT_FIELDS,
    { name: "walls", label: "Light walls", initial: true },
  ],
  panes: [[]],
  legend: [["lit", "Seen"]],
  request: ({ from, max_steps }, values) => ({ from, max_steps, ...values }),

  /** @param {Reply & {count: number, tiles: Point[]}} reply @returns {Result} */
  present(reply) {
    if (reply.status === "exhausted") return pricedOut(reply);
    const overlay = new Overlay(reply.tiles, () => {
      const lit = pixel("lit");
      return () => lit;
    });
    return {
      status: reply.status,
      facts: [
        ["Steps", reply.steps],
        ["Tiles seen", reply.count],
      ],
      draw: (pen) => pen.overlay(overlay, 0),
      inspect: (tile) => [["seen", overlay.placeOf(...tile) < Infinity ? "yes" : "no"]],
    };
  },
};
