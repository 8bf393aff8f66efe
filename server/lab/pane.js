/** One query on the page: its own fields, its canvas, its answer and its curl command. */

import { call, curlCommand, mapRoute } from "./api.js";
import { find, messageOf, part, say, showFacts } from "./dom.js";
import { Form } from "./form.js";

/**
 * @import {Fact} from "./dom.js"
 * @import {Field, Values} from "./form.js"
 * @import {Result, Setting, Summary, View} from "./view.js"
 */

export class Pane {
  /** @type {Result | undefined} */
  result;
  isWaiting = false;

  /**
   * @param {View} view
   * @param {Field[]} fields
   * @param {string} letter
   * @param {() => void} onChange
   */
  constructor(view, fields, letter, onChange) {
    this.view = view;
    const root = document.importNode(find("#pane", HTMLTemplateElement).content, true);
    this.element = part(".pane", root);
    this.element.ariaLabel = `${view.title} ${letter}`.trim();
    this.canvas = find("canvas", HTMLCanvasElement, root);
    this.inspector = part(".inspector", root);
    this.form = new Form(fields, onChange);
    part(".letter", root).textContent = letter;
    part("header", root).append(this.form.element);
    part("header", root).hidden = !fields.length;

    const command = find(".command input", HTMLInputElement, root);
    const copy = part(".command button", root);
    command.addEventListener("focus", () => command.select());
    copy.addEventListener("blur", () => (copy.textContent = "Copy"));
    copy.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(command.value);
        copy.textContent = "Copied";
      } catch {
        // Plain HTTP from another host has no clipboard: leave the command selected.
        command.focus();
      }
    });
    this.command = command;
  }

  get size() {
    return { width: this.canvas.clientWidth, height: this.canvas.clientHeight };
  }

  /**
   * Asks the server. A refusal becomes a result too.
   * @param {Setting} setting
   * @param {Values} shared
   * @returns {Promise<{command: string, result: Result}>}
   */
  async ask(setting, shared) {
    const { view } = this;
    /** @param {string} query @param {object} body */
    const ask = (query, body) => call("POST", mapRoute(setting.name, `/${query}`), body);
    const values = { ...this.form.values(), ...shared };
    const context = { ...setting, ask, values };
    let command = "";
    try {
      const request = await view.request(setting.question, values, context);
      command = curlCommand(mapRoute(setting.name, `/${view.query}`), request);
      // Each view knows the types of its own query.
      const both = /** @type {[never, never]} */ ([await ask(view.query, request), request]);
      return { command, result: await view.present(...both, context) };
    } catch (error) {
      return {
        command,
        result: { status: "error", facts: [], note: messageOf(error), warns: true },
      };
    }
  }

  /** @param {{command: string, result?: Result}} answer */
  show({ command, result }) {
    this.result = result;
    this.isWaiting = false;
    if (this.command.value !== command) this.command.value = command;
    if (!result?.sequel) this.#summarise(result ?? { status: "", facts: [] });
  }

  /** Says that what is shown answers an earlier question. */
  showWaiting() {
    this.isWaiting = true;
    if (!this.result?.sequel) this.#summarise(this.#waiting);
  }

  /** @param {number} frame @param {boolean} isLast */
  showFrame(frame, isLast) {
    const sequel = this.result?.sequel;
    if (sequel) this.#summarise(this.isWaiting && isLast ? this.#waiting : sequel.summaryAt(frame));
  }

  /** @returns {Summary} */
  get #waiting() {
    const facts = this.result?.facts.map(([label]) => /** @type {Fact} */ ([label, "–"])) ?? [];
    return { status: "waiting", facts, note: "Waiting for the server to answer…" };
  }

  /** @param {Summary} summary */
  #summarise(summary) {
    const status = part(".status", this.element);
    say(status, summary.status);
    status.dataset.status = summary.status;
    showFacts(part(".facts", this.element), summary.facts);
    const note = part(".note", this.element);
    say(note, summary.note);
    note.title = summary.note ?? "";
    note.classList.toggle("warns", summary.warns === true);
  }
}
