// Finds and compiles tilepath.wasm.

export type WasmSource = WebAssembly.Module | BufferSource | URL | string;

let bundled: Promise<WebAssembly.Module> | undefined;

const REMEDY =
  "Serve the package's tilepath.wasm there, or give its URL as the wasm option. With Vite, that " +
  'is: import wasm from "tilepath/tilepath.wasm?url"';

function isWasm(bytes: ArrayBuffer): boolean {
  return String.fromCharCode(...new Uint8Array(bytes.slice(0, 4))) === "\0asm";
}

/** Vite 7's dev server moves this code into its cache, and leaves the module in the package. */
function bundledUrl(): string {
  const { href } = new URL("./tilepath.wasm", import.meta.url);
  return href.replace("/node_modules/.vite/deps/", "/node_modules/tilepath/dist/");
}

async function read(url: URL | string): Promise<BufferSource> {
  if (String(url).startsWith("file:")) {
    // Named by a variable, so that a bundler for browsers leaves it alone.
    const files = "node:fs/promises";
    const { readFile } = (await import(/* webpackIgnore: true */ /* @vite-ignore */ files)) as {
      readFile: (url: URL) => Promise<Uint8Array>;
    };
    return readFile(new URL(url));
  }
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`${url} gave status ${response.status}. ${REMEDY}`);
  }
  const bytes = await response.arrayBuffer();
  if (!isWasm(bytes)) {
    const fault = response.headers.get("Content-Type")?.startsWith("text/html")
      ? "an HTML page, not WebAssembly: a dev server sends index.html for a file that it lacks"
      : "something other than WebAssembly";
    throw new Error(`${url} gave ${fault}. ${REMEDY}`);
  }
  return bytes;
}

/** The package's own module is compiled once, unless that fails. */
export async function compile(source?: WasmSource): Promise<WebAssembly.Module> {
  if (source === undefined) {
    bundled ??= compile(bundledUrl()).catch((error: unknown) => {
      bundled = undefined;
      throw error;
    });
    return bundled;
  }
  if (typeof source === "string" || source instanceof URL) {
    return WebAssembly.compile(await read(source));
  }
  const isBytes = source instanceof ArrayBuffer || ArrayBuffer.isView(source);
  return isBytes ? WebAssembly.compile(source) : source;
}
