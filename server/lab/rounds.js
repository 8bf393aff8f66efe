/** Keeps one round of queries on its way at a time, so that a drag never queues them up. */

import { part } from "./dom.js";

/** An answer that takes longer is waited for in plain sight. */
const PATIENCE_MS = 500;

export class Rounds {
  #isBusy = false;
  #isWanted = false;
  #timer = 0;

  /** @param {() => Promise<void>} round @param {() => void} onSlow */
  constructor(round, onSlow) {
    this.round = round;
    this.onSlow = onSlow;
  }

  get isBusy() {
    return this.#isBusy;
  }

  /** Begins a round, now or after the one that is on its way. */
  async want() {
    this.#isWanted = true;
    this.#watch();
    if (this.#isBusy) return;
    this.#setBusy(true);
    try {
      while (this.#isWanted) {
        this.#isWanted = false;
        this.#watch();
        await this.round();
        clearTimeout(this.#timer);
        this.#timer = 0;
      }
    } finally {
      this.#setBusy(false);
    }
  }

  #watch() {
    this.#timer ||= setTimeout(() => {
      this.#timer = 0;
      this.onSlow();
    }, PATIENCE_MS);
  }

  /** @param {boolean} isBusy */
  #setBusy(isBusy) {
    this.#isBusy = isBusy;
    part("#panes").ariaBusy = String(isBusy);
  }
}
