/** Opening a map file. The level*.js modules are its parts. */

import { LevelDialog } from "./leveldialog.js";

/**
 * Asks how to read the files of a drop.
 * @param {File[]} files
 * @param {import("./leveldialog.js").Create} create
 */
export const openFiles = (files, create) => new LevelDialog().show(files, create);
