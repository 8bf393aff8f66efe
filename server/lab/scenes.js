/** Built-in maps, each with a pair of searches that it tells apart. */

/**
 * @import {Point} from "./api.js"
 * @import {Values} from "./form.js"
 * @typedef {object} Scene
 * @property {string} title
 * @property {string} about
 * @property {() => object} body
 * @property {Point} from
 * @property {Point} to
 * @property {Values[]} searches
 */

/**
 * @param {number} width
 * @param {number} height
 * @param {(x: number, y: number) => string} tile
 */
function drawn(width, height, tile) {
  /** @param {number} y */
  const row = (y) => Array.from({ length: width }, (_, x) => tile(x, y)).join("");
  return { rows: Array.from({ length: height }, (_, y) => row(y)) };
}

/**
 * A number from 0 up to 1 that looks random, and is the same on every visit.
 * @param {number} x
 * @param {number} y
 */
function noise(x, y) {
  let bits = Math.imul(x + 1, 0x9e3779b1) ^ Math.imul(y + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  return ((bits ^ (bits >>> 13)) >>> 0) / 2 ** 32;
}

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
};
