/** What the built-in maps are generated with. */

/**
 * @param {number} width
 * @param {number} height
 * @param {(x: number, y: number) => string} tile
 */
export function drawn(width, height, tile) {
  /** @param {number} y */
  const row = (y) => Array.from({ length: width }, (_, x) => tile(x, y)).join("");
  return { rows: Array.from({ length: height }, (_, y) => row(y)) };
}

/**
 * A number from 0 up to 1 that looks random, and is the same on every visit.
 * @param {number} x
 * @param {number} y
 */
export function noise(x, y) {
  let bits = Math.imul(x + 1, 0x9e3779b1) ^ Math.imul(y + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  return ((bits ^ (bits >>> 13)) >>> 0) / 2 ** 32;
}

/**
 * Noise that slopes between its values at whole numbers.
 * @param {number} x
 * @param {number} y
 */
export function smoothNoise(x, y) {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  /** @param {number} a @param {number} b @param {number} part */
  const ease = (a, b, part) => a + (b - a) * part * part * (3 - 2 * part);
  /** @param {number} row */
  const along = (row) => ease(noise(left, row), noise(left + 1, row), x - left);
  return ease(along(top), along(top + 1), y - top);
}
