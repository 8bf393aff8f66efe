import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Client } from "tilepath";
import { temporaryFile, withServer } from "./harness.js";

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

test("every write takes ifMatch", () =>
  withServer([], async ({ client }) => {
    const map = client.map("cave");
    const refused = { code: "precondition_failed", status: 412 };
    await assert.rejects(map.put({ rows: ["."] }, { ifMatch: "*" }), refused);
    await map.put({ rows: ["."] });
    const tiles = [[0, 0]];
    for (const write of [
      (options) => map.put({ rows: [".."] }, options),
      (options) => map.import("...", { format: "text" }, options),
      (options) => map.fill({ tiles }, options),
      (options) => map.carve({ tiles }, options),
      (options) => map.paint({ tiles, cost: 2 }, options),
      (options) => map.edits({ edits: [{ op: "fill", tiles }] }, options),
    ]) {
      const { hash } = await map.facts();
      assert.notEqual((await write({ ifMatch: hash })).hash, hash);
      await assert.rejects(write({ ifMatch: hash }), refused);
    }
    await assert.rejects(map.delete({ ifMatch: "0123456789abcdef" }), refused);
    await map.delete({ ifMatch: "*" });
    await assert.rejects(map.facts(), { code: "no_such_map" });
  }));

test("every kind of PUT takes idle_seconds", () =>
  withServer([], async ({ client }) => {
    const map = client.map("match");
    const made = [
      await client.map("level").put({ width: 1, height: 1, idle_seconds: 100 }),
      await map.put({ rows: ["."], idle_seconds: 200 }),
      await map.put({ copy_of: "level", idle_seconds: 300 }),
      await map.import(".", { format: "text", idle_seconds: 400 }),
      await map.facts(),
    ];
    assert.deepEqual(made.map((facts) => facts.idle_seconds), [100, 200, 300, 400, 400]);
  }));

test("changes waits for an edit, or for its seconds", { timeout: 20_000 }, () =>
  withServer([], async ({ client }) => {
    const map = client.map("cave");
    await map.put({ rows: ["."] });
    const waiting = map.changes({ since: 1, wait: 60 });
    assert.deepEqual((await map.changes({ since: 1, wait: 1 })).changes, []);
    const { hash } = await map.fill({ tiles: [[0, 0]] });
    assert.deepEqual((await waiting).changes.map((change) => change.hash), [hash]);
    await assert.rejects(map.changes({ since: 2, wait: 61 }), { field: "wait" });
  }));

test("large replies come packed, and a fetch may pack requests with gzip alone", () =>
  withServer([], async ({ url }) => {
    let received;
    const packedAs = (coding) => new Client(url, {
      fetch: async (target, { body, ...init }) => {
        const packed = body && { body: gzipSync(body), headers: { "Content-Encoding": coding } };
        const response = await fetch(target, { ...init, ...packed });
        received = response.headers.get("Content-Encoding");
        return response;
      },
    }).map("cave");
    const rows = Array(256).fill(".#".repeat(128));
    await assert.rejects(packedAs("br").put({ rows }),
      { code: "unsupported_encoding", status: 415 });
    await packedAs("gzip").put({ rows });
    assert.deepEqual([(await packedAs("gzip").tiles()).rows, received], [rows, "gzip"]);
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

test("a prefix holds for every page", () =>
  withServer([], async ({ client }) => {
    for (const name of ["a", "m-1", "m-2", "m-3", "z"]) {
      await client.map(name).put({ width: 1, height: 1 });
    }
    const names = [];
    for await (const { name } of client.maps({ prefix: "m-", limit: 2 })) {
      names.push(name);
    }
    assert.deepEqual(names, ["m-1", "m-2", "m-3"]);
  }));

test("the server's own routes", () =>
  withServer([], async ({ client }) => {
    assert.deepEqual(await client.health(), { status: "ok" });
    assert.equal((await client.about()).limits.max_steps, 262144);
    assert.match(await client.metrics(), /^# TYPE /m);
    assert.match((await client.openapi()).openapi, /^3\.1/);
  }));

test("a token is sent, as its file holds it", async (context) => {
  const token = "a-token-for-this-test-alone\r\n";
  await withServer(["--token-file", temporaryFile(context, token)], async ({ url, client }) => {
    await assert.rejects(client.list(), { code: "unauthorized", status: 401 });
    assert.deepEqual(await new Client(url, { token }).list(), { maps: [] });

    const tokens = [token, "stale", Promise.resolve(token)];
    const renewing = new Client(url, { token: () => tokens.shift() });
    assert.deepEqual(await renewing.list(), { maps: [] });
    await assert.rejects(renewing.list(), { code: "unauthorized" });
    assert.deepEqual(await renewing.list(), { maps: [] });
  });
});

test("a token's function may fail, or never answer", async () => {
  const ask = (token, signal) =>
    new Client("http://127.0.0.1", { token, fetch: assert.fail }).about({ signal });
  const failure = new Error("signed out");
  await assert.rejects(ask(() => Promise.reject(failure)), failure);
  const stop = new AbortController();
  const stuck = ask(() => new Promise(() => {}), stop.signal);
  stop.abort();
  await assert.rejects(stuck, { name: "AbortError" });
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
