/** The view of two path searches side by side. */

import { pixel } from "./palette.js";
import { MARK_SCALE, TEXT_SCALE } from "./pen.js";
import { Overlay } from "./raster.js";
import { Trace } from "./trace.js";
import { DIAGONAL, SIZE } from "./view.js";

/**
 * @import {Point} from "./api.js"
 * @import {Field, Values} from "./form.js"
 * @import {Pen} from "./pen.js"
 * @import {State, Taken} from "./trace.js"
 * @import {Ask, Context, Question, Reply, Result, View} from "./view.js"
 * @typedef {Question & {algorithm: string, weight_percent?: number, diagonal?: string, size?:
 *   number}} PathRequest
 * @typedef {object} PathParts
 * @property {string} [reason]
 * @property {Point[]} [path]
 * @property {Point[]} [waypoints]
 * @property {number} [cost]
 * @property {number} [length]
 * @property {boolean} [truncated]
 * @property {Taken[]} [trace]
 * @typedef {Reply & PathParts} PathReply
 */

const MAX_PATH = 65536;

/** @param {string[]} algorithms */
const onlyFor =
  (...algorithms) =>
  (/** @type {Values} */ values) =>
    algorithms.includes(String(values.algorithm));

/** @type {Field[]} */
const SEARCH_FIELDS = [
  {
    name: "algorithm",
    label: "Algorithm",
    initial: "astar",
    choices: ["shortest", "astar", "dijkstra", "greedy", "bfs"],
  },
  {
    name: "heuristic",
    label: "Heuristic",
    initial: "octile",
    choices: ["octile", "manhattan", "euclidean", "zero"],
    applies: onlyFor("astar", "greedy"),
  },
  {
    name: "weight_percent",
    label: "Weight %",
    initial: 100,
    range: [100, 10000, 10],
    applies: onlyFor("astar"),
  },
  {
    name: "tie",
    label: "Tie rule",
    initial: "index",
    choices: ["index", "larger_g", "smaller_g"],
    applies: onlyFor("astar", "dijkstra", "greedy"),
  },
];

/** @type {Record<string, string>} */
const REASONS = {
  start_outside: "The unit does not fit on the map at the start.",
  start_blocked: "The start is in a wall.",
  goal_outside: "The unit does not fit on the map at the goal.",
  goal_blocked: "The goal is in a wall.",
  no_route: "No route joins the start and the goal.",
};

/**
 * What the search sorts by, in the units of g.
 * @param {PathRequest} request
 * @param {State} state
 */
function fOf({ algorithm, weight_percent = 100 }, { g, h }) {
  return algorithm === "greedy" ? h : (100 * g + weight_percent * h) / 100;
}

/**
 * `bfs` counts 10 a move on any ground, so its path is priced as the others are.
 * @param {PathReply} reply
 * @param {PathRequest} request
 * @param {Ask} ask
 * @param {number} mostSteps
 */
async function trueCost({ path, cost, truncated }, { algorithm, size }, ask, mostSteps) {
  if (algorithm !== "bfs" || !path) return cost;
  if (truncated) return undefined;
  return /** @type {PathReply} */ (await ask("verify", { path, size, max_steps: mostSteps })).cost;
}

/** @param {number | undefined} cost @param {number | undefined} cheapest */
function verdict(cost, cheapest) {
  if (cost === undefined || cheapest === undefined) {
    return { note: "Whether a cheaper path exists is beyond this server's budget." };
  }
  if (cost <= cheapest) return { note: "This is a cheapest path." };
  const percent = Number(((100 * (cost - cheapest)) / cheapest).toPrecision(2));
  return {
    note: `Dearer than the cheapest, ${cheapest}, by ${cost - cheapest} (${percent}%).`,
    warns: true,
  };
}

/** @param {PathReply} reply */
function shortfall({ reason, path }) {
  const cause = reason ? (REASONS[reason] ?? reason) : "The budget ran out.";
  return { note: path ? `${cause} The partial path ends nearest the goal.` : cause, warns: true };
}

/**
 * @param {Pen} pen
 * @param {Trace} trace
 * @param {PathRequest} request
 * @param {number} frame
 */
function markTiles(pen, trace, request, frame) {
  const sparse = request.algorithm === "shortest";
  if (pen.scale >= TEXT_SCALE) {
    pen.eachSeen((x, y) => {
      const state = trace.stateOf([x, y], frame);
      if (state) pen.text([x, y], Math.round(fOf(request, state)), "ink", { halo: true });
    });
  } else if (pen.scale >= MARK_SCALE) {
    /** @type {Point[]} */
    const open = [];
    pen.eachSeen((x, y) => {
      if (trace.stateOf([x, y], frame)?.closed === false) open.push([x, y]);
    });
    pen.dots(open, "open-mark", pen.scale / 7);
  } else if (sparse) {
    // Jump points lie far apart, and would vanish at a pixel or less each.
    for (const closed of [false, true]) {
      const tiles = trace.tiles.filter((tile) => trace.stateOf(tile, frame)?.closed === closed);
      pen.dots(tiles, closed ? "closed-far" : "open", Math.max(1.6, pen.scale / 2));
    }
  }
}

/**
 * @param {PathReply} reply
 * @param {PathRequest} request
 * @returns {Pick<Result, "frames" | "draw" | "inspect">}
 */
function playback(reply, request) {
  const trace = new Trace(reply.trace ?? []);
  const frames = trace.taken.length;
  const overlay = new Overlay(trace.tiles, (frame) => {
    const [open, closed] = [pixel("open"), pixel("closed")];
    return (place) => {
      const state = trace.stateOf(trace.tiles[place], frame);
      return state ? (state.closed ? closed : open) : 0;
    };
  });
  return {
    frames,
    draw(pen, frame) {
      pen.image(overlay.at(frame));
      if (frame >= frames) {
        pen.line(reply.path ?? [], "path", { dashed: reply.status !== "found" });
        pen.line(reply.waypoints ?? [], "smooth", { weight: 0.7 });
      } else if (frame > 0) {
        const { at } = trace.taken[frame - 1];
        if (request.algorithm !== "shortest")
          pen.line(trace.wayTo(at, frame), "path", { weight: 0.5 });
        pen.outline(at, "path");
      }
      markTiles(pen, trace, request, frame);
    },
    inspect(tile, frame) {
      const state = trace.stateOf(tile, frame);
      if (!state) return [];
      return [
        ["set", state.closed ? "closed" : "open"],
        ["g", state.g],
        ["h", state.h],
        ["f", fOf(request, state)],
      ];
    },
  };
}

/**
 * @param {PathReply} reply
 * @param {PathRequest} request
 * @param {Context} context
 * @returns {Promise<Result>}
 */
async function present(reply, request, { ask, mostSteps, values }) {
  const { status, steps, length } = reply;
  const cost = await trueCost(reply, request, ask, mostSteps);
  /** @type {Result} */
  const result = {
    status,
    facts: [
      ["Steps", steps],
      ["Cost", cost ?? "–"],
      ["Length", length ?? "–"],
    ],
    ...playback(reply, request),
  };
  if (status !== "found") return { ...result, ...shortfall(reply) };

  const { from, to, size } = request;
  const question = { from, to, diagonal: values.diagonal, size, max_steps: mostSteps, max_path: 1 };
  const cheapest =
    request.algorithm === "shortest"
      ? reply
      : /** @type {PathReply} */ (await ask("path", question));
  const score = cost === undefined || length === undefined ? undefined : { steps, cost, length };
  return { ...result, ...verdict(cost, cheapest.cost), score };
}

/** @param {(Result | undefined)[]} results */
function compare(results) {
  const [a, b] = results.map((result) => result?.score);
  if (!a || !b) return "";
  /**
   * @param {number} by
   * @param {string} more
   * @param {string} less
   * @param {string} same
   */
  const gap = (by, more, less, same) => (by ? `${Math.abs(by)} ${by > 0 ? more : less}` : same);
  const steps = gap(b.steps - a.steps, "more steps", "fewer steps", "same steps");
  const cost = gap(b.cost - a.cost, "dearer", "cheaper", "same cost");
  const length = gap(b.length - a.length, "longer", "shorter", "same length");
  return `B against A: ${steps}, ${cost}, ${length}`;
}

/** @type {View} */
export const SEARCH = {
  title: "Search",
  query: "path",
  usesGoal: true,
  plays: true,
  fields: [DIAGONAL, SIZE, { name: "smooth", label: "Smooth", initial: false }],
  panes: [SEARCH_FIELDS, SEARCH_FIELDS],
  legend: [
    ["open", "Open set"],
    ["closed", "Closed set"],
    ["path", "Path"],
    ["partial", "Partial path"],
    ["smooth", "Smoothed"],
    ["number", "f, when zoomed in"],
  ],
  request(question, { diagonal, ...values }) {
    const movement = values.algorithm === "bfs" ? {} : { diagonal };
    return { ...question, ...values, ...movement, max_path: MAX_PATH, partial: true, trace: true };
  },
  present,
  compare,
};
