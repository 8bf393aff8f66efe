// What the test files share: one browser for each file, and a server for each test.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { Driver, eventually, inFirefox, launchBrowser } from "./driver.js";
import { startLink } from "./link.js";
import { startServer } from "./server.js";

export { eventually };

let launched;
const folder = mkdtempSync(join(tmpdir(), "tilepath-lab-"));
after(async () => {
  await (await launched)?.close();
  rmSync(folder, { recursive: true });
});

export const A = ".pane:first-child";
export const B = ".pane:last-child";
export const ROOM = { rows: [".......", "...#...", "...#...", "...#...", "......."] };
export const TIES = "Steps 40 Cost 474 Length 40 | Steps 418 Cost 474 Length 40";

export const LIVE = { maps: { room: ROOM }, address: "#map=room" };

/**
 * A test with a server and a browser profile of its own. It fails on any console error, but for the
 * browser's own note of a reply whose status is in `refusals`, or of none at all if that has 0.
 * A `main` test also runs in Firefox. With `slow`, the page goes through `server.link`.
 */
export function labTest(title, options, body) {
  const { flags, token, maps = {}, address = "", refusals = [], main, slow } = options;
  if (inFirefox && !main) return;
  test(title, async (t) => {
    const browser = await (launched ??= launchBrowser());
    const server = await startServer(flags, token);
    if (slow) server.link = await startLink(server.url);
    const { url } = server.link ?? server;
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
    t.after(async () => {
      await context.close();
      server.link?.stop();
      await server.stop();
    });
    for (const [name, map] of Object.entries(maps)) await server.call("PUT", `/maps/${name}`, map);
    const elsewhere = [];
    const lab = await Driver.open(context, `${url}/${address}`, (request) => {
      if (!request.url().startsWith(url)) elsewhere.push(request.url());
    });
    await body(lab, server, lab.page);
    const expected = (error) =>
      refusals.some((status) => error.includes(status ? `status of ${status}` : "net::ERR_"));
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
    return names.length === 1 && server.rows(names[0]);
  }, rows);
}

/** A path that is removed after the tests. */
export const scratch = (name) => join(folder, name);

/** The path of a file that holds a secret. */
export function secretFile(secret) {
  writeFileSync(scratch(secret), secret);
  return scratch(secret);
}
