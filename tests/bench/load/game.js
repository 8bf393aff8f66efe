// A game-like load for k6, which checks each reply and fails if any was wrong.
//
//   k6 run -u 16 -d 30s -e URL=http://localhost:8080 -e MAP=cave game.js
//
// It works on a copy of MAP, and deletes that at the end. It also reads SEED and TOKEN.

import { check, fail } from "k6";
import http from "k6/http";

export const options = {
  thresholds: { checks: ["rate==1"], http_req_failed: ["rate==0"] },
  summaryTrendStats: ["med", "p(90)", "p(99)", "max"],
};

const SITES = 256; // edits open and close the same places, so that the level stays a level
const SEED = Math.abs(Math.trunc(Number(__ENV.SEED || 1))) % 1000000;
const MAPS = `${__ENV.URL || "http://localhost:8080"}/v1/maps`;
const headers = { "Content-Type": "application/json" };
if (__ENV.TOKEN) {
  headers.Authorization = `Bearer ${__ENV.TOKEN}`;
}

let state = SEED * 1000 + __VU + 1;
let newestSeen = 0;

function below(bound) {
  state = (state * 48271) % 2147483647;
  return state % bound;
}

const anywhere = (map) => [below(map.width), below(map.height)];
const same = (a, b) => a[0] === b[0] && a[1] === b[1];
const apart = (a, b) => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));

function trip(map, reach) {
  const from = anywhere(map);
  const move = (at, size) => Math.min(Math.max(at + below(2 * reach + 1) - reach, 0), size - 1);
  const to = reach ? [move(from[0], map.width), move(from[1], map.height)] : anywhere(map);
  return { from, to };
}

const blast = (map) => ({ center: map.sites[below(SITES)], radius: below(4) + 1 });
const unit = (map) => Object.assign({ query: "path", max_path: 8 }, trip(map, 24));

function squad(map) {
  const { from, to } = trip(map, 24);
  const place = (_, i) => ({ at: [from[0] + (i % 4), from[1] + Math.floor(i / 4)], to });
  return { units: Array.from({ length: 8 }, place), ticks: 8 };
}

function rightPath(asked, reply) {
  if (reply.status !== "found") {
    return reply.status === "exhausted" || (reply.status === "unreachable" && "reason" in reply);
  }
  return (
    same(reply.path[0], asked.from) &&
    same(reply.end, asked.to) &&
    reply.path.every((at, i) => i === 0 || apart(at, reply.path[i - 1]) === 1) &&
    reply.truncated === reply.path.length < reply.length
  );
}

function rightCrowd(asked, reply) {
  const paths = reply.units.map(({ path }) => path);
  const walks = (path, i) =>
    path.length === asked.ticks + 1 &&
    same(path[0], asked.units[i].at) &&
    path.every((at, tick) => tick === 0 || apart(at, path[tick - 1]) <= 1);
  const keptApart = (_, tick) =>
    new Set(paths.map((path) => `${path[tick]}`)).size === paths.length;
  return paths.length === asked.units.length && paths.every(walks) && paths[0].every(keptApart);
}

const rightLine = (asked, reply) => reply.visible === !("hit" in reply);
const rightView = (asked, reply) =>
  reply.count === reply.tiles.length &&
  reply.tiles.every((at) => apart(at, asked.from) <= asked.radius);
const rightField = (asked, reply) => reply.tiles.every((tile) => tile[2] <= asked.max_cost);
const rightBatch = (asked, reply) => asked.queries.every((q, i) => rightPath(q, reply.results[i]));
const rightEdit = (asked, reply) => reply.changed <= (2 * asked.radius + 1) ** 2;

// Percent of requests, route, fields, check.
const MIX = [
  [53, "path", (map) => trip(map, 24), rightPath],
  [5, "path", (map) => trip(map, 0), rightPath],
  [20, "los", (map) => trip(map, 16), rightLine],
  [12, "fov", (map) => ({ from: anywhere(map), radius: 8 }), rightView],
  [2, "field", (map) => ({ sources: [anywhere(map)], max_cost: 60 }), rightField],
  [2, "batch", (map) => ({ queries: Array.from({ length: 8 }, () => unit(map)) }), rightBatch],
  [2, "crowd", squad, rightCrowd],
  [2, "carve", blast, rightEdit],
  [2, "fill", blast, rightEdit],
];

export function setup() {
  if (!__ENV.MAP) {
    fail("Name the map to copy: -e MAP=NAME");
  }
  const reply = http.put(`${MAPS}/k6-load-${SEED}`, JSON.stringify({ copy_of: __ENV.MAP }), {
    headers: Object.assign({ "If-None-Match": "*" }, headers),
  });
  if (reply.status !== 201) {
    fail(`Cannot copy the map: ${reply.body || reply.error}`);
  }
  const map = reply.json();
  map.sites = Array.from({ length: SITES }, () => anywhere(map));
  return map;
}

export default function play(map) {
  let roll = below(100);
  const [, route, makeFields, isRight] = MIX.find(([share]) => (roll -= share) < 0);
  const asked = makeFields(map);
  const response = http.post(`${MAPS}/${map.name}/${route}`, JSON.stringify(asked), { headers });
  if (check(response, { "status is 200": (r) => r.status === 200 })) {
    const reply = response.json();
    check(reply, {
      [`${route} fits its request`]: () => isRight(asked, reply),
      "version never goes back": () => reply.version >= newestSeen,
    });
    newestSeen = reply.version;
  }
}

export function teardown(map) {
  http.del(`${MAPS}/${map.name}`, null, { headers });
}
