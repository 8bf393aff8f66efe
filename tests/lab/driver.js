// A real server, and the lab open on it in Chromium. Everything waits for a condition, never a time.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { chromium } from "playwright-core";

const PATIENCE_MS = 120_000;
const RETRY_MS = 50;

export function launchBrowser() {
  return chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}

export async function startServer(flags = [], token = "") {
  const child = spawn(process.env.TILEPATH, ["serve", "--port", "0", "--threads", "1", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
  const url = /http:\S+/.exec(line)?.[0];
  assert.ok(url, "the server did not start");

  async function call(method, route, body) {
    const headers = token ? { Authorization: `Bearer ${token}` } : {};
    const response = await fetch(`${url}/v1${route}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    return response.status === 204 ? undefined : response.json();
  }
  return {
    url,
    call,
    names: async () => (await call("GET", "/maps")).maps.map(({ name }) => name),
    stop: () => (child.kill(), exited),
  };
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

  static async open(context, url) {
    const driver = new Driver();
    const page = (driver.page = await context.newPage());
    page.setDefaultTimeout(PATIENCE_MS);
    page.on(
      "console",
      (message) => message.type() === "error" && driver.errors.push(message.text()),
    );
    page.on("pageerror", (error) => driver.errors.push(String(error)));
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

  async drop(name, text) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, text]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], name));
        return transfer;
      },
      [name, text],
    );
    await this.page.dispatchEvent("main", "drop", { dataTransfer });
  }
}
