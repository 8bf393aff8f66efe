// A slow link, a hung server and a restart.
import assert from "node:assert/strict";
import { cpSync, rmSync } from "node:fs";
import { A, LIVE, TIES, eventually, labTest, scratch, seesRows } from "./harness.js";

const STRIP = { maps: { strip: { rows: ["......."] } }, address: "#map=strip", slow: true };
const WRITES = /^PUT|\/edits/;
const AWAY = [0, 404, 409, 410, 503];

const copyOn = async (server) => (await server.names()).find((name) => name.startsWith("lab-copy"));

labTest(
  "on a slow link, each stroke goes where it was drawn",
  { ...STRIP, main: true },
  async (lab, server, page) => {
    await page.check("#edit-live");
    server.link.hold(WRITES);
    await lab.fill([1, 0]);
    await lab.fill([2, 0]);
    await page.uncheck("#edit-live");
    await lab.fill([4, 0]);
    // The copy is not made yet, but there is already no way to send its stroke to the live map.
    await lab.sees("#map-kind", "Copy");
    await lab.sees("#live-choice", "");
    await lab.fill([5, 0]);
    await lab.saveAs("saved");
    await lab.sees("#waiting p", "Waiting for the server…");
    server.link.release();
    await lab.sees("#map-kind", "Editing live");
    assert.deepEqual(await server.rows("strip"), [".##...."]);
    assert.deepEqual(await server.rows("saved"), [".##.##."]);
    await lab.sees("#waiting", "");
  },
);

labTest(
  "what is drawn while another map loads is asked about",
  STRIP,
  async (lab, server, page) => {
    await lab.sees("#map-kind", "Live");
    server.link.hold(/^GET.*\/tiles/);
    await page.selectOption("#maps", { label: "Maze" });
    await eventually(server.link.isHolding, true);
    await lab.fill([3, 0]);
    await lab.sees("#map-facts", "7 × 1 · version 2");
    server.link.release();
    await lab.answer("Cancel");
    await eventually(async () => (await server.names()).length, 2);
    assert.deepEqual(await server.rows(await copyOn(server)), ["...#..."]);
    await lab.sees("#map-facts", "7 × 1 · version 2");
  },
);

labTest("a drag ends with its map", STRIP, async (lab, server, page) => {
  await page.check("#edit-live");
  await lab.choose("Fill");
  await lab.hover([3, 0]);
  await page.mouse.down();
  await page.evaluate(() => (location.hash = "scene=ties"));
  await lab.sees(".facts", TIES);
  await lab.hover([10, 1]);
  await page.mouse.up();
  await lab.fill([20, 1]);
  await lab.sees("#map-facts", /version 2/);
  assert.equal((await server.rows(await copyOn(server))).join("").replaceAll(".", ""), "#");
  assert.deepEqual(await server.rows("strip"), ["...#..."]);
});

labTest(
  "Cancel keeps my map, however far the next one has come",
  STRIP,
  async (lab, server, page) => {
    await lab.sees("#map-kind", "Live");
    server.link.hold(/^GET.*\/tiles/);
    await lab.click("New…");
    await page.fill("#new-dialog [name=name]", "unwanted");
    await lab.click("Create");
    await eventually(server.names, ["strip", "unwanted"]);
    await page.click("#new-dialog .cancel");
    await eventually(server.names, ["strip"]);
    server.link.release();

    await lab.drop("large.txt", "....\n....\n");
    await page.locator("dialog[open] canvas").waitFor();
    server.link.hold(/^GET.*\/tiles/);
    await lab.click("Open");
    await eventually(server.link.isHolding, true);
    await lab.click("Cancel");
    server.link.release();
    await eventually(server.names, ["strip"]);
    await lab.sees("#map-facts", "7 × 1 · version 1");
    await lab.sees("#notices > *", "");
  },
);

labTest(
  "a hung server is said to be, and gets the strokes later",
  { ...STRIP, refusals: AWAY },
  async (lab, server, page) => {
    await page.check("#edit-live");
    await page.clock.install();
    server.link.hold(/./);
    await lab.fill([3, 0]);
    await lab.sees("#waiting p", "Waiting for the server…");
    await page.clock.fastForward(21_000);
    await lab.sees("#trouble", /^The server does not answer.* Your strokes are kept/);
    server.link.release();
    await lab.sees(`${A} .note`, /No route/);
    await lab.sees("#notices > *", "");
    assert.deepEqual(await server.rows("strip"), ["...#..."]);
  },
);

const RICH = {
  rows: ["..~~...", ".5~~..."],
  legend: { "~": { kind: 7 } },
  tile_size: 16,
  origin: [-8, 40],
  profiles: { foot: { kinds: { 7: 0 } } },
  portals: [{ from: [0, 0], to: [6, 1], cost: 3 }],
};

labTest(
  "after a restart the lab puts its copy back whole",
  { maps: { rich: RICH }, address: "#map=rich", refusals: AWAY, main: true },
  async (lab, server) => {
    await lab.fill([4, 0]);
    await lab.sees("#map-facts", /version 2/);
    const copy = await copyOn(server);
    const { hash } = await server.call("GET", `/maps/${copy}`);
    await server.stop();
    await lab.sees("#trouble", /^The server does not answer/);
    await lab.fill([5, 0]);
    await server.start();
    await eventually(async () => (await server.rows(copy))?.[0].slice(-3), "##.");
    await lab.sees("#notices > *", "");
    await lab.sees(".pane .status", "found | found");
    await lab.click("Undo");
    await lab.saveAs("saved");
    await eventually(server.names, ["saved"]);
    assert.equal((await server.call("GET", "/maps/saved")).hash, hash);
  },
);

labTest(
  "after a restart the lab puts back a map that it named",
  { ...LIVE, refusals: AWAY },
  async (lab, server) => {
    await lab.fill([1, 1]);
    await lab.saveAs("mine");
    await lab.sees("#map-kind", "Editing live");
    const rows = await server.rows("mine");
    await server.stop();
    await lab.sees("#trouble", /^The server does not answer/);
    await server.start();
    await seesRows(server, rows);
    assert.deepEqual(await server.names(), ["mine"]);
    await lab.sees(".status", "Editing live | found | found");
  },
);

const [DATA, BACKUP] = [scratch("data"), scratch("backup")];

labTest(
  "a server that is back with an older store gets the newer strokes",
  { ...STRIP, flags: ["--data", DATA], refusals: AWAY },
  async (lab, server) => {
    await lab.fill([1, 0]);
    await lab.sees("#map-facts", /version 2/);
    const copy = await copyOn(server);
    await server.stop();
    cpSync(DATA, BACKUP, { recursive: true });
    await server.start();
    await lab.fill([2, 0]);
    await lab.sees("#map-facts", /version 3/);
    await server.stop();
    rmSync(DATA, { recursive: true });
    cpSync(BACKUP, DATA, { recursive: true });
    await server.start();
    await eventually(() => server.rows(copy), [".##...."]);
  },
);
