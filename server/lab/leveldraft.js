/** A map that is being opened: its files, the choices made, and what the server says of them. */

import { sortFiles, takesRules } from "./levelfiles.js";
import { readLayers, suggested } from "./leveloffers.js";
import { Picks } from "./levelrules.js";
import { contentsOf, plainContent } from "./levelserver.js";

/**
 * @import {MapFile} from "./levelfiles.js"
 * @import {Contents, Level} from "./levelserver.js"
 * @import {Pick} from "./levelrules.js"
 * @import {Content} from "./copies.js"
 */

/**
 * What each file was last opened with, for when it has been edited and is dropped again.
 * @type {Map<string, Pick[]>}
 */
const lastOpened = new Map();

/** @param {MapFile} file */
const keyOf = ({ format, name }) => `${format} ${name}`;

export class Draft {
  /** @type {MapFile[]} */
  files = [];
  /** @type {MapFile | undefined} */
  file;
  /** Texts by file name. @type {Map<string, string>} */
  tilesets = new Map();
  /** Those of an LDtk project. @type {string[]} */
  levels = [];
  /** @type {string | undefined} */
  level;
  /** Nothing until the server has listed the level as it now is. @type {Contents | undefined} */
  contents;
  picks = new Picks();
  #isTouched = false;
  #whyNoFile = "";

  /** @param {File[]} files @param {boolean} areTilesets */
  async add(files, areTilesets) {
    const { maps, tilesets, unread } = await sortFiles(files, areTilesets);
    for (const [name, text] of tilesets) this.tilesets.set(name, text);
    this.contents = undefined;
    // Notes that come with tilesets must not take the level's place.
    if (maps.length && !(this.file && tilesets.size && !takesRules(maps[0].format))) {
      this.files = maps;
      this.choose(maps[0]);
    }
    this.#whyNoFile = this.tilesets.size
      ? "That is a tileset. Drop its level here too."
      : `${unread.join(", ")} is not text in UTF-8. Drop a map here, or save this one as UTF-8.`;
  }

  /** @param {MapFile} file */
  choose(file, format = file.format) {
    this.file = Object.assign(file, { format });
    this.levels = [];
    this.chooseLevel(undefined);
    const picks = lastOpened.get(keyOf(file));
    this.picks.reset(structuredClone(picks));
    this.#isTouched = Boolean(picks);
  }

  remember() {
    if (this.file) lastOpened.set(keyOf(this.file), this.picks.groups.flat());
  }

  /** The picks stay, as a project's levels share their layers. @param {string | undefined} level */
  chooseLevel(level) {
    this.level = level;
    this.contents = undefined;
  }

  /** Nothing more is suggested once the user has picked. */
  touch() {
    this.#isTouched = true;
  }

  /** @param {MapFile} file @returns {Level} */
  #request({ format, text }) {
    const tilesets = format === "tiled" ? Object.fromEntries(this.tilesets) : undefined;
    return { format, file: text, tilesets, level: this.level };
  }

  /**
   * Has the server list the level, unless it has.
   * @param {() => boolean} isStale whether something was chosen meanwhile
   */
  async list(isStale) {
    const { file } = this;
    if (!file) throw new Error(this.#whyNoFile);
    while (takesRules(file.format) && !this.contents) {
      const { contents, refusal } = await contentsOf(this.#request(file));
      if (isStale()) return;
      if (contents.levels.length) {
        this.levels = contents.levels.map(({ name, world }) => (world ? `${world}/${name}` : name));
      }
      if (readLayers(contents).length) this.#take(contents, file.format);
      else if (this.level === undefined && this.levels.length > 1) this.level = this.levels[0];
      else
        throw refusal ?? new Error("The level has no layer of tiles, objects or IntGrid values.");
    }
  }

  /** @param {Contents} contents @param {string} format */
  #take(contents, format) {
    this.contents = contents;
    if (this.#isTouched) return;
    this.picks.reset();
    for (const tests of suggested(contents, format)) this.picks.add(tests);
  }

  /** Nothing while a level has no rule. @returns {Content | undefined} */
  get content() {
    const { file } = this;
    if (!file || !takesRules(file.format)) return file && plainContent(file);
    const { rules } = this.picks;
    const title = this.level ?? file.name;
    return rules.length ? { body: { ...this.#request(file), rules }, title } : undefined;
  }
}
