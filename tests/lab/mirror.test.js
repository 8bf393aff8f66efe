// The page's copy of the edit rules, against the engine. No browser is needed.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Step } from "../../server/lab/history.js";
import { TileMap, endsOf } from "../../server/lab/tiles.js";
import { startServer } from "./server.js";

const server = await startServer();
after(server.stop);

async function call(...request) {
  const reply = await server.call(...request);
  assert.equal(reply.error, undefined);
  return reply;
}

/** Gives integers from `least` to `most`. */
function seeded(seed) {
  let state = Math.imul(seed, 0x9e3779b9);
  return (least, most) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return least + Math.floor((state / 2 ** 32) * (most - least + 1));
  };
}

function randomEdit(random, { width, height, tileSize, origin, portals }) {
  const pick = (...choices) => choices[random(0, choices.length - 1)];
  const space = pick("tiles", "world", undefined);
  const [unit, corner] = space === "world" ? [tileSize, origin] : [1, [0, 0]];
  const within = (tile) => tile.map((at, axis) => corner[axis] + at * unit + random(0, unit - 1));
  const point = () => within([random(-4, width + 3), random(-4, height + 3)]);
  const length = () => pick(0, random(0, 3 * unit), random(0, 12 * unit));
  const op = pick("carve", "fill", "paint", "paint", "paint", "connect", "disconnect");
  if (op.endsWith("connect")) {
    const x = random(0, width - 3);
    const ends = [x, random(x + 2, width - 1)].map((x) => [x, random(0, height - 1)]);
    const fresh = pick({ from: ends[0], to: ends[1] }, { from: ends[1], to: ends[0] });
    const { from, to } = pick(fresh, pick(fresh, ...portals));
    const cost = op === "connect" ? pick(undefined, random(0, 255)) : undefined;
    return { op, space, from: within(from), to: within(to), cost };
  }
  const shape = pick(
    { center: point(), radius: length() },
    { rect: [...point(), length(), length()] },
    { tiles: Array.from({ length: random(1, 6) }, point) },
  );
  if (op !== "paint") return { op, space, ...shape };
  const properties = Object.entries({
    solid: pick(true, false),
    opaque: pick(true, false),
    cost: pick(1, 255, random(1, 255)),
    kind: pick(0, 63, random(0, 63)),
  });
  const chosen = random(1, 15);
  const set = Object.fromEntries(properties.filter((_, place) => (chosen >> place) & 1));
  return { op, space, ...shape, ...set };
}

const contentOf = ({ words, kinds, portals, profiles }) => ({
  words,
  kinds,
  profiles,
  portals: portals.map((portal) => `${endsOf(portal)} ${portal.cost}`).sort(),
});

const download = async () => new TileMap(await call("GET", "/maps/m/tiles"));

for (let seed = 1; seed <= 12; seed++) {
  test(`the mirror follows, undoes and exports random edits: seed ${seed}`, async () => {
    const random = seeded(seed);
    let { version, hash } = await call("PUT", "/maps/m", {
      width: random(3, 70),
      height: random(1, 40),
      tile_size: random(1, 9),
      origin: [random(-50, 50), random(-50, 50)],
      profiles: { boat: { kinds: { 0: 0, 63: 7 }, solid_factor: 3, size: 2 }, foot: {} },
    });
    const map = await download();

    /** Gives the step that the page foresaw. */
    async function edit(edits) {
      const step = Step.of(map, { edits });
      const reply = await call("POST", "/maps/m/edits", { edits });
      assert.equal(step.size, reply.changed, JSON.stringify(edits));
      const { changes } = await call("GET", `/maps/m/changes?since=${version}`);
      for (const change of changes) change.edits.forEach((edit) => map.apply(edit));
      assert.deepEqual(contentOf(map), contentOf(await download()), JSON.stringify(edits));
      ({ version, hash } = reply);
      return step;
    }

    const some = () => Array.from({ length: random(1, 5) }, () => randomEdit(random, map));
    for (let round = 0; round < 10; round++) {
      const before = hash;
      const stroke = await edit(some());
      stroke.extend(await edit(some()));
      const drawn = hash;
      const undone = await edit(stroke.reverse(map).edits);
      assert.equal(hash, before);
      await edit(undone.reverse(map).edits);
      assert.equal(hash, drawn);
    }
    assert.equal((await call("PUT", "/maps/again", map.export())).hash, hash);
  });
}

test("a map with every sort of tile can be put back", async () => {
  const map = new TileMap({ rows: Array(64).fill(".".repeat(1020)), tile_size: 1, origin: [0, 0] });
  map.words.forEach((_, index) => {
    map.words[index] = index % 1020;
    map.kinds[index] = index / 1020;
  });
  await call("PUT", "/maps/m", map.export());
  assert.deepEqual(contentOf(await download()), contentOf(map));
});
