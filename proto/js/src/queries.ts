// Queries and their results as they are on the wire. Check `status` to narrow a result.

import type { Box, OneOf, Point, PointLike, Space, Stamp } from "./maps.js";

export interface Budget {
  /** 4096 by default. Running out gives `exhausted`, which never means "no". */
  max_steps?: number;
}

export interface Snapshot {
  /** Asks of that past version rather than the newest. */
  version?: number;
  /** Refuses unless the version asked has this hash. */
  if_hash?: string;
}

export interface Unit {
  /** The side of a square unit: 1 to 16. */
  size?: number;
  /** Tiles that count as solid for this query alone. */
  blocked?: readonly PointLike[];
}

export type Diagonal = "strict" | "loose" | "always" | "never";
export type Heuristic = "octile" | "manhattan" | "euclidean" | "zero";
export type Tie = "index" | "larger_g" | "smaller_g";

export interface Sight {
  mode?: "supercover" | "fair" | "bresenham";
  stopped_by?: "opaque" | "solid";
  blocked?: readonly PointLike[];
}

export interface Outcome<Status extends string> {
  status: Status;
  steps: number;
}

/** The budget is below the query's price, so nothing was done. */
export interface PricedOut extends Outcome<"exhausted"> {
  needed: number;
}

export interface TileList<Item> {
  count: number;
  /** Absent with `list: false`. */
  tiles?: Item[];
}

// ---- Paths ----

export type Algorithm = OneOf<
  | { algorithm?: "shortest"; diagonal?: Diagonal }
  | { algorithm: "dijkstra"; diagonal?: Diagonal; tie?: Tie }
  | { algorithm: "greedy"; diagonal?: Diagonal; tie?: Tie; heuristic?: Heuristic }
  | {
      algorithm: "astar";
      diagonal?: Diagonal;
      tie?: Tie;
      heuristic?: Heuristic;
      weight_percent?: number;
    }
  | { algorithm: "bfs"; tie?: "discovered" | "listed"; moves?: readonly PointLike[] }
>;

export interface PathFields extends Budget, Unit {
  from: PointLike;
  allow_blocked_start?: boolean;
  allow_blocked_goal?: boolean;
  /** Without a route to a goal, gives the path to the nearest position reached. */
  partial?: boolean;
  smooth?: boolean;
  trace?: boolean;
  /** The most positions returned: 512 by default. */
  max_path?: number;
}

export type PathQuery = PathFields &
  Algorithm &
  OneOf<{ to: PointLike } | { goals: readonly PointLike[] }>;

export interface Route {
  /** The first `max_path` positions. `length`, `cost` and `end` describe the whole path. */
  path: Point[];
  length: number;
  cost: number;
  end: Point;
  truncated: boolean;
  /** With `smooth`. */
  waypoints?: Point[];
}

export interface TraceStep {
  at: Point;
  g: number;
  h: number;
  opened: [x: number, y: number, g: number, h: number][];
}

export type UnreachableReason =
  | "start_outside"
  | "start_blocked"
  | "goal_outside"
  | "goal_blocked"
  | "no_route";

export type PathResult = { trace?: TraceStep[]; engine?: number } & (
  | (Outcome<"found"> & Route)
  | (Outcome<"unreachable"> & Partial<Route> & { reason: UnreachableReason })
  | (Outcome<"exhausted"> & Partial<Route>)
);

export interface FloodQuery extends Budget, Unit {
  from: PointLike;
  list?: boolean;
}

export type FloodResult = Outcome<"complete" | "exhausted"> & TileList<Point>;

export interface FieldQuery extends Budget, Unit {
  sources: readonly PointLike[];
  direction?: "to" | "from";
  max_cost?: number;
  diagonal?: Diagonal;
  allow_blocked_start?: boolean;
}

export interface FieldResult extends Outcome<"complete" | "exhausted"> {
  count: number;
  tiles: [x: number, y: number, cost: number, linkX: number, linkY: number][];
}

export interface VerifyQuery extends Budget, Unit {
  path: readonly PointLike[];
  diagonal?: Diagonal;
  allow_blocked_start?: boolean;
  allow_blocked_goal?: boolean;
}

export type VerifyResult =
  | (Outcome<"valid"> & { cost: number })
  | (Outcome<"invalid"> & { index: number; reason: "blocked" | "not_adjacent" | "diagonal" })
  | PricedOut;

// ---- Sight ----

export interface LosQuery extends Budget, Sight {
  from: PointLike;
  to: PointLike;
  /** Also gives the tiles of the line. */
  list?: boolean;
}

export type LosResult =
  | (Outcome<"complete"> & { visible: true; tiles?: Point[] })
  | (Outcome<"complete"> & { visible: false; hit: Point; tiles?: Point[] })
  | PricedOut;

export type Observer = { from: PointLike; radius: number } & OneOf<
  | { shape?: "circle" | "square" | "diamond" }
  | { shape: "cone"; facing: "up" | "down" | "left" | "right" }
>;

export type FovQuery = Budget &
  Sight & { walls?: boolean; list?: boolean } &
  OneOf<Observer | { observers: readonly Observer[] }>;

export type FovResult = (Outcome<"complete"> & TileList<Point>) | PricedOut;

// ---- World space ----

export interface TileQuery extends Budget {
  at: PointLike;
  space?: Space;
}

export interface TileResult extends Outcome<"complete"> {
  tile: Point;
  solid: boolean;
  opaque: boolean;
  cost: number;
  center: Point;
  bounds: Box;
}

export interface OverlapQuery extends Budget {
  box: Readonly<Box>;
  list?: boolean;
}

export type OverlapResult = (Outcome<"complete"> & TileList<[...Point, ...Box]>) | PricedOut;

// ---- By name ----

export interface Queries {
  path: [PathQuery, PathResult];
  flood: [FloodQuery, FloodResult];
  field: [FieldQuery, FieldResult];
  verify: [VerifyQuery, VerifyResult];
  los: [LosQuery, LosResult];
  fov: [FovQuery, FovResult];
  tile: [TileQuery, TileResult];
  overlap: [OverlapQuery, OverlapResult];
}

export type QueryName = keyof Queries;
/** A query asked by itself. */
export type Query<Name extends QueryName> = Queries[Name][0] & Snapshot;
export type Answer<Name extends QueryName> = Queries[Name][1] & Stamp;

export type BatchItem = { [Name in QueryName]: { query: Name } & Queries[Name][0] }[QueryName];

export interface Batch<Items extends readonly BatchItem[] = readonly BatchItem[]> extends Snapshot {
  queries: Items;
  /** Serves each query that takes `blocked` and leaves it out. */
  blocked?: readonly PointLike[];
}

/** Each result has the type of its query's. */
export interface BatchAnswer<Items extends readonly BatchItem[] = readonly BatchItem[]>
  extends Stamp {
  results: { -readonly [Index in keyof Items]: Queries[Items[Index]["query"]][1] };
}
