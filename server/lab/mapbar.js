/** The header's word on the map shown: live or a copy, and what can be done with it. */

import { find, onClick, part, say } from "./dom.js";
import { complain, dismiss } from "./notices.js";

/** @import {Session} from "./session.js" */

const editLive = find("#edit-live", HTMLInputElement);

/** @param {Session} session */
export function watchMapBar(session) {
  editLive.addEventListener("input", () => {
    if (session.shown) session.shown.editsLive = editLive.checked;
    dismiss();
    session.onState();
  });
  onClick("#undo", () => session.undo().catch(complain));
  onClick("#redo", () => session.redo().catch(complain));
}

/** @param {Session} session @param {boolean} reopens whether the map can be opened afresh */
export function showMapBar({ shown }, reopens) {
  if (!shown) return;
  const { facts, map, isCopy, live, editsLive } = shown;
  const badge = part("#map-kind");
  say(badge, isCopy ? (live ? "Copy" : "Temporary") : editsLive ? "Editing live" : "Live");
  badge.dataset.status = isCopy ? "" : editsLive ? "exhausted" : "found";
  // In a narrow window it breaks in two, between these.
  const halves = [`${map.width} × ${map.height} ·`, `version ${facts.version}`];
  say(part("#map-facts"), halves.map((half) => half.replaceAll(" ", "\u00a0")).join(" "));
  part("#map-facts").title = `${facts.name}, version ${facts.version}, hash ${facts.hash}`;
  editLive.checked = editsLive;
  part("#live-choice").hidden = isCopy || shown.isGone;
  part("#save").hidden = !isCopy && !shown.isGone;
  part("#save").classList.toggle("due", shown.isUnsaved);
  part("#discard").hidden = !isCopy || !reopens;
  part("#discard").textContent = live ? "Back to live" : "Reset";
  part("#history").hidden = !shown.revision;
  find("#undo", HTMLButtonElement).disabled = !shown.can("undo");
  find("#redo", HTMLButtonElement).disabled = !shown.can("redo");
}
