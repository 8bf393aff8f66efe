/** The picture of the map that a file would make, and its rules with what each matched. */

import { make, say } from "./dom.js";
import { counted } from "./leveloffers.js";
import { describeEffect, describeTests } from "./levelrules.js";
import { contextOf, terrainOf } from "./raster.js";

/**
 * @import {Picks} from "./levelrules.js"
 * @import {Preview} from "./levelserver.js"
 */

export class PreviewPane {
  #canvas = make("canvas", { role: "img", ariaLabel: "Preview", hidden: true });
  #prompt = make("p", { className: "hint" });
  #refusal = make("p", { className: "refusal", role: "alert", hidden: true });
  #stage = make("div", { className: "stage" }, this.#canvas, this.#prompt, this.#refusal);
  #facts = make("p", { className: "level-facts hint", role: "status" });
  #rules = make("ol", { className: "level-rules", ariaLabel: "Rules" });
  #text = make("textarea", { readOnly: true, ariaLabel: "Rules as JSON", wrap: "off" });
  #copying = make("details", { hidden: true });
  element = make("div", { className: "level-preview" }, this.#stage, this.#facts, this.#rules);

  /** @param {Picks} picks @param {() => void} onChange */
  constructor(picks, onChange) {
    this.picks = picks;
    this.onChange = onChange;
    const copy = make("button", { type: "button" }, "Copy");
    copy.addEventListener("blur", () => (copy.textContent = "Copy"));
    copy.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(this.#text.value);
        copy.textContent = "Copied";
      } catch {
        // Plain HTTP from another host has no clipboard.
        this.#text.select();
      }
    });
    const use = make(
      "p",
      { className: "hint" },
      "Save them for ",
      make("code", {}, "tilepath convert --rules"),
      ", or add the level and its tilesets to send them to the API.",
    );
    this.#copying.append(
      make("summary", {}, "Rules to copy"),
      this.#text,
      make("div", {}, use, copy),
    );
    this.element.append(this.#copying);
  }

  /** Shows the rules at once, and dims the picture until `showMap`. @param {string} text */
  showRules(text) {
    const { groups, rules } = this.picks;
    this.#text.value = text;
    this.#copying.hidden = !rules.length;
    this.element.ariaBusy = "true";
    /** @param {string} sign @param {string} title @param {() => void} action */
    const button = (sign, title, action, disabled = false) => {
      const look = { type: "button", className: "icon quiet", title, ariaLabel: title, disabled };
      const element = make("button", look, sign);
      element.addEventListener("click", () => {
        action();
        this.onChange();
      });
      return element;
    };
    this.#rules.replaceChildren(
      ...groups.map((group, place) => {
        const what = describeTests(rules[place]);
        return make(
          "li",
          {},
          make("b", { title: what }, what),
          make("span", {}, describeEffect(group[0])),
          make("output"),
          button("↑", "Paint earlier", () => this.picks.moveUp(place), place === 0),
          button("×", "Remove the rule", () => this.picks.remove(group)),
        );
      }),
    );
  }

  /** @param {Preview} preview */
  showMap({ map, matched = [], skipped }) {
    const { width, height } = map;
    Object.assign(this.#canvas, { width, height, hidden: false });
    contextOf(this.#canvas).drawImage(terrainOf(map).canvas, 0, 0);
    // Sharp tiles when enlarged, but no lost walls when shrunk.
    const isShrunk = width > this.#stage.clientWidth || height > this.#stage.clientHeight;
    this.#canvas.classList.toggle("shrunk", isShrunk);
    this.#rules.querySelectorAll("output").forEach((output, place) => {
      output.textContent = `matched ${matched[place].toLocaleString("en")}`;
      output.classList.toggle("warns", matched[place] === 0);
    });
    const missed = skipped
      ? ` · ${counted(skipped, "object")} covered no tile. Tick Touch for thin ones; points and lines never cover any.`
      : "";
    this.#finish("", `${width} × ${height}${missed}`);
  }

  get isRefused() {
    return !this.#refusal.hidden;
  }

  /** @param {string} message */
  refuse(message) {
    this.showNoMap("");
    say(this.#refusal, message);
  }

  /** @param {string} prompt */
  showNoMap(prompt) {
    this.#canvas.hidden = true;
    this.#finish(prompt, "");
  }

  /** @param {string} prompt @param {string} facts */
  #finish(prompt, facts) {
    say(this.#prompt, prompt);
    say(this.#refusal);
    this.#facts.textContent = facts;
    this.element.ariaBusy = "false";
  }
}
