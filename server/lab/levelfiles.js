/** Sorts the files of a drop into maps and tilesets. Only the server reads what is in them. */

/**
 * @typedef {{name: string, text: string, format: string}} MapFile
 * @typedef {{maps: MapFile[], tilesets: Map<string, string>, unread: string[]}} Sorted
 */

export const FORMATS = {
  tiled: "Tiled",
  ldtk: "LDtk",
  csv: "CSV",
  movingai: "Moving AI",
  text: "Text rows",
  json: "Tilepath JSON",
};

/** @param {string} format */
export const takesRules = (format) => ["tiled", "ldtk", "csv"].includes(format);

/** @param {string} name @param {string} text */
function guessFormat(name, text) {
  const start = text.trimStart();
  if (/\.(tsx|tsj)$/i.test(name)) return "tileset";
  if (start.startsWith("<"))
    return /<(map|tileset)\b/.exec(text)?.[1] === "tileset" ? "tileset" : "tiled";
  if (start.startsWith("{")) {
    if (/"layerInstances"\s*:/.test(text) || /\.ldtkl?$/i.test(name)) return "ldtk";
    if (/"layers"\s*:/.test(text)) return "tiled";
    return /"(tilecount|tilewidth)"\s*:/.test(text) ? "tileset" : "json";
  }
  if (/^type\s/.test(start)) return "movingai";
  const hasCells = /^(sep=|[^\n]*\d[" ]*[,;\t])/.test(start.slice(0, 1000));
  return /\.[ct]sv$/i.test(name) || hasCells ? "csv" : "text";
}

/**
 * Gives nothing for what is not UTF-8 text, such as a tileset's image or a folder.
 * @param {File} file
 */
async function textOf(file) {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/**
 * Any text could be a map, so a level goes before what came with it: notes, templates, or the LDtk
 * project that it was split from.
 * @param {MapFile} file
 */
const likeness = ({ name, format }) =>
  Number(takesRules(format)) + Number(/\.(tmx|tmj|ldtkl)$/i.test(name));

/** @param {File[]} files @param {boolean} areTilesets @returns {Promise<Sorted>} */
export async function sortFiles(files, areTilesets) {
  /** @type {Sorted} */
  const sorted = { maps: [], tilesets: new Map(), unread: [] };
  for (const file of files) {
    const { name } = file;
    const text = await textOf(file);
    if (text === undefined) {
      sorted.unread.push(name);
      continue;
    }
    const format = areTilesets ? "tileset" : guessFormat(name, text);
    if (format === "tileset") sorted.tilesets.set(name, text);
    else sorted.maps.push({ name, text, format });
  }
  sorted.maps.sort((a, b) => likeness(b) - likeness(a));
  return sorted;
}
