// Level files and the rules that read them, as they are on the wire.

import type { MapExtras, OneOf, Placement, TileKind } from "./maps.js";

/** Selects the placed tiles and the objects that pass all of its tests, and paints their cells. */
export interface LevelRule {
  /** At least one property. `solid` also sets `opaque`, unless that is given. */
  set: TileKind;
  /** Its layer's own name, where `*` stands for any text. */
  layer?: string;
  tileset?: string;
  class?: string;
  /** A custom property that it has, with a value that is not false, 0 or empty. */
  property?: string;
  /** With `property`: its value. */
  equals?: string | number | boolean;
  /** Tile ids within their tileset, IntGrid values or CSV cells. No object passes. */
  values?: readonly number[];
  other_than?: readonly number[];
  /** Objects cover every cell that they overlap, not only those whose centres they hold. */
  touch?: boolean;
}

export interface LevelFields extends Placement, MapExtras {
  /** The level's text. */
  file: string;
  /** The map starts open, and each rule paints in turn. */
  rules: readonly LevelRule[];
}

export type Level = LevelFields & OneOf<
  | {
      format: "tiled";
      /** The texts of external tilesets, under their file names without folders. */
      tilesets?: Readonly<Record<string, string>>;
    }
  | {
      format: "ldtk";
      /** A level's name, `WORLD/NAME` or `iid`. It may be left out if there is only one. */
      level?: string;
    }
  | { format: "csv" }
>;

export interface Counted {
  /** A number of placed tiles and objects. */
  count: number;
}

export interface ListedTileset extends Counted {
  /** Whether it is embedded or in `tilesets`. Only then is its `name` known. */
  given: boolean;
  name?: string;
  /** For an external one: its key in `tilesets`. */
  file?: string;
  /** For an external one: its path as the level writes it. */
  source?: string;
}

export interface ListedProperty extends Counted {
  name: string;
  values: (Counted & { value: string })[];
}

export interface ListedLayer extends Counted {
  name: string;
  /** Rules select from the first three. */
  type: "tiles" | "objects" | "intgrid" | "group" | "image" | "entities" | "decoration";
  values: (Counted & { value: number; tileset?: string; name?: string })[];
}

/** What a level's rules have to choose from. */
export interface LevelContents {
  /** Only LDtk has levels. Until one is chosen, the other lists are empty. */
  levels: { name: string; world?: string }[];
  tilesets: ListedTileset[];
  classes: (Counted & { name: string })[];
  properties: ListedProperty[];
  layers: ListedLayer[];
  /** Whether something was left out for its size. */
  truncated: boolean;
}
