// Three peers and a server each run the same game from the same orders, and compare every tick.
//
//     node lockstep.js http://127.0.0.1:8080 [--corrupt-at TICK]
//
// With --corrupt-at, one tile of peer 2's map is changed at that tick. It exits 1 on a desync.

import { parseArgs } from "node:util";
import { Client, Replica } from "tilepath";

/**
 * @typedef {import("tilepath").Point} Point
 * @typedef {import("tilepath").RemoteMap} RemoteMap
 * @typedef {{ unit: number, goal: Point, blast?: import("tilepath").Edit[] }} Orders
 */

const TICKS = 1000;
const SIDE = 96;
const UNITS = 6;

let seed = 1;
/** @param {number} below */
function random(below) {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return Math.floor((seed / 2 ** 32) * below);
}

/** @returns {Point} */
function anywhere() {
  return [random(SIDE), random(SIDE)];
}

/**
 * What the players did in one tick: all that a lockstep game sends between its peers.
 * @returns {Orders}
 */
function nextOrders() {
  const orders = { unit: random(UNITS), goal: anywhere() };
  if (random(5) > 0) {
    return orders;
  }
  const center = anywhere();
  /** @type {Point[]} */
  const rubble = Array.from({ length: 8 }, () =>
    [center[0] + random(13) - 6, center[1] + random(13) - 6]);
  return {
    ...orders,
    blast: [
      { op: "fill", tiles: rubble },
      { op: "carve", center, radius: 3 },
      { op: "paint", center, radius: 1, cost: 3 },
    ],
  };
}

/** One copy of the game. The same code drives a replica and the server. */
class Game {
  /** @param {RemoteMap | Replica} map */
  constructor(map) {
    this.map = map;
    this.units = Array.from({ length: UNITS }, (_, index) => {
      /** @type {Point} */
      const at = [8 + 16 * index, 4];
      return { at, goal: at };
    });
  }

  /**
   * Plays a tick, and returns what the copies must agree on.
   * @param {Orders} orders
   */
  async tick({ unit, goal, blast }) {
    Object.assign(this.units[unit] ?? {}, { goal });
    if (blast) {
      await this.map.edits({ edits: blast });
    }
    const { version, hash, results } = await this.map.batch({
      blocked: this.units.map(({ at }) => at),
      queries: this.units.map(({ at, goal }) => /** @type {const} */ ({
        query: "path", from: at, to: goal, allow_blocked_start: true, partial: true, max_path: 2,
      })),
    });
    this.units.forEach((unit, index) => {
      const next = results[index]?.path?.[1];
      if (next && !this.units.some(({ at }) => at[0] === next[0] && at[1] === next[1])) {
        unit.at = next;
      }
    });
    return { hash, version, results: JSON.stringify(results), units: JSON.stringify(this.units) };
  }
}

/**
 * Returns the first disagreement, if there is one.
 * @param {RemoteMap} remote
 * @param {number} corruptAt
 */
async function play(remote, corruptAt) {
  const server = new Game(remote);
  const peers = await Promise.all([1, 2, 3].map(async () => new Game(await Replica.open(remote))));
  for (let tick = 1; tick <= TICKS; tick++) {
    if (tick === corruptAt) {
      await peers[1]?.map.paint({ tiles: [[0, 0]], opaque: true, cost: 99 });
    }
    const orders = nextOrders();
    const agreed = await server.tick(orders);
    for (const [index, peer] of peers.entries()) {
      const state = await peer.tick(orders);
      for (const part of /** @type {const} */ (["hash", "version", "results", "units"])) {
        if (state[part] !== agreed[part]) {
          return `tick ${tick}: peer ${index + 1} has ${part} ${state[part]}, ` +
            `but the server has ${agreed[part]}`;
        }
      }
    }
  }
  return undefined;
}

const { values, positionals } = parseArgs({
  options: { "corrupt-at": { type: "string" } },
  allowPositionals: true,
});
const client = new Client(positionals[0] ?? "http://127.0.0.1:8080");
const remote = client.map(`lockstep-${process.pid}`);
const rows = Array.from({ length: SIDE }, (_, y) =>
  Array.from({ length: SIDE }, () => (y > 8 && random(5) === 0 ? "#" : ".")).join(""));

await remote.put({ rows }, { createOnly: true });
try {
  const desync = await play(remote, Number(values["corrupt-at"]));
  const { version, hash } = await remote.facts();
  console.log(desync ? `Desync at ${desync}` :
    `3 peers and the server agreed on ${TICKS} ticks, ending at version ${version}, hash ${hash}`);
  process.exitCode = desync ? 1 : 0;
} finally {
  await remote.delete();
}
