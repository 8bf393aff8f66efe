/** The names of the lab's own maps on the server, and their removal. */

import { call, hasCode, mapRoute } from "./api.js";

// A copy is noted in storage, and locked by its tab: one that is noted but not locked was left by
// a crash. Browsers offer locks only to localhost and to HTTPS.
const NOTE = "tilepath-copy:";

/** @param {string} name */
export const isCopy = (name) => /^lab-copy-[0-9a-f]{16}$/.test(name);

export async function reserveCopy() {
  const [random] = crypto.getRandomValues(new BigUint64Array(1));
  const name = `lab-copy-${random.toString(16).padStart(16, "0")}`;
  if (navigator.locks) {
    await new Promise((held) => navigator.locks.request(name, () => new Promise(() => held(name))));
    localStorage.setItem(NOTE + name, "");
  }
  return name;
}

/** @param {string} name */
export async function deleteCopy(name) {
  try {
    await call("DELETE", mapRoute(name));
  } catch (error) {
    // The note stays, for a later visit to try again.
    if (!hasCode(error, "no_such_map")) return;
  }
  forgetCopy(name);
}

/** @param {string} name */
export const forgetCopy = (name) => localStorage.removeItem(NOTE + name);

/** @param {() => Promise<string[]>} listNames gives the server's maps */
export async function deleteAbandonedCopies(listNames) {
  const notes = Object.keys(localStorage).filter((key) => key.startsWith(NOTE));
  if (!notes.length) return;
  const { held = [] } = await navigator.locks.query();
  const present = await listNames();
  for (const name of notes.map((note) => note.slice(NOTE.length))) {
    if (held.some((lock) => lock.name === name)) continue;
    if (present.includes(name)) await deleteCopy(name);
    else forgetCopy(name);
  }
}
