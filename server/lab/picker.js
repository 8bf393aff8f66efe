/** Choosing the map: a scene, one of the server's, a new one or a file. */

import { listMaps } from "./api.js";
import { askForNewMap, askQuestion, askToSave } from "./dialogs.js";
import { find, make, onClick, part, say } from "./dom.js";
import { showMapBar } from "./mapbar.js";
import { openFiles } from "./mapfile.js";
import { complain, showTrouble } from "./notices.js";
import { isCopy } from "./refusals.js";
import { SCENES } from "./scenes.js";

/**
 * @import {Content} from "./copies.js"
 * @import {Lab} from "./lab.js"
 * @import {Scene} from "./scenes.js"
 */

export class Picker {
  /** The server's maps, without the lab's copies. @type {string[]} */
  names = [];
  /** "scene=…" or "map=…", as in the page's address, or "" for a temporary map. */
  #choice = "";
  #title = "";
  #listed = "";
  #select = find("#maps", HTMLSelectElement);

  /** @param {Lab} lab */
  constructor(lab) {
    this.lab = lab;
    lab.session.onState = () => this.showState();
    lab.session.mayDiscard = () => this.#askToLeave();
    /** @param {string} choice */
    const choose = (choice) =>
      this.open(choice)
        .catch(complain)
        .finally(() => lab.session.opening || this.#showChoice());
    this.#select.addEventListener("change", () => choose(this.#select.value));
    window.addEventListener("hashchange", () => choose(location.hash.slice(1)));
    onClick("#discard", () => choose(this.#choice));
    onClick("#new", () => askForNewMap((content, cancel) => this.#create(content, cancel)));
    onClick("#save", () => this.#save());
    this.#watchFiles();
  }

  #watchFiles() {
    /** @param {File[]} files */
    const offer = (files) => {
      // One dialog at a time, or a drop would answer the question that is open.
      if (!files.length || document.querySelector("#new-dialog[open], .question")) return;
      openFiles(files, (content, cancel) => this.#create(content, cancel));
    };
    const input = find("#file", HTMLInputElement);
    onClick("#import", () => input.click());
    input.addEventListener("change", () => {
      offer([...(input.files ?? [])]);
      input.value = "";
    });
    const hint = part("#drop-hint");
    document.addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      hint.hidden = false;
    });
    document.addEventListener("dragleave", (event) => (hint.hidden ||= !event.relatedTarget));
    document.addEventListener("drop", (event) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length) event.preventDefault();
      hint.hidden = true;
      offer(files);
    });
  }

  async refresh() {
    this.names = (await listMaps()).map(({ name }) => name).filter((name) => !isCopy(name));
    this.#list();
  }

  #list() {
    const live = this.lab.session.shown?.live;
    const names = live && !this.names.includes(live) ? [...this.names, live] : this.names;
    // Listing again would close the menu under the user's hand.
    const listed = JSON.stringify([names, this.#choice, this.#title]);
    if (listed === this.#listed) return;
    this.#listed = listed;
    const scenes = Object.entries(SCENES).map(
      ([id, { title }]) => new Option(title, `scene=${id}`),
    );
    this.#select.replaceChildren(
      ...(this.#choice ? [] : [new Option(this.#title || "No map", "")]),
      make("optgroup", { label: "Scenes" }, ...scenes),
      make(
        "optgroup",
        { label: "On this server", hidden: !names.length },
        ...names.map((name) => new Option(name, `map=${name}`)),
      ),
    );
    this.#select.value = this.#choice;
  }

  /** @param {string} choice */
  async open(choice) {
    const { session } = this.lab;
    const parts = new URLSearchParams(choice);
    const name = parts.get("map");
    if (name) {
      const keepsPlace = choice === this.#choice;
      if (await session.openLive(name)) this.#opened(`map=${name}`, { keepsPlace });
      return;
    }
    const scenes = Object.entries(SCENES);
    const [id, scene] = scenes.find(([id]) => id === parts.get("scene")) ?? scenes[0];
    if (await session.create({ body: scene.body() })) this.#opened(`scene=${id}`, { scene });
  }

  /** @param {Content} content @param {AbortSignal} [cancel] */
  async #create(content, cancel) {
    const { name, title } = content;
    if (!(await this.lab.session.create(content, cancel))) return;
    this.#opened(name ? `map=${name}` : "", { title });
  }

  #save() {
    return askToSave(async (name, replaces) => {
      const { session } = this.lab;
      const { shown } = session;
      await session.saveAs(name, replaces);
      if (shown === session.shown) this.#opened(`map=${name}`, { keepsPlace: true });
    });
  }

  async #askToLeave() {
    const text = this.lab.session.shown?.isCopy
      ? "What you drew on this map is not saved."
      : "Some strokes have not reached the server yet.";
    const answer = await askQuestion("Leave this drawing?", text, ["Discard", "Save as…"]);
    return answer === "Save as…" ? this.#save() : answer === "Discard";
  }

  /** @param {string} choice @param {{scene?: Scene, title?: string, keepsPlace?: boolean}} how */
  #opened(choice, { scene, title = "", keepsPlace }) {
    const { lab } = this;
    [this.#choice, this.#title] = [choice, title];
    say(part("#about"), scene?.about);
    this.#showChoice();
    this.showState();
    if (keepsPlace) lab.startOver();
    else lab.arrange(scene);
  }

  #showChoice() {
    history.replaceState(null, "", this.#choice ? `#${this.#choice}` : location.pathname);
    this.#list();
    this.#select.value = this.#choice;
  }

  showState() {
    showMapBar(this.lab.session, this.#choice !== "");
    showTrouble(this.lab.session);
  }
}
