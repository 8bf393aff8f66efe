/** Messages. They float over the page, so that none moves the map under the pointer. */

import { hasCode, link } from "./api.js";
import { messageOf, part, say } from "./dom.js";

/** @import {Session} from "./session.js" */

/**
 * Says why an action failed, until the next one.
 * @param {unknown} error
 */
export function complain(error) {
  // `showTrouble` says this for just as long as it is true.
  if (hasCode(error, "no_answer", "cancelled")) return;
  part("#alert p").textContent = messageOf(error);
  part("#alert").hidden = false;
}

export function dismiss() {
  part("#alert").hidden = true;
}

/**
 * Says what is wrong now between the page and the server.
 * @param {Session} session
 */
export function showTrouble({ shown, opening }) {
  const trouble = shown?.trouble;
  let message = trouble && !hasCode(trouble, "no_answer") ? messageOf(trouble) : "";
  if (link.down) message = "The server does not answer. The lab keeps trying.";
  if (message && shown?.hasUnsent) message += " Your strokes are kept, and will appear once sent.";
  say(part("#trouble"), message);
  part("#waiting").hidden = Boolean(message) || !link.slow;
  part("#waiting button").hidden = !opening;
}
