/** Built-in maps, each with a question that shows something off. */

import { drawn, noise } from "./generate.js";
import { KINDS, landscape } from "./landscape.js";
import { connecting } from "./portals.js";

/**
 * @import {Point} from "./api.js"
 * @import {Zone} from "./danger.js"
 * @import {Values} from "./form.js"
 * @import {Squad} from "./squads.js"
 * @typedef {object} Scene
 * @property {string} title
 * @property {string} about
 * @property {() => object} body
 * @property {Point} from
 * @property {Point} to
 * @property {Values[]} [searches]
 * @property {string} [view] the title of the view that it is for, unless that is Search
 * @property {Values} [order]
 * @property {Squad[]} [squads]
 * @property {Zone[]} [danger]
 * @property {Record<number, string>} [kinds] their names
 */

function trap() {
  return drawn(44, 40, (x, y) => {
    const outer = x >= 14 && x <= 30 && y >= 9 && y <= 29;
    return outer && (x >= 29 || y <= 10 || y >= 28) ? "#" : ".";
  });
}

function maze() {
  const side = 41;
  const open = new Set();
  /** @param {number} x @param {number} y */
  const dig = (x, y) => {
    open.add(y * side + x);
    const ways = [
      [0, -1],
      [-1, 0],
      [1, 0],
      [0, 1],
    ];
    ways.sort((a, b) => noise(x + a[0], y + a[1]) - noise(x + b[0], y + b[1]));
    for (const [dx, dy] of ways) {
      const [nextX, nextY] = [x + 2 * dx, y + 2 * dy];
      if (Math.min(nextX, nextY) < 0 || Math.max(nextX, nextY) >= side) continue;
      const isNew = !open.has(nextY * side + nextX);
      // A few loops, so that there is more than one way through.
      if (isNew || noise(y + dy, x + dx) < 0.08) open.add((y + dy) * side + x + dx);
      if (isNew) dig(nextX, nextY);
    }
  };
  dig(1, 1);
  return drawn(side, side, (x, y) => (open.has(y * side + x) ? "." : "#"));
}

function mud() {
  const pools = [
    [20, 19, 10],
    [29, 26, 8],
    [31, 8, 5],
    [9, 32, 5],
  ];
  return drawn(44, 40, (x, y) => {
    if (x >= 11 && x <= 12 && y >= 4 && y <= 11) return "#";
    const depth = Math.max(...pools.map(([cx, cy, r]) => r - Math.hypot(x - cx, y - cy)));
    return depth > 0 ? String(Math.min(9, 1 + Math.ceil(depth))) : ".";
  });
}

function city() {
  const block = 32;
  return drawn(1024, 1024, (x, y) => {
    const [column, row] = [Math.floor(x / block), Math.floor(y / block)];
    /** @param {number} at @param {number} salt */
    const within = (at, salt) =>
      at % block >= 2 + 8 * noise(column + salt, row) &&
      at % block < block - 8 * noise(column, row + salt);
    return noise(column, row) < 0.8 && within(x, 100) && within(y, 200) ? "#" : ".";
  });
}

function corridor() {
  return drawn(56, 24, (x, y) => {
    const isRoom = (x >= 1 && x <= 17) || (x >= 38 && x <= 54);
    const isCorridor = x >= 1 && x <= 54 && y >= 11 && y <= 13;
    return (isRoom && y >= 1 && y <= 22) || isCorridor ? "." : "#";
  });
}

/** Four floors in a square, each of four rooms. Stairs join each to the next. */
function floors() {
  const side = 21;
  const map = drawn(2 * side + 1, 2 * side + 1, (mapX, mapY) => {
    const [x, y] = [mapX % (side + 1), mapY % (side + 1)];
    if (Math.min(x, y) < 1 || Math.max(x, y) >= side - 1) return "#";
    const isDoor = (x === 10 && y >= 15 && y <= 16) || (y === 10 && x % 11 >= 4 && x % 11 <= 5);
    return (x === 10 || y === 10) && !isDoor ? "#" : ".";
  });
  /** @type {[from: Point, to: Point, cost: number][]} */
  const stairs = [
    [[17, 3], [25, 3], 2],
    [[39, 17], [39, 25], 2],
    [[25, 25], [17, 25], 2],
  ];
  const edits = stairs.flatMap(([from, to, cost]) => connecting(from, to, cost, true));
  const chute = { from: [3, 25], to: [3, 17] };
  return { ...map, portals: [...edits.map(({ from, to, cost }) => ({ from, to, cost })), chute] };
}

function ruins() {
  return drawn(64, 36, (x, y) => {
    const [column, row] = [Math.floor(x / 8), Math.floor(y / 6)];
    const isWall =
      noise(column, row + 9) < 0.5 ? x % 8 === 4 && y % 6 > 1 : y % 6 === 3 && x % 8 > 2;
    return isWall && noise(row, column + 3) < 0.75 ? "#" : ".";
  });
}

/** @type {Record<string, Scene>} */
export const SCENES = {
  ties: {
    title: "Open ground",
    about:
      "Many paths tie for cheapest here. The tie rule decides how much of the map A* looks at.",
    body: () => ({ width: 48, height: 30 }),
    from: [4, 4],
    to: [43, 25],
    searches: [{ tie: "larger_g" }, { tie: "smaller_g" }],
  },
  trap: {
    title: "U-shaped trap",
    about:
      "The heuristic points into a dead end. Greedy search gets out sooner, but keeps the detour.",
    body: trap,
    from: [4, 21],
    to: [39, 18],
    searches: [{ tie: "larger_g" }, { algorithm: "greedy" }],
  },
  maze: {
    title: "Maze",
    about: "A heuristic is little help in corridors. The default search jumps along them instead.",
    body: maze,
    from: [1, 1],
    to: [39, 39],
    searches: [{}, { algorithm: "shortest" }],
  },
  mud: {
    title: "Mud",
    about: "Mud costs up to nine times as much. Weighted A* takes fewer steps, and a dearer path.",
    body: mud,
    from: [3, 20],
    to: [40, 19],
    searches: [{}, { weight_percent: 600 }],
  },
  city: {
    title: "City, 1024 × 1024",
    about: "On a large map A* runs out of budget long before the default search does.",
    body: city,
    from: [96, 160],
    to: [929, 865],
    searches: [{ tie: "larger_g" }, { algorithm: "shortest" }],
  },
  terrain: {
    title: "Terrain",
    about:
      "Each profile prices the ground its own way. A walker keeps to the road, and a hovercraft takes to the water.",
    body: landscape,
    kinds: KINDS,
    from: [6, 24],
    to: [92, 43],
    searches: [
      { algorithm: "shortest", profile: "foot" },
      { algorithm: "shortest", profile: "hover" },
    ],
  },
  floors: {
    title: "Floors",
    about:
      "Four floors share one map, and portals are their stairs. The chute on the left only leads back.",
    body: floors,
    from: [3, 3],
    to: [6, 38],
    searches: [{ tie: "larger_g" }, { algorithm: "shortest" }],
  },
  archer: {
    title: "Archer",
    about:
      "The archer skirts the danger, and stops where it has a clear shot at G. Drag S near G and order it to flee.",
    body: ruins,
    view: "Orders",
    from: [3, 18],
    to: [54, 13],
    order: { within: 12, in_sight: "fair" },
    danger: [{ center: [21, 17], radius: 7, add: 10 }],
  },
  corridor: {
    title: "Corridor crowd",
    about:
      "Press Play, and two squads change rooms through one corridor. Narrow it with Fill as they go.",
    body: corridor,
    view: "Crowd",
    from: [8, 12],
    to: [47, 12],
    squads: [
      { at: [8, 7], to: [47, 17], values: { count: 30 } },
      { at: [47, 7], to: [8, 17], values: { count: 30 } },
    ],
  },
  march: {
    title: "Valley crowd",
    about:
      "Press Play. Walkers, carts, hovercraft and boats share the valley, each on the ground that suits it.",
    body: landscape,
    kinds: KINDS,
    view: "Crowd",
    from: [6, 24],
    to: [92, 43],
    squads: [
      { at: [6, 25], to: [104, 20], values: { count: 80, profile: "foot" } },
      { at: [105, 19], to: [8, 20], values: { count: 70, profile: "foot" } },
      { at: [38, 9], to: [88, 12], values: { count: 7, profile: "cart" } },
      { at: [49, 35], to: [94, 42], values: { count: 30, profile: "hover" } },
      { at: [66, 42], to: [59, 2], values: { count: 14, profile: "boat" } },
      { at: [36, 24], to: [80, 25], values: { count: 40, profile: "foot" } },
    ],
  },
};
