/** A crowd's ticks so far. It grows a request at a time, as a game's would. */

import { isSame } from "./portals.js";

/**
 * @import {Point} from "./api.js"
 * @import {Unit} from "./muster.js"
 * @import {Squad} from "./squads.js"
 * @typedef {{at: Point, status: string, memory: number, to?: Point}} State of a unit at a tick
 * @typedef {{status: string, path: Point[], memory: number}} UnitReply
 */

export class March {
  /** What the last request used. */
  steps = 0;
  /** Whether to ask for more; or nobody can get further; or all are where they should be. */
  state = /** @type {"planning" | "resting" | "over"} */ ("planning");

  /** @param {Unit[]} units */
  constructor(units) {
    this.units = units;
    /** Each unit's state at each tick. @type {State[][]} */
    this.ticks = [units.map(({ at }) => ({ at, status: "moving", memory: 0 }))];
  }

  get last() {
    return this.ticks.length - 1;
  }

  /** Forgets what was planned after a tick. @param {number} tick */
  cut(tick) {
    this.ticks.length = Math.min(tick, this.last) + 1;
  }

  /** The `units` of a request that goes on from the last tick. @param {Squad[]} squads */
  orders(squads) {
    return this.ticks[this.last].map((state, place) => {
      const { squad, size } = this.units[place];
      const { to, values } = squads[squad];
      const unit = { at: state.at, profile: values.profile, size };
      if (values.hold) return { ...unit, hold: true };
      return {
        ...unit,
        to,
        within: values.within,
        memory: isSame(to, state.to) ? state.memory : 0,
      };
    });
  }

  /**
   * @param {{steps: number, units: UnitReply[]}} reply
   * @param {{to?: Point, memory?: number}[]} orders
   */
  extend({ steps, units }, orders) {
    const asked = (units[0]?.path.length ?? 1) - 1;
    const lastMoves = units.map(({ path }) =>
      path.findLastIndex((at, tick) => tick === 0 || !isSame(at, path[tick - 1])),
    );
    const lastMove = Math.max(0, ...lastMoves);
    const isDone = units.every(({ status }) => status === "arrived");
    const isTrying = units.some(({ status }) => status === "moving" || status === "stuck");
    this.state = isDone ? "over" : lastMove === asked || isTrying ? "planning" : "resting";
    this.steps = steps;

    this.ticks.pop();
    for (let tick = 0; tick <= (this.state === "planning" ? asked : lastMove); tick++) {
      // A status and a memory are given only for the request's last tick.
      this.ticks.push(
        units.map(({ path, status, memory }, place) => ({
          at: path[tick],
          status: status === "arrived" && tick < lastMoves[place] ? "moving" : status,
          memory: tick === asked ? memory : (orders[place].memory ?? 0),
          to: orders[place].to,
        })),
      );
    }
  }
}
