import assert from "node:assert/strict";
import { A, TIES, eventually, labTest, seesRows } from "./harness.js";

function tiledXml(layers, property = "collides") {
  const layer = ([name, cells]) =>
    `<layer name="${name}" width="4" height="3"><data encoding="csv">${cells}</data></layer>`;
  return `<?xml version="1.0" encoding="UTF-8"?>
    <map orientation="orthogonal" width="4" height="3" tilewidth="8" tileheight="8">
    <tileset firstgid="1" name="tiles" tilecount="2"><tile id="1"><properties>
    <property name="${property}" type="bool" value="true"/></properties></tile></tileset>
    <group name="all">${Object.entries(layers).map(layer).join("")}</group></map>`;
}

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
