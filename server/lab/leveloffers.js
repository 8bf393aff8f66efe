/** Turns what a level holds into the things that can be ticked. */

/**
 * @import {Contents, Layer, Value} from "./levelserver.js"
 * @typedef {object} Tests those of a rule
 * @property {string} [layer]
 * @property {string} [tileset]
 * @property {string} [class]
 * @property {string} [property]
 * @property {string} [equals]
 * @property {number[]} [values]
 * @property {number[]} [other_than]
 * @typedef {object} Offer
 * @property {string} label
 * @property {string} aside
 * @property {Tests} tests
 * @property {boolean} [hasObjects] whether it might select any
 * @property {Offer[]} [parts] its values
 * @property {number} [unlisted] how many of its tiles have a value that is not in `parts`
 * @typedef {{title: string, offers: Offer[], unlisted?: number}} Section
 */

const COLLIDES = /(?<!non?.?)colli/i;
const BLOCKS = /(?<!non?.?)(solid|wall|obstacle|block)/i;
const MOST_VALUES_SUGGESTED = 16;
const TILE_ID_BITS = 0x1fffffff;

/** @param {number} count @param {string} noun */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {{count: number}[]} entries */
const total = (entries) => entries.reduce((sum, { count }) => sum + count, 0);

/**
 * @template Entry
 * @param {Entry[]} entries
 * @param {(entry: Entry) => unknown} keyOf
 */
export function grouped(entries, keyOf) {
  /** @type {Map<unknown, Entry[]>} */
  const groups = new Map();
  for (const entry of entries) {
    const key = keyOf(entry);
    groups.set(key, [...(groups.get(key) ?? []), entry]);
  }
  return [...groups.values()];
}

/**
 * One offer for each thing that a rule can tell apart: tilesets that share an id are told apart
 * only if all their names are known.
 * @param {string} layer
 * @param {Value[]} values
 * @returns {Offer[]}
 */
function layerValues(layer, values) {
  return grouped(values, ({ value }) => value).flatMap((alike) => {
    const isNamed = alike.every(({ tileset }) => tileset !== undefined);
    const groups = isNamed ? grouped(alike, ({ tileset }) => tileset) : [alike];
    return groups.map((group) => {
      const [{ value, tileset, name }] = group;
      const owner = groups.length > 1 ? tileset : undefined;
      return {
        label: [value, name, owner && `of ${owner}`].filter((word) => word !== undefined).join(" "),
        aside: counted(total(group), "tile"),
        tests: { layer, tileset: owner, values: [value] },
      };
    });
  });
}

/**
 * A rule takes every layer of its name, so they are one offer.
 * @param {Layer[]} namesakes
 * @returns {Offer}
 */
function layerOffer(namesakes) {
  const [{ name }] = namesakes;
  const objects = total(namesakes.filter(({ type }) => type === "objects"));
  const tiles = total(namesakes) - objects;
  const values = namesakes.flatMap((layer) => layer.values);
  const asides = [
    tiles && counted(tiles, "tile"),
    objects && counted(objects, "object"),
    name.includes("*") && "* matches other layers too",
  ];
  return {
    label: name || "(no name)",
    aside: asides.filter(Boolean).join(", ") || "empty",
    tests: { layer: name },
    hasObjects: objects > 0,
    parts: layerValues(name, values),
    unlisted: tiles - total(values),
  };
}

/** @param {Contents["properties"][0]} property @param {boolean} hasObjects @returns {Offer} */
function propertyOffer({ name, count, values }, hasObjects) {
  const parts = values.map(({ value, count }) => ({
    label: value || "(empty)",
    aside: `× ${count}`,
    tests: { property: name, equals: value },
    hasObjects,
  }));
  return { label: name, aside: `× ${count}`, tests: { property: name }, hasObjects, parts };
}

/**
 * A rule that lists a tile takes it flipped too, so its flips are counted with it.
 * @param {Value} cell
 */
function unflipped({ value }) {
  const id = value & TILE_ID_BITS;
  // A small negative number, such as Tiled's -1 for no tile, has those bits set but is no flip.
  return id < TILE_ID_BITS / 2 && value >= -(2 ** 31) && value < 2 ** 32 ? id : value;
}

/** Tiled writes -1 for an empty cell, and LDtk 0. @param {Value[]} values */
const emptyValue = (values) => (values.some(({ value }) => value === -1) ? -1 : 0);

/** @param {Layer} grid @returns {Section} */
function csvSection({ values, count }) {
  const groups = grouped(values, unflipped).sort((a, b) => unflipped(a[0]) - unflipped(b[0]));
  /** @type {Offer[]} */
  const offers = groups.map((cells) => {
    const id = unflipped(cells[0]);
    const flipped = total(cells.filter(({ value }) => value !== id));
    const aside = counted(total(cells), "tile") + (flipped ? `, ${flipped} flipped` : "");
    return { label: String(id), aside, tests: { values: [id] } };
  });
  if (offers.length > MOST_VALUES_SUGGESTED) {
    const empty = emptyValue(values);
    offers.unshift({
      label: `Every value but ${empty}`,
      aside: "",
      tests: { other_than: [empty] },
    });
  }
  return { title: "Values", offers, unlisted: count - total(values) };
}

/** @param {Contents} contents */
export const readLayers = ({ layers }) =>
  layers.filter(({ type }) => ["tiles", "objects", "intgrid"].includes(type));

/** @param {Contents} contents @param {string} format @returns {Section[]} */
export function sectionsOf(contents, format) {
  const layers = readLayers(contents);
  if (format === "csv") return layers.map(csvSection);
  const hasObjects = layers.some(({ type, count }) => type === "objects" && count > 0);
  /** @param {"class" | "tileset"} test @param {{name?: string, count: number}[]} entries */
  const byName = (test, entries) =>
    grouped(entries, ({ name }) => name).flatMap((alike) => {
      const [{ name }] = alike;
      const count = total(alike);
      return name && count
        ? [{ label: name, aside: `× ${count}`, tests: { [test]: name }, hasObjects }]
        : [];
    });
  const used = contents.tilesets.filter(({ count }) => count > 0);
  return [
    { title: "Layers", offers: grouped(layers, ({ name }) => name).map(layerOffer) },
    { title: "Classes", offers: byName("class", contents.classes) },
    { title: "Properties", offers: contents.properties.map((it) => propertyOffer(it, hasObjects)) },
    { title: "Tilesets", offers: used.length > 1 ? byName("tileset", used) : [] },
  ].filter(({ offers }) => offers.length);
}

/**
 * What is ticked at first: the name that best tells of walls, or the few values of a CSV file.
 * @param {Contents} contents
 * @param {string} format
 * @returns {Tests[]}
 */
export function suggested(contents, format) {
  if (format === "csv") {
    const { offers } = csvSection(contents.layers[0]);
    const empty = emptyValue(contents.layers[0].values);
    const isFew = offers.length <= MOST_VALUES_SUGGESTED;
    return offers.map(({ tests }) => tests).filter(({ values }) => isFew && values?.[0] !== empty);
  }
  const layers = readLayers(contents).filter(({ count }) => count > 0);
  const properties = contents.properties.filter(({ count }) => count > 0);
  return [
    ...layers.filter(({ name }) => COLLIDES.test(name)).map(({ name }) => ({ layer: name })),
    ...properties.filter(({ name }) => COLLIDES.test(name)).map(({ name }) => ({ property: name })),
    ...layers.filter(({ name }) => BLOCKS.test(name)).map(({ name }) => ({ layer: name })),
  ].slice(0, 1);
}
