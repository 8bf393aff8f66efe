/** The choice of file, format and level, and the tilesets that are missing. */

import { make, say } from "./dom.js";
import { FORMATS } from "./levelfiles.js";
import { labelled } from "./levellist.js";

/** @import {Draft} from "./leveldraft.js" */

/** @param {HTMLSelectElement} select @param {string[]} names @param {number} chosen */
function offer(select, names, chosen) {
  // Listing again would close the menu under the user's hand.
  const listed = [...select.options].map((option) => option.value);
  if (JSON.stringify(listed) !== JSON.stringify(names)) {
    select.replaceChildren(...names.map((name) => new Option(name, name)));
  }
  select.selectedIndex = chosen;
  select.parentElement?.toggleAttribute("hidden", names.length < 2);
}

export class SourceBar {
  #title = make("h2");
  #file = make("select", { name: "file" });
  #level = make("select", { name: "level" });
  #format = make("select", { name: "format" });
  #missing = make("p");
  header = make(
    "header",
    {},
    this.#title,
    labelled("File", this.#file),
    labelled("Level", this.#level),
    labelled("Format", this.#format),
  );
  notice = make("div", { className: "level-missing" }, this.#missing);

  /** @param {Draft} draft @param {() => void} onChange @param {(files: File[]) => void} onFiles */
  constructor(draft, onChange, onFiles) {
    this.draft = draft;
    const formats = Object.keys(FORMATS);
    this.#file.onchange = () => draft.choose(draft.files[this.#file.selectedIndex]);
    this.#level.onchange = () => draft.chooseLevel(this.#level.value);
    this.#format.onchange = () =>
      draft.file && draft.choose(draft.file, formats[this.#format.selectedIndex]);
    this.header.addEventListener("change", onChange);

    const input = make("input", { type: "file", multiple: true, hidden: true });
    const add = make("button", { type: "button" }, "Add tilesets…");
    add.addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      onFiles([...(input.files ?? [])]);
      input.value = "";
    });
    this.notice.append(add, input);
  }

  show() {
    const { file, files, levels, level, contents } = this.draft;
    this.#title.textContent = `Open ${file?.name ?? "a file"}`;
    const names = files.map(({ name }) => name);
    offer(this.#file, names, file ? files.indexOf(file) : -1);
    offer(this.#level, levels, levels.indexOf(level ?? ""));
    const format = Object.keys(FORMATS).indexOf(file?.format ?? "");
    offer(this.#format, file ? Object.values(FORMATS) : [], format);

    const missing = (contents?.tilesets ?? []).filter(({ given, count }) => !given && count > 0);
    const list = [...new Set(missing.map(({ file }) => file))].join(", ");
    say(
      this.#missing,
      `Missing tilesets, needed for tile objects and for tiles' classes and properties: ${list}`,
    );
    this.#missing.title = list;
    this.notice.hidden = !missing.length;
  }
}
