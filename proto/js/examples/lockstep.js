// Three peers and a server each fight the same battle from the same orders, and compare every tick.
//
//     node lockstep.js http://127.0.0.1:8080 [--corrupt-at TICK]
//
// With --corrupt-at, one tile of peer 2's map is changed at that tick. It exits 1 on a desync.

import { parseArgs } from "node:util";
import { Client, Replica } from "tilepath";

/**
 * @typedef {import("tilepath").Point} Point
 * @typedef {import("tilepath").RemoteMap} RemoteMap
 * @typedef {{ side: number, goal: Point }} March
 * @typedef {{ march?: March, blast?: import("tilepath").Edit[] }} Orders
 * @typedef {object} Unit
 * @property {number} side 0 for red, 1 for blue
 * @property {number} size 1 for a soldier, 2 for a tank
 * @property {number} health
 * @property {Point} at
 * @property {Point} to
 * @property {number} memory
 */

const TICKS = 1000;
const SIDE = 48;
const ARMY = 16;
const RANGE = 4;
const CAMP_ROWS = 4;

let seed = 1;
/** @param {number} below */
function random(below) {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return Math.floor((seed / 2 ** 32) * below);
}

/**
 * A point in the middle of the field, from which no blast reaches a camp.
 * @returns {Point}
 */
function midfield() {
  return [12 + random(SIDE - 24), 12 + random(SIDE - 24)];
}

/**
 * What the players did in one tick: all that a lockstep game sends between its peers.
 * @returns {Orders}
 */
function nextOrders() {
  const orders = random(20) > 0 ? {} : { march: { side: random(2), goal: midfield() } };
  if (random(5) > 0) {
    return orders;
  }
  const center = midfield();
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

/**
 * @param {Unit} one
 * @param {Unit} other
 */
function distance({ at: [x, y] }, { at: [otherX, otherY] }) {
  return Math.max(Math.abs(x - otherX), Math.abs(y - otherY));
}

/** One copy of the game. The same code drives a replica and the server. */
class Game {
  /** @type {Unit[]} */
  units = [];
  /** @type {Point[]} */
  goals = [[SIDE / 2, SIDE / 2], [SIDE / 2, SIDE / 2]];
  losses = [0, 0];

  /** @param {RemoteMap | Replica} map */
  constructor(map) {
    this.map = map;
  }

  /** Each side replaces its losses, one unit a tick, wherever its camp has room. */
  recruit(/** @type {number} */ tick) {
    for (const [side, to] of this.goals.entries()) {
      const size = tick % 5 === 0 ? 2 : 1;
      /** @type {Unit} */
      const recruit = {
        side, size, health: 10 * size, at: [3 * (tick % 16), side * (SIDE - 2)], to, memory: 0,
      };
      if (this.units.filter((unit) => unit.side === side).length < ARMY &&
          this.units.every((unit) => distance(unit, recruit) >= 2)) {
        this.units.push(recruit);
      }
    }
  }

  /** A new order starts a unit's memory afresh. */
  march(/** @type {March} */ { side, goal }) {
    this.goals[side] = goal;
    for (const unit of this.units.filter((unit) => unit.side === side)) {
      Object.assign(unit, { to: goal, memory: 0 });
    }
  }

  /** Each unit shoots at the first enemy in range, if it can see it. Returns those that did. */
  async fire() {
    const shots = this.units.flatMap((unit) => {
      const target = this.units.find((other) =>
        other.side !== unit.side && distance(unit, other) <= RANGE);
      return target ? [{ unit, target }] : [];
    });
    const { results } = await this.map.batch({
      queries: shots.map(({ unit, target }) => /** @type {const} */ ({
        query: "los", from: unit.at, to: target.at, mode: "fair",
      })),
    });
    const hits = shots.filter((_, index) => {
      const line = results[index];
      return line?.status === "complete" && line.visible;
    });
    for (const { unit, target } of hits) {
      target.health -= unit.size;
    }
    return new Set(hits.map(({ unit }) => unit));
  }

  /** The dead are simply left out of the next request. */
  bury() {
    this.losses = this.losses.map((lost, side) =>
      lost + this.units.filter((unit) => unit.side === side && unit.health <= 0).length);
    this.units = this.units.filter(({ health }) => health > 0);
  }

  /**
   * Plays a tick, and returns what the copies must agree on.
   * @param {number} tick
   * @param {Orders} orders
   */
  async tick(tick, { march, blast }) {
    if (march) {
      this.march(march);
    }
    if (blast) {
      await this.map.edits({ edits: blast });
    }
    this.recruit(tick);
    const firing = await this.fire();
    const { version, hash, units: moves } = await this.map.crowd({
      units: this.units.map((unit) => {
        const { at, to, size, memory } = unit;
        // A unit stands still to fire, and a tank moves on every other tick.
        return { at, to, size, memory, hold: firing.has(unit) || tick % size !== 0 };
      }),
    });
    for (const [index, { path, memory, status }] of moves.entries()) {
      const crushed = status === "start_blocked"; // rubble fell on it
      Object.assign(this.units[index] ?? {}, { at: path[1], memory }, crushed && { health: 0 });
    }
    this.bury();
    return { hash, version, moves: JSON.stringify(moves), units: JSON.stringify(this.units) };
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
    const agreed = await server.tick(tick, orders);
    for (const [index, peer] of peers.entries()) {
      const state = await peer.tick(tick, orders);
      for (const part of /** @type {const} */ (["hash", "version", "moves", "units"])) {
        if (state[part] !== agreed[part]) {
          return `tick ${tick}: peer ${index + 1} has ${part} ${state[part]}, ` +
            `but the server has ${agreed[part]}`;
        }
      }
    }
  }
  console.log(`Red lost ${server.losses[0]} units, and blue ${server.losses[1]}`);
  return undefined;
}

const { values, positionals } = parseArgs({
  options: { "corrupt-at": { type: "string" } },
  allowPositionals: true,
});
const client = new Client(positionals[0] ?? "http://127.0.0.1:8080");
const remote = client.map(`lockstep-${process.pid}`);
const rows = Array.from({ length: SIDE }, (_, y) => {
  const inCamp = Math.min(y, SIDE - 1 - y) < CAMP_ROWS;
  return Array.from({ length: SIDE }, () => (!inCamp && random(12) === 0 ? "#" : ".")).join("");
});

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
