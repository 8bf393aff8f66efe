import { TilepathError } from "./error.js";

const encoder = new TextEncoder();
const decoder = new TextDecoder();
/** Up to this length, a loop copies text sooner than a TextEncoder starts. */
const SHORT = 128;

export function outOfMemory(): TilepathError {
  const message = "the local map has no memory left; close some forks, or ask for less at once";
  return new TilepathError(507, { code: "out_of_space", message });
}

function isShortAscii(text: string): boolean {
  let index = 0;
  while (index < text.length && index < SHORT && text.charCodeAt(index) < 0x80) {
    index++;
  }
  return index === text.length;
}

/** Text in a module's memory, as UTF-8. */
export class Heap {
  readonly #memory: WebAssembly.Memory;
  #view = new Uint8Array(0);

  constructor(memory: WebAssembly.Memory) {
    this.#memory = memory;
  }

  /** Growing the memory empties every view of it. */
  get #bytes(): Uint8Array {
    if (this.#view.length === 0) {
      this.#view = new Uint8Array(this.#memory.buffer);
    }
    return this.#view;
  }

  /** Without a length, reads up to the terminator. */
  read(at: number, length = this.#bytes.indexOf(0, at) - at): string {
    return decoder.decode(this.#bytes.subarray(at, at + length));
  }

  /** Writes `text` and a terminator where `place` says, and returns that; 0 writes nothing. */
  write(text: string, place: (size: number) => number): number {
    const encoded = isShortAscii(text) ? undefined : encoder.encode(text);
    const length = (encoded ?? text).length;
    const at = place(length + 1);
    if (at === 0) {
      return 0;
    }
    const bytes = this.#bytes;
    if (encoded) {
      bytes.set(encoded, at);
    } else {
      for (let index = 0; index < length; index++) {
        bytes[at + index] = text.charCodeAt(index);
      }
    }
    bytes[at + length] = 0;
    return at;
  }
}
