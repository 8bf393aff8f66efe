/** The token, which is kept until the tab closes. */

const KEY = "tilepath-token";

export const token = () => sessionStorage.getItem(KEY);

/** @param {string} value */
export const setToken = (value) => sessionStorage.setItem(KEY, value);

/**
 * What a signed token says that it is good for. Only the server can tell if that is true.
 * @returns {{maps: string[], may: string[]} | undefined}
 */
export function claims() {
  try {
    const payload = token()?.split(".")[1] ?? "";
    const { maps, may } = JSON.parse(atob(payload.replaceAll("-", "+").replaceAll("_", "/")));
    return Array.isArray(maps) && Array.isArray(may) ? { maps, may } : undefined;
  } catch {
    return undefined;
  }
}
