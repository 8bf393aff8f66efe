// The lab open in a browser. Everything waits for a condition, never a time.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { setTimeout as pause } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

const PATIENCE_MS = 1000 * (process.env.LAB_PATIENCE_SECONDS ?? 120);
const RETRY_MS = 50;

export const inFirefox = process.env.LAB_BROWSER === "firefox";

const pathOf = (program) =>
  execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();

export async function launchBrowser() {
  if (inFirefox) return (await import("./firefox.js")).launchFirefox(pathOf("firefox-esr"));
  const { chromium } = await import("playwright-core");
  return chromium.launch({
    executablePath: pathOf("chromium"),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}

/** Waits until `read` gives `expected`, or text that matches it. */
export async function eventually(read, expected) {
  const isPattern = expected instanceof RegExp;
  for (const deadline = Date.now() + PATIENCE_MS; ; await pause(RETRY_MS)) {
    const actual = await read();
    if (isPattern ? expected.test(actual) : isDeepStrictEqual(actual, expected)) return;
    if (Date.now() > deadline) (isPattern ? assert.match : assert.deepEqual)(actual, expected);
  }
}

export class Driver {
  /** What the console reported as errors. */
  errors = [];

  static async open(context, url, onRequest = () => {}) {
    const driver = new Driver();
    const page = (driver.page = await context.newPage());
    page.setDefaultTimeout(PATIENCE_MS);
    page.on(
      "console",
      (message) => message.type() === "error" && driver.errors.push(message.text()),
    );
    page.on("pageerror", (error) => driver.errors.push(String(error)));
    page.on("request", onRequest);
    await page.goto(url);
    return driver;
  }

  /** Waits for the text of the visible elements, joined by " | ". */
  sees(selector, expected) {
    const read = async () => {
      const texts = await this.page.locator(`${selector}:visible`).allInnerTexts();
      return texts.join(" | ").replace(/\s+/g, " ").trim();
    };
    return eventually(read, expected);
  }

  choose(label) {
    return this.page.getByRole("radio", { name: label }).check();
  }

  click(label) {
    return this.page.getByRole("button", { name: label, exact: true }).click();
  }

  async press(...keys) {
    await this.page.locator("canvas").first().focus();
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Where a tile's middle is on the first canvas, while the whole map is in view. */
  #pixel([x, y]) {
    return this.page.evaluate(
      async (position) => {
        const { Camera } = await import("/lab/camera.js");
        await new Promise(requestAnimationFrame);
        const [width, height] = document.querySelector("#map-facts").textContent.match(/\d+/g);
        const camera = new Camera();
        const canvas = document.querySelector("canvas");
        const size = { width: canvas.clientWidth, height: canvas.clientHeight };
        camera.fit({ width, height }, size);
        return camera.toPixel(position, size);
      },
      [x + 0.5, y + 0.5],
    );
  }

  async hover(tile) {
    const [x, y] = await this.#pixel(tile);
    const box = await this.page.locator("canvas").first().boundingBox();
    await this.page.mouse.move(box.x + x, box.y + y);
  }

  async drag(from, to) {
    await this.hover(from);
    await this.page.mouse.down();
    await this.hover(to);
    await this.page.mouse.up();
  }

  /** One stroke of wall, once there is a map. */
  async fill(from, to = from) {
    await this.sees("#map-facts", /version/);
    await this.choose("Fill");
    await this.drag(from, to);
  }

  /** Waits for a tile's middle to be drawn in one of the style sheet's solid colours. */
  seesColour(tile, name) {
    const matches = async () =>
      this.page.evaluate(
        ([[x, y], name]) => {
          const { data } = document
            .querySelector("canvas")
            .getContext("2d")
            .getImageData(x, y, 1, 1);
          const hex = [...data.slice(0, 3)].map((byte) => byte.toString(16).padStart(2, "0"));
          return (
            `#${hex.join("")}` === getComputedStyle(document.body).getPropertyValue(`--${name}`)
          );
        },
        [await this.#pixel(tile), name],
      );
    return eventually(matches, true);
  }

  drop(name, text) {
    return this.page.evaluate(
      ([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
        document.querySelector("main").dispatchEvent(drop);
      },
      [name, text],
    );
  }

  /** Presses a button of the question that is asked. */
  answer(label) {
    return this.page
      .locator(`.question button${label === "Cancel" ? ":not([value])" : `[value="${label}"]`}`)
      .click();
  }

  async saveAs(name) {
    await this.click("Save as…");
    await this.page.fill("#save-dialog [name=name]", name);
    await this.click("Save");
  }
}
