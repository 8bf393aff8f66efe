// Debian's Firefox, which Playwright cannot drive. This gives Puppeteer the few of Playwright's
// calls that the main tests use.
import { setTimeout as pause } from "node:timers/promises";
import puppeteer from "puppeteer-core";

const RETRY_MS = 50;
const ROLES = { button: "button", radio: "[type=radio]", checkbox: "[type=checkbox]" };

/** Runs in the page. */
function matches({ selector, visible, name, exact, place }) {
  const named = (element) => {
    const text = element.ariaLabel ?? (element.labels?.[0] ?? element).innerText.trim();
    return exact ? text === name : text.toLowerCase().includes(name.toLowerCase());
  };
  const all = [...document.querySelectorAll(selector)].filter(
    (element) => (!visible || element.checkVisibility()) && (!name || named(element)),
  );
  return place === undefined ? all : all.slice(place).slice(0, 1);
}

class Locator {
  constructor(page, query) {
    Object.assign(this, { page, query });
  }

  nth = (place) => new Locator(this.page, { ...this.query, place });
  first = () => this.nth(0);
  last = () => this.nth(-1);
  count = () => this.#all((all) => all.length);
  allInnerTexts = () => this.#all((all) => all.map((element) => element.innerText));
  evaluate = async (...call) => (await this.#one()).evaluate(...call);
  textContent = () => this.evaluate((element) => element.textContent);
  inputValue = () => this.evaluate((element) => element.value);
  isChecked = () => this.evaluate((element) => element.checked);
  getAttribute = (name) => this.evaluate((element, name) => element.getAttribute(name), name);
  focus = () => this.evaluate((element) => element.focus());
  boundingBox = async () => (await this.#one()).boundingBox();
  click = async () => (await this.#one(true)).click();
  check = async () => (await this.isChecked()) || this.click();
  uncheck = async () => (await this.isChecked()) && this.click();

  async fill(value) {
    await (
      await this.#one(true)
    ).evaluate((element, value) => {
      element.focus();
      element.value = value;
      for (const type of ["input", "change"])
        element.dispatchEvent(new Event(type, { bubbles: true }));
    }, value);
  }

  async selectOption(wanted) {
    const select = await this.#one(true);
    const find = (element, text) =>
      [...element.options].find(({ value, label }) => value === text || label === text)?.value;
    await select.select(await this.#until(() => select.evaluate(find, wanted.label ?? wanted)));
  }

  #all(read) {
    return this.page.evaluate(`(${read})((${matches})(${JSON.stringify(this.query)}))`);
  }

  #one(usable = false) {
    const test = usable ? "(each) => each.checkVisibility() && !each.disabled" : "() => true";
    const source = `(${matches})(${JSON.stringify(this.query)}).find(${test})`;
    return this.#until(async () => (await this.page.evaluateHandle(source)).asElement());
  }

  async #until(read) {
    const deadline = Date.now() + this.page.getDefaultTimeout();
    for (; Date.now() < deadline; await pause(RETRY_MS)) {
      const found = await read();
      if (found !== null && found !== undefined) return found;
    }
    throw new Error(`nothing matches ${JSON.stringify(this.query)}`);
  }
}

function adapt(page) {
  const locator = (selector) =>
    new Locator(page, {
      selector: selector.replace(/:visible$/, ""),
      visible: selector.endsWith(":visible"),
    });
  const { keyboard, mouse } = page;
  async function press(chord) {
    const keys = chord.replace("Space", " ").split(/\+(?=.)/);
    for (const key of keys) await keyboard.down(key);
    for (const key of keys.reverse()) await keyboard.up(key);
  }
  const adapted = {
    locator,
    getByRole: (role, how) => new Locator(page, { selector: ROLES[role], visible: true, ...how }),
    keyboard: { press },
    mouse,
    setViewportSize: (size) => page.setViewport(size),
  };
  for (const name of "on once goto reload evaluate screenshot setDefaultTimeout".split(" ")) {
    adapted[name] = page[name].bind(page);
  }
  for (const name of "click fill check uncheck focus selectOption inputValue getAttribute".split(
    " ",
  )) {
    adapted[name] = (selector, value) => locator(selector)[name](value);
  }
  return adapted;
}

export async function launchFirefox(executablePath) {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    timeout: 0,
    // Otherwise it leaves a page without asking.
    extraPrefsFirefox: { "dom.disable_beforeunload": false },
  });
  async function newContext({ viewport }) {
    const context = await browser.createBrowserContext();
    async function newPage() {
      const page = await context.newPage();
      await page.setViewport(viewport);
      return adapt(page);
    }
    return { newPage, close: () => context.close() };
  }
  return { newContext, close: () => browser.close() };
}
