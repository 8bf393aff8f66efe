// Maps and edits as they are on the wire.

import type { Level } from "./levels.js";

/** A point as replies give it. */
export type Point = [x: number, y: number];
/** A point as requests take it. */
export type PointLike = Readonly<Point> | { readonly x: number; readonly y: number };
export type Rect = [x: number, y: number, width: number, height: number];
/** In world coordinates. The max edges are excluded. */
export type Box = [minX: number, minY: number, maxX: number, maxY: number];
export type Space = "tiles" | "world";

/** Exactly one of the shapes in the union `T`: each forbids the fields of the others. */
export type OneOf<T, Keys extends PropertyKey = T extends unknown ? keyof T : never> =
  T extends unknown ? T & { [Key in Exclude<Keys, keyof T>]?: never } : never;

export interface Stamp {
  version: number;
  /** 16 hex digits that identify the content. */
  hash: string;
}

export interface Expiry {
  /** 1 to 31,536,000. The map is deleted once no request has named it for that long. */
  idle_seconds?: number;
}

export interface MapFacts extends Stamp, Expiry {
  name: string;
  width: number;
  height: number;
  tile_size: number;
  origin: Point;
  /** Absent if the map has none. */
  profiles?: Profiles;
}

export interface MapMade extends MapFacts {
  /** For a level: how many tiles and objects each rule selected. */
  matched?: number[];
  /** For a level: how many selected objects covered no cell. */
  skipped?: number;
}

export interface ListRequest {
  after?: string;
  limit?: number;
  /** Lists only the names that begin so. */
  prefix?: string;
}

export interface MapPage {
  maps: MapFacts[];
  /** The `after` of the next page; absent on the last. */
  next?: string;
}

export interface Placement {
  tile_size?: number;
  origin?: PointLike;
}

export interface TileKind {
  solid?: boolean;
  opaque?: boolean;
  /** 1 to 255. */
  cost?: number;
  /** 0 to 63: what the ground is, such as road or water. Profiles give it a meaning. */
  kind?: number;
}

/** A way of moving. A factor, 0 to 255, multiplies a tile's cost, and one of 0 closes the tile. */
export interface Profile {
  /** The factor of each kind: 1 if it is not listed. */
  kinds?: Readonly<Record<number, number>>;
  /** The default for the `size` of its queries. */
  size?: number;
  /** The factor of solid tiles: 0 by default. */
  solid_factor?: number;
}

/** Up to 16, by name. */
export type Profiles = Readonly<Record<string, Profile>>;

/** Two tiles of the map, at least 2 apart on some axis. */
export interface PortalEnds {
  from: PointLike;
  to: PointLike;
}

/** A one-way hop. */
export interface Portal extends PortalEnds {
  /** 0 to 255, added to the cost of the position entered. */
  cost?: number;
}

export interface MapExtras {
  profiles?: Profiles;
  portals?: readonly Portal[];
}

export interface Tiles extends Placement, MapExtras {
  /** One tile per code point: `.` open, `#` solid, `1` to `9` open at that cost. */
  rows: readonly string[];
  legend?: Readonly<Record<string, TileKind>>;
}

export interface IntegerTiles extends Placement, MapExtras {
  rows: readonly (readonly number[])[];
  /** It must name each number that occurs. */
  legend: Readonly<Record<number, TileKind>>;
}

export type MapSource = Expiry & OneOf<
  | Tiles
  | (Placement & MapExtras & { width: number; height: number; solid?: boolean })
  | { copy_of: string; version?: number; profiles?: Profiles }
>;

/** All that a PUT takes. `MapSource` stays narrower, since programs read its `rows` as strings. */
export type NewMap = OneOf<MapSource | (Expiry & (IntegerTiles | Level))>;

export type MapFile = string | Blob | BufferSource;

export type FileFormat = Placement & Expiry &
  OneOf<
    | { format: "movingai" | "text" }
    | { format: "csv"; solid: readonly number[] }
    | { format: "csv"; open: readonly number[] }
    | { format: "tiled"; solid_layer: string }
    | { format: "tiled"; solid_property: string }
  >;

export type Shape = { space?: Space } & OneOf<
  | { center: PointLike; radius: number }
  | { rect: Readonly<Rect> }
  | { tiles: readonly PointLike[] }
>;

export type TileEdit = Shape & OneOf<{ op: "carve" | "fill" } | ({ op: "paint" } & TileKind)>;

export type PortalEdit = { space?: Space } & OneOf<
  ({ op: "connect" } & Portal) | ({ op: "disconnect" } & PortalEnds)
>;

export type Edit = OneOf<TileEdit | PortalEdit>;

export interface Conditions {
  if_version?: number;
  if_hash?: string;
}

export type ShapeRequest = Shape & Conditions;
export type PaintRequest = ShapeRequest & TileKind;

export interface EditsRequest extends Conditions {
  /** Applied in order as one version, all or none. */
  edits: readonly Edit[];
}

export interface Edited extends Stamp {
  /** The number of tiles and portals that changed. With 0, there is no new version. */
  changed: number;
}

export interface ChangesRequest {
  since: number;
  /** Checks version `since`. */
  if_hash?: string;
  limit?: number;
  /** 1 to 60: the seconds to wait for a version after `since`, if there is none yet. */
  wait?: number;
}

export interface Change extends Stamp {
  edits: Edit[];
}

/** The stamp is the newest version's, which a page may stop short of. */
export interface ChangesPage extends Stamp {
  changes: Change[];
}

export interface Limits {
  /** The highest budget of one query. */
  max_steps: number;
  /** The highest sum of the budgets in one request. */
  max_request_steps: number;
  max_tiles: number;
  max_side: number;
  max_path: number;
  max_profiles: number;
  max_portals: number;
  max_batch: number;
  max_edits: number;
  max_edit_tiles: number;
  max_edit_area: number;
  max_body_bytes: number;
  max_put_bytes: number;
  max_reply_bytes: number;
  max_json_values: number;
  max_put_json_values: number;
  max_json_depth: number;
}

export interface About {
  release: string;
  /** Names how `shortest` counts its steps. */
  engine: number;
  limits: Limits;
}
