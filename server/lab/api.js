/** The HTTP API, and the token for it. */

const ROOT = new URL("../v1", import.meta.url).href;
const TOKEN_KEY = "tilepath-token";

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {{name: string, width: number, height: number, version: number, hash: string}} Facts
 */

export class ApiError extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @param {unknown} error @param {string[]} codes */
export const hasCode = (error, ...codes) => error instanceof ApiError && codes.includes(error.code);

const token = () => sessionStorage.getItem(TOKEN_KEY);

/** @param {string} value */
export const setToken = (value) => sessionStorage.setItem(TOKEN_KEY, value);

/** `ask` is given the server's refusal, and says whether the user gave another token. */
export const tokenPrompt = {
  /** @type {(refusal: string) => Promise<boolean>} */
  ask: () => Promise.resolve(false),
};

/** @param {string} name @param {string} [rest] */
export const mapRoute = (name, rest = "") => `/maps/${encodeURIComponent(name)}${rest}`;

/**
 * @param {string} method
 * @param {string} route what follows /v1
 * @param {object} [body] a file, or what to send as JSON
 * @param {Record<string, string>} [headers]
 * @returns {Promise<unknown>}
 */
export async function call(method, route, body, headers = {}) {
  const sent = token();
  const response = await fetch(ROOT + route, {
    method,
    headers: sent ? { ...headers, Authorization: `Bearer ${sent}` } : headers,
    body: body instanceof Blob ? body : JSON.stringify(body),
    // A copy is deleted as the page closes.
    keepalive: method === "DELETE",
  }).catch(() => {
    throw new ApiError("no_answer", "The server does not answer. Is it still running?");
  });
  if (response.ok) return response.status === 204 ? undefined : response.json();

  // A proxy's errors are not JSON.
  const { error } = await response.json().catch(() => ({}));
  const message = error?.message ?? `HTTP ${response.status} ${response.statusText}`;
  if (response.status === 401 && (token() !== sent || (await tokenPrompt.ask(message)))) {
    return call(method, route, body, headers);
  }
  throw new ApiError(error?.code ?? "http", message);
}

export async function listMaps() {
  /** @type {Facts[]} */
  const maps = [];
  for (let after = ""; ;) {
    const page = /** @type {{maps: Facts[], next?: string}} */ (
      await call("GET", `/maps?limit=1000${after}`)
    );
    maps.push(...page.maps);
    if (!page.next) return maps;
    after = `&after=${encodeURIComponent(page.next)}`;
  }
}

/** @param {string} text */
const shellQuoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/**
 * The token is left to a variable, as commands get shared.
 * @param {string} route
 * @param {object} body
 */
export function curlCommand(route, body) {
  const authorization = token() ? ' -H "Authorization: Bearer $TILEPATH_TOKEN"' : "";
  const data = shellQuoted(JSON.stringify(body));
  return `curl ${shellQuoted(ROOT + route)}${authorization} -d ${data}`;
}
