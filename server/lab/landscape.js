/** A generated valley: a river and a lake, woods, swamp, crags, and roads that bridge the water. */

import { drawn, smoothNoise } from "./generate.js";

const [WIDTH, HEIGHT] = [112, 48];

export const KINDS = { 1: "road", 2: "water", 3: "swamp", 4: "forest", 5: "grass", 6: "bridge" };
const LEGEND = Object.fromEntries([..."=~%^,+"].map((tile, place) => [tile, { kind: place + 1 }]));

const PROFILES = {
  foot: { kinds: { 2: 0, 3: 6, 4: 4, 5: 2 } },
  cart: { kinds: { 2: 0, 3: 0, 4: 0, 5: 5 }, size: 2 },
  hover: { kinds: { 4: 0 } },
  boat: { kinds: { 0: 0, 1: 0, 3: 0, 4: 0, 5: 0 } },
};

/** Hills of two sizes, from 0 to 1. @param {number} x @param {number} y @param {number} salt */
const hills = (x, y, salt) =>
  0.7 * smoothNoise(x / 13 + salt, y / 11) + 0.3 * smoothNoise(x / 4.5, y / 4.5 + salt);

/** How far a tile is from the water's edge, and negative in it. @param {number} x @param {number} y */
function shore(x, y) {
  const river = Math.abs(x - (54 + 7 * Math.sin(y / 7.5 + 0.6) + y / 6)) - 3;
  const lake = 8 * (Math.hypot((x - 70) / 17, (y - 45) / 8) - 1);
  return Math.min(river, lake) + 4 * (hills(x, y, 40) - 0.5);
}

/** How far a tile is from the middle of a road. @param {number} x @param {number} y */
function roadside(x, y) {
  const high = 24 + 5 * Math.sin(x / 13 + 2.6);
  const fork = Math.max(0, 1 - ((x - 58) / 40) ** 2);
  return Math.min(Math.abs(y - high - 2 * fork), Math.abs(y - high + 16 * fork ** 1.5));
}

/** @param {number} x @param {number} y */
function tileAt(x, y) {
  const [water, road] = [shore(x, y), roadside(x, y)];
  if (road < 1.7) return water < 0.8 ? "+" : "=";
  if (water < 0) return "~";
  if (water < 34 * (hills(x, y, 70) - 0.5)) return "%";
  const height = hills(x, y, 11) - 0.3 / road - 0.3 / (1 + water);
  if (height > 0.66) return "#";
  return height > 0.49 ? "^" : ",";
}

export const landscape = () => ({
  ...drawn(WIDTH, HEIGHT, tileAt),
  legend: LEGEND,
  profiles: PROFILES,
});
