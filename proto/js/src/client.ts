import { TilepathError } from "./error.js";
import { toBody } from "./json.js";
import type {
  About, ChangesPage, ChangesRequest, Edited, EditsRequest, FileFormat, ListRequest, MapFacts,
  MapFile, MapMade, MapPage, NewMap, PaintRequest, ShapeRequest, Tiles,
} from "./maps.js";
import type {
  Answer, Batch, BatchAnswer, BatchItem, Encoding, FieldAnswer, FieldRequest, Query,
} from "./queries.js";
import { type Call, type CallOptions, type ClientOptions, Transport } from "./transport.js";

export type { CallOptions, ClientOptions };

export interface WriteOptions extends CallOptions {
  /** Fails with `precondition_failed` unless the map has this hash, or for `"*"`, exists. */
  ifMatch?: string;
}

export interface PutOptions extends WriteOptions {
  /** Fails with `map_exists` rather than replace a map. */
  createOnly?: boolean;
}

function preconditions({ ifMatch, createOnly }: PutOptions): Record<string, string> {
  const headers: Record<string, string> = createOnly ? { "If-None-Match": "*" } : {};
  if (ifMatch !== undefined) {
    headers["If-Match"] = ifMatch === "*" ? ifMatch : JSON.stringify(ifMatch);
  }
  return headers;
}

/** A Tilepath server. A call that is refused rejects with a `TilepathError`. */
export class Client {
  readonly #transport: Transport;

  /** `url` may end in a path, for a server behind a proxy. */
  constructor(url: string | URL, options: ClientOptions = {}) {
    this.#transport = new Transport(url, options);
  }

  /** A handle on the map of that name, which need not exist yet. It sends nothing. */
  map(name: string): RemoteMap {
    return new RemoteMap(this, this.#transport, name);
  }

  /** One page of maps, in byte order of name. */
  list(page: ListRequest = {}, options?: CallOptions): Promise<MapPage> {
    return this.#transport.json({ path: "v1/maps", parameters: page, ...options });
  }

  /** Every map, fetched a page at a time. */
  async *maps(page: ListRequest = {}, options?: CallOptions): AsyncGenerator<MapFacts, void> {
    let after = page.after;
    do {
      const { maps, next } = await this.list({ ...page, after }, options);
      yield* maps;
      after = next;
    } while (after !== undefined);
  }

  about(options?: CallOptions): Promise<About> {
    return this.#transport.json({ path: "v1", ...options });
  }

  health(options?: CallOptions): Promise<{ status: "ok" }> {
    return this.#transport.json({ path: "healthz", ...options });
  }

  /** In Prometheus's text format. */
  metrics(options?: CallOptions): Promise<string> {
    return this.#transport.text({ path: "metrics", ...options });
  }

  openapi(options?: CallOptions): Promise<Record<string, unknown>> {
    return this.#transport.json({ path: "openapi.json", ...options });
  }
}

/** A map on the server: see `Client.map()`. */
export class RemoteMap {
  readonly client: Client;
  readonly name: string;
  readonly #transport: Transport;
  readonly #path: string;

  constructor(client: Client, transport: Transport, name: string) {
    // The server judges a name, but these would never reach it as one.
    if (typeof name !== "string" || /^\.{0,2}$/.test(name)) {
      const message = `a map's name must begin with a letter or digit; got ${JSON.stringify(name)}`;
      throw new TilepathError(422, { code: "invalid_field", field: "name", message });
    }
    this.client = client;
    this.name = name;
    this.#transport = transport;
    this.#path = `v1/maps/${encodeURIComponent(name)}`;
  }

  /** Creates or replaces the map. */
  async put(source: NewMap, options?: PutOptions): Promise<MapMade> {
    return this.#put({ body: toBody(source) }, options);
  }

  /** Creates or replaces the map from the contents of a file. */
  import(file: MapFile, format: FileFormat, options?: PutOptions): Promise<MapFacts> {
    return this.#put({ body: file, parameters: format }, options);
  }

  facts(options?: CallOptions): Promise<MapFacts> {
    return this.#transport.json({ path: this.#path, ...options });
  }

  async delete(options: WriteOptions = {}): Promise<void> {
    const headers = preconditions(options);
    await this.#transport.text({ method: "DELETE", path: this.#path, headers, ...options });
  }

  /** The map in a form that `put()` and `LocalMap.create()` take. */
  tiles(which: { version?: number } = {}, options?: CallOptions): Promise<Tiles> {
    return this.#transport.json({ path: `${this.#path}/tiles`, parameters: which, ...options });
  }

  /** One page of what happened after a version. */
  changes(which: ChangesRequest, options?: CallOptions): Promise<ChangesPage> {
    return this.#transport.json({ path: `${this.#path}/changes`, parameters: which, ...options });
  }

  carve(request: ShapeRequest, options?: WriteOptions): Promise<Edited> {
    return this.#edit("carve", request, options);
  }

  fill(request: ShapeRequest, options?: WriteOptions): Promise<Edited> {
    return this.#edit("fill", request, options);
  }

  paint(request: PaintRequest, options?: WriteOptions): Promise<Edited> {
    return this.#edit("paint", request, options);
  }

  edits(request: EditsRequest, options?: WriteOptions): Promise<Edited> {
    return this.#edit("edits", request, options);
  }

  /** A route from one position to another, or to the cheapest of several goals. */
  path(query: Query<"path">, options?: CallOptions): Promise<Answer<"path">> {
    return this.#post("path", query, options);
  }

  /** The positions that can be reached. */
  flood(query: Query<"flood">, options?: CallOptions): Promise<Answer<"flood">> {
    return this.#post("flood", query, options);
  }

  /** The cost to or from the nearest source, and the next step, for each position. */
  field<Form extends Encoding = "tiles">(
    query: FieldRequest<Form>,
    options?: CallOptions,
  ): Promise<FieldAnswer<Form>> {
    return this.#post("field", query, options);
  }

  /** Whether a path can be walked, and at what cost. */
  verify(query: Query<"verify">, options?: CallOptions): Promise<Answer<"verify">> {
    return this.#post("verify", query, options);
  }

  /** Moves many units at once, with no collisions. */
  crowd(query: Query<"crowd">, options?: CallOptions): Promise<Answer<"crowd">> {
    return this.#post("crowd", query, options);
  }

  /** Line of sight. */
  los(query: Query<"los">, options?: CallOptions): Promise<Answer<"los">> {
    return this.#post("los", query, options);
  }

  /** Field of view. */
  fov(query: Query<"fov">, options?: CallOptions): Promise<Answer<"fov">> {
    return this.#post("fov", query, options);
  }

  /** One tile, and its place in the world. */
  tile(query: Query<"tile">, options?: CallOptions): Promise<Answer<"tile">> {
    return this.#post("tile", query, options);
  }

  /** The solid tiles that a box touches. */
  overlap(query: Query<"overlap">, options?: CallOptions): Promise<Answer<"overlap">> {
    return this.#post("overlap", query, options);
  }

  /** Up to 1024 queries on one version. */
  batch<const Items extends readonly BatchItem[]>(
    batch: Batch<Items>,
    options?: CallOptions,
  ): Promise<BatchAnswer<Items>> {
    return this.#post("batch", batch, options);
  }

  #put(content: Partial<Call>, options: PutOptions = {}): Promise<MapMade> {
    const call = { method: "PUT", path: this.#path, headers: preconditions(options), ...content };
    return this.#transport.json({ ...call, signal: options.signal });
  }

  #edit(route: string, request: object, options: WriteOptions = {}): Promise<Edited> {
    return this.#post(route, request, { headers: preconditions(options), ...options });
  }

  async #post<Reply>(route: string, request: object, options?: Partial<Call>): Promise<Reply> {
    const path = `${this.#path}/${route}`;
    return this.#transport.json({ method: "POST", path, body: toBody(request), ...options });
  }
}
