// The CPU time of a query in a replica, against the native server's for the same batches.
// It reads the server's time from Linux's /proc.
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { Replica } from "tilepath";
import { PACKAGE, withServer } from "../test/harness.js";
import { Workload } from "../test/workload.js";

const SIDE = 512;
const COUNT = 200;
const ROUNDS = 15;
const REPEATS = 2;

const random = new Workload(1, SIDE, SIDE);
const near = ([x, y], reach) => [x, y].map((at) => at + random.below(2 * reach) - reach);
const KINDS = {
  "`path`, across the map": (from) => ({ query: "path", from, to: random.point() }),
  "`path`, the same with `max_path` 2": (from) =>
    ({ query: "path", from, to: random.point(), max_path: 2 }),
  "`path`, `astar` within 60 tiles": (from) =>
    ({ query: "path", from, to: near(from, 60), algorithm: "astar" }),
  "`fov`, radius 12": (from) => ({ query: "fov", from, radius: 12 }),
  "`fov`, the same with `list: false`": (from) => ({ query: "fov", from, radius: 12, list: false }),
  "`los`, within 20 tiles": (from) => ({ query: "los", from, to: near(from, 20) }),
};

function serverMicroseconds(pid) {
  return readdirSync(`/proc/${pid}/task`)
    .map((task) => parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, "utf8")) / 1000)
    .reduce((sum, time) => sum + time);
}

function ownMicroseconds() {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/** The median over the rounds, per query. */
async function measure(clock, work, count = COUNT) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = clock();
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      await work();
    }
    times.push((clock() - start) / (REPEATS * count));
  }
  return times.sort((a, b) => a - b)[ROUNDS >> 1];
}

const wasm = readFileSync(`${PACKAGE}dist/tilepath.wasm`);
console.log(`tilepath.wasm: ${wasm.length} bytes, ${gzipSync(wasm).length} gzipped\n`);
console.log("| Query | Server, µs | Replica, µs | Ratio |\n|---|--:|--:|--:|");

await withServer(["--threads", "1"], async ({ client, pid }) => {
  const remote = client.map("town");
  await remote.put({ width: SIDE, height: SIDE });
  const house = () => [...random.point(), 2 + random.below(14), 2 + random.below(14)];
  await remote.edits({ edits: random.list(700, () => ({ op: "fill", rect: house() })) });
  const replica = await Replica.open(remote);
  const open = () => {
    const at = random.point();
    return replica.tile({ at }).solid ? open() : at;
  };
  for (const [name, make] of Object.entries(KINDS)) {
    const batch = { queries: random.list(COUNT, () => make(open())) };
    const native = await measure(() => serverMicroseconds(pid), () => remote.batch(batch));
    const local = await measure(ownMicroseconds, () => replica.batch(batch));
    const figures = [native, local, local / native].map((figure) => figure.toFixed(1));
    console.log(`| ${name} | ${figures.join(" | ")} |`);
  }

  console.log("\n| The fog of 250 observers, radius 12 | Bytes | Replica, µs |\n|---|--:|--:|");
  const observers = random.list(250, () => ({ from: open(), radius: 12 }));
  for (const encoding of ["tiles", "runs"]) {
    const fog = () => replica.fov({ observers, encoding, max_steps: 262144 });
    const time = await measure(ownMicroseconds, fog, 1);
    console.log(`| as \`${encoding}\` | ${JSON.stringify(fog()).length} | ${time.toFixed(0)} |`);
  }
});
