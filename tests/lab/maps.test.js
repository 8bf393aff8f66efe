// Live maps, copies and names: where strokes go, undo, and the question before work is lost.
import assert from "node:assert/strict";
import { A, LIVE, ROOM, TIES, eventually, labTest, seesRows } from "./harness.js";

const STRIP = { maps: { strip: { rows: ["......."] } }, address: "#map=strip" };
const QUESTION = ".question h2";

async function newMap(lab, name) {
  await lab.click("New…");
  await lab.page.fill("#new-dialog [name=width]", "7");
  await lab.page.fill("#new-dialog [name=height]", "1");
  await lab.page.fill("#new-dialog [name=name]", name);
  await lab.click("Create");
}

labTest(
  "a named map gets its strokes",
  { main: true, maps: { room: ROOM }, refusals: [412] },
  async (lab, server, page) => {
    await lab.sees(".facts", TIES);
    await newMap(lab, "room");
    await lab.sees(
      "#new-dialog .refusal",
      "There is already a map named “room”. Type another name.",
    );
    await page.fill("#new-dialog [name=name]", "cave");
    await lab.click("Create");
    await lab.sees("#map-kind", "Editing live");
    await lab.fill([2, 0]);
    await lab.sees("#map-facts", "7 × 1 · version 2");
    await page.reload();
    await lab.sees("#map-kind", "Editing live");
    await lab.fill([4, 0]);
    await eventually(() => server.rows("cave"), ["..#.#.."]);
    await eventually(server.names, ["cave", "room"]);
  },
);

labTest(
  "a saved map gets its strokes, and replaces another only when told",
  { ...STRIP, refusals: [412] },
  async (lab, server, page) => {
    await lab.fill([1, 0]);
    await lab.saveAs("strip");
    await lab.sees(QUESTION, "Replace “strip”?");
    await lab.answer("Cancel");
    await page.fill("#save-dialog [name=name]", "other");
    await lab.click("Save");
    await lab.sees("#map-kind", "Editing live");
    await lab.fill([2, 0]);
    await eventually(() => server.rows("other"), [".##...."]);
    assert.deepEqual(await server.rows("strip"), ["......."]);

    await page.uncheck("#edit-live");
    await lab.fill([3, 0]);
    await lab.saveAs("strip");
    await lab.answer("Replace");
    await eventually(() => server.rows("strip"), [".###..."]);
    await eventually(server.names, ["other", "strip"]);
    assert.equal((await server.call("GET", "/maps/strip")).idle_seconds, undefined);
  },
);

labTest(
  "every way of leaving a drawing asks first",
  { ...STRIP, main: true },
  async (lab, server, page) => {
    await lab.fill([3, 0]);
    await lab.sees("#map-facts", "7 × 1 · version 2");
    const ways = [
      () => page.selectOption("#maps", { label: "Maze" }),
      () => lab.click("Back to live"),
      () => page.evaluate(() => (location.hash = "scene=mud")),
      () => newMap(lab, "unwanted"),
      async () => {
        await lab.drop("rows.txt", "..#\n");
        await lab.click("Open");
      },
    ];
    for (const leave of ways) {
      await leave();
      await lab.sees(QUESTION, "Leave this drawing?");
      await lab.answer("Cancel");
      await lab.sees("dialog", "");
      await eventually(() => page.inputValue("#maps"), "map=strip");
      await eventually(() => page.evaluate(() => location.hash), "#map=strip");
    }
    const asked = new Promise((resolve) =>
      page.once("dialog", (dialog) => dialog.dismiss().then(() => resolve(dialog.type()))),
    );
    await page.evaluate(() => void setTimeout(() => location.reload()));
    assert.equal(await asked, "beforeunload");

    await page.selectOption("#maps", { label: "Maze" });
    await lab.answer("Save as…");
    await page.fill("#save-dialog [name=name]", "kept");
    await lab.click("Save");
    await lab.sees("#map-kind", "Temporary");
    assert.deepEqual(await server.rows("kept"), ["...#..."]);
    assert.ok(!(await server.names()).includes("unwanted"));
  },
);

labTest("a live map is followed, and edited only by choice", LIVE, async (lab, server, page) => {
  const version = async () => (await server.call("GET", "/maps/room")).version;
  await lab.sees(".status[data-status=found]", "Live | found | found");
  await server.call("POST", "/maps/room/fill", { rect: [3, 0, 1, 5] });
  await lab.sees(`${A} .note`, /No route/);
  await lab.seesColour([3, 4], "wall");

  await lab.choose("Carve");
  await lab.drag([3, 2], [3, 2]);
  await lab.sees(".status", "Copy | found | found");
  assert.equal(await version(), 2);
  const [copy] = await server.names();
  assert.equal((await server.call("GET", `/maps/${copy}`)).idle_seconds, 600);
  await lab.click("Back to live");
  await lab.answer("Discard");
  await lab.sees(".status", "Live | unreachable | unreachable");
  await eventually(server.names, ["room"]);

  await page.check("#edit-live");
  await lab.drag([3, 2], [3, 2]);
  await lab.sees(".status", "Editing live | found | found");
  assert.equal(await version(), 3);
});

labTest(
  "a map that is replaced or deleted",
  { ...LIVE, refusals: [404, 409, 410] },
  async (lab, server, page) => {
    await lab.sees("#map-facts", "7 × 5 · version 1");
    await server.call("PUT", "/maps/room", { width: 9, height: 8 });
    await lab.sees("#map-facts", "9 × 8 · version 2");
    await server.call("DELETE", "/maps/room");
    await lab.sees("#trouble", /^“room” is no longer on the server.* Save as…/);
    await server.call("PUT", "/maps/room", { width: 5, height: 1 });
    await lab.sees("#map-facts", "5 × 1 · version 1");
    await lab.sees("#trouble", "");

    // What was drawn on it outlasts it, but does not bring it back.
    await page.check("#edit-live");
    await lab.fill([2, 0]);
    await lab.sees("#map-facts", /version 2/);
    await server.call("DELETE", "/maps/room");
    await lab.sees("#alert p", /^“room” is gone/);
    await seesRows(server, ["..#.."]);
    assert.match((await server.names())[0], /^lab-copy-/);
    await page.selectOption("#maps", { label: "Maze" });
    await lab.sees(QUESTION, "Leave this drawing?");
  },
);

labTest(
  "a link to no map says so, and the next action clears that",
  { address: "#map=lost", refusals: [404] },
  async (lab) => {
    await lab.sees(
      "#alert p",
      "There is no map named “lost” on the server. Pick another, or press New….",
    );
    await lab.sees(".facts", TIES);
    await lab.fill([9, 1]);
    await lab.sees("#alert p", "");
  },
);

labTest("undo and redo go by whole strokes", { main: true }, async (lab, server, page) => {
  await lab.sees(".facts", TIES);
  await newMap(lab, "");
  await lab.sees("#map-facts", /^7 × 1/);
  await lab.fill([1, 0], [3, 0]);
  await lab.fill([2, 0], [5, 0]);
  await seesRows(server, [".#####."]);
  await lab.click("Undo");
  await seesRows(server, [".###..."]);
  await lab.press("Control+z");
  await seesRows(server, ["......."]);
  await lab.press("Control+Shift+Z", "Control+y");
  await seesRows(server, [".#####."]);
  await lab.press("Control+z");
  await lab.fill([5, 0]);
  await seesRows(server, [".###.#."]);
  await eventually(() => page.getAttribute("#redo", "disabled"), "");

  // With every stroke undone there is nothing to ask about.
  await lab.press("Control+z", "Control+z");
  await eventually(() => page.getAttribute("#undo", "disabled"), "");
  await page.selectOption("#maps", { label: "Open ground" });
  await lab.sees(".facts", TIES);
});

labTest("undo on a live map leaves what others did", STRIP, async (lab, server, page) => {
  await page.check("#edit-live");
  await lab.fill([1, 0], [3, 0]);
  await eventually(() => server.rows("strip"), [".###..."]);
  const edits = [
    {
      op: "paint",
      tiles: [
        [2, 0],
        [5, 0],
      ],
      solid: false,
      opaque: false,
      cost: 4,
    },
  ];
  await server.call("POST", "/maps/strip/edits", { edits });
  await page.uncheck("#edit-live");
  await eventually(() => page.getAttribute("#undo", "disabled"), "");
  await page.check("#edit-live");
  await lab.click("Undo");
  await lab.sees("#alert p", /left alone 1 tile/);
  assert.deepEqual(await server.rows("strip"), ["..4..4."]);
  await lab.click("Redo");
  await eventually(() => server.rows("strip"), [".#4#.4."]);
  await lab.sees("#alert p", "");
});

labTest("portals and profiles are undone too", STRIP, async (lab, server, page) => {
  const hash = async () => (await server.call("GET", "/maps/strip")).hash;
  const content = async () => {
    const { portals = [], profiles = {} } = await server.call("GET", "/maps/strip/tiles");
    return [portals.length > 0, Object.keys(profiles).length > 0];
  };
  const first = await hash();
  await page.check("#edit-live");
  await lab.choose("Portal");
  await lab.drag([1, 0], [5, 0]);
  await eventually(content, [true, false]);
  await lab.click("Profiles…");
  await lab.click("Apply");
  await eventually(content, [true, true]);
  const last = await hash();
  await lab.click("Undo");
  await eventually(content, [true, false]);
  await lab.click("Undo");
  await eventually(hash, first);
  await lab.press("Control+y", "Control+y");
  await eventually(hash, last);
});

labTest("keys reach the lab past a focused control", { main: true }, async (lab, server, page) => {
  const tool = () => page.inputValue("[name=tool]:checked");
  await lab.sees(".facts", TIES);
  for (const control of [
    "#maps",
    `${A} [name=algorithm]`,
    "#budget",
    "#scrubber",
    `${A} .command input`,
    "#fit",
  ]) {
    await page.focus(control);
    for (const [key, chosen] of [
      ["c", "carve"],
      ["m", "move"],
    ]) {
      await page.keyboard.press(key);
      assert.equal(await tool(), chosen, control);
    }
  }
  assert.equal(await page.inputValue("#maps"), "scene=ties");
  await lab.sees(".facts", TIES);

  await page.fill("#budget", "");
  for (const key of "200") await page.keyboard.press(key);
  await lab.sees(".facts", /^Steps 40 .* \| Steps 200 /);

  // Space plays, and does not press again the button that was clicked.
  await lab.click("To the start");
  await lab.sees("#progress", "0 / 200");
  await page.keyboard.press("Space");
  await lab.sees("#progress", "200 / 200");
});

labTest(
  "nothing moves the map at 1024 pixels",
  { ...LIVE, main: true, refusals: [404] },
  async (lab, server, page) => {
    const place = () => page.locator("canvas").first().boundingBox();
    const overflows = () =>
      page.evaluate(() =>
        ["html", "#top", "#map-bar"].filter((selector) => {
          const { scrollWidth, clientWidth } = document.querySelector(selector);
          return scrollWidth > clientWidth;
        }),
      );
    await page.setViewportSize({ width: 1024, height: 640 });
    await lab.sees(".status", "Live | found | found");
    const first = await place();
    await page.check("#edit-live");
    await lab.fill([1, 1]);
    await lab.sees("#map-facts", /version 2/);
    assert.deepEqual([await place(), await overflows()], [first, []]);
    await server.call("DELETE", "/maps/room");
    await lab.sees("#alert p", /gone/);
    await lab.sees("#discard", "Back to live");
    assert.deepEqual([await place(), await overflows()], [first, []]);
  },
);
