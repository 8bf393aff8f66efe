// The host's side of wasm/local_map.c and wasm/tree.c.

import { type ErrorFacts, TilepathError } from "./error.js";
import { Heap, outOfMemory } from "./heap.js";
import { toBody } from "./json.js";
import type { Edited, MapFacts, Tiles } from "./maps.js";
import { compile, type WasmSource } from "./module.js";
import type { QueryName } from "./queries.js";

export type { WasmSource };

interface Exports {
  memory: WebAssembly.Memory;
  _initialize: () => void;
  engine: () => number;
  create: (history: number) => number;
  limit_steps: (maxSteps: number, maxRequestSteps: number) => void;
  query_name: (number: number) => number;
  begin: (size: number) => number;
  load: (version: number) => number;
  tiles: () => number;
  edit: (op: number) => number;
  query: (number: number) => number;
  reply_data: () => number;
  reply_length: () => number;
  allocate_text: (size: number) => number;
  add_node: (
    parent: number, valueNumber: number, type: number, key: number, text: number, number: number,
  ) => number;
}

const EDIT_OPS = { carve: 0, fill: 1, paint: 2, edits: -1 };
const MOST_QUERIES = 1024;
const MOST_STEPS = 1048576;
const MOST_HISTORY = 1000000;

/** cJSON's numbers for the kinds of value. */
function nodeType(value: unknown): number {
  switch (typeof value) {
    case "boolean":
      return value ? 2 : 1;
    case "number":
      return 8;
    case "string":
      return 16;
    default:
      return value === null ? 4 : Array.isArray(value) ? 32 : 64;
  }
}

function checkRange(name: string, value: number, low: number, high: number): number {
  if (!Number.isInteger(value) || value < low || value > high) {
    throw new RangeError(`${name} must be an integer from ${low} to ${high}; got ${value}`);
  }
  return value;
}

/** One instance of the module, holding one map. The garbage collector frees both. */
export class Engine {
  /** Of the newest version. */
  facts!: MapFacts;
  #exports!: Exports;
  #heap!: Heap;
  readonly #queryNumbers = new Map([["batch", -1]]);
  /** The call in progress: its body, and the value behind each node, for an error to quote. */
  #body = "";
  #values: unknown[] = [];

  static async start(history = 128, wasm?: WasmSource): Promise<Engine> {
    checkRange("history", history, 0, MOST_HISTORY);
    const engine = new Engine();
    await engine.#instantiate(await compile(wasm), history);
    return engine;
  }

  /** The `engine` of a server that counts steps as this does. */
  get number(): number {
    return this.#exports.engine();
  }

  /** A server of release 1.0.0 states no sum. It allows a full batch of its highest budget. */
  limitSteps(maxSteps = MOST_STEPS, maxRequestSteps = MOST_QUERIES * maxSteps): void {
    this.#exports.limit_steps(
      checkRange("maxSteps", maxSteps, 4096, MOST_STEPS),
      checkRange("max_request_steps", maxRequestSteps, 4096, MOST_QUERIES * MOST_STEPS),
    );
  }

  load(tiles: Tiles, version: number): void {
    checkRange("version", version, 1, Number.MAX_SAFE_INTEGER);
    this.facts = this.#call(this.#exports.load, version, tiles);
  }

  tiles(): Tiles {
    return this.#call(this.#exports.tiles, 0, {});
  }

  edit(op: keyof typeof EDIT_OPS, request: object): Edited {
    const edited = this.#call<Edited>(this.#exports.edit, EDIT_OPS[op], request);
    this.facts.version = edited.version;
    this.facts.hash = edited.hash;
    return edited;
  }

  query<Reply>(name: QueryName | "batch", request: object): Reply {
    return this.#call(this.#exports.query, this.#queryNumbers.get(name)!, request);
  }

  async #instantiate(module: WebAssembly.Module, history: number): Promise<void> {
    const host = {
      parse: () => this.#addNode(0, 0, JSON.parse(this.#body)),
      print: (valueNumber: number, at: number, room: number) =>
        this.#heap.write(JSON.stringify(this.#values[valueNumber]), (size) =>
          size < room ? at : 0) !== 0,
    };
    const instance = await WebAssembly.instantiate(module, { host });
    const exports = (this.#exports = instance.exports as unknown as Exports);
    this.#heap = new Heap(exports.memory);
    exports._initialize();
    if (!exports.create(history)) {
      throw outOfMemory();
    }
    for (let number = 0; exports.query_name(number) !== 0; number++) {
      this.#queryNumbers.set(this.#heap.read(exports.query_name(number)), number);
    }
  }

  #call<Reply>(route: (argument: number) => number, argument: number, request: object): Reply {
    const exports = this.#exports;
    const body = toBody(request);
    if (this.#heap.write(body, exports.begin) === 0) {
      throw outOfMemory();
    }
    this.#body = body;
    const status = route(argument);
    this.#body = "";
    this.#values = [];
    if (status === 507) {
      throw outOfMemory();
    }
    const text = this.#heap.read(exports.reply_data(), exports.reply_length());
    if (status !== 200) {
      throw new TilepathError(status, (JSON.parse(text) as { error: ErrorFacts }).error);
    }
    return JSON.parse(text) as Reply;
  }

  /**
   * The codec has checked the depth by now. It also notices an allocation that failed, and then
   * reads none of the tree.
   */
  #addNode(parent: number, key: number, value: unknown): number {
    const { add_node, allocate_text } = this.#exports;
    const text = typeof value === "string" ? this.#heap.write(value, allocate_text) : 0;
    const number = typeof value === "number" ? value : 0;
    const node = add_node(parent, this.#values.push(value) - 1, nodeType(value), key, text, number);
    if (Array.isArray(value)) {
      for (const member of value) {
        this.#addNode(node, 0, member);
      }
    } else if (typeof value === "object" && value !== null) {
      for (const [name, member] of Object.entries(value)) {
        this.#addNode(node, this.#heap.write(name, allocate_text), member);
      }
    }
    return node;
  }
}
