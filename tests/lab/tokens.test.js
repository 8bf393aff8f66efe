import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { A, ROOM, TIES, eventually, labTest, secretFile } from "./harness.js";

const [FULL, READ, KEY] = ["token-that-can-write", "token-that-only-reads", "k".repeat(32)];
const GUARDED = {
  token: FULL,
  flags: Object.entries({ token: FULL, "read-token": READ, "signing-key": KEY }).flatMap(
    ([flag, secret]) => [`--${flag}-file`, secretFile(secret)],
  ),
  maps: { room: ROOM, secret: ROOM },
  refusals: [401, 403],
};

function signed(maps, may) {
  const text = [{ alg: "HS256" }, { exp: 2 ** 40, maps, may }]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  return `${text}.${createHmac("sha256", KEY).update(text).digest("base64url")}`;
}

async function give(lab, token) {
  await lab.page.fill("[name=token]", token);
  await lab.click("Connect");
}

labTest(
  "it asks for a token, and a mistyped one leaves the good one",
  GUARDED,
  async (lab, server, page) => {
    await lab.sees("#token-dialog .refusal", "This server needs a token.");
    await give(lab, READ);
    await lab.sees(".status", "Live | found | found");
    await lab.fill([3, 0]);
    await lab.sees("#alert p", /can only read. Press Token/);
    await lab.sees("#map-kind", "Live");

    await lab.click("Token");
    await give(lab, FULL);
    await lab.sees("#alert p", "");
    await lab.click("Token");
    await give(lab, "mistyped");
    await lab.sees("#token-dialog .refusal", /not this server's/);
    await lab.click("Cancel");
    await lab.fill([3, 0]);
    await lab.sees("#map-facts", /version 2/);
    const command = await page.inputValue(`${A} .command input`);
    assert.match(command, /Bearer \$TILEPATH_TOKEN/);
    assert.ok(!command.includes(FULL));
  },
);

labTest("with a signed token, copies go under its prefix", GUARDED, async (lab, server) => {
  await give(lab, signed(["room", "match-7-*"], ["query", "read", "edit", "manage"]));
  await lab.sees(".facts", TIES);
  assert.match((await server.names())[0], /^match-7-lab-copy-/);
  await lab.sees("#maps", /^(?!.*(lab-copy|secret)).* room$/);
});

labTest("a signed token for one map says what it can do", GUARDED, async (lab, server, page) => {
  await give(lab, signed(["room"], ["query"]));
  await lab.sees("#alert p", /must query and read it. This token may query on room. Press Token/);
  await lab.click("Token");
  await give(lab, signed(["room"], ["query", "read", "edit"]));
  await lab.sees(".status", "Live | found | found");
  await lab.fill([3, 0]);
  await lab.sees("#alert p", /To draw, tick “Edit the live map”/);
  await page.check("#edit-live");
  await lab.sees("#alert p", "");
  await lab.fill([3, 0]);
  await eventually(async () => (await server.rows("room"))[0], "...#...");
});
