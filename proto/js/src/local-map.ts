import { Engine, type EngineOptions } from "./engine.js";
import type {
  Edited, EditsRequest, IntegerTiles, PaintRequest, Point, Profiles, ShapeRequest, Tiles,
} from "./maps.js";
import type {
  Answer, Batch, BatchAnswer, BatchItem, Encoding, FieldAnswer, FieldRequest, Query,
} from "./queries.js";

export interface LocalMapOptions extends EngineOptions {
  /** The number of the first version: 1 by default. */
  version?: number;
  /** The highest `max_steps` that a query may ask for: 1,048,576 by default. */
  maxSteps?: number;
}

/**
 * A map in this process, run by the server's own code compiled to WebAssembly. Its methods take
 * and give what `RemoteMap`'s do, but at once: they return the reply, or throw a `TilepathError`.
 */
export class LocalMap {
  readonly #engine: Engine;

  protected constructor(engine: Engine) {
    this.#engine = engine;
  }

  static async create(
    tiles: Tiles | IntegerTiles,
    options: LocalMapOptions = {},
  ): Promise<LocalMap> {
    const engine = await Engine.start(options);
    engine.limitSteps(options.maxSteps);
    engine.load(tiles, options.version ?? 1);
    return new LocalMap(engine);
  }

  get version(): number {
    return this.#engine.facts.version;
  }

  get hash(): string {
    return this.#engine.facts.hash;
  }

  get width(): number {
    return this.#engine.facts.width;
  }

  get height(): number {
    return this.#engine.facts.height;
  }

  get tile_size(): number {
    return this.#engine.facts.tile_size;
  }

  get origin(): Point {
    return [...this.#engine.facts.origin];
  }

  /** Absent if the map has none. */
  get profiles(): Profiles | undefined {
    return structuredClone(this.#engine.facts.profiles);
  }

  /**
   * A copy of the newest version, with its number, limits and memory, but no past. Edits of either
   * never reach the other.
   */
  fork(): LocalMap {
    return new LocalMap(this.#engine.fork());
  }

  /** Frees the map now, rather than when it is collected. Its forks live on. */
  close(): void {
    this.#engine.close();
  }

  /** The newest version, in a form that `RemoteMap.put()` and `LocalMap.create()` take. */
  tiles(): Tiles {
    return this.#engine.tiles();
  }

  carve(request: ShapeRequest): Edited {
    return this.#engine.edit("carve", request);
  }

  fill(request: ShapeRequest): Edited {
    return this.#engine.edit("fill", request);
  }

  paint(request: PaintRequest): Edited {
    return this.#engine.edit("paint", request);
  }

  edits(request: EditsRequest): Edited {
    return this.#engine.edit("edits", request);
  }

  /** A route from one position to another, or to the cheapest of several goals. */
  path(query: Query<"path">): Answer<"path"> {
    return this.#engine.query("path", query);
  }

  /** The positions that can be reached. */
  flood(query: Query<"flood">): Answer<"flood"> {
    return this.#engine.query("flood", query);
  }

  /** The cost to or from the nearest source, and the next step, for each position. */
  field<Form extends Encoding = "tiles">(query: FieldRequest<Form>): FieldAnswer<Form> {
    return this.#engine.query("field", query);
  }

  /** Whether a path can be walked, and at what cost. */
  verify(query: Query<"verify">): Answer<"verify"> {
    return this.#engine.query("verify", query);
  }

  /** Moves many units at once, with no collisions. */
  crowd(query: Query<"crowd">): Answer<"crowd"> {
    return this.#engine.query("crowd", query);
  }

  /** Line of sight. */
  los(query: Query<"los">): Answer<"los"> {
    return this.#engine.query("los", query);
  }

  /** Field of view. */
  fov(query: Query<"fov">): Answer<"fov"> {
    return this.#engine.query("fov", query);
  }

  /** One tile, and its place in the world. */
  tile(query: Query<"tile">): Answer<"tile"> {
    return this.#engine.query("tile", query);
  }

  /** The solid tiles that a box touches. */
  overlap(query: Query<"overlap">): Answer<"overlap"> {
    return this.#engine.query("overlap", query);
  }

  /** Up to 1024 queries on one version. */
  batch<const Items extends readonly BatchItem[]>(batch: Batch<Items>): BatchAnswer<Items> {
    return this.#engine.query("batch", batch);
  }
}
