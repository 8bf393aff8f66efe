// The package as a user gets it: packed, then installed in an empty folder.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import {
  copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { promisify } from "node:util";
import { PACKAGE, withServer } from "./harness.js";

test("the packed package", async (context) => {
  const folder = mkdtempSync(`${tmpdir()}/tilepath-`);
  context.after(() => rmSync(folder, { recursive: true }));
  const run = async (program, args, cwd = folder) =>
    (await promisify(execFile)(program, args, { cwd })).stdout;
  const node = (...args) => run(process.execPath, args);

  await run("npm", ["pack", "--pack-destination", folder], PACKAGE);
  const [packed] = readdirSync(folder);
  writeFileSync(`${folder}/package.json`, '{"type": "module"}');
  await run("npm", ["install", "--offline", "--no-audit", `./${packed}`]);
  const installed = `${folder}/node_modules/tilepath`;

  await context.test("has no dependencies", () => {
    assert.deepEqual(readdirSync(`${folder}/node_modules`), [".package-lock.json", "tilepath"]);
  });

  await context.test("has types that refuse bad requests, and fit earlier programs", async () => {
    const programs = ["types.ts", "release-1.0.0.ts"];
    programs.forEach((name) => copyFileSync(`${PACKAGE}test/${name}`, `${folder}/${name}`));
    const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
    await node(`${PACKAGE}node_modules/typescript/bin/tsc`, ...flags, ...programs)
      .catch((error) => assert.fail(error.stdout));
  });

  await withServer([], async ({ url, client }) => {
    await context.test("has the server's release", async () => {
      assert.equal(packed, `tilepath-${(await client.about()).release}.tgz`);
    });

    await context.test("finds a path by client and replica, as its manual says", async () => {
      const manual = readFileSync(`${installed}/README.md`, "utf8");
      const [, example] = manual.match(/```js\n(.*?)```/s);
      writeFileSync(`${folder}/first.js`, example.replace("http://127.0.0.1:8080", url));
      const printed = [...example.matchAll(/^console\.log.*\/\/ (.*)$/gm)].map(([, line]) => line);
      assert.deepEqual(printed, ["unreachable", "found 40", "found 40"]);
      assert.deepEqual((await node("first.js")).trim().split("\n"), printed);
    });

    const lockstep = `${installed}/examples/lockstep.js`;
    await context.test("plays in lockstep", async () => {
      const report = await node(lockstep, url);
      assert.match(report, /^Red lost [1-9]\d* units, and blue [1-9]/);
      assert.match(report, /agreed on 1000 ticks, ending at version \d{3},/);
    });

    await context.test("names the tick at which a peer's map was corrupted", async () => {
      await assert.rejects(node(lockstep, url, "--corrupt-at", "137"),
        { code: 1, stdout: /^Desync at tick 137: peer 2 has hash / });
    });
  });
});
