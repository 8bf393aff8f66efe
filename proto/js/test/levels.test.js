import assert from "node:assert/strict";
import { test } from "node:test";
import { LocalMap, Replica } from "tilepath";
import { outcome, withServer } from "./harness.js";

const legend = { 0: {}, 7: { solid: true }, [-1]: { kind: 2, cost: 3 } };

test("a level is read by rules, and a replica follows it", () =>
  withServer([], async ({ client }) => {
    const map = client.map("town");
    const level = { format: "csv", file: "0,7,7\n-1,0,0\n" };
    const { code, contents } = await outcome(() => map.put({ ...level, rules: [] }));
    assert.equal(code, "bad_map_file");
    assert.equal(contents.layers[0].values.find(({ value }) => value === 7).count, 2);

    const rules = [7, -1].map((value) => ({ values: [value], set: legend[value] }));
    const { matched, skipped, hash } = await map.put({ ...level, rules });
    assert.deepEqual({ matched, skipped }, { matched: [2, 1], skipped: 0 });
    assert.equal((await Replica.open(map)).hash, hash);
    assert.equal((await map.put({ rows: [[0, 7, 7], [-1, 0, 0]], legend })).hash, hash);
    await assert.rejects(LocalMap.create({ ...level, rules }), { code: "invalid_field" });
  }));

test("a local map reads rows of integers as the server does", () =>
  withServer([], async ({ client }) => {
    const map = client.map("grid");
    const grid = (width, height) => Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => [0, 7, -1][(x * x + y) % 3]));
    // The last has more numbers than a body may have values.
    for (const rows of [grid(3, 2), grid(100, 3), grid(700, 700)]) {
      const { hash } = await map.put({ rows, legend });
      const local = await LocalMap.create({ rows, legend });
      assert.equal(local.hash, hash);
      assert.deepEqual(local.tiles(), await map.tiles());
    }
    const [long] = grid(100, 1);
    for (const rows of [
      [[0, 5]], [[0], [0, 0]], [[0], "."], [".", [0]], [[0.5]], [[]], [[0, null]], [[0, "7"]],
      [[...long, 5]], [long, [...long, 0]], [[...long, 0.5]], [[...long, [0]]],
    ]) {
      const refusal = await outcome(() => map.put({ rows, legend }));
      assert.equal(refusal.code, "invalid_field");
      assert.deepEqual(await outcome(() => LocalMap.create({ rows, legend })), refusal);
    }
  }));
