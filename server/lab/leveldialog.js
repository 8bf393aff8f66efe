/** The dialog that opens a file. It only ever gives a content back, so Cancel has nothing to undo. */

import { make } from "./dom.js";
import { Draft } from "./leveldraft.js";
import { takesRules } from "./levelfiles.js";
import { OfferList } from "./levellist.js";
import { sectionsOf } from "./leveloffers.js";
import { PreviewPane } from "./levelpreview.js";
import { rulesText } from "./levelrules.js";
import { explain, preview } from "./levelserver.js";
import { SourceBar } from "./levelsource.js";

/**
 * @import {Contents} from "./levelserver.js"
 * @import {Content} from "./copies.js"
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

  #cut = make("span", { className: "hint gap" });
  #open = make("button", { type: "submit", className: "primary", autofocus: true }, "Open");
  #dialog = make("dialog", { id: "level-dialog", ariaLabel: "Open a file" });
  /** @type {Contents | undefined} */
  #listed;
  /** Counts changes, so that an answer to an earlier one is dropped. */
  #turn = 0;
  /** One request at a time. It ends with the content that was last previewed, if that worked.
   * @type {Promise<Content | undefined>} */
  #work = Promise.resolve(undefined);

  /** @param {File[]} files @returns {Promise<Content | undefined>} */
  ask(files) {
    const dialog = this.#dialog;
    const cancel = make("button", { type: "button" }, "Cancel");
    cancel.addEventListener("click", () => dialog.close());
    const form = make(
      "form",
      {},
      this.#source.header,
      this.#source.notice,
      make("div", { className: "level-body" }, this.#offers.element, this.#pane.element),
      make("footer", {}, this.#cut, cancel, this.#open),
    );
    dialog.append(form);
    this.#watchDrops();
    document.body.append(dialog);
    this.#pane.showNoMap("Reading…");
    this.#add(files);
    dialog.showModal();
    return new Promise((resolve) => {
      form.addEventListener("submit", async (event) => {
        event.preventDefault();
        const content = await this.#checked();
        if (!content || !dialog.open) return;
        this.#draft.remember();
        resolve(content);
        dialog.close();
      });
      dialog.addEventListener("close", () => {
        dialog.remove();
        resolve(undefined);
      });
    });
  }

  /** Waits for the server to accept the content, while Cancel still works. */
  async #checked() {
    // The cause of a refusal may have passed.
    if (this.#pane.isRefused) this.#refresh();
    const turn = this.#turn;
    this.#open.textContent = "Opening…";
    const content = await this.#work;
    this.#open.textContent = "Open";
    if (turn !== this.#turn) return undefined;
    if (!content && !this.#pane.isRefused) this.#pane.refuse(`Nothing is ticked. ${TICK_PROMPT}`);
    return content;
  }

  /** Files dropped while it is open are its own, not the page's. */
  #watchDrops() {
    for (const type of /** @type {const} */ (["dragover", "drop"])) {
      this.#dialog.addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        if (type === "drop") this.#add([...event.dataTransfer.files]);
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
    const isStale = () => turn !== this.#turn || !this.#dialog.open;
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
