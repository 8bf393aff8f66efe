// Queries and their results as they are on the wire. Check `status` to narrow a result.

import type { Box, OneOf, Point, PointLike, Rect, Space, Stamp } from "./maps.js";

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

export interface InSpace {
  /** With `world`, a point stands for the tile that holds it, and a reply gives tiles' centres. */
  space?: Space;
}

export interface Unit {
  /** One of the map's `profiles`. */
  profile?: string;
  /** The side of a square unit: 1 to 16. By default the profile's, or 1. */
  size?: number;
  /** Tiles that count as solid for this query alone. */
  blocked?: readonly PointLike[];
}

/** Ground that is dearer by `add`, 1 to 254, for one query. */
export type AvoidArea = { add: number } & OneOf<
  { center: PointLike; radius: number } | { rect: Readonly<Rect> }
>;

export interface Avoiding {
  avoid?: readonly AvoidArea[];
}

export type Encoding = "tiles" | "runs";

export interface Listing {
  /** Lists and counts no other tiles. A flood or a field ends once it has come to them all. */
  only?: readonly PointLike[];
  /** `runs` gives `runs` in place of `tiles`. Neither goes with `list: false`. */
  encoding?: Encoding;
}

/** A longest unbroken piece of a row. */
export type Run = [x: number, y: number, length: number];

export type SightMode = "supercover" | "fair" | "bresenham";
export type Diagonal = "strict" | "loose" | "always" | "never";
export type Heuristic = "octile" | "manhattan" | "euclidean" | "zero";
export type Tie = "index" | "larger_g" | "smaller_g";

export interface Sight {
  mode?: SightMode;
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
  /** Absent with `list: false` or `encoding: "runs"`. */
  tiles?: Item[];
}

export interface PointList extends TileList<Point> {
  /** With `encoding: "runs"`. */
  runs?: Run[];
}

// ---- Paths ----

export interface InRange {
  /** Stops in this range of a goal, 1 to 1024, rather than on it. */
  within: number;
  shape?: "circle" | "square" | "diamond";
  /** The goal must be seen too. */
  in_sight?: SightMode;
  /** Gets out of range of every goal. */
  flee?: boolean;
}

export interface Shortest extends Avoiding {
  algorithm?: "shortest";
  diagonal?: Diagonal;
  /** Dearer positions count as not reachable. */
  max_cost?: number;
}

export type Algorithm = OneOf<
  | Shortest
  | (Shortest & InRange)
  | (Avoiding & { algorithm: "dijkstra"; diagonal?: Diagonal; tie?: Tie })
  | (Avoiding & { algorithm: "greedy"; diagonal?: Diagonal; tie?: Tie; heuristic?: Heuristic })
  | (Avoiding & {
      algorithm: "astar";
      diagonal?: Diagonal;
      tie?: Tie;
      heuristic?: Heuristic;
      weight_percent?: number;
    })
  | { algorithm: "bfs"; tie?: "discovered" | "listed"; moves?: readonly PointLike[] }
>;

export interface PathFields extends Budget, InSpace, Unit {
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
  /** The places in `waypoints` that are reached by a portal, if any is. */
  hops?: number[];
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
  | "no_route"
  | "too_far";

export interface Found extends Outcome<"found">, Route {
  /** With `goals`, unless fleeing: the place of the first that `end` is on or in range of. */
  goal?: number;
}

export type PathResult = { trace?: TraceStep[]; engine?: number } & (
  | Found
  | (Outcome<"unreachable"> & Partial<Route> & { reason: UnreachableReason })
  | (Outcome<"exhausted"> & Partial<Route>)
);

export interface FloodQuery extends Budget, InSpace, Unit, Listing {
  from: PointLike;
  list?: boolean;
}

export type FloodResult = Outcome<"complete" | "exhausted"> & PointList;

export interface FieldQuery extends Budget, InSpace, Unit, Avoiding, Listing {
  sources: readonly PointLike[];
  /** `runs` changes the result's type: see `FieldQueryAs`. */
  encoding?: "tiles";
  /** A starting cost for each source. */
  source_costs?: readonly number[];
  direction?: "to" | "from";
  max_cost?: number;
  diagonal?: Diagonal;
  allow_blocked_start?: boolean;
}

export interface FieldResult extends Outcome<"complete" | "exhausted"> {
  count: number;
  tiles: [x: number, y: number, cost: number, linkX: number, linkY: number][];
}

/** A field's result with `encoding: "runs"`. */
export interface FieldRunsResult extends Outcome<"complete" | "exhausted"> {
  count: number;
  /** For each position, its link's direction as on a number pad, or `P` for a portal. */
  runs: [x: number, y: number, links: string][];
  /** Where each `P` leads, if there are any. */
  exits?: [x: number, y: number, linkX: number, linkY: number][];
}

/** A field with that `encoding`. */
export type FieldQueryAs<Form> = Omit<FieldQuery, "encoding"> & { encoding?: Form };

/** The result of a field that was asked with that `encoding`. */
export type FieldResultAs<Form> = Form extends "runs" ? FieldRunsResult : FieldResult;

export interface VerifyQuery extends Budget, InSpace, Unit, Avoiding {
  path: readonly PointLike[];
  diagonal?: Diagonal;
  allow_blocked_start?: boolean;
  allow_blocked_goal?: boolean;
}

export type VerifyResult =
  | (Outcome<"valid"> & { cost: number })
  | (Outcome<"invalid"> & { index: number; reason: "blocked" | "not_adjacent" | "diagonal" })
  | PricedOut;

// ---- Crowds ----

export type CrowdUnit = {
  at: PointLike;
  /** One of the map's `profiles`. */
  profile?: string;
  /** 1 to 16. By default the profile's, or 1. */
  size?: number;
  /** It does not move and cannot be pushed, and others route round it. */
  hold?: boolean;
  /** From its last result. Send 0 at first, and when `to` changes. */
  memory?: number;
} & (
  | {
      /** Without it the unit is idle: it gives way, and stays where it was pushed. */
      to?: PointLike;
      within?: undefined;
    }
  | {
      to: PointLike;
      /** Stops in this circle round `to`, 1 to 1024, rather than on it. */
      within?: number;
    }
);

export interface CrowdQuery extends InSpace, Avoiding {
  /** Up to 1024. No two may overlap. */
  units: readonly CrowdUnit[];
  /** How far to plan: 1, the default, to 64. */
  ticks?: number;
  diagonal?: Diagonal;
  /** Closed even for a unit that stands on one. */
  blocked?: readonly PointLike[];
  /** The budget of each unit, for each 16 ticks begun: 4096 by default. */
  max_steps?: number;
}

export type UnitStatus =
  | "arrived"
  | "moving"
  | "stuck"
  | "unreachable"
  | "exhausted"
  | "start_blocked";

export interface CrowdUnitResult {
  /** At the last position of `path`. */
  status: UnitStatus;
  /** `ticks` + 1 positions, from `at`. */
  path: Point[];
  memory: number;
}

export interface CrowdResult extends Outcome<"complete"> {
  /** In the order given. */
  units: CrowdUnitResult[];
  engine: number;
}

// ---- Sight ----

export interface LosQuery extends Budget, InSpace, Sight {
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
  InSpace &
  Listing &
  Sight & { walls?: boolean; list?: boolean } &
  OneOf<Observer | { observers: readonly Observer[] }>;

export type FovResult = (Outcome<"complete"> & PointList) | PricedOut;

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
  kind: number;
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
  crowd: [CrowdQuery, CrowdResult];
}

export type QueryName = keyof Queries;
/** A query asked by itself. */
export type Query<Name extends QueryName> = Queries[Name][0] & Snapshot;
export type Answer<Name extends QueryName> = Queries[Name][1] & Stamp;

/** A field asked by itself, and its answer, whose form follows its `encoding`. */
export type FieldRequest<Form> = FieldQueryAs<Form> & Snapshot;
export type FieldAnswer<Form> = FieldResultAs<Form> & Stamp;

export type BatchItem =
  | { [Name in QueryName]: { query: Name } & Queries[Name][0] }[QueryName]
  | ({ query: "field" } & FieldQueryAs<Encoding>);

export interface Batch<Items extends readonly BatchItem[] = readonly BatchItem[]> extends Snapshot {
  queries: Items;
  /** Serves each query that takes `blocked` and leaves it out. */
  blocked?: readonly PointLike[];
  /** Likewise. */
  avoid?: readonly AvoidArea[];
}

export type ResultOf<Item extends BatchItem> = Item extends { query: "field" }
  ? FieldResultAs<"encoding" extends keyof Item ? Item["encoding"] : "tiles">
  : Queries[Item["query"]][1];

/** Each result has the type of its query's. */
export interface BatchAnswer<Items extends readonly BatchItem[] = readonly BatchItem[]>
  extends Stamp {
  results: { -readonly [Index in keyof Items]: ResultOf<Items[Index]> };
}
