// Opening files: what is offered, what a tick makes of it, and Cancel.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { A, LIVE, ROOM, TIES, eventually, labTest, seesRows } from "./harness.js";
import { DIALOG, OFFERS, REFUSAL, RULES, TILES } from "./levels.js";
import { drop, ldtkProject, offer, seesPreview, tick, tileLayer, tiledXml } from "./levels.js";

// The server lists what a level holds in a refusal.
const LISTS = { refusals: [422] };
const FLOOR = tileLayer("Floor", "1,1,1,1,1,1,1,1,1,1,1,2");
const FENCE = tileLayer("Fënce &amp; gate", "0,1,0,0,0,2,0,0,0,0,0,0");

async function opens(lab, server, rows) {
  await lab.click("Open");
  await lab.sees(DIALOG, "");
  await seesRows(server, rows);
}

/** Keeps back the first request of a kind that `act` leads to. Gives the function that lets it go. */
async function holdFirst(page, isHeld, act) {
  let held;
  await page.route(/\/v1\/maps\/(?!room)/, (route) =>
    !held && isHeld(route.request()) ? (held = route) : route.continue(),
  );
  await act();
  await eventually(() => Boolean(held), true);
  return async () => {
    await held.continue();
    await held.request().response();
  };
}

function convert(files, ...flags) {
  const cwd = mkdtempSync(join(tmpdir(), "tilepath-level-"));
  try {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
    const options = { cwd, stdio: "pipe" };
    return JSON.parse(execFileSync(process.env.TILEPATH, ["convert", ...flags], options));
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

labTest("a level opens by ticking a layer", { ...LISTS, main: true }, async (lab, server, page) => {
  await lab.sees(".facts", TIES);
  await drop(page, { "level.tmx": tiledXml([FLOOR, FENCE]) });
  await lab.sees(OFFERS, "Floor 12 tiles | Fënce & gate 2 tiles | Rock × 2 | collides × 2");
  await seesPreview(page, ["....", ".#..", "...#"]);
  await page.click(".level-rules [title='Remove the rule']");
  await lab.click("Open");
  await lab.sees(REFUSAL, /Nothing is ticked/);
  await page.check(".level-offers section:first-child .level-offer:nth-of-type(2) input");
  await seesPreview(page, [".#..", ".#..", "...."]);
  await lab.sees(RULES, "Fënce & gate | wall | matched 2");
  await opens(lab, server, [".#..", ".#..", "...."]);

  // The level has been edited, and is dropped again.
  await drop(page, { "level.tmx": tiledXml([FLOOR, FENCE.replace("0,1,", "1,1,")]) });
  await lab.sees(RULES, "Fënce & gate | wall | matched 3");
  await opens(lab, server, ["##..", ".#..", "...."]);
});

labTest("each kind of file opens", LISTS, async (lab, server, page) => {
  await lab.sees(".facts", TIES);
  const layers = [{ type: "tilelayer", name: "Solid", width: 3, height: 1, data: [0, 0, 1] }];
  const tiled = { orientation: "orthogonal", width: 3, height: 1, layers };
  for (const [name, text, rows] of [
    ["level.json", `\uFEFF${JSON.stringify(tiled)}`, ["..#"]],
    ["grid.csv", "\uFEFF0,1,2,\r\n0,0,2,\r\n\r\n", [".##", "..#"]],
    ["export.csv", "-1,0\n", [".#"]],
    ["arena.map", "type octile\nheight 1\nwidth 3\nmap\n@..\n", ["#.."]],
    ["rows.txt", "..#\n.5.\n", ["..#", ".5."]],
    ["tiles.json", `\uFEFF${JSON.stringify({ rows: ["#3"], tile_size: 16 })}`, ["#3"]],
  ]) {
    await drop(page, { [name]: text });
    await opens(lab, server, rows);
  }
  await drop(page, { "digits.csv": "22\n34\n" });
  await lab.sees(OFFERS, "22 1 tile | 34 1 tile");
  await page.selectOption(`${DIALOG} [name=format]`, "Text rows");
  await opens(lab, server, ["22", "34"]);
});

labTest(
  "rules paint in order, and their copy makes the same map",
  LISTS,
  async (lab, server, page) => {
    const objects = `<objectgroup name="Things"><object x="1" y="0" width="1" height="16"/>
    <object type="Bog" x="16" y="0" width="16" height="8"/></objectgroup>`;
    const file = tiledXml([FLOOR, FENCE, objects]);
    await lab.sees(".facts", TIES);
    await drop(page, { "level.tmx": file });
    await offer(page, "collides").getByLabel("On layer").selectOption("Floor");
    await lab.click("Add a rule");
    await offer(page, "collides").getByLabel("On layer").last().selectOption("Fënce & gate");
    await offer(page, "collides").getByLabel("Becomes").last().selectOption("See-through wall");
    await tick(page, "Things");
    await seesPreview(page, ["..##", ".~..", "...#"]);
    await lab.sees(".level-facts", /1 object covered no tile/);
    await offer(page, "Things").getByLabel("Touch").check();
    await seesPreview(page, ["#.##", "#~..", "...#"]);

    await tick(page, "Bog");
    await offer(page, "Bog").getByLabel("Becomes").selectOption("Open");
    await offer(page, "Bog").getByLabel("Cost", { exact: true }).fill("256");
    await lab.sees(REFUSAL, /cost must be an integer from 1 to 255/);
    await offer(page, "Bog").getByLabel("Cost", { exact: true }).fill("4");

    await seesPreview(page, ["#...", "#~..", "...#"]);
    await page.getByTitle("Paint earlier").last().click();
    await seesPreview(page, ["#.##", "#~..", "...#"]);
    await offer(page, "Bog").getByLabel("Kind", { exact: true }).fill("2");
    await lab.sees(
      RULES,
      "collides on Floor | wall | matched 1 | collides on Fënce & gate | see-through wall | matched 1 | " +
        "Bog | open, cost 4, kind 2 | matched 1 | Things | wall, touch | matched 2",
    );

    await page.getByText("Rules to copy").click();
    const rules = await page.inputValue(`${DIALOG} textarea`);
    assert.deepEqual(JSON.parse(rules).rules[2], {
      class: "Bog",
      set: { solid: false, cost: 4, kind: 2 },
    });
    const converted = convert(
      { "a.tmx": file, "rules.json": rules },
      "a.tmx",
      "--rules",
      "rules.json",
    );
    await opens(lab, server, converted.rows);
    const [opened] = (await server.call("GET", "/maps")).maps;
    for (const body of [converted, { ...JSON.parse(rules), file }]) {
      assert.equal((await server.call("PUT", "/maps/mine", body)).hash, opened.hash);
    }
  },
);

labTest("tilesets come in the same drop, or later", LISTS, async (lab, server, page) => {
  const sources = `<tileset firstgid="1" source="../art/a.tsx"/><tileset firstgid="3" source="b.json"/>`;
  const properties = [{ name: "collides", type: "bool", value: true }];
  const b = JSON.stringify({
    type: "tileset",
    name: "b",
    tilecount: 2,
    tiles: [{ id: 0, properties }],
  });
  const files = {
    "a.png": [0x89, 0x50, 0x4e, 0x47, 0],
    "notes.txt": "to do",
    "a.tsx": `<tileset name="a">${TILES}</tileset>`,
    "level.tmx": tiledXml([tileLayer("Floor", "1,2,3,4,1,1,1,1,1,1,1,1")], sources),
  };
  await lab.sees(".facts", TIES);
  await drop(page, files);
  await lab.sees(".level-missing p", /: b\.json$/);
  await lab.sees(REFUSAL, /"b\.json"\. Press Add tilesets…/);
  const upload = { name: "b.json", mimeType: "application/json", buffer: Buffer.from(b) };
  await page.setInputFiles(`${DIALOG} [type=file]`, upload);
  await seesPreview(page, [".##.", "....", "...."]);
  await lab.sees(`:is(.level-missing, ${REFUSAL})`, "");
  await lab.click("Cancel");

  await drop(page, { "b.json": b });
  await lab.sees(REFUSAL, /That is a tileset/);
  await drop(page, files, DIALOG);
  await tick(page, "collides", false);
  await lab.click("Values of Floor");
  await tick(page, "1 of b");
  await opens(lab, server, ["...#", "....", "...."]);
});

labTest("an LDtk project offers its levels and their values", LISTS, async (lab, server, page) => {
  const project = ldtkProject({ Field: [1, 0, 0], Cave: [0, 1, 2, 1] });
  await lab.sees(".facts", TIES);
  await drop(page, { "world.ldtk": project });
  await lab.sees(OFFERS, "Terrain 1 tile");
  await page.selectOption(`${DIALOG} [name=level]`, "Cave");
  await lab.click("Values of Terrain");
  await tick(page, "1 dirt");
  await tick(page, "2 ladder");
  await lab.sees(RULES, "1, 2 on Terrain | wall | matched 3");
  await offer(page, "2 ladder").getByLabel("Becomes").selectOption("Cost or kind");
  await page.selectOption(`${DIALOG} [name=level]`, "Field");
  await lab.sees(RULES, "1 on Terrain | wall | matched 1 | 2 on Terrain | cost 5 | matched 0");
  await page.selectOption(`${DIALOG} [name=level]`, "Cave");
  const rules = await page.inputValue(`${DIALOG} textarea`);
  await opens(lab, server, [".#5#"]);
  assert.deepEqual(convert({ project, rules }, "project", "--rules", "rules").rows, [".#5#"]);
});

labTest(
  "a CSV file's walls are the ticked values, however many it has",
  LISTS,
  async (lab, server, page) => {
    const values = Array.from({ length: 300 }, (_, value) => value);
    const row = (isWall) => [values.map((value) => (isWall(value) ? "#" : ".")).join("")];
    await lab.sees(".facts", TIES);
    await drop(page, { "many.csv": values.join() });
    await lab.sees(".level-adder span", /44 tiles left out/);
    await tick(page, "7");
    await tick(page, "200");
    await page.getByLabel("Unlisted value").fill("299");
    await page.keyboard.press("Enter");
    await opens(
      lab,
      server,
      row((value) => [7, 200, 299].includes(value)),
    );

    await drop(page, { "more.csv": values.join() });
    await tick(page, "Every value but 0");
    await opens(
      lab,
      server,
      row((value) => value !== 0),
    );
  },
);

labTest("a flipped tile follows its tile's tick", LISTS, async (lab, server, page) => {
  const cells = [-1, 5, 5 - 2 ** 31, 5 + 2 ** 31, 6, 6 + 2 ** 30, 7 + 2 ** 29, -2];
  await lab.sees(".facts", TIES);
  await drop(page, { "flips.csv": cells.join() });
  await lab.sees(
    OFFERS,
    "-2 1 tile | -1 1 tile | 5 3 tiles, 2 flipped | 6 2 tiles, 1 flipped | 7 1 tile, 1 flipped",
  );
  await tick(page, "6", false);
  await seesPreview(page, [".###..##"]);
  await tick(page, "-2", false);
  await tick(page, "5", false);
  await opens(lab, server, ["......#."]);
});

labTest(
  "Cancel at any moment of a preview changes nothing and leaves nothing",
  { ...LIVE, ...LISTS },
  async (lab, server, page) => {
    await lab.sees("#map-facts", /7 × 5/);
    const answers = [];
    page.on("response", (response) =>
      answers.push(`${response.request().method()} ${response.status()}`),
    );
    const count = (answer) => answers.filter((given) => given === answer).length;
    const level = { "level.tmx": tiledXml([FLOOR]) };
    const moments = [
      [level, (request) => request.postData()?.includes('"rules":[]')],
      [level, (request) => request.postData()?.includes('"rules":[{')],
      [level, (request) => request.url().endsWith("/tiles")],
      [level, (request) => request.method() === "DELETE"],
      [{ "rows.txt": "#.\n" }, (request) => request.method() === "PUT"],
      [{ "tiles.json": '{"rows": ["#."]}' }, (request) => request.method() === "PUT"],
    ];
    for (const [place, [files, isHeld]] of moments.entries()) {
      const release = await holdFirst(page, isHeld, () => drop(page, files));
      await lab.click("Open");
      await lab.sees(`${DIALOG} [type=submit]`, "Opening…");
      await (place % 2 ? lab.click("Cancel") : page.keyboard.press("Escape"));
      await lab.sees(DIALOG, "");
      await release();
      // Each moment but the first has made one preview.
      await eventually(() => count("DELETE 204"), place);

      assert.deepEqual(await server.names(), ["room"]);
    }
    assert.equal(count("PUT 201"), moments.length - 1);
    await lab.sees("#map-kind", "Live");
    await lab.sees("#map-facts", /7 × 5/);
    assert.deepEqual((await server.call("GET", "/maps/room/tiles")).rows, ROOM.rows);
  },
);

labTest(
  "Cancel works while the file is being opened",
  { ...LIVE, ...LISTS },
  async (lab, server, page) => {
    await lab.sees("#map-facts", /7 × 5/);
    const moments = [
      ["", (request) => request.method() === "PUT"],
      ["", (request) => request.url().endsWith("/tiles")],
      ["kept", (request) => request.method() === "PUT"],
      ["kept", (request) => request.url().endsWith("/tiles")],
    ];
    for (const [name, isHeld] of moments) {
      await drop(page, { "rows.txt": "#.\n" });
      await seesPreview(page, ["#."]);
      await page.fill(`${DIALOG} [name=name]`, name);
      const release = await holdFirst(page, isHeld, () => lab.click("Open"));
      await lab.click("Cancel");
      await release();
      await eventually(server.names, ["room"]);
    }
    await server.call("POST", "/maps/room/fill", { tiles: [[0, 0]] });
    await lab.sees("#map-facts", "7 × 5 · version 2");
  },
);

labTest(
  "the ticks outlast a taken name and a kept drawing",
  { ...LIVE, refusals: [412, 422] },
  async (lab, server, page) => {
    await lab.sees("#map-facts", /7 × 5/);
    await drop(page, { "level.tmx": tiledXml([FLOOR]) });
    await page.fill(`${DIALOG} [name=name]`, "room");
    await lab.click("Open");
    await lab.sees(REFUSAL, /already a map named/);
    await page.fill(`${DIALOG} [name=name]`, "kept");
    await lab.click("Open");
    await lab.sees("#map-facts", /4 × 3/);
    assert.deepEqual(await server.rows("kept"), ["....", "....", "...#"]);
    assert.deepEqual(await server.rows("room"), ROOM.rows);

    await drop(page, { "rows.txt": "...\n...\n" });
    await lab.click("Open");
    await lab.sees("#map-facts", /3 × 2/);
    await lab.fill([1, 1]);
    await lab.sees("#map-facts", /version 2/);
    await drop(page, { "grid.csv": "0,1,2" });
    await tick(page, "1", false);
    await lab.click("Open");
    await lab.answer("Cancel");
    await lab.sees(DIALOG, "");
    await drop(page, { "grid.csv": "0,1,2" });
    await lab.sees(RULES, "2 | wall | matched 1");
    await lab.click("Open");
    await lab.answer("Discard");
    await lab.sees("#map-facts", /3 × 1/);
  },
);

labTest(
  "refusals are the server's words, and text stays text",
  LISTS,
  async (lab, server, page) => {
    const markup = "<img src=x onerror=alert(1)>";
    const escaped = markup.replace("<", "&lt;");
    await lab.sees(".facts", TIES);
    await page.fill("#budget", "262145");
    const [copy] = await server.names();
    const query = { from: [0, 0], to: [1, 1], max_steps: 262145 };
    const { error } = await server.call("POST", `/maps/${copy}/path`, query);
    await lab.sees(`${A} .note`, error.message);

    await drop(page, { "short.tmx": tiledXml([tileLayer(escaped, "1,2")]) });
    await lab.sees(REFUSAL, /<img src=x/);
    await drop(page, { "bare.tmx": tiledXml([]) }, DIALOG);
    await lab.sees(REFUSAL, /has no layer of tiles/);
    await lab.click("Cancel");
    await drop(page, { "wide.csv": [0xff, 0xfe, 0x31, 0] });
    await lab.sees(REFUSAL, /wide\.csv is not text in UTF-8/);

    await drop(page, { [`${markup}.tmx`]: tiledXml([FLOOR.replace("Floor", escaped)]) }, DIALOG);
    await tick(page, markup);
    await lab.sees(".level-rules b", `collides | ${markup}`);
    assert.equal(await page.locator("img[src=x]").count(), 0);
    await lab.click("Open");
    await eventually(() => page.locator("#maps option").first().textContent(), `${markup}.tmx`);
  },
);
