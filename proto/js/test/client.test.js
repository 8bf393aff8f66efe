import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { Client } from "tilepath";
import { withServer } from "./harness.js";

test("a map's life", () =>
  withServer([], async ({ client }) => {
    const cave = client.map("cave");
    const made = await cave.put({ rows: ["..#..", "..#.."] }, { createOnly: true });
    assert.deepEqual(await cave.facts(), made);
    await assert.rejects(cave.put({ width: 1, height: 1 }, { createOnly: true }),
      { name: "TilepathError", code: "map_exists", status: 412 });
    const { hash } = await cave.carve({ tiles: [{ x: 2, y: 1 }] });
    assert.deepEqual((await cave.tiles({ version: 1 })).rows, ["..#..", "..#.."]);
    assert.deepEqual((await cave.changes({ since: 1, if_hash: made.hash })).changes,
      [{ version: 2, hash, edits: [{ op: "carve", tiles: [[2, 1]] }] }]);
    assert.equal((await client.map("copy").put({ copy_of: "cave" })).hash, hash);
    await assert.rejects(cave.fill({ tiles: [], if_version: 1 }),
      { code: "version_mismatch", status: 409, version: 2, hash });
    await assert.rejects(cave.flood({ from: [0, 0], max_steps: 262145 }),
      { code: "over_limit", status: 422, field: "max_steps", limit: 262144 });
    await assert.rejects(cave.changes({ sinse: 1 }), { field: "sinse" });
    assert.equal(await cave.delete(), undefined);
    await assert.rejects(cave.facts(), { code: "no_such_map", status: 404 });
  }));

test("files of each format, as text, bytes or a blob", () =>
  withServer([], async ({ client }) => {
    const map = client.map("file");
    const { hash } = await map.put({ rows: [".#", "#."], tile_size: 8, origin: [-8, 16] });
    const tiled = JSON.stringify({
      orientation: "orthogonal", width: 2, height: 2, tilesets: [],
      layers: [{ type: "tilelayer", name: "Walls & é+", width: 2, height: 2, data: [0, 1, 1, 0] }],
    });
    for (const [file, format] of [
      ["type octile\nheight 2\nwidth 2\nmap\n.@\n@.\n", { format: "movingai" }],
      [Buffer.from(".#\r\n#.\r\n"), { format: "text", origin: { x: -8, y: 16 } }],
      [new Blob(["0,1\n2,0\n"]), { format: "csv", solid: [1, 2] }],
      [new TextEncoder().encode(tiled).buffer, { format: "tiled", solid_layer: "Walls & é+" }],
    ]) {
      const facts = await map.import(file, { tile_size: 8, origin: [-8, 16], ...format });
      assert.equal(facts.hash, hash, format.format);
    }
    await assert.rejects(map.import("nonsense", { format: "movingai" }), { code: "bad_map_file" });
  }));

test("maps come a page at a time", () =>
  withServer([], async ({ client }) => {
    for (const name of "edcba") {
      await client.map(name).put({ width: 1, height: 1 });
    }
    assert.equal((await client.list({ limit: 2 })).next, "b");
    let names = "";
    for await (const { name } of client.maps({ after: "a", limit: 3 })) {
      names += name;
    }
    assert.equal(names, "bcde");
  }));

test("the server's own routes", () =>
  withServer([], async ({ client }) => {
    assert.deepEqual(await client.health(), { status: "ok" });
    assert.equal((await client.about()).limits.max_steps, 262144);
    assert.match(await client.metrics(), /^# TYPE /m);
    assert.match((await client.openapi()).openapi, /^3\.1/);
  }));

test("a token is sent, as its file holds it", async (context) => {
  const folder = mkdtempSync(`${tmpdir()}/tilepath-`);
  context.after(() => rmSync(folder, { recursive: true }));
  const token = "a-token-for-this-test-alone\r\n";
  writeFileSync(`${folder}/token`, token);
  await withServer(["--token-file", `${folder}/token`], async ({ url, client }) => {
    await assert.rejects(client.list(), { code: "unauthorized", status: 401 });
    assert.deepEqual(await new Client(url, { token }).list(), { maps: [] });
  });
});

test("a name never changes the route", () =>
  withServer([], async ({ client }) => {
    await client.map("a").put({ width: 1, height: 1 });
    for (const name of ["", ".", "..", "a/tiles", "a?", "a#", "%61", undefined]) {
      await assert.rejects(async () => client.map(name).facts(), { field: "name" }, String(name));
    }
  }));

test("what comes from no Tilepath server", async () => {
  const asked = [];
  const behind = (reply) => new Client("http://127.0.0.1/game", {
    fetch: async (url, { signal }) => {
      asked.push(url.href);
      signal?.throwIfAborted();
      return reply();
    },
  });
  await assert.rejects(behind(() => new Response("<h1>Bad Gateway", { status: 502 })).about(),
    { code: "bad_reply", status: 502, message: /Bad Gateway/ });
  await assert.rejects(behind(() => new Response("<html>")).about(), { code: "bad_reply" });
  const busy = JSON.stringify({ error: { code: "busy", message: "try later" } });
  await assert.rejects(
    behind(() => new Response(busy, { status: 503, headers: { "Retry-After": "2" } })).about(),
    { code: "busy", retryAfter: 2 });
  const cause = new TypeError("fetch failed");
  await assert.rejects(behind(() => Promise.reject(cause)).about(), { code: "no_reply", cause });
  await assert.rejects(behind().about({ signal: AbortSignal.abort() }), { name: "AbortError" });
  assert.deepEqual(asked, Array(5).fill("http://127.0.0.1/game/v1"));
  assert.throws(() => new Client("localhost:8080"), /must begin with http/);
});
