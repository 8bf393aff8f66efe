/** Builds the page. Text only ever goes in as text nodes, never as markup. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean>} [properties]
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @param {ParentNode} [root]
 */
export function find(selector, kind, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @param {string} selector @param {ParentNode} [root] */
export const part = (selector, root) => find(selector, HTMLElement, root);

/** @param {string} selector @param {() => void} action */
export const onClick = (selector, action) => part(selector).addEventListener("click", action);

/** @typedef {[label: string, value: string | number]} Fact */

/** @param {HTMLElement} list @param {Fact[]} facts */
export function showFacts(list, facts) {
  list.replaceChildren(
    ...facts.map(([label, value]) =>
      make("div", {}, make("dt", {}, label), " ", make("dd", {}, String(value))),
    ),
  );
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Shows a message, or hides its element when there is none.
 * @param {HTMLElement} element
 */
export function say(element, message = "") {
  if (element.textContent !== message) element.textContent = message;
  element.hidden = !message;
}
