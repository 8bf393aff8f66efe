/** Opening a map file. The level*.js modules are its parts. */

import { LevelDialog } from "./leveldialog.js";

/**
 * Asks how to read the files of a drop. Gives nothing on Cancel, and changes no map.
 * @param {File[]} files
 */
export const contentOfFiles = (files) => new LevelDialog().ask(files);
