// Kinds, profiles, portals, danger and orders.
import assert from "node:assert/strict";
import { A, B, eventually, labTest } from "./harness.js";

const on = (map) => ({ maps: { map }, address: "#map=map" });
const rows = (...rows) => ({ rows });

/** Waits for the first answers, and puts the markers on two tiles. */
async function mark(lab, from, to) {
  await lab.sees(`${A} .facts`, /Steps \d/);
  await lab.hover(from);
  await lab.press("s");
  await lab.hover(to);
  await lab.press("g");
}

async function copyOn(server) {
  const name = (await server.names()).find((name) => name !== "map");
  return server.call("GET", `/maps/${name}/tiles`);
}

labTest(
  "a painted kind matters to the profile that is picked",
  { ...on({ width: 9, height: 3 }), main: true, refusals: [410] },
  async (lab, server, page) => {
    await mark(lab, [0, 1], [8, 1]);
    const pickers = () => page.locator("[name=profile]:visible").count();
    assert.equal(await pickers(), 0);
    await lab.choose("Kind");
    await lab.drag([4, 0], [4, 2]);
    await lab.seesColour([4, 0], "kind-2");
    await lab.sees("#legend", /Kind 2/);
    await lab.sees(".facts", /Cost 80 .*Cost 80 /);

    await lab.click("Profiles…");
    await page.fill("[aria-label='Kind 2']", "4");
    await lab.click("Add a profile");
    await page.fill("tr:last-child [aria-label=Name]", "foot");
    await page.fill("tr:last-child [aria-label='Kind 2']", "0");
    await lab.click("Apply");
    await lab.sees("#profiles-dialog .refusal", "Two profiles are named foot.");
    await page.fill("tr:last-child [aria-label=Name]", "tank");
    await page.fill("tr:last-child [aria-label=Size]", "2");
    await lab.click("Apply");
    await eventually(pickers, 2);
    const { foot, tank } = (await copyOn(server)).profiles;
    assert.deepEqual([foot.kinds, tank.kinds, tank.size], [{ 2: 4 }, { 2: 0 }, 2]);

    await page.selectOption(`${B} [name=profile]`, "foot");
    await lab.sees(".facts", /Cost 80 .*Cost 110 /);
    await lab.sees(`${B} .note`, "This is a cheapest path.");
    await lab.choose("Flood");
    await page.selectOption("[name=profile]", "tank");
    await lab.sees(".facts", "Steps 6 Tiles 6");

    await lab.click("Profiles…");
    await page.click("tr:last-child button");
    await lab.click("Apply");
    await lab.sees(".facts", "Steps 27 Tiles 27");
  },
);

labTest(
  "portals are placed and removed",
  on(rows("....#....", "....#....", "....#....")),
  async (lab, server, page) => {
    await mark(lab, [0, 1], [8, 1]);
    await lab.sees(`${A} .note`, /No route/);
    await lab.choose("Portal");
    await lab.drag([2, 1], [3, 1]);
    await lab.sees("#tools .hint", "A portal's ends must be at least 2 tiles apart.");
    await page.fill("[name=portal_cost]", "3");
    await lab.drag([2, 1], [6, 1]);
    await lab.sees(`${A} .answer`, /Cost 80 Length 6 found/);
    assert.equal((await copyOn(server)).portals.length, 2);
    await lab.seesColour([4, 1], "wall");
    await lab.sees(`${A} .inspector`, /portal to 2, 1 \(\+3\)/);
    await lab.drag([6, 1], [6, 1]);
    await lab.sees(`${A} .note`, /No route/);

    await page.uncheck("[name=both_ways]");
    await lab.hover([6, 1]);
    await lab.press("Enter");
    await lab.sees("#tools .hint", /Now click where it leads/);
    await lab.press("Escape", "ArrowUp", "Enter", "Shift+ArrowLeft", "Enter");
    const oneWay = [{ from: [6, 0], to: [0, 0], cost: 3 }];
    await eventually(async () => (await copyOn(server)).portals, oneWay);
  },
);

labTest(
  "danger is avoided, and leaves the map alone",
  on({ width: 11, height: 3 }),
  async (lab, server, page) => {
    await mark(lab, [0, 1], [10, 1]);
    await lab.choose("Danger");
    await page.fill("[name=add]", "2");
    await lab.drag([5, 1], [6, 1]);
    await lab.sees(".facts", /Cost 128 .*Cost 128 /);
    await lab.sees(".note", "This is a cheapest path. | This is a cheapest path.");
    await page.selectOption(`${B} [name=algorithm]`, "bfs");
    await lab.sees(`${B} .facts`, /Real cost 160 /);

    await lab.choose("Flow field");
    await lab.hover([4, 1]);
    await lab.sees(".inspector", /danger 2 route cost 40 /);
    await lab.hover([10, 1]);
    await lab.sees(".inspector", /route cost 128 /);
    await lab.choose("Line of sight");
    await lab.sees(".facts", /Visible yes/);
    await lab.choose("Search");
    await lab.drag([5, 0], [5, 0]);
    await lab.sees(`${A} .facts`, /Cost 100 /);
    assert.deepEqual(await server.names(), ["map"]);
  },
);

labTest(
  "orders stop in range, in sight, and out of both",
  on(rows("............", "........#...", "............")),
  async (lab, server, page) => {
    await mark(lab, [0, 1], [10, 1]);
    await lab.choose("Orders");
    await page.fill("[name=within]", "4");
    await lab.sees(".answer", /Cost 60 Length 7 Stops at 6, 1 found/);
    await page.selectOption("[name=in_sight]", "fair");
    await lab.sees(".answer", /Cost 74 Length 8 Stops at 7, 0 found/);
    await lab.hover([6, 1]);
    await lab.sees(".inspector", /in sight no$/);
    await page.fill("[name=max_cost]", "30");
    await lab.sees(".note", /^No route is within the highest cost/);

    await page.fill("[name=max_cost]", "");
    await page.selectOption("[name=order]", "flee");
    await lab.sees(".note", "The unit is already out of range or hidden.");
    await mark(lab, [8, 0], [10, 1]);
    await page.fill("[name=within]", "50");
    await lab.sees(".answer", /Cost 20 Length 3 Stops at .* found/);
    await page.selectOption("[name=in_sight]", "");
    await lab.sees(".note", /No place that is out of range can be reached.* farthest from/);
  },
);

labTest(
  "the scenes of terrain, floors and orders",
  { address: "#scene=terrain" },
  async (lab, server, page) => {
    await lab.sees(".pane .status", "found | found");
    await lab.sees("#comparison", /cheaper/);
    await lab.sees("#legend", /Kind 2, water Kind 3, swamp/);
    await page.selectOption("#maps", { label: "Floors" });
    await lab.sees("#legend", /Portal Wall/);
    await lab.sees(".pane .status", "found | found");
    await page.selectOption("#maps", { label: "Archer" });
    await lab.sees(".note", "It stops at the cheapest place that is in range and in sight.");
    await lab.sees("#legend", /Danger/);
  },
);
