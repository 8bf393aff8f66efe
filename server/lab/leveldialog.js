/** The dialog that opens a file. It stays until the map is shown, so that Cancel always works. */

import { make } from "./dom.js";
import { Draft } from "./leveldraft.js";
import { takesRules } from "./levelfiles.js";
import { OfferList, labelled } from "./levellist.js";
import { sectionsOf } from "./leveloffers.js";
import { PreviewPane } from "./levelpreview.js";
import { rulesText } from "./levelrules.js";
import { explain, preview } from "./levelserver.js";
import { SourceBar } from "./levelsource.js";

/**
 * @import {Contents} from "./levelserver.js"
 * @import {Content} from "./copies.js"
 * @typedef {(content: Content, cancel: AbortSignal) => Promise<void>} Create
 */

const TICK_PROMPT = "Tick what makes the walls.";

export class LevelDialog {
  #draft = new Draft();
  #source = new SourceBar(
    this.#draft,
    () => this.#refresh(),
    (files) => this.#add(files, true),
  );
  #offers = new OfferList(this.#draft.picks, () => this.#picked());
  #pane = new PreviewPane(this.#draft.picks, () => this.#picked());

  #sheet = make("div", { className: "level-sheet" });
  #name = make("input", { type: "text", name: "name", placeholder: "No name: temporary" });
  #closing = new AbortController();
  #cut = make("span", { className: "hint gap" });
  #open = make("button", { type: "submit", className: "primary", autofocus: true }, "Open");
  #dialog = make("dialog", { id: "level-dialog", ariaLabel: "Open a file" });
  /** @type {Contents | undefined} */
  #listed;
  /** Counts changes, so that an answer to an earlier one is dropped. */
  #turn = 0;
  /**
   * One request at a time. It ends with the content that was last previewed, if that worked.
   * @type {Promise<Content | undefined>}
   */
  #work = Promise.resolve(undefined);

  /** @param {File[]} files @param {Create} create */
  show(files, create) {
    const dialog = this.#dialog;
    const cancel = make("button", { type: "button" }, "Cancel");
    const keep = labelled("Keep on the server as", this.#name);
    const footer = make("footer", {}, keep, this.#cut, cancel, this.#open);
    const form = make("form", {}, this.#sheet, footer);
    this.#sheet.append(
      this.#source.header,
      this.#source.notice,
      make("div", { className: "level-body" }, this.#offers.element, this.#pane.element),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit(create);
    });
    // The close event comes late: too late to stop a map that is about to be shown.
    cancel.addEventListener("click", () => this.#close());
    for (const type of ["cancel", "close"]) {
      // A file chooser that is dismissed sends a cancel event too.
      dialog.addEventListener(type, ({ target }) => target === dialog && this.#close());
    }
    this.#watchDrops();
    dialog.append(form);
    document.body.append(dialog);
    this.#pane.showNoMap("Reading…");
    this.#add(files);
    dialog.showModal();
  }

  #close() {
    this.#closing.abort();
    this.#dialog.close();
    this.#dialog.remove();
  }

  /** @param {Create} create */
  async #submit(create) {
    // The cause of a refusal may have passed.
    if (this.#pane.isRefused) this.#refresh();
    const { signal } = this.#closing;
    this.#showOpening(true);
    try {
      const content = await this.#work;
      if (signal.aborted || this.#pane.isRefused) return;
      if (!content) throw new Error(`Nothing is ticked. ${TICK_PROMPT}`);
      this.#draft.remember();
      await create({ ...content, name: this.#name.value.trim() }, signal);
      this.#close();
    } catch (error) {
      this.#pane.refuse(explain(error));
    } finally {
      this.#showOpening(false);
    }
  }

  /** Only Cancel works meanwhile, so that what opens is what is ticked. @param {boolean} isOpening */
  #showOpening(isOpening) {
    this.#sheet.inert = this.#name.readOnly = this.#open.disabled = isOpening;
    this.#open.textContent = isOpening ? "Opening…" : "Open";
  }

  /** Files dropped while it is open are its own, not the page's. */
  #watchDrops() {
    for (const type of /** @type {const} */ (["dragover", "drop"])) {
      this.#dialog.addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        if (type === "drop" && !this.#sheet.inert) this.#add([...event.dataTransfer.files]);
      });
    }
  }

  /** @param {File[]} files */
  #add(files, areTilesets = false) {
    this.#work = this.#work.then(() => this.#draft.add(files, areTilesets)).then(() => undefined);
    this.#refresh();
  }

  #picked() {
    this.#draft.touch();
    this.#offers.update();
    this.#refresh();
  }

  #refresh() {
    const turn = ++this.#turn;
    const isStale = () => turn !== this.#turn || this.#closing.signal.aborted;
    this.#showDraft();
    this.#work = this.#work.then(async () => {
      try {
        return isStale() ? undefined : await this.#preview(isStale);
      } catch (error) {
        if (isStale()) return undefined;
        this.#showDraft();
        this.#pane.refuse(explain(error));
        return undefined;
      }
    });
  }

  /** @param {() => boolean} isStale */
  async #preview(isStale) {
    if (!this.#draft.contents) {
      this.#showDraft();
      await this.#draft.list(isStale);
      if (isStale()) return undefined;
      this.#showDraft();
    }
    const { content } = this.#draft;
    const made = content && (await preview(content));
    if (isStale()) return undefined;

    if (made) this.#pane.showMap(made);
    else this.#pane.showNoMap(TICK_PROMPT);
    return content;
  }

  #showDraft() {
    const { file, level, contents, picks } = this.#draft;
    const format = file?.format ?? "";
    this.#source.show();
    this.#dialog.classList.toggle("has-rules", takesRules(format));
    if (contents !== this.#listed) this.#offers.show(contents ? sectionsOf(contents, format) : []);
    this.#listed = contents;
    this.#cut.textContent = contents?.truncated ? "The file holds more than can be listed." : "";
    this.#pane.showRules(rulesText({ format, level }, picks.rules));
  }
}
