/** The budget: a number, and a slider for it on a logarithmic scale. */

import { find } from "./dom.js";

const DEFAULT_STEPS = 4096;

export class Budget {
  /** The most that the server allows. */
  most = DEFAULT_STEPS;
  #number = find("#budget", HTMLInputElement);
  #slider = find("#budget-slider", HTMLInputElement);

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#slider.addEventListener("input", () => {
      this.#number.valueAsNumber = Math.round(this.most ** this.#slider.valueAsNumber);
      this.#slider.ariaValueText = `${this.steps} steps`;
      onChange();
    });
    this.#number.addEventListener("input", () => {
      this.#placeSlider();
      onChange();
    });
  }

  get steps() {
    return this.#number.value ? this.#number.valueAsNumber : DEFAULT_STEPS;
  }

  /** @param {number} most */
  setMost(most) {
    this.most = most;
    this.#number.max = String(most);
    this.#placeSlider();
  }

  #placeSlider() {
    this.#slider.valueAsNumber = Math.log(Math.max(1, this.steps)) / Math.log(this.most);
    this.#slider.ariaValueText = `${this.steps} steps`;
  }
}
