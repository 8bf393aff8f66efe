/** The legend. Kinds, portals and danger are in it only while the map shows some. */

import { make, part } from "./dom.js";
import { kindColour } from "./palette.js";

/** @import {LegendEntry} from "./view.js" */

/** @type {LegendEntry[]} */
const TERRAIN = [
  ["wall", "Wall"],
  ["mud", "Costly ground"],
  ["glass", "Solid, see-through"],
  ["smoke", "Open, opaque"],
];

/** @param {number} kind */
export function kindSwatch(kind) {
  const swatch = make("i", { className: "swatch kind" });
  swatch.style.background = `var(--${kindColour(kind)})`;
  return swatch;
}

let shown = "";

/**
 * @param {LegendEntry[]} ofView
 * @param {{kinds: number[], names: Record<number, string>, portals: boolean, danger: boolean}} ofMap
 */
export function showLegend(ofView, ofMap) {
  const wanted = JSON.stringify([ofView, ofMap]);
  if (wanted === shown) return;
  shown = wanted;
  /** @param {LegendEntry} entry */
  const item = ([swatch, meaning]) =>
    make("li", {}, make("i", { className: `swatch ${swatch}` }), meaning);
  const { kinds, names, portals, danger } = ofMap;
  part("#legend").replaceChildren(
    ...ofView.map(item),
    ...(portals ? [item(["portal", "Portal"])] : []),
    ...(danger ? [item(["danger", "Danger"])] : []),
    ...kinds.map((kind) =>
      make("li", {}, kindSwatch(kind), `Kind ${kind}${names[kind] ? `, ${names[kind]}` : ""}`),
    ),
    ...TERRAIN.map(item),
  );
}
