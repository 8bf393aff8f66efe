/** Plays, pauses, steps and scrubs through the frames of an answer. */

import { find, onClick, part } from "./dom.js";

/** @import {Sequel} from "./view.js" */

const SPEEDS = [5, 10, 20, 80, 400, 4000];
/** How far "To the end" goes in frames that are still being planned, and may never end. */
const MOST_SKIPPED = 1000;

export class Player {
  /** Infinity at the end of a finished answer, so that the end of each new one is shown. */
  #position = Infinity;
  #frames = 0;
  /** Set while the frames are a live view's, which grow. @type {Sequel["state"] | undefined} */
  #growth;
  #animation = 0;
  #speeds = { steps: "80", ticks: "10" };
  #scrubber = find("#scrubber", HTMLInputElement);
  #speed = find("#speed", HTMLSelectElement);

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    this.#speed.replaceChildren(...SPEEDS.map((n) => new Option(`${n} a second`, String(n))));
    this.#speed.addEventListener("input", () => {
      this.#speeds[this.#growth ? "ticks" : "steps"] = this.#speed.value;
    });
    this.#scrubber.addEventListener("input", () => this.seek(this.#scrubber.valueAsNumber));
    onClick("#rewind", () => this.seek(0));
    onClick("#back", () => this.step(-1));
    onClick("#play", () => this.toggle());
    onClick("#forward", () => this.step(1));
    onClick("#finish", () => this.seek(Infinity));
  }

  /** The frame, and how far it is towards the next. */
  get time() {
    return Math.min(this.#position, this.#frames);
  }

  get frame() {
    return Math.floor(this.time);
  }

  get isAtEnd() {
    return this.#position >= this.#frames;
  }

  get playing() {
    return this.#animation !== 0;
  }

  /** Frames a second, which is 0 while paused. */
  get pace() {
    return this.playing ? Number(this.#speed.value) : 0;
  }

  /** A live view opens at its first frame, and any other at its last. @param {boolean} isLive */
  reset(isLive) {
    this.#growth = isLive ? "planning" : undefined;
    this.#speed.value = this.#speeds[isLive ? "ticks" : "steps"];
    this.#frames = 0;
    this.seek(isLive ? 0 : Infinity);
  }

  /** @param {number} frames @param {Sequel["state"]} [growth] */
  setFrames(frames, growth) {
    [this.#frames, this.#growth] = [frames, growth];
    if (growth && growth !== "planning") this.#position = this.time;
    this.#show();
  }

  /** Goes to the first frame, and plays on if it was playing. */
  rewind() {
    this.#position = 0;
  }

  /** Drops the frames that have not been begun, to wait for others. Returns the last one kept. */
  cut() {
    const begun = this.playing && this.time ? this.frame + 1 : this.frame;
    this.setFrames(Math.min(begun, this.#frames), "planning");
    return this.#frames;
  }

  /** @param {number} frame */
  seek(frame) {
    cancelAnimationFrame(this.#animation);
    this.#animation = 0;
    const beyond = this.#growth === "planning" ? MOST_SKIPPED : 0;
    if (this.#growth) this.#position = Math.max(0, Math.min(frame, this.#frames + beyond));
    else this.#position = frame >= this.#frames ? Infinity : Math.max(0, frame);
    this.#show();
  }

  /** @param {number} by */
  step(by) {
    this.seek(this.frame + by);
  }

  get #hasEnded() {
    return this.isAtEnd && (!this.#growth || this.#growth === "over");
  }

  toggle() {
    if (this.playing) return this.seek(this.frame);
    if (this.#hasEnded) this.#position = 0;
    let before = performance.now();
    const advance = () => {
      const [now, shown] = [performance.now(), this.time];
      this.#position = Math.min(this.#frames, shown + (this.pace * (now - before)) / 1000);
      before = now;
      if (this.#hasEnded) return this.seek(Infinity);
      this.#animation = requestAnimationFrame(advance);
      if (this.time !== shown) this.#show();
    };
    this.#animation = requestAnimationFrame(advance);
    this.#show();
  }

  #show() {
    this.#scrubber.max = String(this.#frames);
    this.#scrubber.valueAsNumber = this.frame;
    const more = this.#growth === "planning" ? "+" : "";
    part("#progress").textContent = `${this.frame} / ${this.#frames}${more}`;
    part("#play").ariaLabel = this.playing ? "Pause" : "Play";
    this.onChange();
  }
}
