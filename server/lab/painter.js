/** Draws a pane: the map, its answer, the markers and the cursor. */

import { showFacts } from "./dom.js";
import { Pen } from "./pen.js";
import { drawPortals, portalFacts } from "./portals.js";
import { terrainOf } from "./raster.js";
import { OPAQUE, SOLID, costOf } from "./tiles.js";

/**
 * @import {Point} from "./api.js"
 * @import {Fact} from "./dom.js"
 * @import {Lab} from "./lab.js"
 * @import {Pane} from "./pane.js"
 * @import {TileMap} from "./tiles.js"
 */

const OUTDATED_OPACITY = 0.25;

/** @param {Lab} lab @param {TileMap} map @param {Point} tile @returns {Fact[]} */
function tileFacts({ danger }, map, tile) {
  const word = map.wordAt(tile);
  /** @type {Fact} */
  const ground =
    word & SOLID
      ? ["is", word & OPAQUE ? "a wall" : "solid, see-through"]
      : [word & OPAQUE ? "opaque, cost" : "cost", costOf(word)];
  /** @type {Fact[]} */
  const unusual = [
    ["kind", map.kindAt(tile)],
    ["danger", danger.addedAt(tile)],
  ];
  return [
    ["tile", tile.join(", ")],
    ground,
    ...unusual.filter(([, value]) => value),
    ...portalFacts(map, tile),
  ];
}

/** @param {Lab} lab @param {Pen} pen @param {Point} cursor */
function drawCursor({ brush }, pen, cursor) {
  const { anchor, radius, tool } = brush;
  if (anchor) {
    tool.span?.preview(pen, anchor, pen.map.clamp(cursor));
    pen.outline(anchor, "accent");
  }
  if (!pen.map.holds(cursor)) return;
  pen.outline(cursor, "ink", 1, 1.5);
  if (tool.paints && radius) pen.range(cursor, radius, "circle", "ink");
}

/** @param {Lab} lab @param {Pane} pane @param {TileMap} map */
export function paint(lab, pane, map) {
  const { canvas, inspector, result } = pane;
  const { cursor, player } = lab;
  const frame = Math.min(player.frame, result?.frames ?? 0);
  // What a live view has already planned is still good.
  const isOutdated = pane.isWaiting && !result?.sequel;
  const pen = new Pen(canvas, lab.camera, map);
  pen.image(terrainOf(map));
  pen.grid();
  pen.faded(isOutdated ? OUTDATED_OPACITY : 1, () =>
    result?.draw?.(pen, result.sequel ? player.time : frame),
  );
  lab.danger.draw(pen);
  drawPortals(pen, cursor);
  if (cursor) drawCursor(lab, pen, cursor);
  for (const marker of lab.markers(pane)) pen.marker(marker);
  pane.showFrame(frame, player.isAtEnd);

  // The inspector covers the command, so it gives way when the user has turned from the map.
  const isAttended = document.querySelector("#panes canvas:is(:hover, :focus)") !== null;
  inspector.hidden = !cursor || !map.holds(cursor) || !isAttended;
  if (!cursor || inspector.hidden) return;
  const found = isOutdated ? undefined : result?.inspect?.(cursor, frame);
  showFacts(inspector, [...tileFacts(lab, map, cursor), ...(found ?? [])]);
}
