/** Choosing the map: a scene, one of the server's, a new one or a file. */

import { listMaps } from "./api.js";
import { isCopy } from "./copies.js";
import { askForNewMap, askToImport, askToSave } from "./dialogs.js";
import { find, make, onClick, part, say } from "./dom.js";
import { pickEndpoints } from "./endpoints.js";
import { complain } from "./lab.js";
import { SCENES } from "./scenes.js";
import { createMap } from "./session.js";

/**
 * @import {Create} from "./dialogs.js"
 * @import {Lab} from "./lab.js"
 * @import {Scene} from "./scenes.js"
 */

const OWN_MAP_SEARCHES = [{ algorithm: "shortest" }, { algorithm: "astar" }];

export class Picker {
  /** The server's maps, without the lab's copies. @type {string[]} */
  names = [];
  /** "scene=…" or "map=…", as in the page's address, or "" for a temporary map. */
  #choice = "";
  #title = "";
  #listed = "";
  #select = find("#maps", HTMLSelectElement);
  #editLive = find("#edit-live", HTMLInputElement);

  /** @param {Lab} lab */
  constructor(lab) {
    this.lab = lab;
    const { session } = lab;
    /** @param {string} choice */
    const choose = (choice) =>
      this.open(choice)
        .catch(complain)
        .finally(() => (this.#select.value = this.#choice));
    this.#select.addEventListener("change", () => choose(this.#select.value));
    window.addEventListener("hashchange", () => choose(location.hash.slice(1)));
    this.#editLive.addEventListener("input", () => {
      session.editsLive = this.#editLive.checked;
      this.showState();
    });
    onClick("#discard", () => choose(this.#choice));
    onClick("#new", () => askForNewMap(this.#create));
    onClick("#save", () => session.shown && askToSave(session.shown.facts.name, this.#save));
    this.#watchFiles();
  }

  #watchFiles() {
    /** @param {File | undefined} file */
    const offer = (file) => file && askToImport(file, this.#create).catch(complain);
    const input = find("#file", HTMLInputElement);
    onClick("#import", () => input.click());
    input.addEventListener("change", () => {
      offer(input.files?.[0]);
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
      const file = event.dataTransfer?.files[0];
      if (file) event.preventDefault();
      hint.hidden = true;
      offer(file);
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
    const parts = new URLSearchParams(choice);
    const name = parts.get("map");
    if (name) {
      await this.lab.session.openLive(name);
      this.#opened(`map=${name}`, { keepsPlace: choice === this.#choice });
      return;
    }
    const scenes = Object.entries(SCENES);
    const [id, scene] = scenes.find(([id]) => id === parts.get("scene")) ?? scenes[0];
    await this.lab.session.openTemporary({ body: scene.body() });
    this.#opened(`scene=${id}`, { scene });
  }

  /** @type {Create} */
  #create = async (name, content, title) => {
    if (name) return this.#keep(name, content, false);
    await this.lab.session.openTemporary(content);
    this.#opened("", { title });
  };

  /** @type {Create} */
  #save = (name, content) => this.#keep(name, content, true);

  /**
   * @param {string} name
   * @param {import("./session.js").Content} content
   * @param {boolean} keepsPlace
   */
  async #keep(name, content, keepsPlace) {
    await createMap(name, content);
    await this.lab.session.openLive(name);
    this.#opened(`map=${name}`, { keepsPlace });
  }

  /** @param {string} choice @param {{scene?: Scene, title?: string, keepsPlace?: boolean}} how */
  #opened(choice, { scene, title = "", keepsPlace }) {
    const { lab } = this;
    [this.#choice, this.#title] = [choice, title];
    history.replaceState(null, "", choice ? `#${choice}` : location.pathname);
    if (lab.map && !keepsPlace) {
      const { from, to, searches } = scene ?? {
        ...pickEndpoints(lab.map),
        searches: OWN_MAP_SEARCHES,
      };
      lab.ends = { from, to };
      lab.camera.fitted = true;
      lab.pages[0].panes.forEach((pane, place) => pane.form.reset(searches[place]));
    }
    say(part("#about"), scene?.about);
    part("#alert").hidden = true;
    this.#list();
    this.showState();
    lab.startOver();
  }

  showState() {
    const { shown, editsLive } = this.lab.session;
    if (!shown) return;
    const { facts, map, isCopy, live } = shown;
    const badge = part("#map-kind");
    say(badge, isCopy ? (live ? "Copy" : "Temporary") : editsLive ? "Editing live" : "Live");
    badge.dataset.status = isCopy ? "" : editsLive ? "exhausted" : "found";
    say(part("#map-facts"), `${map.width} × ${map.height} · version ${facts.version}`);
    part("#map-facts").title = `${facts.name}, hash ${facts.hash}`;
    this.#editLive.checked = editsLive;
    part("#live-choice").hidden = isCopy;
    part("#save").hidden = !isCopy;
    part("#discard").hidden = !isCopy || !this.#choice;
    part("#discard").textContent = live ? "Back to live" : "Reset";
  }
}
