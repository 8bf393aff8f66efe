/** One query on the page: its own fields, its canvas, its answer and its curl command. */

import { call, curlCommand, mapRoute } from "./api.js";
import { find, messageOf, part, say, showFacts } from "./dom.js";
import { Form } from "./form.js";

/**
 * @import {Field, Values} from "./form.js"
 * @import {Question, Result, View} from "./view.js"
 */

export class Pane {
  /** @type {Result | undefined} */
  result;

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
   * @param {string} map @param {Question} question @param {Values} shared @param {number} mostSteps
   * @returns {Promise<{command: string, result: Result}>}
   */
  async ask(map, question, shared, mostSteps) {
    const { view } = this;
    /** @param {string} query @param {object} body */
    const ask = (query, body) => call("POST", mapRoute(map, `/${query}`), body);
    const values = { ...this.form.values(), ...shared };
    const request = view.request(question, values);
    const command = curlCommand(mapRoute(map, `/${view.query}`), request);
    try {
      // Each view knows the types of its own query.
      const both = /** @type {[never, never]} */ ([await ask(view.query, request), request]);
      return { command, result: await view.present(...both, { ask, mostSteps, values }) };
    } catch (error) {
      return {
        command,
        result: { status: "error", facts: [], note: messageOf(error), warns: true },
      };
    }
  }

  /** @param {{command: string, result: Result}} answer */
  show({ command, result }) {
    this.result = result;
    if (this.command.value !== command) this.command.value = command;
    const status = part(".status", this.element);
    say(status, result.status);
    status.dataset.status = result.status;
    showFacts(part(".facts", this.element), result.facts);
    const note = part(".note", this.element);
    say(note, result.note);
    note.classList.toggle("warns", result.warns === true);
  }
}
