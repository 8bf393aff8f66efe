/** The HTTP API, and whether the server answers. */

import { reword } from "./refusals.js";
import { token } from "./token.js";

const ROOT = new URL("../v1", import.meta.url).href;
const SLOW_MS = 2000;
const TIMEOUT_MS = 20_000;
/** An upload has as much longer as it would take at this speed. */
const SLOWEST_BYTES_PER_MS = 20;

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {{name: string, width: number, height: number, version: number, hash: string,
 *   idle_seconds?: number}} Facts
 * @typedef {object} Options
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal]
 * @property {number} [waitSeconds] how long the server was asked to hold its answer
 * @property {string} [trying] a token to send in place of the one that is kept
 */

export class ApiError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {Record<string, unknown>} [details] the error as the server gave it
   */
  constructor(code, message, details = {}) {
    super(message);
    this.code = code;
    this.details = details;
  }
}

/** @param {unknown} error @param {string[]} codes */
export const hasCode = (error, ...codes) => error instanceof ApiError && codes.includes(error.code);

export const link = {
  /** How many requests are overdue. */
  slow: 0,
  /** Whether the last request to end had no answer. */
  down: false,
  /** How many requests have had no answer. */
  failures: 0,
  onChange: () => {},
  /** Is given the server's refusal, and says whether the user gave another token. */
  askForToken: /** @type {(refusal: string) => Promise<boolean>} */ (async () => false),
};

/** @param {string} name @param {string} [rest] */
export const mapRoute = (name, rest = "") => `/maps/${encodeURIComponent(name)}${rest}`;

/**
 * Gives up when nothing has come for too long. A download may take any time, if it moves.
 * @param {string} route
 * @param {RequestInit & {body?: Blob}} request
 * @param {Options} options
 */
async function exchange(route, request, { signal, waitSeconds = 0 }) {
  const timeout = new AbortController();
  const giveUpIn = (ms = 0) => setTimeout(() => timeout.abort(), TIMEOUT_MS + ms);
  let deadline = giveUpIn(1000 * waitSeconds + (request.body?.size ?? 0) / SLOWEST_BYTES_PER_MS);
  let overdue = false;
  const slowTimer = setTimeout(
    () => {
      overdue = true;
      link.slow++;
      link.onChange();
    },
    1000 * waitSeconds + SLOW_MS,
  );
  try {
    const signals = signal ? [signal, timeout.signal] : [timeout.signal];
    const response = await fetch(ROOT + route, { ...request, signal: AbortSignal.any(signals) });
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let text = "";
    for (let piece; (piece = (await reader?.read())?.value) !== undefined; text += piece) {
      clearTimeout(deadline);
      deadline = giveUpIn();
    }
    // This is how a proxy says that the server behind it is away.
    if ([502, 504].includes(response.status)) throw new Error(response.statusText);
    link.down = false;
    return { response, text };
  } catch {
    if (signal?.aborted) throw new ApiError("cancelled", "Cancelled.");
    link.down = true;
    link.failures++;
    throw new ApiError("no_answer", "The server does not answer.");
  } finally {
    clearTimeout(deadline);
    clearTimeout(slowTimer);
    if (overdue) link.slow--;
    link.onChange();
  }
}

/** @param {Response} response @param {string} text @returns {{code: string, message: string}} */
function errorIn({ status, statusText }, text) {
  const unexplained = { code: "http", message: `The server answered ${status} ${statusText}.` };
  try {
    return JSON.parse(text).error ?? unexplained;
  } catch {
    // A proxy's errors are not JSON.
    return unexplained;
  }
}

/**
 * @param {string} method
 * @param {string} route what follows /v1
 * @param {object} [body] a file, or what to send as JSON
 * @param {Options} [options]
 * @returns {Promise<unknown>}
 */
export async function call(method, route, body, options = {}) {
  const { headers, trying } = options;
  const sent = trying ?? token();
  const request = {
    method,
    headers: sent ? { ...headers, Authorization: `Bearer ${sent}` } : headers,
    body: !body || body instanceof Blob ? body : new Blob([JSON.stringify(body)]),
    // A copy is deleted as the page closes.
    keepalive: method === "DELETE",
  };
  const { response, text } = await exchange(route, request, options);
  if (response.ok) return text ? JSON.parse(text) : undefined;

  const error = errorIn(response, text);
  const message = reword(error, method, route);
  if (response.status !== 401 || trying !== undefined) {
    throw new ApiError(error.code, message, error);
  }
  if (token() !== sent || (await link.askForToken(message))) {
    return call(method, route, body, options);
  }
  throw new ApiError("unauthorized", `${message} Press Token to give one.`, error);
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
