/** Looks into a map file for what to offer as its walls. The server does the real reading. */

/**
 * @typedef {{layers: string[], properties: string[]}} TiledNames
 * @typedef {{type?: string, name?: string, layers?: Layer[]}} Layer
 * @typedef {{tiles?: {properties?: {name: string, value: unknown}[]}[]}} Tileset
 */

/**
 * Gives "" for the API's own JSON, which takes no format.
 * @param {string} name
 * @param {string} text
 */
export function guessFormat(name, text) {
  const start = text.trimStart();
  if (start.startsWith("<")) return "tiled";
  if (start.startsWith("{")) return /"layers"\s*:/.test(text) ? "tiled" : "";
  if (/^type\s/.test(start)) return "movingai";
  return /\.[ct]sv$/i.test(name) || /^[^\n]*\d[" ]*[,;\t]/.test(start) ? "csv" : "text";
}

/** @param {string} text @returns {TiledNames} */
function namesInXml(text) {
  const file = new DOMParser().parseFromString(text, "application/xml");
  /** @param {string} selector */
  const names = (selector) =>
    [...file.querySelectorAll(selector)].map((element) => element.getAttribute("name") ?? "");
  return {
    layers: names("layer"),
    properties: names('tileset > tile > properties > property[value="true" i]'),
  };
}

/** @param {string} text @returns {TiledNames} */
function namesInJson(text) {
  /** @type {Layer & {tilesets?: Tileset[]}} */
  const file = JSON.parse(text);
  /** @param {Layer} layer @returns {string[]} */
  const namesUnder = ({ type, name = "", layers = [] }) =>
    type === "tilelayer" ? [name] : layers.flatMap(namesUnder);
  const properties = (file.tilesets ?? [])
    .flatMap(({ tiles }) => (Array.isArray(tiles) ? tiles : []))
    .flatMap((tile) => tile.properties ?? [])
    .filter(({ value }) => String(value).toLowerCase() === "true");
  return { layers: namesUnder(file), properties: properties.map(({ name }) => name) };
}

/**
 * The tile layers, and the properties that some tile has true.
 * @param {string} text
 * @returns {TiledNames}
 */
export function tiledNames(text) {
  try {
    const { layers, properties } = text.trimStart().startsWith("<")
      ? namesInXml(text)
      : namesInJson(text);
    return { layers: [...new Set(layers)], properties: [...new Set(properties)] };
  } catch {
    // The server says what is wrong with the file, and where.
    return { layers: [], properties: [] };
  }
}

/**
 * Each value with the number of its tiles, the commonest first.
 * @param {string} text
 */
export function csvValues(text) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (const [digits] of text.matchAll(/-?\d+(\.0+)?/g)) {
    counts.set(Number(digits), (counts.get(Number(digits)) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]);
}
