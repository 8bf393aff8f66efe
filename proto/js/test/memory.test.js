// What a local map keeps, shares with its forks, and frees.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { LocalMap, Replica } from "tilepath";
import { outcome, PACKAGE, withServer } from "./harness.js";
import { Workload } from "./workload.js";

const SIDE = 512;
const noise = new Workload(1, SIDE, SIDE);
/** No two of its chunks are alike, so none can share memory. */
const NOISY = { rows: noise.list(SIDE, () => noise.list(SIDE, () => 1 + noise.below(2)).join("")) };

/** The module, with 16 MiB in place of its 2 GiB, so that its allocations really fail. */
function smallModule() {
  const bytes = readFileSync(`${PACKAGE}dist/tilepath.wasm`);
  let at = 8;
  const readNumber = () => {
    let number = 0;
    for (let shift = 0; shift === 0 || bytes[at - 1] & 0x80; shift += 7) {
      number |= (bytes[at++] & 0x7f) << shift;
    }
    return number;
  };
  const MEMORY_SECTION = 5;
  while (bytes[at++] !== MEMORY_SECTION) {
    const size = readNumber();
    at += size;
  }
  const end = readNumber() + at;
  assert.deepEqual([...bytes.subarray(end - 3, end)], [0x80, 0x80, 0x02], "32,768 pages");
  bytes.set([0x80, 0x82, 0x00], end - 3);
  return bytes;
}

/** Changes every chunk of the map. */
function largeEdit(round) {
  const stripe = (_, index) =>
    ({ op: "paint", rect: [64 * index + 1, 0, 1, SIDE], cost: 2 + (round % 200) });
  return { edits: Array.from({ length: SIDE / 64 }, stripe) };
}

/** The past versions that a map has, which must be its latest, and each its own. */
async function countPast(map, hashes) {
  const found = [];
  for (let version = 1; version < map.version; version++) {
    const reply = await outcome(() => map.tile({ at: [1, 0], version }));
    found.push(reply.code ?? reply.hash);
  }
  const gone = found.lastIndexOf("version_gone") + 1;
  assert.deepEqual(found, [...Array(gone).fill("version_gone"), ...hashes.slice(gone, -1)]);
  return found.length - gone;
}

/** Adds edited forks to `kept` until memory runs out. */
function exhaust(map, kept) {
  assert.throws(() => {
    for (let round = 0; round < 1000; round++) {
      kept.push(map.fork());
      kept.at(-1).edits(largeEdit(round));
    }
  }, { code: "out_of_space", status: 507 });
  return kept.length;
}

for (const [cause, options] of [
  ["historyBytes", { historyBytes: 8 << 20 }],
  ["a failed allocation", { wasm: smallModule() }],
]) {
  test(`${cause} drops the oldest versions, and a replica goes on`, () =>
    withServer([], async ({ client }) => {
      const remote = client.map("level");
      const hashes = [(await remote.put(NOISY)).hash];
      const replica = await Replica.open(remote, options);
      for (let round = 0; round < 25; round++) {
        hashes.push((await remote.edits(largeEdit(round))).hash);
        const { hash, reloaded } = await replica.sync();
        assert.deepEqual([hash, reloaded], [hashes.at(-1), undefined]);
      }
      const past = await countPast(replica, hashes);
      assert.ok(past > 2 && past < 20, `${past} past versions`);

      const flood = { from: [0, 0], max_steps: 65536, version: replica.version - past };
      const { count } = replica.flood(flood);
      assert.equal(count, flood.max_steps);
      await remote.put({ width: SIDE, height: SIDE, solid: true });
      assert.equal((await replica.sync()).hash, (await remote.facts()).hash);
    }));
}

test("small edits keep as many versions as history allows", async () => {
  for (const history of [0, 1, 2, 3, 4, 37]) {
    const map = await LocalMap.create(NOISY, { history, historyBytes: 8 << 20 });
    const hashes = [map.hash];
    for (let x = 0; x < 50; x++) {
      hashes.push(map.fill({ tiles: [[x, 9]] }).hash);
    }
    assert.equal(await countPast(map, hashes), history);
  }
  await assert.rejects(LocalMap.create(NOISY, { historyBytes: -1 }), /historyBytes must be/);
});

test("forks, edited and closed in any order, answer as separate maps do", async () => {
  const random = new Workload(5, 100, 100);
  const tiles = { rows: Array(100).fill(".".repeat(100)), profiles: { tank: { size: 2 } } };
  const pairs = [[await LocalMap.create(tiles), await LocalMap.create(tiles)]];
  for (let round = 0; round < 200; round++) {
    const place = random.below(pairs.length);
    const [map, separate] = pairs[place];
    const choice = random.below(8);
    if (choice < 2) {
      const { version } = separate;
      pairs.push([map.fork(), await LocalMap.create(separate.tiles(), { version })]);
    } else if (choice === 2 && pairs.length > 1) {
      pairs.splice(place, 1);
      map.close();
    } else {
      const wall = { rect: [...random.point(), 1 + random.below(30), 2] };
      assert.deepEqual(map.fill(wall), separate.fill(wall));
    }
    const trip = { from: random.point(), to: random.point(), profile: "tank" };
    for (const [one, other] of pairs) {
      assert.deepEqual([one.hash, one.path(trip)], [other.hash, other.path(trip)]);
    }
  }
});

test("a fork has its replica's limits and no past, and outlives a reload", () =>
  withServer(["--max-steps", "5000"], async ({ client }) => {
    const remote = client.map("level");
    await remote.put({ rows: ["..."] });
    const replica = await Replica.open(remote);
    await remote.fill({ tiles: [[0, 0]] });
    await replica.sync();
    const fork = replica.fork();
    assert.equal(fork.fill({ tiles: [[2, 0]] }).version, 3);
    assert.equal((await replica.sync()).reloaded, undefined);
    assert.throws(() => fork.flood({ from: [1, 0], max_steps: 5001 }), { limit: 5000 });
    assert.throws(() => fork.tile({ at: [0, 0], version: 1 }), { code: "version_gone" });
    assert.equal(fork.tile({ at: [2, 0], version: 2 }).solid, false);
    await remote.put({ rows: ["#"] });
    await replica.sync();
    replica.close();
    replica.close();
    assert.deepEqual([fork.width, fork.tiles().rows], [3, ["#.#"]]);
    for (const use of [() => replica.tiles(), () => replica.fork(), () => replica.sync()]) {
      await assert.rejects(async () => use(), /has been closed/);
    }
  }));

test("forks share memory, and close() gives back all that they took", async () => {
  const map = await LocalMap.create(NOISY, { wasm: smallModule(), history: 1000000 });
  const { hash } = map.edits(largeEdit(199));
  Array.from({ length: 10000 }, () => map.fork()).forEach((fork) => fork.close());
  const counts = Array.from({ length: 4 }, () => {
    const forks = [];
    const count = exhaust(map, forks);
    assert.equal(forks.at(-1).hash, hash, "the edit that failed changed nothing");
    forks.forEach((fork) => fork.close());
    return count;
  });
  assert.deepEqual(counts, Array(4).fill(counts[0]));
  assert.equal(map.edits(largeEdit(0)).version, 3);
});

test("the garbage collector frees a fork while its parent lives", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const map = await LocalMap.create(NOISY, { wasm: smallModule() });
  exhaust(map, []);
  let reply;
  for (let tries = 0; tries < 100 && !reply?.changed; tries++) {
    await nextTurn();
    collect();
    reply = await outcome(() => map.edits(largeEdit(0)));
  }
  assert.equal(reply.version, 2);
});

test("rows of integers take a few bytes a tile to read", async () => {
  const rows = Array(1000).fill(Array(1000).fill(0));
  const local = await LocalMap.create({ rows, legend: { 0: {} } }, { wasm: smallModule() });
  assert.deepEqual([local.width, local.height], [1000, 1000]);
});
