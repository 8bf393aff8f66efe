/** The view of a path that stops in range of the goal, or flees from it. */

import { pixel } from "./palette.js";
import { Overlay } from "./raster.js";
import { MAX_PATH, drawRoute, shortfall } from "./routes.js";
import { DIAGONAL, PROFILE, SIZE } from "./view.js";

/**
 * @import {Point} from "./api.js"
 * @import {PathReply} from "./routes.js"
 * @import {Context, Question, Result, View} from "./view.js"
 * @typedef {Question & {within: number, shape: string, in_sight?: string, flee: boolean}} Order
 */

/**
 * The tiles from which the goal is in sight. They are those that the goal sees, as both of the
 * modes on offer are symmetric.
 * @param {Order} order
 * @param {Context} context
 */
async function tilesInSight({ to, within, shape, in_sight }, { ask, mostSteps }) {
  if (!in_sight) return [];
  const view = { from: to, radius: within, shape, mode: in_sight, max_steps: mostSteps };
  return /** @type {{tiles?: Point[]}} */ (await ask("fov", view)).tiles ?? [];
}

/** @param {PathReply} reply @param {Order} order */
function outcome(reply, { flee, in_sight }) {
  const inRange = in_sight ? "in range and in sight" : "in range";
  const place = `${flee ? (in_sight ? "out of range or hidden" : "out of range") : inRange}`;
  if (reply.status !== "found") {
    const reasons = { no_route: `No place that is ${place} can be reached.` };
    return shortfall(reply, reasons, flee ? "farthest from" : "nearest");
  }
  if (reply.length === 1) return { note: `The unit is already ${place}.` };
  return { note: `It stops at the cheapest place that is ${place}.` };
}

/** @type {View} */
export const ORDERS = {
  title: "Orders",
  query: "path",
  usesGoal: true,
  plays: false,
  fields: [PROFILE, DIAGONAL, SIZE],
  panes: [
    [
      { name: "order", label: "Order", initial: "approach", choices: ["approach", "flee"] },
      { name: "within", label: "Range", initial: 8, range: [1, 1024] },
      {
        name: "shape",
        label: "Shape",
        initial: "circle",
        choices: ["circle", "square", "diamond"],
      },
      {
        name: "in_sight",
        label: "Sight",
        initial: "",
        choices: ["", "fair", "supercover"],
        blank: "ignored",
      },
      { name: "max_cost", label: "Highest cost", initial: "", range: [0, 2 ** 31 - 1, 10] },
    ],
  ],
  legend: [
    ["range", "Range"],
    ["lit", "In range and sight"],
    ["path", "Path"],
    ["partial", "Partial path"],
  ],
  request: (question, { order, within = 1, ...values }) => ({
    ...question,
    ...values,
    within,
    flee: order === "flee",
    max_path: MAX_PATH,
    partial: true,
  }),

  /**
   * @param {PathReply} reply
   * @param {Order} order
   * @param {Context} context
   * @returns {Promise<Result>}
   */
  async present(reply, order, context) {
    const overlay = new Overlay(await tilesInSight(order, context), () => {
      const lit = pixel("lit");
      return () => lit;
    });
    const end = reply.path?.at(-1);
    return {
      status: reply.status,
      facts: [
        ["Steps", reply.steps],
        ["Cost", reply.cost ?? "–"],
        ["Length", reply.length ?? "–"],
        ["Stops at", end?.join(", ") ?? "–"],
      ],
      ...outcome(reply, order),
      draw(pen) {
        pen.overlay(overlay, 0);
        pen.range(order.to, order.within, order.shape, "goal");
        drawRoute(pen, reply);
        if (end) pen.outline(end, "path");
      },
      inspect: (tile) =>
        order.in_sight ? [["in sight", overlay.placeOf(...tile) < Infinity ? "yes" : "no"]] : [],
    };
  },
};
