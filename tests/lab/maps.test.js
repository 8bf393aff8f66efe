import assert from "node:assert/strict";
import { Driver } from "./driver.js";
import { A, LIVE, ROOM, TIES, eventually, labTest, secretFile } from "./harness.js";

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
    secretFile("token-that-can-write"),
    "--read-token-file",
    secretFile("token-that-only-reads"),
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
