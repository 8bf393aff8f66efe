// A local map against the real server.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { LocalMap, Replica } from "tilepath";
import { agree, outcome, PACKAGE, withServer } from "./harness.js";
import { Workload } from "./workload.js";

/** `got`, less the fields of its objects that `want` does not mention. */
function expectedPart(want, got) {
  if (typeof want !== "object" || !want || !got) {
    return got;
  }
  if (Array.isArray(want)) {
    return Array.from(got, (item, index) => expectedPart(want[index], item));
  }
  return Object.fromEntries(
    Object.keys(want).map((key) => [key, expectedPart(want[key], got[key])]));
}

async function playScene(client, scene) {
  const replicas = new Map();
  for (const { method, url, body, expect = {} } of scene.calls) {
    const [path, parameters] = url.split("?");
    const [name, route] = path.split("/").slice(3);
    const remote = client.map(name);
    let reply;
    if (method === "PUT") {
      reply = await (parameters
        ? remote.import(body, Object.fromEntries(new URLSearchParams(parameters)))
        : remote.put(body));
      replicas.set(name, await Replica.open(remote));
    } else {
      reply = await agree(remote, replicas.get(name), route, body);
    }
    assert.deepEqual(expectedPart(expect, reply), expect, `${scene.name}: ${url}`);
  }
  for (const { remote } of replicas.values()) {
    await remote.delete();
  }
}

test("every scene gets its expected replies from both", () =>
  withServer([], async ({ client }) => {
    const folder = `${PACKAGE}../scenes/`;
    const scenes = readdirSync(folder)
      .filter((file) => file.endsWith(".jsonl"))
      .flatMap((file) => readFileSync(folder + file, "utf8").trim().split("\n"));
    assert.ok(scenes.length > 100);
    for (const scene of scenes) {
      await playScene(client, JSON.parse(scene));
    }
  }));

test("a replica that follows random edits answers random queries as the server does", () =>
  withServer([], async ({ client }) => {
    const statuses = new Set();
    for (const [seed, width, height] of [[1, 9, 7], [2, 64, 64], [3, 200, 131], [4, 700, 65]]) {
      const random = new Workload(seed, width, height);
      const remote = client.map("random");
      await remote.put({ rows: random.rows(12), tile_size: seed, origin: [-seed, 5] });
      const replica = await Replica.open(remote);
      for (let round = 0; round < 40; round++) {
        await remote.edits({ edits: random.list(1 + random.below(3), () => random.edit()) });
        assert.equal((await replica.sync()).reloaded, undefined);
        const { query, ...request } = random.query();
        await agree(remote, replica, query, request);
        const { results } = await agree(remote, replica, "batch", {
          queries: random.list(25, () => random.query()),
          blocked: random.pick(undefined, random.points(5)),
          version: random.pick(undefined, replica.version - (round > 20 ? random.below(3) : 0)),
        });
        results.forEach(({ status }) => statuses.add(status));
      }
      assert.deepEqual(replica.tiles(), await remote.tiles());
      assert.equal((await Replica.open(remote)).hash, replica.hash);
    }
    assert.deepEqual([...statuses].sort(),
      ["complete", "exhausted", "found", "invalid", "unreachable", "valid"]);
  }));

test("a replica follows kinds and portals, and moves by the map's profiles", () =>
  withServer([], async ({ client }) => {
    const remote = client.map("floors");
    const profiles = { foot: { kinds: { 2: 0 } }, mole: { solid_factor: 20 } };
    await remote.put({ rows: ["..#..", "..#.."], tile_size: 10, profiles });
    const replica = await Replica.open(remote);
    assert.deepEqual(replica.profiles, profiles);
    await remote.edits({ edits: [
      { op: "connect", from: [15, 5], to: [35, 5], cost: 2, space: "world" },
      { op: "paint", tiles: [[3, 0]], kind: 2 },
    ] });
    assert.equal((await replica.sync()).reloaded, undefined);
    const trip = { from: [1, 0], to: [3, 0] };
    assert.equal((await agree(remote, replica, "path", trip)).cost, 30);
    const onFoot = await agree(remote, replica, "path", { ...trip, profile: "foot" });
    assert.equal(onFoot.reason, "goal_blocked");
    const unknown = await agree(remote, replica, "path", { ...trip, profile: "boat" });
    assert.equal(unknown.field, "profile");
    const copy = await LocalMap.create(replica.tiles());
    assert.equal(copy.hash, (await remote.facts()).hash);
  }));

test("both refuse spoilt requests in the same words", () =>
  withServer([], async ({ client }) => {
    const random = new Workload(5, 30, 30);
    const remote = client.map("spoilt");
    await remote.put({ rows: random.rows(9) });
    const replica = await Replica.open(remote);
    let refused = 0;
    for (let round = 0; round < 200; round++) {
      const { query, ...request } = random.query();
      const { op, ...shape } = random.edit();
      for (const [route, body] of [
        [query, random.spoil(request)],
        [op, random.spoil(shape)],
        ["batch", { queries: [random.query(), random.spoil(random.query())] }],
        ["edits", { edits: [random.edit(), random.spoil(random.edit())] }],
      ]) {
        refused += (await agree(remote, replica, route, body)).code === "invalid_field";
      }
    }
    assert.ok(refused > 600, `only ${refused} were refused`);
  }));

test("both hold to the same limits and conditions", () =>
  withServer(["--max-steps", "5000", "--history", "2"], async ({ client }) => {
    const remote = client.map("limits");
    await remote.put({ width: 80, height: 80 });
    const replica = await Replica.open(remote, { history: 2 });
    const trip = { from: [0, 0], to: [9, 9] };
    const nested = (depth) => (depth ? [nested(depth - 1)] : 0);
    const traced = { query: "path", ...trip, to: [79, 79], algorithm: "dijkstra", trace: true };
    for (const [route, request, code, field] of [
      ["path", { ...trip, max_steps: 5000 }],
      ["path", { ...trip, max_steps: 5001 }, "over_limit", "max_steps"],
      ["path", { ...trip, smoth: true }, "invalid_field", "smoth"],
      ["path", { ...trip, heuristic: "zero" }, "invalid_field", "heuristic"],
      ["path", { ...trip, max_steps: NaN }, "invalid_field", "max_steps"],
      ["batch", { queries: [{ query: "tile", at: [0, 1 / 0] }] }, "invalid_field",
        "queries[0].at[1]"],
      ["path", { ...trip, to: Array(99).fill(1) }, "invalid_field", "to"],
      ["path", { ...trip, if_hash: "0".repeat(16) }, "hash_mismatch"],
      ["path", { ...trip, diagonal: "never\0" }, "bad_json"],
      ["path", undefined, "bad_json"],
      ["path", [], "bad_json"],
      ["path", { from: nested(20) }, "too_large"],
      ["verify", { path: Array(90000).fill([0, 0]) }, "too_large"],
      ["batch", { queries: Array(200).fill(traced) }, "over_limit"],
      ["fill", { tiles: [[1, 1]], if_version: 2 }, "version_mismatch"],
      ["fill", { tiles: [[1, 1]], if_version: 1 }],
      ["fill", { tiles: [[1, 1]] }],
      ["fill", { tiles: [[2, 2]] }],
      ["fill", { tiles: [[3, 3]] }],
      ["path", { ...trip, version: 2 }],
    ]) {
      const reply = await agree(remote, replica, route, request);
      assert.deepEqual([reply.code, reply.field], [code, field]);
    }
    // These messages speak of the server or of the local map.
    for (const [request, code] of [
      [{ ...trip, version: 1 }, "version_gone"],
      [{ ...trip, version: 5 }, "version_ahead"],
    ]) {
      const served = await outcome(() => remote.path(request));
      const local = await outcome(() => replica.path(request));
      assert.deepEqual({ ...local, message: "" }, { ...served, code, message: "" });
    }
    assert.throws(() => replica.path({ from: "x".repeat(5 << 20) }), { status: 413 });
  }));

test("both hold a batch to the sum of its budgets, with the flag or without", async () => {
  const query = { query: "tile", at: [0, 0], max_steps: 262144 };
  for (const [flags, most] of [[[], 16], [["--max-steps", "262144"], 1024]]) {
    await withServer(flags, async ({ client }) => {
      const remote = client.map("sum");
      await remote.put({ width: 2, height: 2 });
      const replica = await Replica.open(remote);
      for (const count of [16, 17, 1024]) {
        const reply = await agree(remote, replica, "batch", { queries: Array(count).fill(query) });
        assert.equal(reply.code, count > most ? "over_limit" : undefined);
      }
    });
  }
  const local = await LocalMap.create({ rows: ["."] });
  const queries = Array(1024).fill({ ...query, max_steps: 1048576 });
  assert.equal(local.batch({ queries }).results.length, 1024);
});

test("the largest map, budget and radius fit the module's stack and memory", () =>
  withServer(["--max-steps", "1048576"], async ({ client }) => {
    const remote = client.map("largest");
    await remote.put({ width: 4096, height: 4096 });
    await remote.fill({ tiles: new Workload(6, 4096, 4096).points(60000) });
    const replica = await Replica.open(remote);
    const far = { from: [2048, 2048], max_steps: 1048576 };
    await agree(remote, replica, "paint", { center: [99, 99], radius: 900, cost: 2 });
    await agree(remote, replica, "path", { ...far, to: [4095, 4000], smooth: true, partial: true });
    await agree(remote, replica, "path", { ...far, to: [0, 0], algorithm: "dijkstra" });
    await agree(remote, replica, "flood", { ...far, list: false });
    await agree(remote, replica, "fov", { ...far, radius: 500, list: false });
  }));

test("a pushed line of 1024 units fits the module's stack and a worker's", () =>
  withServer([], async ({ client }) => {
    const remote = client.map("lane");
    await remote.put({ width: 1100, height: 1 });
    const units = Array.from({ length: 1024 }, (_, x) => ({ at: [x, 0] }));
    units[0].to = [1090, 0];
    const reply = await agree(remote, await Replica.open(remote), "crowd", { units, ticks: 16 });
    assert.ok(reply.units[1023].path[16][0] > 1023);
  }));

test("a local map needs no server, and its module needs no WASI", async () => {
  const bytes = readFileSync(`${PACKAGE}dist/tilepath.wasm`);
  const module = new WebAssembly.Module(bytes);
  assert.deepEqual(WebAssembly.Module.imports(module).filter((one) => one.module !== "host"), []);
  const tiles = { rows: [".🌊.", "..."], legend: { "🌊": { solid: true } } };
  for (const wasm of [undefined, bytes, module]) {
    const map = await LocalMap.create(tiles, { wasm, version: 2 ** 40 });
    assert.equal(map.path({ from: [0, 0], to: [2, 0] }).cost, 40);
    assert.equal(map.carve({ tiles: [[1, 0]] }).version, 2 ** 40 + 1);
    assert.equal(map.path({ from: [0, 0], to: [2, 0] }).cost, 20);
    assert.deepEqual([map.width, map.height, map.tile_size, map.origin], [3, 2, 1, [0, 0]]);
  }
  await assert.rejects(LocalMap.create({ rows: ["..", "."] }), { field: "rows[1]" });
  await assert.rejects(LocalMap.create(tiles, { history: -1 }), RangeError);
  await assert.rejects(LocalMap.create(tiles, { version: 0 }), RangeError);
});
