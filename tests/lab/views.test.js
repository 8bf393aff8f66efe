import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { A, B, TIES, eventually, labTest } from "./harness.js";

labTest("two tie rules side by side, step by step", {}, async (lab, server, page) => {
  await lab.sees(".facts", TIES);
  await lab.sees("#comparison", "B against A: 378 more steps, same cost, same length");

  await lab.click("To the start");
  await lab.hover([5, 5]);
  await lab.sees(`${A} .inspector`, "tile 5, 5 cost 1");
  await lab.press(".");
  await lab.sees(`${A} .inspector`, "tile 5, 5 cost 1 set open g 14 h 460 f 474");
  await lab.press(".");
  await lab.sees("#progress", "2 / 418");
  await lab.sees(`${A} .inspector`, /set closed g 14/);
  await lab.sees(`${B} .inspector`, /set open g 14/);
  await page.fill("#scrubber", "300");
  await lab.click("Step back");
  await lab.sees("#progress", "299 / 418");
  await lab.click("Play");
  await lab.sees("#progress", "418 / 418");

  await page.fill(`${A} [name=weight_percent]`, "150");
  await lab.hover([4, 4]);
  await lab.sees(`${A} .inspector`, /g 0 h 474 f 711$/);

  const command = await page.inputValue(`${B} .command input`);
  assert.equal(JSON.parse(execFileSync("sh", ["-c", `${command} -s --noproxy '*'`])).steps, 418);
});

labTest(
  "the path follows the markers, the brushes and the budget",
  {},
  async (lab, server, page) => {
    await lab.sees(".facts", TIES);
    await lab.drag([43, 25], [20, 4]);
    await lab.sees(`${A} .facts`, /Cost 160 Length 17/);
    await lab.seesColour([12, 4], "path");

    await lab.choose("Fill");
    await lab.drag([12, 0], [12, 8]);
    await lab.sees(`${A} .facts`, /Cost 200 /);
    await lab.seesColour([12, 4], "wall");
    await lab.seesColour([12, 9], "path");
    await lab.choose("Carve");
    await lab.drag([12, 4], [12, 4]);
    await lab.sees(`${A} .facts`, /Cost 160 /);
    await lab.choose("Paint");
    await page.fill("[name=cost]", "3");
    await lab.drag([12, 4], [12, 4]);
    await lab.sees(`${A} .facts`, /Cost 180 /);

    await page.selectOption(`${B} [name=algorithm]`, "bfs");
    await lab.sees(`${B} .facts`, /Steps \d{3} Real cost 180 Length 17/);

    await page.fill("#budget-slider", "0.17");
    await lab.sees(`${A} .answer`, "Steps 8 Cost 70 Length 8 exhausted");
    await lab.sees(`${A} .note`, /budget ran out. The partial path/);
  },
);

labTest("the keyboard alone moves the goal and draws", {}, async (lab, server, page) => {
  await lab.sees(".facts", TIES);
  await lab.press("Shift+ArrowRight", "g");
  await lab.sees(`${A} .facts`, /Cost 100 Length 11/);
  await lab.press("w", "Enter");
  await lab.sees(`${A} .note`, /The goal is in a wall/);
  await lab.press("t", "2");
  await lab.sees(".facts", "Steps 1439 Tiles 1439");
  assert.equal(await page.getAttribute("html", "data-theme"), "dark");
  await lab.seesColour([14, 4], "wall");
});

labTest("each scene shows what it says", {}, async (lab, server, page) => {
  await lab.sees(".facts", TIES);
  const scenes = [
    ["U-shaped trap", /^This is a cheapest path. \| Dearer than the cheapest/],
    ["Maze", "This is a cheapest path. | This is a cheapest path."],
    ["Mud", /^This is a cheapest path. \| Dearer than the cheapest/],
    ["City, 1024 × 1024", /^The budget ran out.* \| This is a cheapest path.$/],
  ];
  for (const [label, notes] of scenes) {
    await page.selectOption("#maps", { label });
    await lab.sees(".note", notes);
  }
  await eventually(async () => (await server.names()).length, 1);
  await page.goto("about:blank");
  await eventually(server.names, []);
});

labTest("each view answers", { address: "#scene=trap" }, async (lab, server, page) => {
  await lab.sees(".status[data-status=found]", "found | found");
  await lab.choose("Flood");
  await lab.sees(".answer", "Steps 1658 Tiles 1658 complete");
  await lab.hover([4, 20]);
  await lab.sees(".inspector", /order 2$/);

  await lab.choose("Flow field");
  await lab.hover([6, 21]);
  await lab.sees(".inspector", /route cost 20 link 5, 21$/);

  await lab.choose("Line of sight");
  await lab.sees(".facts", "Steps 39 Visible no Hit 29, 19");
  await lab.seesColour([29, 19], "goal");

  await lab.choose("Field of view");
  await page.selectOption("[name=shape]", "cone");
  await page.fill("[name=radius]", "5");
  await lab.sees(".facts", "Steps 25 Tiles seen 25");
  await page.fill("#budget", "10");
  await lab.sees(".note", "This needs a budget of 25 steps.");
});
