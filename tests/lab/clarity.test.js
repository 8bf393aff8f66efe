// What is shown must not mislead: nothing is cut off, covered, out of date or unexplained.
import assert from "node:assert/strict";
import { A, B, LIVE, TIES, eventually, labTest } from "./harness.js";

/** The elements whose text does not all show inside a box, or that lie over another. */
const spilling = (page, selector, boxSelector) =>
  page.evaluate(
    ([selector, boxSelector]) =>
      [...document.querySelectorAll(selector)]
        .filter((element) => {
          const inner = element.getBoundingClientRect();
          const box = element.closest(boxSelector).getBoundingClientRect();
          const gaps = [inner.left - box.left, inner.top - box.top];
          gaps.push(box.right - inner.right, box.bottom - inner.bottom);
          return inner.width > 0 && Math.min(...gaps) < -0.5;
        })
        .map((element) => element.textContent),
    [selector, boxSelector],
  );

/** The colour of a tile away from its middle, where dots and paths are drawn. */
const colourAt = (page, tile) =>
  page.evaluate(async ([x, y]) => {
    const { Camera } = await import("/lab/camera.js");
    await new Promise(requestAnimationFrame);
    const canvas = document.querySelector("canvas");
    const size = { width: canvas.clientWidth, height: canvas.clientHeight };
    const camera = new Camera();
    camera.fit({ width: 7, height: 5 }, size);
    const pixel = camera.toPixel([x + 0.5, y + 0.15], size);
    return [
      ...canvas
        .getContext("2d")
        .getImageData(...pixel, 1, 1)
        .data.slice(0, 3),
    ];
  }, tile);

const distance = (a, b) => Math.hypot(...a.map((value, channel) => value - b[channel]));

labTest(
  "a small window cuts off and covers nothing",
  { address: "#scene=terrain" },
  async (lab, server, page) => {
    await page.setViewportSize({ width: 1024, height: 640 });
    await lab.sees(".pane .status", "found | found");
    const stage = await page.locator("canvas").first().boundingBox();
    await page.selectOption(`${A} [name=algorithm]`, "astar");
    await page.fill(`${A} [name=weight_percent]`, "1010");
    await lab.hover([6, 24]);
    await lab.sees(`${A} .inspector`, /kind 1 set closed g 0 h \d+ f [\d.]+$/);
    assert.deepEqual(await spilling(page, ".pane select", ".pane"), []);
    assert.deepEqual(await spilling(page, ".inspector div", ".inspector"), []);

    await page.fill("#budget", "9000");
    await lab.hover([70, 45]);
    await lab.press("g");
    await lab.sees(`${A} .note`, /closed to this unit. The partial path/);
    assert.deepEqual(await spilling(page, ".note", ".note-room"), []);
    assert.deepEqual(await spilling(page, ".facts div, .pane .status", ".answer"), []);
    assert.deepEqual(await page.locator("canvas").first().boundingBox(), stage);
  },
);

labTest(
  "an answer to an earlier question is not called found",
  { slow: true },
  async (lab, server) => {
    await lab.sees(".facts", TIES);
    server.link.hold(/\/path$/);
    await lab.drag([43, 25], [20, 4]);
    await lab.sees(`${A} .answer`, "Steps – Cost – Length – waiting");
    await lab.sees("#comparison", "");
    server.link.release();
    await lab.sees(`${A} .answer`, /Cost 160 Length 17 found/);
  },
);

labTest(
  "bfs says how it differs, and by how much it is dearer",
  { maps: { dear: { rows: [".99.", "...."] } }, address: "#map=dear" },
  async (lab, server, page) => {
    await lab.sees(".pane .status", "found | found");
    await lab.hover([0, 0]);
    await lab.press("s", "Shift+ArrowRight", "g");
    await page.selectOption(`${B} [name=algorithm]`, "bfs");
    await lab.sees(`${B} .facts`, /Real cost 190 Length 4/);
    await lab.sees(`${B} .note`, "Dearer than the cheapest, 38, by 152 (400%).");
    await lab.sees("#remark", /four directions, whatever Diagonals says.* 10 a move, 30 in all/);
    await server.call("POST", "/maps/dear/paint", { tiles: [[1, 0]], cost: 2 });
    await lab.sees(`${B} .note`, "Dearer than the cheapest, 38, by 82 (215.8%).");
    await page.selectOption(`${B} [name=algorithm]`, "astar");
    await lab.sees("#remark", "");
  },
);

labTest("mud and kinds show through every answer", LIVE, async (lab, server, page) => {
  await lab.sees(".pane .status", "found | found");
  await server.call("POST", "/maps/room/paint", { tiles: [[1, 2]], cost: 9 });
  await server.call("POST", "/maps/room/paint", { tiles: [[2, 2]], kind: 2 });
  await lab.sees("#map-facts", /version 3/);
  await lab.hover([0, 2]);
  await lab.press("s", "ArrowUp", "ArrowUp", "ArrowRight", "g");
  await page.selectOption(`${A} [name=algorithm]`, "dijkstra");
  const grounds = () => Promise.all([colourAt(page, [1, 2]), colourAt(page, [2, 2])]);
  await lab.click("To the start");
  const bare = await grounds();
  await lab.click("To the end");
  for (const view of ["Search", "Flood", "Flow field", "Field of view"]) {
    await lab.choose(view);
    await eventually(async () => distance((await grounds())[0], bare[0]) > 0, true);
    const shifts = (await grounds()).map((colour, place) => distance(colour, bare[place]));
    assert.ok(Math.max(...shifts) < 85, `${view} shifts them by ${shifts}`);
  }
});

labTest(
  "the markers stay on a map that shrinks",
  { ...LIVE, refusals: [409, 410] },
  async (lab, server) => {
    await lab.sees(".pane .status", "found | found");
    await lab.hover([0, 0]);
    await lab.press("s", "Shift+ArrowRight", "Shift+ArrowDown", "g");
    await server.call("PUT", "/maps/room", { width: 3, height: 2 });
    await lab.sees(`${A} .answer`, /Cost 24 Length 3 found/);
    await lab.choose("Crowd");
    await lab.sees(".note", "Squad 1 has room for 6 of its 12 units.");
  },
);

labTest("the cursor outlasts a change of view and a zoom", {}, async (lab, server, page) => {
  await lab.sees(".facts", TIES);
  await lab.press("ArrowUp", "ArrowLeft");
  await page.keyboard.press("2");
  await lab.sees(".inspector", /^tile 3, 3 cost 1 order \d+$/);
  for (const key of "++++++") await page.keyboard.press(key);
  await page.keyboard.press("s");
  await lab.sees(".inspector", "tile 3, 3 cost 1 order 1");
  const showsStart = () =>
    page.evaluate(() => {
      const canvas = document.querySelector("canvas");
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const hex = getComputedStyle(canvas).getPropertyValue("--start");
      const rgba = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)).concat(255);
      return new Uint32Array(data.buffer).includes(
        new Uint32Array(Uint8Array.from(rgba).buffer)[0],
      );
    });
  await eventually(showsStart, true);
});
