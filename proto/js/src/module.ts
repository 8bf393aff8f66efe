// Finds and compiles tilepath.wasm.

export type WasmSource = WebAssembly.Module | BufferSource | URL | string;

let bundled: Promise<WebAssembly.Module> | undefined;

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
    throw new Error(
      `${url} gave status ${response.status}; serve tilepath.wasm there, or set the wasm option`,
    );
  }
  return response.arrayBuffer();
}

/** The package's own module is compiled once, unless that fails. */
export async function compile(source?: WasmSource): Promise<WebAssembly.Module> {
  if (source === undefined) {
    bundled ??= compile(new URL("./tilepath.wasm", import.meta.url)).catch((error: unknown) => {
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
