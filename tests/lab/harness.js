// What the test files share: one browser for each file, and a server for each test.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { Driver, eventually, launchBrowser, startServer } from "./driver.js";

export { eventually };

const browser = await launchBrowser();
const folder = mkdtempSync(join(tmpdir(), "tilepath-lab-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const A = ".pane:first-child";
export const B = ".pane:last-child";
export const ROOM = { rows: [".......", "...#...", "...#...", "...#...", "......."] };
export const TIES = "Steps 40 Cost 474 Length 40 | Steps 418 Cost 474 Length 40";

export const LIVE = { maps: { room: ROOM }, address: "#map=room" };

/**
 * A test with a server and a browser profile of its own. It fails on any console error, but for the
 * browser's own note of a reply whose status is in `refusals`.
 */
export function labTest(title, { flags, token, maps = {}, address = "", refusals = [] }, body) {
  test(title, async (t) => {
    const server = await startServer(flags, token);
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
    t.after(() => context.close().then(server.stop));
    for (const [name, map] of Object.entries(maps)) await server.call("PUT", `/maps/${name}`, map);
    const elsewhere = [];
    context.on(
      "request",
      (request) => request.url().startsWith(server.url) || elsewhere.push(request.url()),
    );
    const lab = await Driver.open(context, `${server.url}/${address}`);
    await body(lab, server, lab.page);
    const expected = (error) => refusals.some((status) => error.includes(`status of ${status}`));
    assert.deepEqual(
      lab.errors.filter((error) => !expected(error)),
      [],
    );
    assert.deepEqual(elsewhere, []);
  });
}

/** The rows of the lab's copy, once it is the only map. */
export function seesRows(server, rows) {
  return eventually(async () => {
    const names = await server.names();
    return names.length === 1 && (await server.call("GET", `/maps/${names[0]}/tiles`)).rows;
  }, rows);
}

/** The path of a file that holds a secret. */
export function secretFile(secret) {
  writeFileSync(join(folder, secret), secret);
  return join(folder, secret);
}
