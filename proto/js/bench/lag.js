// How long after an edit a replica that follows the map calls onChange.
import { setTimeout as sleep } from "node:timers/promises";
import { Replica } from "tilepath";
import { withServer } from "../test/harness.js";
import { Workload } from "../test/workload.js";

const EDITS = 100;
const random = new Workload(1, 1, 1);

function summary(times) {
  times.sort((a, b) => a - b);
  return [0.5, 0.95].map((share) => times[Math.floor(share * EDITS)].toFixed(1)).join(", ");
}

console.log("\n| `follow()`: median and 95th percentile, ms | From the request | From its reply |");
console.log("|---|--:|--:|");
await withServer([], async ({ client }) => {
  for (const [name, wait] of [["waiting", undefined], ["polling, with `wait: 0`", 0]]) {
    const remote = client.map("level");
    await remote.put({ width: 512, height: 512 });
    const replica = await Replica.open(remote);
    let heard;
    const following = replica.follow({ wait, onChange: () => heard(performance.now()) });
    const [fromRequest, fromReply] = [[], []];
    for (let x = 0; x < EDITS; x++) {
      await sleep(5 + random.below(100));
      const changed = new Promise((resolve) => (heard = resolve));
      const sent = performance.now();
      await remote.fill({ tiles: [[x, 0]] });
      const replied = performance.now();
      fromRequest.push((await changed) - sent);
      fromReply.push((await changed) - replied);
    }
    replica.close();
    await following;
    console.log(`| ${name} | ${summary(fromRequest)} | ${summary(fromReply)} |`);
  }
});
