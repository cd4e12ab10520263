// What stands in for content that is on its way, missing or refused.
import { Refusal } from "../core/connection.js";
import { h } from "../core/dom.js";
import { sentence } from "../core/format.js";
import { icon } from "./icons.js";

/** @import { Child } from "../core/dom.js" */
/** @import { IconName } from "./icons.js" */

/** @type {Partial<Record<Refusal["code"], [IconName, string]>>} */
const FINAL = {
  no_such_room: ["search", "No such race"],
  not_found: ["search", "Nothing here"],
  unknown_game: ["search", "No such game"],
  sealed: ["lock", "Still sealed"],
  not_allowed: ["lock", "Not open to you"],
  removed: ["people", "You were removed"],
  room_expired: ["calendar", "This room has closed"],
  banned: ["lock", "You cannot play here"],
};

export const shuffle = () => h("span.shuffle", h("i"), h("i"), h("i"));

export function loading(words = "Loading…") {
  return h("div.state", { role: "status" }, shuffle(), h("p", words));
}

/** A whole page that says one thing. @param {IconName} picture @param {string} heading @param {Child} words
 * @param {Child[]} actions */
export function notice(picture, heading, words, ...actions) {
  return h("div.state", icon(picture), h("h1", heading), h("p", words), h("div.row", actions));
}

/** In place of a list that has nothing in it. @param {IconName} picture @param {Child} words @param {Child[]} actions */
export function empty(picture, words, ...actions) {
  return h("div.state.empty", icon(picture), h("p", words), actions);
}

/** Words for anything that was thrown. What is not a refusal is a fault of ours, so it is logged too.
 * @param {unknown} error */
export function explain(error) {
  if (error instanceof Refusal) return sentence(error.message);
  reportError(error);
  return "Something went wrong on this page. Reloading it should help.";
}

/** @param {unknown} error @param {() => void} retry */
export function failure(error, retry) {
  const code = error instanceof Refusal ? error.code : "internal";
  const home = h("a.button", { href: "./" }, "Home");
  if (code === "bad_message")
    return notice("search", "This link is not right", "Part of it is missing, mistyped or out of date.", home);
  const final = FINAL[code];
  if (final) return notice(...final, explain(error), home);
  const again = h("button.button.primary", { onclick: retry }, "Try again");
  if (code !== "offline") return notice("offline", "That did not work", explain(error), again, home);
  return notice(
    "offline",
    "No connection",
    "This page will open by itself once the server can be reached.",
    again,
    home,
  );
}
