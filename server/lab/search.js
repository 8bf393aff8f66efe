/** The view of two path searches side by side. */

import { pixel } from "./palette.js";
import { MARK_SCALE, TEXT_SCALE } from "./pen.js";
import { Overlay } from "./raster.js";
import { MAX_PATH, drawRoute, drawWalk, shortfall } from "./routes.js";
import { Trace } from "./trace.js";
import { DIAGONAL, PROFILE, SIZE } from "./view.js";

/**
 * @import {Point} from "./api.js"
 * @import {Field, Values} from "./form.js"
 * @import {Pen} from "./pen.js"
 * @import {PathReply} from "./routes.js"
 * @import {State} from "./trace.js"
 * @import {Context, Question, Result, View} from "./view.js"
 * @typedef {Question & {algorithm: string, weight_percent?: number, size?: number, profile?:
 *   string}} PathRequest
 */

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
  PROFILE,
];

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
 * @param {object} movement
 * @param {Context} context
 */
async function realCost({ path, truncated }, movement, { ask }) {
  if (!path || truncated) return undefined;
  return /** @type {PathReply} */ (await ask("verify", { path, ...movement })).cost;
}

/** @param {PathReply} reply */
function aboutBfs({ cost }) {
  const own = cost === undefined ? "" : `, ${cost} in all`;
  return (
    "bfs moves in four directions, whatever Diagonals says. " +
    `Its g counts 10 a move${own}. Real cost is with the ground and danger that it ignores.`
  );
}

/** @param {number | undefined} cost @param {number | undefined} cheapest */
function verdict(cost, cheapest) {
  if (cost === undefined || cheapest === undefined) {
    return { note: "Whether a cheaper path exists is beyond this server's budget." };
  }
  if (cost <= cheapest) return { note: "This is a cheapest path." };
  const exact = (100 * (cost - cheapest)) / cheapest;
  const percent = Number(exact < 1 ? exact.toPrecision(2) : exact.toFixed(1));
  return {
    note: `Dearer than the cheapest, ${cheapest}, by ${cost - cheapest} (${percent}%).`,
    warns: true,
  };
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
      pen.overlay(overlay, frame);
      if (frame >= frames) {
        drawRoute(pen, reply);
      } else if (frame > 0) {
        const { at } = trace.taken[frame - 1];
        if (request.algorithm !== "shortest")
          drawWalk(pen, trace.wayTo(at, frame), { weight: 0.5 });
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
async function present(reply, request, context) {
  const { status, steps, length } = reply;
  const { from, to, size, profile, algorithm } = request;
  const { ask, values, question, mostSteps } = context;
  const { avoid } = question;
  const movement = { diagonal: values.diagonal, size, profile, avoid, max_steps: mostSteps };
  const isBfs = algorithm === "bfs";
  const cost = isBfs ? await realCost(reply, movement, context) : reply.cost;
  /** @type {Result} */
  const result = {
    status,
    facts: [
      ["Steps", steps],
      [isBfs ? "Real cost" : "Cost", cost ?? "–"],
      ["Length", length ?? "–"],
    ],
    remark: isBfs ? aboutBfs(reply) : undefined,
    ...playback(reply, request),
  };
  if (status !== "found") return { ...result, ...shortfall(reply) };

  const cheapest =
    algorithm === "shortest"
      ? reply
      : /** @type {PathReply} */ (await ask("path", { from, to, ...movement, max_path: 1 }));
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
  request({ avoid, ...question }, { diagonal, ...values }) {
    const movement = values.algorithm === "bfs" ? {} : { diagonal, avoid };
    return { ...question, ...values, ...movement, max_path: MAX_PATH, partial: true, trace: true };
  },
  present,
  compare,
};
