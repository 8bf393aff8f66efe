/** Making maps on the server: named ones, and the lab's temporary copies. */

import { call, mapRoute } from "./api.js";
import { claims } from "./token.js";

/**
 * @import {Facts, Options} from "./api.js"
 * @typedef {object} Content
 * @property {object} body what a PUT sends
 * @property {string} [query] for its URL
 * @property {string} [name] to keep the map under; without one it is temporary
 * @property {string} [title] of a temporary map
 */

// The server removes a copy that a crash left. A tab that slept for longer puts its copy back.
export const IDLE_SECONDS = 600;
const LONGEST_NAME = 64;

/** A signed token may make maps only under its own prefixes. */
export function nameForCopy() {
  const [random] = crypto.getRandomValues(new BigUint64Array(1));
  const name = `lab-copy-${random.toString(16).padStart(16, "0")}`;
  const prefixes = (claims()?.maps ?? []).filter((entry) => entry.endsWith("*"));
  const names = prefixes.map((entry) => entry.slice(0, -1) + name);
  return names.find(({ length }) => length <= LONGEST_NAME) ?? name;
}

/** @param {string} name @param {Content} content @param {Options} [options] */
export async function putMap(name, { body, query }, options) {
  const route = mapRoute(name, query ? `?${query}` : "");
  return /** @type {Facts} */ (await call("PUT", route, body, options));
}

/**
 * Never replaces a map.
 * @param {string} name
 * @param {Content} content
 */
export const createMap = (name, content) =>
  putMap(name, content, { headers: { "If-None-Match": "*" } });

/** It cannot be cancelled, as a request that is cut off may still make its map. @param {Content} content */
export async function createCopy({ body, query }) {
  if (query) {
    return putMap(nameForCopy(), { body, query: `${query}&idle_seconds=${IDLE_SECONDS}` });
  }
  // A file that is no JSON object goes as it is, for the server to say what is wrong with it.
  const fields = body instanceof Blob ? await new Response(body).json().catch(() => {}) : body;
  const temporary = fields?.constructor === Object && { ...fields, idle_seconds: IDLE_SECONDS };
  return putMap(nameForCopy(), { body: temporary || body });
}

/**
 * If this fails, the copy is left to expire.
 * @param {string} name
 */
export async function deleteCopy(name) {
  await call("DELETE", mapRoute(name)).catch(() => {});
}
