// Compiled against the packed package. Each @ts-expect-error fails the test if its line compiles.
import { Client, type ErrorCode, LocalMap, type Point, Replica } from "tilepath";

const remote = new Client("http://127.0.0.1:8080").map("cave");
const replica = await Replica.open(remote);
const trip = { from: [0, 0], to: { x: 1, y: 1 } } as const;

const answer = await remote.path({ ...trip, algorithm: "astar", weight_percent: 150 });
export const route: Point[] = answer.status === "found" ? answer.path : [];

const { results } = replica.batch({
  queries: [{ query: "los", ...trip }, { query: "tile", at: [0, 0] }],
});
export const hit = results[0].status === "complete" && !results[0].visible && results[0].hit;
export const solid: boolean = results[1].solid;

replica.fov({ observers: [{ from: [0, 0], radius: 3, shape: "cone", facing: "up" }] });
replica.edits({ edits: [{ op: "paint", rect: [0, 0, 2, 2], cost: 3 }] });
await remote.put(replica.tiles());

await remote.put({ copy_of: "cave", profiles: { boat: { kinds: { 0: 0 }, size: 2 } } });
replica.edits({ edits: [{ op: "connect", ...trip, cost: 3 }, { op: "disconnect", ...trip }] });
replica.path({ ...trip, profile: "boat", within: 5, in_sight: "fair", space: "world" });
const order = { sources: [[0, 0]], avoid: [{ rect: [0, 0, 1, 1], add: 9 }] } as const;
export const cost: number | undefined = (await remote.field(order)).tiles[0]?.[2];
export const links: string | undefined = replica.field({ ...order, encoding: "runs" }).runs[0]?.[2];
const fields = replica.batch({
  queries: [{ query: "field", ...order }, { query: "field", ...order, encoding: "runs" }],
}).results;
export const sizes = [fields[0].tiles.length, fields[1].runs.length];

const guest = new Client("http://127.0.0.1:8080", { token: () => Promise.resolve("signed") });
await guest.list({ prefix: "match-" });
const match = await remote.put({ copy_of: "cave", idle_seconds: 60 }, { ifMatch: "*" });
export const idle: number | undefined = match.idle_seconds;
await remote.import("", { format: "text", idle_seconds: 60 });
await remote.fill({ tiles: [] }, { ifMatch: match.hash });
await remote.changes({ since: 1, wait: 30 });
export const trial: LocalMap = replica.fork();
export const codes: ErrorCode[] = ["precondition_failed", "unsupported_encoding"];

const rules = [{ property: "collides", equals: true, set: { solid: true } }];
const level = await remote.put({ format: "tiled", file: "", tilesets: {}, rules, tile_size: 16 });
export const matched: number[] | undefined = level.matched;
const grid = { rows: [[0, 7]], legend: { 0: {}, 7: { solid: true } } };
await remote.put(grid);
await LocalMap.create(grid);

// @ts-expect-error: only Tiled has tilesets
await remote.put({ format: "csv", file: "", tilesets: {}, rules });
// @ts-expect-error: both a level and rows
await remote.put({ format: "csv", file: "", rules, rows: ["."] });
// @ts-expect-error: integers need a legend
await remote.put({ rows: [[0]] });
// @ts-expect-error: a local map reads no levels
await LocalMap.create({ format: "csv", file: "", rules });
// @ts-expect-error: only writes have preconditions
await remote.path(trip, { ifMatch: "*" });
// @ts-expect-error: flee needs within
replica.path({ ...trip, flee: true });
// @ts-expect-error: only shortest takes orders
replica.path({ ...trip, algorithm: "astar", within: 3 });
// @ts-expect-error: bfs avoids nothing
replica.path({ ...trip, algorithm: "bfs", avoid: [] });
// @ts-expect-error: a path may not have been found
export const unchecked: Point[] = answer.path;
// @ts-expect-error: misspelt
replica.path({ ...trip, smoth: true });
// @ts-expect-error: bfs takes no heuristic
replica.path({ ...trip, algorithm: "bfs", heuristic: "zero" });
// @ts-expect-error: both to and goals
replica.path({ ...trip, goals: [[1, 1]] });
// @ts-expect-error: a cone needs a facing
replica.fov({ from: [0, 0], radius: 3, shape: "cone" });
const squad = replica.crowd({ units: [{ at: [0, 0], to: [4, 1], within: 2 }, { at: [1, 1] }] });
export const memory: number | undefined = squad.units[0]?.memory;
// @ts-expect-error: within needs to
replica.crowd({ units: [{ at: [0, 0], within: 2 }] });
// @ts-expect-error: two shapes
replica.carve({ rect: [0, 0, 1, 1], tiles: [] });
// @ts-expect-error: csv needs solid or open
await remote.import("", { format: "csv" });
