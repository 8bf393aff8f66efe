/** Colours for the canvas. They live in the style sheet, which the legend uses too. */

/** @typedef {[red: number, green: number, blue: number, alpha: number]} Rgba */

const THEME_KEY = "tilepath-theme";
const root = document.documentElement;
/** @type {Map<string, string>} */
const colours = new Map();

export const theme = () => root.dataset.theme;

/** @param {string} name */
export function colour(name) {
  const value = colours.get(name) ?? getComputedStyle(root).getPropertyValue(`--${name}`).trim();
  colours.set(name, value);
  return value;
}

const KIND_COLOURS = 12;

/** The name of a kind's colour. Kinds that are 12 apart share one. @param {number} kind */
export const kindColour = (kind) => (kind ? `kind-${1 + ((kind - 1) % KIND_COLOURS)}` : "ground");

/** @param {string} name @returns {Rgba} */
function channels(name) {
  const hex = colour(name);
  /** @param {number} at */
  const byte = (at) => parseInt(hex.slice(at, at + 2) || "ff", 16);
  return [byte(1), byte(3), byte(5), byte(7)];
}

/**
 * A colour as one element of a Uint32Array over image data.
 * @param {number[]} rgba
 */
const packed = (rgba) => new Uint32Array(new Uint8ClampedArray(rgba).buffer)[0];

/** @param {string} name */
export const pixel = (name) => packed(channels(name));

/**
 * The pixel `fraction` of the way through some colours.
 * @param {string[]} names
 * @param {number} fraction
 */
export function blend(names, fraction) {
  const place = fraction * (names.length - 1);
  const stop = Math.min(Math.floor(place), names.length - 2);
  const [low, high] = [channels(names[stop]), channels(names[stop + 1])];
  return packed(low.map((value, channel) => value + (high[channel] - value) * (place - stop)));
}

/**
 * Gives the pixel for each value from 0 to `highest`.
 * @param {number} highest
 */
export function heatScale(highest) {
  const stops = ["heat-0", "heat-1", "heat-2", "heat-3"];
  const levels = Array.from({ length: 256 }, (_, level) => blend(stops, level / 255));
  return (/** @type {number} */ value) => levels[Math.round((255 * value) / (highest || 1))];
}

/**
 * Follows the system's theme until the user picks one. Returns the switch.
 * @param {() => void} onChange
 */
export function watchTheme(onChange) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    root.dataset.theme = localStorage.getItem(THEME_KEY) ?? (system.matches ? "dark" : "light");
    colours.clear();
    onChange();
  };
  system.addEventListener("change", apply);
  apply();
  return () => {
    localStorage.setItem(THEME_KEY, theme() === "dark" ? "light" : "dark");
    apply();
  };
}
