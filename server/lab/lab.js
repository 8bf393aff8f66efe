/** The state of the page. A change to it asks the server again, or just draws again. */

import { Brush } from "./brush.js";
import { Budget } from "./budget.js";
import { Camera } from "./camera.js";
import { crowdView } from "./crowd.js";
import { Danger } from "./danger.js";
import { make, part, say } from "./dom.js";
import { pickEndpoints } from "./endpoints.js";
import { Form } from "./form.js";
import { showLegend } from "./legend.js";
import { complain } from "./notices.js";
import { ORDERS } from "./orders.js";
import { paint } from "./painter.js";
import { Pane } from "./pane.js";
import { Player } from "./player.js";
import { editProfiles } from "./profiles.js";
import { kindsOf } from "./raster.js";
import { FIELD, FLOOD } from "./regions.js";
import { Rounds } from "./rounds.js";
import { SEARCH } from "./search.js";
import { Session } from "./session.js";
import { FIELD_OF_VIEW, LINE_OF_SIGHT } from "./sight.js";
import { Squads, squadBetween } from "./squads.js";
import { pressTool } from "./tools.js";
import { PROFILE, sizeOf } from "./view.js";

/**
 * @import {Point} from "./api.js"
 * @import {Scene} from "./scenes.js"
 * @import {Edit} from "./tiles.js"
 * @import {Marker, View} from "./view.js"
 * @typedef {{view: View, panes: Pane[], tab: HTMLInputElement, form: Form}} Page
 */

const USUAL_SEARCHES = [{ algorithm: "shortest" }, { algorithm: "astar" }];

export class Lab {
  /** @type {{from: Point, to: Point}} */
  ends = { from: [0, 0], to: [0, 0] };
  /** The tile under the pointer, or reached by the arrow keys. @type {Point | undefined} */
  cursor;
  camera = new Camera();
  player = new Player(() => this.redraw());
  brush = new Brush(() => this.redraw());
  budget = new Budget(() => this.ask());
  danger = new Danger(() => this.ask());
  squads = new Squads(() => this.ask());
  #crowd = crowdView(this.squads);
  pages = [SEARCH, FLOOD, FIELD, LINE_OF_SIGHT, FIELD_OF_VIEW, ORDERS, this.#crowd].map((view) =>
    this.#makePage(view),
  );
  page = this.pages[0];
  /** @type {Scene | undefined} */
  #scene;
  #rounds = new Rounds(
    () => this.#askPanes(),
    () => this.#showWaiting(),
  );
  #remark = make("p", { id: "remark", className: "hint", hidden: true });
  #drawing = false;

  /** @param {() => void} onMapChange */
  constructor(onMapChange) {
    this.session = new Session(() => {
      this.#fitMap();
      onMapChange();
      this.ask();
    });
    const profiles = make("button", { id: "profiles", className: "quiet" }, "Profiles…");
    profiles.addEventListener("click", () => this.#editProfiles());
    part("#options").before(profiles);
    part("#options").after(this.#remark);
    new ResizeObserver(() => this.redraw()).observe(part("#panes"));
    this.showPage(this.page);
  }

  get map() {
    return this.session.shown?.map;
  }

  get #showsCrowd() {
    return this.page.view === this.#crowd;
  }

  /** @param {View} view @returns {Page} */
  #makePage(view) {
    const ask = () => this.ask();
    const letters = view.panes.length > 1 ? ["A", "B"] : [""];
    const panes = view.panes.map((fields, place) => new Pane(view, fields, letters[place], ask));
    const tab = make("input", { type: "radio", name: "view" });
    const page = { view, panes, tab, form: new Form(view.fields, ask) };
    tab.addEventListener("input", () => this.showPage(page));
    part("#views").append(make("label", {}, tab, make("span", {}, view.title)));
    return page;
  }

  /** @param {Page} page */
  showPage(page) {
    const hadFocus = part("#panes").contains(document.activeElement);
    const { view, panes, tab, form } = (this.page = page);
    tab.checked = true;
    this.brush.offerCrowdTools(this.#showsCrowd);
    part("#options").replaceChildren(
      ...(this.#showsCrowd ? [this.squads.element] : []),
      form.element,
    );
    part("#panes").replaceChildren(...panes.map((pane) => pane.element));
    part("#transport").hidden = !view.plays;
    if (hadFocus) panes[0].canvas.focus();
    if (this.cursor && !this.camera.fitted) this.camera.reveal(this.cursor, panes[0].size);
    this.startOver();
  }

  /** Sets up the question for a map that was just opened. @param {Scene} [scene] */
  arrange(scene) {
    if (!this.map) return;
    const { from, to } = scene ?? pickEndpoints(this.map);
    const wanted = this.pages.find(({ view }) => view.title === scene?.view);
    // A scene that names no view has nothing set up for these two.
    const leavesView = scene && (this.#showsCrowd || this.page.view === ORDERS);
    this.#scene = scene;
    this.ends = { from, to };
    this.camera.fitted = true;
    this.brush.cancel();
    this.danger.zones = scene?.danger ?? [];
    this.#fitMap();
    this.squads.replace(scene?.squads ?? [squadBetween(from, to)]);
    const searches = scene?.searches ?? USUAL_SEARCHES;
    for (const { view, panes } of this.pages) {
      if (view === SEARCH) panes.forEach(({ form }, place) => form.reset(searches[place]));
      if (view === ORDERS) panes[0].form.reset(scene?.order);
    }
    this.showPage(wanted ?? (leavesView ? this.pages[0] : this.page));
  }

  /** The map may have been replaced by a smaller one, or by one with other profiles. */
  #fitMap() {
    const { map, ends } = this;
    if (!map) return;
    this.ends = { from: map.clamp(ends.from), to: map.clamp(ends.to) };
    const forms = this.pages.flatMap((page) => [page, ...page.panes].map(({ form }) => form));
    for (const form of forms) form.offer(PROFILE.name, Object.keys(map.profiles));
    this.squads.fit(map);
  }

  get #ground() {
    return { kinds: this.map ? kindsOf(this.map) : [], names: this.#scene?.kinds ?? {} };
  }

  #editProfiles() {
    if (!this.map) return;
    editProfiles(this.map.profiles, this.#ground, (profiles) => this.session.setProfiles(profiles));
  }

  /** Forgets answers that belong to another map or an earlier visit to the view. */
  startOver() {
    this.#fitMap();
    for (const pane of this.page.panes) pane.show({ command: "" });
    say(part("#comparison"));
    say(this.#remark);
    this.player.reset(this.#showsCrowd);
    this.ask();
  }

  /**
   * Moves the start or the goal: in the crowd view, the chosen squad's.
   * @param {"from" | "to"} end
   * @param {Point} tile
   */
  place(end, tile) {
    const placed = this.map?.clamp(tile) ?? tile;
    if (this.#showsCrowd) return this.squads.place(end === "to" ? "to" : "at", placed);
    if (String(placed) === String(this.ends[end])) return;
    this.ends = { ...this.ends, [end]: placed };
    this.ask();
  }

  /** In the order in which they are drawn. @param {Pane} pane @returns {Marker[]} */
  markers(pane) {
    if (this.#showsCrowd) return this.squads.markers(this.player.time === 0);
    const values = { ...pane.form.values(), ...this.page.form.values() };
    const size = this.map ? sizeOf(values, this.map) : 1;
    /** @param {"from" | "to"} end @param {Marker["role"]} role @returns {Marker} */
    const marker = (end, role) => ({
      tile: this.ends[end],
      role,
      label: role[0].toUpperCase(),
      colour: role,
      size: end === "to" && pane.view === ORDERS ? 1 : size,
      move: (tile) => this.place(end, tile),
    });
    return [...(pane.view.usesGoal ? [marker("to", "goal")] : []), marker("from", "start")];
  }

  /** Clicks with the chosen tool. @param {Point} tile */
  useTool(tile) {
    pressTool(this, tile)?.release();
  }

  /** @param {Edit[]} edits */
  edit(edits) {
    this.session.edit(edits).catch(complain);
  }

  /** Keeps the cursor where it is on the screen, if there is one. @param {number} factor */
  zoom(factor) {
    const { camera, cursor } = this;
    const { size } = this.page.panes[0];
    const middle = /** @type {Point} */ (cursor?.map((at) => at + 0.5) ?? [camera.x, camera.y]);
    const [x, y] = camera.toPixel(middle, size);
    camera.zoom(factor, x - size.width / 2, y - size.height / 2);
    if (cursor) camera.reveal(cursor, size);
    this.redraw();
  }

  ask() {
    this.redraw();
    this.#rounds.want();
  }

  async #askPanes() {
    const { page, player, budget } = this;
    const { shown } = this.session;
    if (!shown) return;
    const { zones } = this.danger;
    const question = {
      ...this.ends,
      max_steps: budget.steps,
      avoid: zones.length ? zones : undefined,
    };
    const { name, hash } = shown.facts;
    const setting = { name, hash, map: shown.map, question, mostSteps: budget.most, player };
    const answers = await Promise.all(
      page.panes.map((pane) => pane.ask(setting, page.form.values())),
    );
    this.session.deleteRetired();
    if (page !== this.page || shown !== this.session.shown) return;
    page.panes.forEach((pane, place) => pane.show(answers[place]));
    const results = answers.map(({ result }) => result);
    say(part("#comparison"), page.view.compare?.(results));
    say(this.#remark, results.find(({ remark }) => remark)?.remark);
    this.redraw();
    // A crowd keeps its place through a refusal.
    if (this.#showsCrowd && !results[0].sequel) return;
    player.setFrames(
      Math.max(...results.map(({ frames }) => frames ?? 0)),
      results[0].sequel?.state,
    );
  }

  #showWaiting() {
    for (const pane of this.page.panes) pane.showWaiting();
    say(part("#comparison"));
    this.redraw();
  }

  redraw() {
    if (this.#drawing) return;
    this.#drawing = true;
    requestAnimationFrame(() => {
      this.#drawing = false;
      const { map, camera, page, danger } = this;
      if (!map) return;
      if (camera.fitted) camera.fit(map, page.panes[0].size);
      for (const pane of page.panes) paint(this, pane, map);
      const marks = { portals: map.portals.length > 0, danger: danger.zones.length > 0 };
      showLegend(page.view.legend, { ...this.#ground, ...marks });
      if (!this.#rounds.isBusy && page.panes[0].result?.sequel?.isDue(this.player)) this.ask();
    });
  }
}
