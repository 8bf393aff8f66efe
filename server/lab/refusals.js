/** The server words its refusals for programs. These say what to press instead. */

import { claims } from "./token.js";

/** @param {string} name */
export const isCopy = (name) => /lab-copy-[0-9a-f]{16}$/.test(name);

/** @param {string} method @param {string} name */
function forbidden(method, name) {
  const signed = claims();
  const covers = signed
    ? `This token may ${signed.may.join(", ") || "do nothing"} on ${signed.maps.join(", ") || "no map"}.`
    : "This token can only read.";
  if (method === "GET") return `To show a map, a token must query and read it. ${covers}`;
  if (method !== "PUT" || !isCopy(name)) return covers;
  const remedy = signed?.may.includes("edit") ? " To draw, tick “Edit the live map”." : "";
  return `Scenes, files and drawings need a temporary map. ${covers}${remedy}`;
}

/**
 * @param {{code: string, message: string}} error
 * @param {string} method
 * @param {string} route
 */
export function reword({ code, message }, method, route) {
  const name = decodeURIComponent(/^\/maps\/([^/?]+)/.exec(route)?.[1] ?? "");
  switch (code) {
    case "no_such_map":
      return isCopy(name)
        ? "The server has lost the temporary map. The lab is putting it back."
        : `There is no map named “${name}” on the server. Pick another, or press New….`;
    case "map_exists":
      return `There is already a map named “${name}”. Type another name.`;
    case "unauthorized":
      if (message.includes("Authorization")) return "This server needs a token.";
      if (message.includes("expired")) return "The token has expired.";
      return `The server says that ${message}.`;
    case "forbidden":
      if (!message.includes("token")) return message;
      return `${forbidden(method, name)} Press Token to give another.`;
    default:
      return message;
  }
}
