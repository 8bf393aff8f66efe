import { outOfMemory } from "./heap.js";
import { Instance } from "./instance.js";
import type { Edited, IntegerTiles, MapFacts, Tiles } from "./maps.js";
import type { WasmSource } from "./module.js";
import type { QueryName } from "./queries.js";
import { checkRange } from "./range.js";

export interface EngineOptions {
  /** The most past versions kept: 128 by default, like the server's `--history`. */
  history?: number;
  /** The most memory that they may add to the map's own: 512 MiB by default. */
  historyBytes?: number;
  /** The module, for when `tilepath.wasm` cannot be fetched from beside this package's code. */
  wasm?: WasmSource;
}

const EDIT_OPS = { carve: 0, fill: 1, paint: 2, edits: -1 };
const MOST_QUERIES = 1024;
const MOST_STEPS = 1048576;
const MOST_HISTORY = 1000000;
const MOST_BYTES = 2 ** 31;

export function closedError(): TypeError {
  return new TypeError("the local map has been closed");
}

/** One map in an instance of the module. `close()` or the garbage collector frees it. */
export class Engine {
  /** Of the newest version. */
  facts!: MapFacts;
  /** Each is called after an edit that changed something. */
  readonly editListeners = new Set<() => void>();
  #openInstance: Instance | undefined;
  readonly #map: number;

  private constructor(instance: Instance, map: number) {
    if (map === 0) {
      throw outOfMemory();
    }
    this.#openInstance = instance;
    this.#map = map;
    instance.owners.register(this, map, this);
  }

  static async start(options: EngineOptions): Promise<Engine> {
    const history = checkRange("history", options.history ?? 128, 0, MOST_HISTORY);
    const bytes = checkRange("historyBytes", options.historyBytes ?? 512 * 2 ** 20, 0, MOST_BYTES);
    const instance = await Instance.start(options.wasm);
    return new Engine(instance, instance.exports.create(history, bytes));
  }

  /** The `engine` of a server that counts steps as this does. */
  get number(): number {
    return this.#instance.exports.engine();
  }

  get isClosed(): boolean {
    return !this.#openInstance;
  }

  fork(): Engine {
    const fork = new Engine(this.#instance, this.#instance.exports.fork(this.#map));
    fork.facts = { ...this.facts };
    return fork;
  }

  close(): void {
    this.#openInstance?.owners.unregister(this);
    this.#openInstance?.exports.destroy(this.#map);
    this.#openInstance = undefined;
  }

  /** A server of release 1.0.0 states no sum. It allows a full batch of its highest budget. */
  limitSteps(maxSteps = MOST_STEPS, maxRequestSteps = MOST_QUERIES * maxSteps): void {
    this.#instance.exports.limit_steps(
      this.#map,
      checkRange("maxSteps", maxSteps, 4096, MOST_STEPS),
      checkRange("max_request_steps", maxRequestSteps, 4096, MOST_QUERIES * MOST_STEPS),
    );
  }

  load(tiles: Tiles | IntegerTiles, version: number): void {
    checkRange("version", version, 1, Number.MAX_SAFE_INTEGER);
    this.facts = this.#call("load", version, tiles);
  }

  tiles(): Tiles {
    return this.#call("tiles", 0, {});
  }

  edit(op: keyof typeof EDIT_OPS, request: object): Edited {
    const edited = this.#call<Edited>("edit", EDIT_OPS[op], request);
    this.facts.version = edited.version;
    this.facts.hash = edited.hash;
    if (edited.changed > 0) {
      this.editListeners.forEach((listener) => listener());
    }
    return edited;
  }

  query<Reply>(name: QueryName | "batch", request: object): Reply {
    return this.#call("query", this.#instance.queryNumbers.get(name)!, request);
  }

  get #instance(): Instance {
    if (!this.#openInstance) {
      throw closedError();
    }
    return this.#openInstance;
  }

  #call<Reply>(route: "load" | "tiles" | "edit" | "query", argument: number, body: object): Reply {
    const instance = this.#instance;
    return instance.call(instance.exports[route], this.#map, argument, body);
  }
}
