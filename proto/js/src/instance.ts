// The host's side of wasm/local_map.c and wasm/tree.c.

import { type ErrorFacts, TilepathError } from "./error.js";
import { Heap, outOfMemory } from "./heap.js";
import { toBody } from "./json.js";
import { compile, type WasmSource } from "./module.js";

/** `map` is an address that `create` or `fork` gave. */
type Route = (map: number, argument: number) => number;

interface Exports {
  memory: WebAssembly.Memory;
  _initialize: () => void;
  engine: () => number;
  start: () => number;
  create: (history: number, historyBytes: number) => number;
  fork: (map: number) => number;
  destroy: (map: number) => void;
  limit_steps: (map: number, maxSteps: number, maxRequestSteps: number) => void;
  query_name: (number: number) => number;
  begin: (map: number, size: number) => number;
  load: Route;
  tiles: Route;
  edit: Route;
  query: Route;
  reply_data: () => number;
  reply_length: () => number;
  allocate_text: (size: number) => number;
  add_node: (
    parent: number, valueNumber: number, type: number, key: number, text: number, number: number,
  ) => number;
}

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

/** One instance of the module, which holds a map and its forks. */
export class Instance {
  exports!: Exports;
  readonly queryNumbers = new Map([["batch", -1]]);
  /** Frees a map whose owner was collected. After the last, the whole instance is collected. */
  readonly owners = new FinalizationRegistry<number>((map) => this.exports.destroy(map));
  #heap!: Heap;
  /** The call in progress: its body, and the value behind each node, for an error to quote. */
  #body = "";
  #bodyAt = 0;
  #values: unknown[] = [];

  static async start(wasm?: WasmSource): Promise<Instance> {
    const instance = new Instance();
    await instance.#instantiate(await compile(wasm));
    return instance;
  }

  async #instantiate(module: WebAssembly.Module): Promise<void> {
    const host = {
      // The codec may give a copy of the body without its long rows, to save a node for each tile.
      parse: (at: number, length: number) => {
        const text = at === this.#bodyAt ? this.#body : this.#heap.read(at, length);
        return this.#addNode(0, 0, JSON.parse(text));
      },
      print: (valueNumber: number, at: number, room: number) =>
        this.#heap.write(JSON.stringify(this.#values[valueNumber]), (size) =>
          size < room ? at : 0) !== 0,
    };
    const instance = await WebAssembly.instantiate(module, { host });
    const exports = (this.exports = instance.exports as unknown as Exports);
    this.#heap = new Heap(exports.memory);
    exports._initialize();
    if (!exports.start()) {
      throw outOfMemory();
    }
    for (let number = 0; exports.query_name(number) !== 0; number++) {
      this.queryNumbers.set(this.#heap.read(exports.query_name(number)), number);
    }
  }

  call<Reply>(route: Route, map: number, argument: number, request: object): Reply {
    const exports = this.exports;
    const body = toBody(request);
    this.#bodyAt = this.#heap.write(body, (size) => exports.begin(map, size));
    if (this.#bodyAt === 0) {
      throw outOfMemory();
    }
    this.#body = body;
    const status = route(map, argument);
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
    const { add_node, allocate_text } = this.exports;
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
