/** Plays, pauses, steps and scrubs through the frames of an answer. */

import { find, onClick, part } from "./dom.js";

export class Player {
  /** Infinity at the end, so that the end of each new answer is shown. */
  #position = Infinity;
  #frames = 0;
  #animation = 0;
  #scrubber = find("#scrubber", HTMLInputElement);
  #speed = find("#speed", HTMLSelectElement);

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    this.#scrubber.addEventListener("input", () => this.seek(this.#scrubber.valueAsNumber));
    onClick("#rewind", () => this.seek(0));
    onClick("#back", () => this.step(-1));
    onClick("#play", () => this.toggle());
    onClick("#forward", () => this.step(1));
    onClick("#finish", () => this.seek(Infinity));
  }

  get frame() {
    return Math.floor(Math.min(this.#position, this.#frames));
  }

  /** @param {number} frames */
  setFrames(frames) {
    this.#frames = frames;
    this.#show();
  }

  /** @param {number} frame */
  seek(frame) {
    cancelAnimationFrame(this.#animation);
    this.#animation = 0;
    this.#position = frame >= this.#frames ? Infinity : Math.max(0, frame);
    this.#show();
  }

  /** @param {number} by */
  step(by) {
    this.seek(this.frame + by);
  }

  toggle() {
    if (this.#animation) return this.seek(this.frame);
    if (this.frame === this.#frames) this.#position = 0;
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      this.#position += (Number(this.#speed.value) * (now - before)) / 1000;
      before = now;
      if (this.#position >= this.#frames) return this.seek(Infinity);
      this.#animation = requestAnimationFrame(advance);
      this.#show();
    };
    advance();
  }

  #show() {
    this.#scrubber.max = String(this.#frames);
    this.#scrubber.valueAsNumber = this.frame;
    part("#progress").textContent = `${this.frame} / ${this.#frames}`;
    part("#play").ariaLabel = this.#animation ? "Pause" : "Play";
    this.onChange();
  }
}
