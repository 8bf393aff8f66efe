// Level files for the tests, and the dialog that opens them.
import { eventually } from "./harness.js";

export const DIALOG = "#level-dialog";
export const OFFERS = ".level-head label";
export const RULES = ".level-rules :is(b, span, output)";
export const REFUSAL = `${DIALOG} .refusal`;

/** Its second tile has a class and a property. */
export const TILES = `<tile id="1" type="Rock"><properties>
  <property name="collides" type="bool" value="true"/></properties></tile>`;
const EMBEDDED = `<tileset firstgid="1" name="tiles" tilecount="3">${TILES}</tileset>`;

export const tileLayer = (name, cells) =>
  `<layer name="${name}" width="4" height="3"><data encoding="csv">${cells}</data></layer>`;

/** A map of 4 by 3 tiles, each of 8 pixels. */
export const tiledXml = (layers, tilesets = EMBEDDED) => `<?xml version="1.0" encoding="UTF-8"?>
  <map orientation="orthogonal" width="4" height="3" tilewidth="8" tileheight="8">
  ${tilesets}<group name="all">${layers.join("")}</group></map>`;

export function ldtkProject(grids) {
  const values = ["dirt", "ladder"].map((identifier, place) => ({ value: place + 1, identifier }));
  const levels = Object.entries(grids).map(([identifier, cells]) => ({
    identifier,
    iid: `id-${identifier}`,
    layerInstances: [
      {
        __identifier: "Terrain",
        __type: "IntGrid",
        __cWid: cells.length,
        __cHei: 1,
        __gridSize: 16,
        layerDefUid: 1,
        intGridCsv: cells,
      },
    ],
  }));
  const layers = [{ uid: 1, identifier: "Terrain", type: "IntGrid", intGridValues: values }];
  return JSON.stringify({ jsonVersion: "1.5.3", defs: { layers }, levels });
}

/** Drops texts or lists of bytes, given by file name. */
export function drop(page, files, target = "main") {
  return page.evaluate(
    ([files, target]) => {
      const dataTransfer = new DataTransfer();
      for (const [name, content] of Object.entries(files)) {
        const bytes = Array.isArray(content) ? new Uint8Array(content) : content;
        dataTransfer.items.add(new File([bytes], name));
      }
      const event = new Event("drop", { bubbles: true, cancelable: true });
      document.querySelector(target).dispatchEvent(Object.assign(event, { dataTransfer }));
    },
    [files, target],
  );
}

/** The row of an offer: its tick and its settings. */
export const offer = (page, label) =>
  page.locator(`.level-offer:has(> .level-head span:text-is("${label}"))`);

export const tick = (page, label, checked = true) =>
  offer(page, label).getByRole("checkbox").first().setChecked(checked);

/** Waits for the preview to show these rows, of wall (#), see-through wall (~) and ground (.). */
export function seesPreview(page, rows) {
  const read = () =>
    page.evaluate(() => {
      const canvas = document.querySelector(".level-preview[aria-busy=false] canvas:not([hidden])");
      if (!canvas) return undefined;
      const { width, height } = canvas;
      const context = canvas.getContext("2d");
      const style = getComputedStyle(canvas);
      const signs = {
        [style.getPropertyValue("--wall")]: "#",
        [style.getPropertyValue("--glass")]: "~",
      };
      const sign = (x, y) => {
        const bytes = [...context.getImageData(x, y, 1, 1).data.slice(0, 3)];
        return signs[`#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`] ?? ".";
      };
      return Array.from({ length: height }, (_, y) =>
        Array.from({ length: width }, (_, x) => sign(x, y)).join(""),
      );
    });
  return eventually(read, rows);
}
