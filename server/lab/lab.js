/** The state of the page. A change to it asks the server again, or just draws again. */

import { Brush } from "./brush.js";
import { Budget } from "./budget.js";
import { Camera } from "./camera.js";
import { make, messageOf, part, say, showFacts } from "./dom.js";
import { Form } from "./form.js";
import { Pane } from "./pane.js";
import { Pen } from "./pen.js";
import { Player } from "./player.js";
import { terrainOf } from "./raster.js";
import { FIELD, FLOOD } from "./regions.js";
import { SEARCH } from "./search.js";
import { Session } from "./session.js";
import { FIELD_OF_VIEW, LINE_OF_SIGHT } from "./sight.js";
import { OPAQUE, SOLID, costOf } from "./tiles.js";

/**
 * @import {Point} from "./api.js"
 * @import {Fact} from "./dom.js"
 * @import {TileMap} from "./tiles.js"
 * @import {LegendEntry, View} from "./view.js"
 */

/** @type {LegendEntry[]} */
const TERRAIN_LEGEND = [
  ["wall", "Wall"],
  ["mud", "Costly ground"],
  ["glass", "Solid, see-through"],
  ["smoke", "Open, opaque"],
];

/** @param {number} word @returns {Fact} */
function describe(word) {
  if (word & SOLID) return ["is", word & OPAQUE ? "a wall" : "solid, see-through"];
  return [word & OPAQUE ? "opaque, cost" : "cost", costOf(word)];
}

/** @param {unknown} error */
export function complain(error) {
  part("#alert p").textContent = messageOf(error);
  part("#alert").hidden = false;
}

export class Lab {
  /** @type {{from: Point, to: Point}} */
  ends = { from: [0, 0], to: [0, 0] };
  /** The tile under the pointer, or reached by the arrow keys. @type {Point | undefined} */
  cursor;
  camera = new Camera();
  player = new Player(() => this.redraw());
  brush = new Brush(() => this.redraw());
  budget = new Budget(() => this.ask());
  pages = [SEARCH, FLOOD, FIELD, LINE_OF_SIGHT, FIELD_OF_VIEW].map((view) => this.#makePage(view));
  page = this.pages[0];
  #asking = false;
  #outdated = false;
  #drawing = false;

  /** @param {() => void} onMapChange */
  constructor(onMapChange) {
    this.session = new Session(() => {
      onMapChange();
      this.redraw();
      this.ask();
    });
    new ResizeObserver(() => this.redraw()).observe(part("#panes"));
    this.showPage(this.page);
  }

  get map() {
    return this.session.shown?.map;
  }

  /** @param {View} view */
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

  /** @param {{view: View, panes: Pane[], tab: HTMLInputElement, form: Form}} page */
  showPage(page) {
    const { view, panes, tab, form } = (this.page = page);
    tab.checked = true;
    part("#options").replaceChildren(form.element);
    part("#panes").replaceChildren(...panes.map((pane) => pane.element));
    part("#transport").hidden = !view.plays;
    part("#legend").replaceChildren(
      ...[...view.legend, ...TERRAIN_LEGEND].map(([swatch, meaning]) =>
        make("li", {}, make("i", { className: `swatch ${swatch}` }), meaning),
      ),
    );
    this.startOver();
  }

  /** Forgets answers that belong to another map or an earlier visit to the view. */
  startOver() {
    for (const pane of this.page.panes) pane.result = undefined;
    say(part("#comparison"));
    this.player.seek(Infinity);
    this.ask();
  }

  /** @param {"from" | "to"} end @param {Point} tile */
  place(end, tile) {
    const placed = this.map?.clamp(tile) ?? tile;
    if (String(placed) === String(this.ends[end])) return;
    this.ends = { ...this.ends, [end]: placed };
    this.redraw();
    this.ask();
  }

  /** @param {Point} from @param {Point} to */
  stroke(from, to) {
    this.session.edit(this.brush.stroke(from, to)).catch(complain);
  }

  /** Keeps one round of queries on its way at a time, so that a drag never queues them up. */
  async ask() {
    this.#outdated = true;
    if (this.#asking) return;
    this.#asking = true;
    part("#panes").ariaBusy = "true";
    while (this.#outdated) {
      this.#outdated = false;
      await this.#askPanes();
      this.session.deleteRetired();
    }
    this.#asking = false;
    part("#panes").ariaBusy = "false";
  }

  async #askPanes() {
    const { page } = this;
    const { shown } = this.session;
    if (!shown) return;
    const question = { ...this.ends, max_steps: this.budget.steps };
    const answers = await Promise.all(
      page.panes.map((pane) =>
        pane.ask(shown.facts.name, question, page.form.values(), this.budget.most),
      ),
    );
    if (page !== this.page || shown !== this.session.shown) return;
    page.panes.forEach((pane, place) => pane.show(answers[place]));
    const results = answers.map(({ result }) => result);
    say(part("#comparison"), page.view.compare?.(results));
    this.player.setFrames(Math.max(...results.map((result) => result.frames ?? 0)));
  }

  redraw() {
    if (this.#drawing) return;
    this.#drawing = true;
    requestAnimationFrame(() => {
      this.#drawing = false;
      const { map, camera, page } = this;
      if (!map) return;
      if (camera.fitted) camera.fit(map, page.panes[0].size);
      for (const pane of page.panes) this.#draw(pane, map);
    });
  }

  /** @param {Pane} pane @param {TileMap} map */
  #draw({ canvas, inspector, result, view }, map) {
    const frame = Math.min(this.player.frame, result?.frames ?? 0);
    const pen = new Pen(canvas, this.camera, map);
    pen.image(terrainOf(map));
    pen.grid();
    result?.draw?.(pen, frame);

    const unitSize = Number(this.page.form.values().size ?? 1);
    /** @param {Point} tile @param {"start" | "goal"} kind */
    const mark = (tile, kind) => {
      if (unitSize > 1) pen.outline(tile, kind, unitSize);
      pen.marker(tile, kind);
    };
    if (view.usesGoal) mark(this.ends.to, "goal");
    mark(this.ends.from, "start");

    const { cursor } = this;
    inspector.hidden = !cursor || !map.holds(cursor);
    if (!cursor || inspector.hidden) return;
    pen.outline(cursor, "ink", 1, 1.5);
    if (this.brush.draws && this.brush.radius) pen.circle(cursor, this.brush.radius + 0.5, "ink");
    const found = result?.inspect?.(cursor, frame) ?? [];
    showFacts(inspector, [["tile", cursor.join(", ")], describe(map.wordAt(cursor)), ...found]);
  }
}
