import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { Driver, eventually, launchBrowser, startServer } from "./driver.js";

const browser = await launchBrowser();
const folder = mkdtempSync(join(tmpdir(), "tilepath-lab-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const A = ".pane:first-child";
const B = ".pane:last-child";
const ROOM = { rows: [".......", "...#...", "...#...", "...#...", "......."] };
const TIES = "Steps 40 Cost 474 Length 40 | Steps 418 Cost 474 Length 40";

/**
 * A test with a server and a browser profile of its own. It fails on any console error, but for the
 * browser's own note of a reply whose status is in `refusals`.
 */
function labTest(title, { flags, token, maps = {}, address = "", refusals = [] }, body) {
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

function tiledXml(layers, property = "collides") {
  const layer = ([name, cells]) =>
    `<layer name="${name}" width="4" height="3"><data encoding="csv">${cells}</data></layer>`;
  return `<?xml version="1.0" encoding="UTF-8"?>
    <map orientation="orthogonal" width="4" height="3" tilewidth="8" tileheight="8">
    <tileset firstgid="1" name="tiles" tilecount="2"><tile id="1"><properties>
    <property name="${property}" type="bool" value="true"/></properties></tile></tileset>
    <group name="all">${Object.entries(layers).map(layer).join("")}</group></map>`;
}

/** The rows of the lab's copy, once it is the only map. */
function seesRows(server, rows) {
  return eventually(async () => {
    const names = await server.names();
    return names.length === 1 && (await server.call("GET", `/maps/${names[0]}/tiles`)).rows;
  }, rows);
}

const tokenFile = (token) => (writeFileSync(join(folder, token), token), join(folder, token));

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
    await page.fill("#brush-cost", "3");
    await lab.drag([12, 4], [12, 4]);
    await lab.sees(`${A} .facts`, /Cost 180 /);

    // Its own reply says 160, as it ignores the ground.
    await page.selectOption(`${B} [name=algorithm]`, "bfs");
    await lab.sees(`${B} .facts`, /Steps \d{3} Cost 180 Length 17/);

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

labTest("a dropped file offers its walls", {}, async (lab, server, page) => {
  await lab.sees(".facts", TIES);
  const xml = tiledXml({
    Floor: "1,1,1,1,1,1,1,1,1,1,1,2",
    "Wälls &amp; doors": "0,1,0,0,0,1,0,0,0,0,0,0",
  });
  await lab.drop("level.tmx", xml);
  await lab.sees(
    "#wall-choices label",
    "Floor tile layer | Wälls & doors tile layer | collides tile property",
  );
  await lab.choose("Wälls & doors");
  await lab.click("Open");
  await seesRows(server, [".#..", ".#..", "...."]);
  await lab.sees(`${A} .answer`, /Cost 64 Length 7 found/);

  await lab.drop("level.tmx", xml);
  await lab.click("Open");
  await seesRows(server, ["....", "....", "...#"]);

  const layers = [{ type: "tilelayer", name: "Solid", width: 3, height: 1, data: [0, 0, 1] }];
  const json = {
    orientation: "orthogonal",
    width: 3,
    height: 1,
    layers: [{ type: "group", name: "g", layers }],
  };
  await lab.drop("level.tmj", `\uFEFF${JSON.stringify(json)}`);
  await lab.sees("#wall-choices label", "Solid tile layer");
  await lab.click("Open");
  await seesRows(server, ["..#"]);

  await lab.drop("grid.csv", "0,1,2,\r\n0,0,2,\r\n");
  await lab.sees("#wall-choices label", "0 × 3 | 1 × 1 | 2 × 2");
  await page.uncheck("#wall-choices [value='1']");
  await lab.click("Open");
  await seesRows(server, ["..#", "..#"]);

  await lab.drop("arena.map", "type octile\nheight 1\nwidth 3\nmap\n@..\n");
  await lab.click("Open");
  await seesRows(server, ["#.."]);

  await lab.drop("rows.txt", "..#\n.5.\n");
  await page.fill("#import-dialog [name=name]", "kept");
  await lab.click("Open");
  await eventually(server.names, ["kept"]);
  await lab.sees("#map-kind", "Live");
});

labTest(
  "a new map can be drawn on and saved",
  { maps: { room: ROOM }, refusals: [412] },
  async (lab, server, page) => {
    await lab.sees(".facts", TIES);
    await lab.click("New…");
    await page.fill("[name=width]", "5");
    await page.fill("[name=height]", "1");
    await page.check("[name=solid]");
    await lab.click("Create");
    await lab.sees("#map-facts", "5 × 1 · version 1");
    await lab.choose("Carve");
    await lab.drag([2, 0], [2, 0]);
    await lab.sees("#map-facts", /version 2/);

    await lab.click("Save as…");
    await page.fill("#save-dialog [name=name]", "room");
    await lab.click("Save");
    await lab.sees("#save-dialog .refusal", /room/);
    await page.fill("#save-dialog [name=name]", "cave");
    await lab.click("Save");
    await eventually(server.names, ["cave", "room"]);
    assert.deepEqual((await server.call("GET", "/maps/cave/tiles")).rows, ["##.##"]);
    assert.deepEqual((await server.call("GET", "/maps/room/tiles")).rows, ROOM.rows);
  },
);

const LIVE = { maps: { room: ROOM }, address: "#map=room" };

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
  await lab.click("Back to live");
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
  async (lab, server) => {
    await lab.sees("#map-facts", "7 × 5 · version 1");
    await server.call("PUT", "/maps/room", { width: 9, height: 8 });
    await lab.sees("#map-facts", "9 × 8 · version 2");
    await server.call("DELETE", "/maps/room");
    await lab.sees("#trouble", (await server.call("GET", "/maps/room")).error.message);
    await server.call("PUT", "/maps/room", ROOM);
    await lab.sees("#map-facts", "7 × 5 · version 1");
    await lab.sees("#trouble", "");
  },
);

labTest(
  "the mirror agrees with the server after every kind of edit",
  LIVE,
  async (lab, server, page) => {
    await server.call("PUT", "/maps/world", {
      width: 20,
      height: 16,
      tile_size: 5,
      origin: [-13, 7],
    });
    const before = await server.call("GET", "/maps/world/tiles");
    const ops = [
      { op: "fill" },
      { op: "paint", cost: 200 },
      { op: "carve" },
      { op: "paint", opaque: true },
      { op: "paint", solid: true },
    ];
    for (let n = 0; n < 60; n++) {
      const [space, unit] = n % 2 ? ["world", 4] : ["tiles", 1];
      const [x, y, side] = [((n * 7) % 25) - 3, ((n * 11) % 23) - 2, n % 7].map(
        (value) => value * unit,
      );
      const shapes = [
        { center: [x, y], radius: side },
        { rect: [x, y, side, side + 3] },
        {
          tiles: [
            [x, y],
            [y, x],
          ],
        },
      ];
      await server.call("POST", "/maps/world/edits", {
        edits: [{ ...ops[n % 5], space, ...shapes[n % 3] }],
      });
    }
    const { changes } = await server.call("GET", "/maps/world/changes?since=1");
    assert.ok(changes.length > 30);
    const [mirrored, exported] = await page.evaluate(
      async ([before, changes, after]) => {
        const { TileMap } = await import("/lab/tiles.js");
        const map = new TileMap(before);
        changes.flatMap(({ edits }) => edits).forEach((edit) => map.apply(edit));
        return [[...map.words], [...new TileMap(after).words]];
      },
      [before, changes, await server.call("GET", "/maps/world/tiles")],
    );
    assert.deepEqual(mirrored, exported);
  },
);

labTest(
  "a copy left by a crash is removed, and another tab's is not",
  {},
  async (lab, server, page) => {
    await lab.sees(".facts", TIES);
    const [inUse] = await server.names();
    const abandoned = "lab-copy-0123456789abcdef";
    await server.call("PUT", `/maps/${abandoned}`, ROOM);
    await page.evaluate((name) => localStorage.setItem(`tilepath-copy:${name}`, ""), abandoned);
    const other = await Driver.open(page.context(), server.url);
    await other.sees(".facts", TIES);
    const names = await server.names();
    assert.ok(names.includes(inUse) && !names.includes(abandoned), String(names));
  },
);

const GUARDED = {
  token: "token-that-can-write",
  flags: [
    "--token-file",
    tokenFile("token-that-can-write"),
    "--read-token-file",
    tokenFile("token-that-only-reads"),
  ],
  maps: { room: ROOM },
  refusals: [401, 403],
};

labTest("it asks for a token", GUARDED, async (lab, server, page) => {
  const refusal = async (headers) =>
    (await (await fetch(`${server.url}/v1`, { headers })).json()).error.message;
  const give = async (token) => {
    await page.fill("[name=token]", token);
    await lab.click("Connect");
  };
  await lab.sees("#token-dialog .refusal", await refusal({}));
  const refused = page.waitForResponse((response) => response.status() === 401);
  await give("wrong");
  await refused;
  await eventually(() => page.inputValue("[name=token]"), "");
  await lab.sees("#token-dialog .refusal", await refusal({ Authorization: "Bearer wrong" }));

  await give("token-that-only-reads");
  await lab.sees(".status", "Live | found | found");
  await lab.choose("Carve");
  await lab.drag([3, 2], [3, 2]);
  await lab.sees("#alert p", /token/);

  await lab.click("Token");
  await give(GUARDED.token);
  await lab.sees("#alert p", "");
  await lab.drag([3, 2], [3, 2]);
  await lab.sees("#map-kind", "Copy");
  const command = await page.inputValue(`${A} .command input`);
  assert.match(command, /Bearer \$TILEPATH_TOKEN/);
  assert.ok(!command.includes(GUARDED.token));
});

labTest(
  "refusals are the server's words, and text stays text",
  { refusals: [422] },
  async (lab, server, page) => {
    const markup = "<img src=x onerror=alert(1)>";
    const escaped = markup.replace("<", "&lt;");
    await lab.sees(".facts", TIES);
    await page.fill("#budget", "262145");
    const [copy] = await server.names();
    const { error } = await server.call("POST", `/maps/${copy}/path`, {
      from: [0, 0],
      to: [1, 1],
      max_steps: 262145,
    });
    await lab.sees(`${A} .note`, error.message);

    await lab.drop(`${markup}.tmx`, tiledXml({ [escaped]: "1,2" }, "unused"));
    await lab.sees("#wall-choices span", `${markup} | unused`);
    await lab.click("Open");
    await lab.sees("#import-dialog .refusal", /<img src=x/);
    await lab.click("Cancel");

    await lab.drop(`${markup}.txt`, "...\n");
    await lab.click("Open");
    await eventually(() => page.locator("#maps option").first().textContent(), `${markup}.txt`);
    assert.equal(await page.locator("img[src=x]").count(), 0);
  },
);
