/** The dialog in which a map's profiles are defined: a row for each, a column for each kind. */

import { make, messageOf, say } from "./dom.js";
import { kindSwatch } from "./legend.js";

/** @import {Profile, Profiles} from "./tiles.js" */

const MOST_PROFILES = 16;

/**
 * A number that is left out while it is blank or as usual.
 * @param {string} ariaLabel
 * @param {number | undefined} value
 * @param {{usual: number, least?: number, most?: number}} range
 */
function numberCell(ariaLabel, value, { usual, least = 0, most = 255 }) {
  const [min, max, placeholder] = [least, most, usual].map(String);
  const input = make("input", { type: "number", ariaLabel, min, max, placeholder });
  input.value = value === undefined || value === usual ? "" : String(value);
  const read = () =>
    input.value && input.valueAsNumber !== usual ? input.valueAsNumber : undefined;
  return { element: make("td", {}, input), read };
}

/** @param {string} name @param {Profile} profile @param {number[]} kinds */
function profileRow(name, profile, kinds) {
  const title = "Letters, digits, _ . and -, beginning with a letter or a digit";
  const pattern = "[A-Za-z0-9][A-Za-z0-9_.\\-]{0,63}";
  const nameInput = make("input", {
    type: "text",
    ariaLabel: "Name",
    required: true,
    pattern,
    title,
  });
  nameInput.value = name;
  const size = numberCell("Size", profile.size, { usual: 1, least: 1, most: 16 });
  const walls = numberCell("Walls", profile.solid_factor, { usual: 0 });
  const factors = kinds.map((kind) =>
    numberCell(`Kind ${kind}`, profile.kinds?.[kind], { usual: 1 }),
  );
  const remove = make("button", { type: "button", className: "quiet" }, "Remove");
  const cells = [size, walls, ...factors].map(({ element }) => element);
  const element = make("tr", {}, make("td", {}, nameInput), ...cells, make("td", {}, remove));
  remove.addEventListener("click", () => element.remove());

  /** @returns {[string, Profile]} */
  function read() {
    const given = kinds.flatMap((kind, place) => {
      const factor = factors[place].read();
      return factor === undefined ? [] : [[kind, factor]];
    });
    const profile = {
      kinds: Object.fromEntries(given),
      size: size.read(),
      solid_factor: walls.read(),
    };
    return [nameInput.value, profile];
  }
  return { element, nameInput, read };
}

/** @param {number[]} kinds @param {Record<number, string>} names */
function headings(kinds, names) {
  const ofKinds = kinds.map((kind) =>
    make("th", {}, kindSwatch(kind), names[kind] ? `${kind} ${names[kind]}` : `Kind ${kind}`),
  );
  return make(
    "tr",
    {},
    ...["Name", "Size", "Walls"].map((title) => make("th", {}, title)),
    ...ofKinds,
  );
}

/**
 * @param {Profiles} profiles
 * @param {{kinds: number[], names: Record<number, string>}} ground the kinds that the map has
 * @param {(profiles: Profiles) => Promise<unknown>} save if it fails, the dialog stays and says why
 */
export function editProfiles(profiles, ground, save) {
  const named = Object.values(profiles).flatMap(({ kinds = {} }) => Object.keys(kinds).map(Number));
  const kinds = [...new Set([0, ...ground.kinds, ...named])].sort((a, b) => a - b);
  const body = make("tbody");
  const refusal = make("p", { className: "refusal", role: "alert", hidden: true });
  /** @type {ReturnType<typeof profileRow>[]} */
  const rows = [];
  /** @param {string} name @param {Profile} profile */
  function addRow(name, profile) {
    const row = profileRow(name, profile, kinds);
    rows.push(row);
    body.append(row.element);
    return row;
  }
  for (const [name, profile] of Object.entries(profiles)) addRow(name, profile);
  if (!rows.length) addRow("foot", {});

  const add = make("button", { type: "button" }, "Add a profile");
  const cancel = make("button", { type: "button" }, "Cancel");
  const apply = make("button", { type: "submit", className: "primary" }, "Apply");
  const table = make("table", {}, make("thead", {}, headings(kinds, ground.names)), body);
  const about =
    "A profile is a way of moving. Each factor multiplies the cost of walls or of a kind of ground, " +
    "and 0 closes it. Paint with the Kind tool to get more columns.";
  const form = make(
    "form",
    {},
    make("h2", {}, "Profiles"),
    make("p", { className: "hint" }, about),
    make("div", { className: "scrolls" }, table),
    refusal,
    make("footer", {}, add, make("span", { className: "gap" }), cancel, apply),
  );
  const dialog = make("dialog", { id: "profiles-dialog", ariaLabel: "Profiles" }, form);

  add.addEventListener("click", () => {
    if (body.rows.length < MOST_PROFILES) addRow("", {}).nameInput.focus();
    else say(refusal, `A map can have at most ${MOST_PROFILES} profiles.`);
  });
  cancel.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const entries = rows.filter(({ element }) => element.isConnected).map(({ read }) => read());
    const names = entries.map(([name]) => name);
    const repeated = names.find((name, place) => names.indexOf(name) !== place);
    if (repeated) return say(refusal, `Two profiles are named ${repeated}.`);
    apply.disabled = true;
    await save(Object.fromEntries(entries)).then(
      () => dialog.close(),
      (error) => say(refusal, messageOf(error)),
    );
    apply.disabled = false;
  });
  document.body.append(dialog);
  dialog.showModal();
}
