// Loading tilepath.wasm in a page, from a stand-in for a dev server.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { LocalMap } from "tilepath";
import { PACKAGE } from "./harness.js";

const SITE = "http://localhost:5173";
const WASM = "/node_modules/tilepath/dist/tilepath.wasm";
const page = () => new Response("<!doctype html>", { headers: { "Content-Type": "text/html" } });

/** Like Vite's, it serves the files that there are, and answers other URLs with `fallback()`. */
function serve(context, fallback = page) {
  context.mock.method(globalThis, "fetch", async (url) => String(url) === SITE + WASM
    ? new Response(readFileSync(`${PACKAGE}dist/tilepath.wasm`))
    : fallback());
}

/** The package's loader, as if a bundler had moved it to that path. */
function loaderAt(path) {
  const code = readFileSync(`${PACKAGE}dist/module.js`, "utf8")
    .replace("import.meta.url", JSON.stringify(SITE + path));
  return import(`data:text/javascript,${encodeURIComponent(code)}`);
}

test("the module is found from Vite's cache of dependencies", async (context) => {
  serve(context);
  const { compile } = await loaderAt("/node_modules/.vite/deps/tilepath.js?v=1a2b");
  assert.ok(await compile() instanceof WebAssembly.Module);
});

test("a page in place of the module is named, with a remedy that works", async (context) => {
  serve(context);
  const { compile } = await loaderAt("/assets/game.js");
  await assert.rejects(compile(), ({ message }) => {
    assert.match(message, /5173\/assets\/tilepath\.wasm gave an HTML page.*index\.html/);
    assert.match(message, /the wasm option.*"tilepath\/tilepath\.wasm\?url"/);
    return true;
  });
  assert.equal((await LocalMap.create({ rows: [".."] }, { wasm: SITE + WASM })).width, 2);
});

test("other wrong replies are named too", async (context) => {
  const replies = [new Response("", { status: 404 }), new Response(""), new Response("export {}")];
  serve(context, () => replies.shift());
  for (const fault of [/status 404\. Serve/, /other than WebAssembly/, /other than WebAssembly/]) {
    await assert.rejects(LocalMap.create({ rows: ["."] }, { wasm: `${SITE}/x.wasm` }), fault);
  }
});
