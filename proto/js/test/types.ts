// Compiled against the packed package. Each @ts-expect-error fails the test if its line compiles.
import { Client, type Point, Replica } from "tilepath";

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
// @ts-expect-error: two shapes
replica.carve({ rect: [0, 0, 1, 1], tiles: [] });
// @ts-expect-error: csv needs solid or open
await remote.import("", { format: "csv" });
