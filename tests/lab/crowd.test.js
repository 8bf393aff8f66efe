// The crowd view.
import assert from "node:assert/strict";
import { eventually, labTest } from "./harness.js";

const DOOR = { rows: [".......#.......", "...............", ".......#......."] };
const AT_DOOR = { maps: { hall: DOOR }, address: "#map=hall" };

/** Replaces the squad that a map begins with by one of a single unit. */
async function sendOne(lab, page, at, to) {
  await lab.sees(".pane .status", "found | found");
  await lab.choose("Crowd");
  await lab.click("Remove");
  await lab.sees(".facts", /Arrived 0 of 0/);
  await lab.choose("Squad");
  await lab.drag(at, to);
  await page.fill("[name=count]", "1");
  await lab.sees(".facts", /Arrived 0 of 1 /);
}

async function stepTo(lab, last) {
  for (let tick = 1; tick <= last; tick++) {
    await lab.click("Step forward");
    await lab.sees(".facts", new RegExp(`^Tick ${tick} `));
  }
}

labTest(
  "two squads pass in a corridor",
  { address: "#scene=corridor", main: true },
  async (lab, server, page) => {
    await lab.sees(".answer", /^Tick 0 Arrived 0 of 60 .* moving$/);
    await lab.seesColour([8, 9], "squad-1");
    await page.selectOption("#speed", "400");
    await lab.click("Play");
    await lab.sees(".answer", /Arrived 60 of 60 .* arrived$/);
    await lab.sees("#progress", /^(\d+) \/ \1$/);
    await lab.click("To the start");
    await lab.sees(".facts", /^Tick 0 /);
  },
);

labTest(
  "every profile crosses the valley",
  { address: "#scene=march" },
  async (lab, server, page) => {
    await lab.sees(".answer", /^Tick 0 .* moving$/);
    await lab.sees(".note", /^Drag a goal/);
    await page.fill("[name=ticks]", "32");
    await lab.click("To the end");
    await lab.sees(".answer", /Arrived (\d+) of \1 .* arrived$/);
  },
);

labTest("a crowd goes on across a live map that is edited", AT_DOOR, async (lab, server, page) => {
  await sendOne(lab, page, [1, 1], [13, 1]);
  await stepTo(lab, 3);
  await server.call("POST", "/maps/hall/fill", { tiles: [[7, 1]] });
  await lab.sees(".note", "Units with no route to their goal: 1.");
  await lab.sees(".facts", /^Tick 3 /);
  await lab.click("Play");
  await lab.hover([6, 1]);
  await lab.sees(".inspector", /squad 1 status unreachable$/);
  await lab.sees("#progress", "5 / 5");

  await server.call("POST", "/maps/hall/carve", { tiles: [[7, 1]] });
  await lab.sees(".answer", /^Tick 12 Arrived 1 of 1 .* arrived$/);

  // Played again, it keeps out of a wall that has been built since.
  await server.call("POST", "/maps/hall/fill", { rect: [4, 0, 1, 3] });
  await lab.seesColour([4, 0], "wall");
  await lab.click("Play");
  await lab.sees("#progress", "2 / 2");
});

labTest("a squad takes a new goal on its way, and holds", AT_DOOR, async (lab, server, page) => {
  await sendOne(lab, page, [1, 1], [13, 1]);
  await stepTo(lab, 4);
  await lab.drag([13, 1], [2, 1]);
  await lab.sees("#progress", "4 / 7");
  await lab.click("To the end");
  await lab.sees(".answer", /^Tick 7 Arrived 1 of 1 /);

  await lab.drag([7, 1], [9, 1]);
  await page.check("[name=hold]");
  await lab.sees(".facts", /^Tick 0 Arrived \d of 2 /);
  const { units } = JSON.parse(/-d '(.*)'/.exec(await commandWith(page, "hold"))[1]);
  assert.deepEqual(units[1], { at: [7, 1], size: 1, hold: true });

  await lab.click("Squad 1");
  await page.fill("[name=count]", "100");
  await lab.sees(".note", /^Squad 1 has room for 43 of its 100 units. Squad 2 has room for 0 /);
});

async function commandWith(page, word) {
  const read = () => page.inputValue(".command input");
  await eventually(read, new RegExp(word));
  return read();
}
