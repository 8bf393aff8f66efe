// Retakes the manual's pictures of the lab: `make pictures`.
import { Driver, launchBrowser } from "./driver.js";
import { startServer } from "./server.js";

const CROWD_SIZE = { width: 1400, height: 600 };
const CROWD_TICK = 22;

async function searches(lab) {
  await lab.sees(".pane .status", "found | found");
  await lab.hover([12, 9]);
  await lab.sees(".pane:last-child .inspector", /set closed/);
  await lab.page.screenshot({ path: "docs/lab.png" });
}

async function crowd(lab) {
  const { page } = lab;
  await lab.sees(".pane .status", "moving");
  for (let tick = 1; tick <= CROWD_TICK; tick++) {
    await lab.click("Step forward");
    await lab.sees(".facts", new RegExp(`^Tick ${tick} `));
  }
  // The window grows until the map, inside the camera's margin, is the picture's size.
  const margin = await page.evaluate(async () => (await import("/lab/camera.js")).MARGIN);
  const box = await page.locator("canvas").boundingBox();
  const grown = (side) => page.viewportSize()[side] + CROWD_SIZE[side] + 2 * margin - box[side];
  await page.setViewportSize({
    width: Math.round(grown("width")),
    height: Math.round(grown("height")),
  });
  await lab.seesColour([70, 47], "kind-2");
  const clip = { x: box.x + margin, y: box.y + margin, ...CROWD_SIZE };
  await page.screenshot({ path: "docs/crowd.png", clip });
}

const [server, browser] = await Promise.all([startServer(), launchBrowser()]);
try {
  for (const [address, take] of Object.entries({ "": searches, "#scene=march": crowd })) {
    const context = await browser.newContext({ viewport: { width: 1400, height: 820 } });
    await take(await Driver.open(context, `${server.url}/${address}`));
  }
} finally {
  await Promise.all([server.stop(), browser.close()]);
}
