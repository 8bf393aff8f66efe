/** The views of floods and flow fields. */

import { heatScale } from "./palette.js";
import { MARK_SCALE, TEXT_SCALE } from "./pen.js";
import { Overlay } from "./raster.js";
import { isHop } from "./routes.js";
import { DIAGONAL, PROFILE, SIZE } from "./view.js";

/**
 * @import {Point} from "./api.js"
 * @import {Reply, Result, View} from "./view.js"
 * @typedef {Reply & {count: number, tiles: number[][]}} Region
 */

/**
 * Shows a list's tiles one a frame.
 * @param {number[][]} tiles
 * @param {(place: number) => number} heatOf
 */
function heatMap(tiles, heatOf) {
  return new Overlay(tiles, (frame) => {
    const pixelOf = heatScale(tiles.length ? heatOf(tiles.length - 1) : 0);
    return (place) => (place < frame ? pixelOf(heatOf(place)) : 0);
  });
}

/** @param {Region} reply */
function summary({ status, count }) {
  if (status === "exhausted")
    return { note: "The budget ran out with more tiles waiting.", warns: true };
  return count ? {} : { note: "There is no room to stand at the marker.", warns: true };
}

/** @type {View} */
export const FLOOD = {
  title: "Flood",
  query: "flood",
  usesGoal: false,
  plays: true,
  fields: [PROFILE, SIZE],
  panes: [[]],
  legend: [["heat", "Reached first to last"]],
  request: ({ from, max_steps }, values) => ({ from, max_steps, ...values }),

  /** @param {Region} reply @returns {Result} */
  present(reply) {
    const overlay = heatMap(reply.tiles, (place) => place);
    return {
      status: reply.status,
      facts: [
        ["Steps", reply.steps],
        ["Tiles", reply.count],
      ],
      ...summary(reply),
      frames: reply.count,
      draw(pen, frame) {
        pen.overlay(overlay, frame);
        if (pen.scale < TEXT_SCALE) return;
        pen.eachSeen((x, y) => {
          if (overlay.placeOf(x, y) < frame) pen.text([x, y], overlay.placeOf(x, y) + 1, "on-heat");
        });
      },
      inspect: (tile, frame) =>
        overlay.placeOf(...tile) < frame ? [["order", overlay.placeOf(...tile) + 1]] : [],
    };
  },
};

/** @type {View} */
export const FIELD = {
  title: "Flow field",
  query: "field",
  usesGoal: false,
  plays: true,
  fields: [
    { name: "direction", label: "Direction", initial: "to", choices: ["to", "from"] },
    { name: "max_cost", label: "Highest cost", initial: "", range: [0, 2 ** 31 - 1, 10] },
    PROFILE,
    DIAGONAL,
    SIZE,
  ],
  panes: [[]],
  legend: [
    ["heat", "Cheap to dear"],
    ["arrow", "Link towards the source"],
  ],
  request: ({ from, max_steps, avoid }, values) => ({
    sources: [from],
    max_steps,
    avoid,
    ...values,
  }),

  /** @param {Region} reply @returns {Result} */
  present(reply) {
    const { tiles } = reply;
    const overlay = heatMap(tiles, (place) => tiles[place][2]);
    /** @param {Point} tile @param {number} frame */
    const listed = (tile, frame) =>
      overlay.placeOf(...tile) < frame ? tiles[overlay.placeOf(...tile)] : undefined;
    return {
      status: reply.status,
      facts: [
        ["Steps", reply.steps],
        ["Tiles", reply.count],
        ["Highest cost", tiles.at(-1)?.[2] ?? "–"],
      ],
      ...summary(reply),
      frames: reply.count,
      draw(pen, frame) {
        pen.overlay(overlay, frame);
        if (pen.scale < MARK_SCALE) return;
        /** @type {[number, number, number, number][]} */
        const arrows = [];
        pen.eachSeen((x, y) => {
          const [, , cost, linkX, linkY] = listed([x, y], frame) ?? [];
          if (cost && !isHop([x, y], [linkX, linkY])) arrows.push([x, y, linkX - x, linkY - y]);
        });
        pen.arrows(arrows, "on-heat");
      },
      inspect(tile, frame) {
        const [, , cost, ...link] = listed(tile, frame) ?? [];
        return link.length
          ? [
              ["route cost", cost],
              ["link", link.join(", ")],
            ]
          : [];
      },
    };
  },
};
