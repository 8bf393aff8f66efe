/** The view of squads that move together. It plans just ahead of what is shown. */

import { March } from "./march.js";
import { countOf, muster } from "./muster.js";
import { isHop } from "./routes.js";
import { colourOf } from "./squads.js";
import { DIAGONAL, sizeOf } from "./view.js";

/**
 * @import {Point} from "./api.js"
 * @import {Fact} from "./dom.js"
 * @import {Pen} from "./pen.js"
 * @import {Player} from "./player.js"
 * @import {Squad, Squads} from "./squads.js"
 * @import {Result, Summary, View} from "./view.js"
 */

const TRAIL_TICKS = 9;
const SECONDS_AHEAD = 0.4;

/** The statuses that are bad news, the worst first. */
const TROUBLES = {
  start_blocked: "in a wall or on closed ground",
  unreachable: "with no route to their goal",
  exhausted: "out of step budget",
  stuck: "stuck for now",
};

/** @param {March} march @param {Squad[]} squads @param {number} tick @returns {Summary} */
function summary({ ticks, units, steps }, squads, tick) {
  /** @param {string} wanted */
  const count = (wanted) => ticks[tick].filter(({ status }) => status === wanted).length;
  const cramped = squads.flatMap((squad, place) => {
    const stood = units.filter((unit) => unit.squad === place).length;
    if (stood === countOf(squad)) return [];
    return `Squad ${place + 1} has room for ${stood} of its ${countOf(squad)} units.`;
  });
  const troubles = Object.entries(TROUBLES).filter(([status]) => count(status));
  const notes = troubles.map(([status, words]) => `Units ${words}: ${count(status)}.`);
  const note = [...cramped, ...notes].join(" ");
  const arrived = count("arrived");
  return {
    status: units.length ? (troubles[0]?.[0] ?? (count("moving") ? "moving" : "arrived")) : "",
    facts: [
      ["Tick", tick],
      ["Arrived", `${arrived} of ${units.length}`],
      ["Steps, last request", steps],
    ],
    note: note || "Drag a goal or draw on the map at any tick, and the crowd goes on from there.",
    warns: Boolean(note),
  };
}

/**
 * Where a unit's middle is, as a tile with a fraction. It goes through a portal at once.
 * @param {March} march
 * @param {number} place
 * @param {number} time
 */
function middleAt({ ticks, units }, place, time) {
  const [from, to] = [Math.floor(time), Math.ceil(time)].map((tick) => ticks[tick][place].at);
  const part = isHop(from, to) ? Math.round(time % 1) : time % 1;
  return from.map((at, axis) => at + (to[axis] - at) * part + (units[place].size - 1) / 2);
}

/** @param {Pen} pen @param {March} march @param {number} time */
function draw(pen, march, time) {
  const { units, ticks } = march;
  for (let age = Math.min(TRAIL_TICKS, Math.ceil(time)); age-- > 0;) {
    const tick = Math.ceil(time) - age;
    /** @type {number[][][][]} */
    const legsBySquad = [];
    units.forEach(({ squad }, place) => {
      const leg = [tick - 1, Math.min(tick, time)].map((at) => middleAt(march, place, at));
      if (!isHop(leg[0], leg[1])) (legsBySquad[squad] ??= []).push(leg);
    });
    const freshness = 1 - age / TRAIL_TICKS;
    legsBySquad.forEach((legs, squad) => pen.trails(legs, colourOf(squad), freshness));
  }
  units.forEach(({ squad, size }, place) => {
    const middle = middleAt(march, place, time);
    pen.unit(middle, size, colourOf(squad));
    if (ticks[Math.floor(time)][place].status in TROUBLES)
      pen.dots([middle], "on-marker", Math.max(1, 0.16 * pen.scale));
  });
}

/** @param {March} march @param {Point} tile @param {number} tick @returns {Fact[]} */
function inspect({ ticks, units }, tile, tick) {
  const place = ticks[tick].findIndex(({ at }, place) =>
    at.every((side, axis) => tile[axis] >= side && tile[axis] < side + units[place].size),
  );
  if (place < 0) return [];
  return [
    ["squad", units[place].squad + 1],
    ["status", ticks[tick][place].status],
  ];
}

/** @param {March} march @param {Squad[]} squads @param {(player: Player) => boolean} isOutdated */
function resultOf(march, squads, isOutdated) {
  // The march may be cut while its last answer is still shown.
  /** @param {number} frame */
  const known = (frame) => Math.min(frame, march.last);
  /** @type {Result} */
  const result = {
    ...summary(march, squads, 0),
    frames: march.last,
    draw: (pen, frame) => draw(pen, march, known(frame)),
    inspect: (tile, frame) => inspect(march, tile, known(frame)),
    sequel: {
      state: march.state,
      summaryAt: (frame) => summary(march, squads, known(frame)),
      isDue: (player) =>
        isOutdated(player) ||
        (march.state === "planning" && player.time + 1 + SECONDS_AHEAD * player.pace >= march.last),
    },
  };
  return result;
}

/** @param {Squads} squads @returns {View} */
export function crowdView(squads) {
  let march = new March([]);
  /** The squads as the last request had them. @type {Squad[]} */
  let asked = [];
  /** What the march began with, and what its ticks since `plannedFrom` assume. */
  let [lineUp, plan, plannedFrom] = ["", "", 0];

  /** Earlier ticks were on another map or to other goals, so they are not played again. */
  const isOutdated = (/** @type {Player} */ player) => player.playing && player.frame < plannedFrom;

  return {
    title: "Crowd",
    query: "crowd",
    usesGoal: false,
    plays: true,
    fields: [DIAGONAL, { name: "ticks", label: "Ticks at once", initial: 4, range: [1, 64] }],
    panes: [[]],
    legend: [
      ["unit", "Unit, and its trail"],
      ["flag", "A squad's goal"],
      ["troubled", "Unit in trouble"],
    ],

    async request({ max_steps, avoid }, values, context) {
      const { map, hash, player } = context;
      asked = structuredClone(squads.list);
      const shared = { ...values, avoid, max_steps };
      const starts = asked.map((squad) => {
        const { at, values } = squad;
        return [at, countOf(squad), values.profile, sizeOf(values, map)];
      });
      const newLineUp = JSON.stringify([squads.generation, map.width, map.height, starts]);
      const newPlan = JSON.stringify([hash, asked, shared]);
      if (newLineUp !== lineUp || newPlan !== plan || isOutdated(player)) {
        if (newLineUp !== lineUp || !march.units.length) player.rewind();
        const kept = player.cut();
        plannedFrom = player.frame;
        if (kept) march.cut(kept);
        else march = new March(await muster(asked, context));
        [lineUp, plan] = [newLineUp, newPlan];
      }
      return { units: march.orders(asked), ...shared };
    },

    /** @param {Parameters<March["extend"]>[0]} reply @param {{units: object[]}} request */
    present(reply, { units }) {
      march.extend(reply, units);
      return resultOf(march, asked, isOutdated);
    },
  };
}
