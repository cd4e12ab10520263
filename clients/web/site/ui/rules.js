import { h } from "../core/dom.js";

/** @import { GameInfo } from "../../protocol.js" */

/** @param {string[]} lines */
const list = (lines) =>
  h(
    "ul.prose",
    lines.map((line) => h("li", line)),
  );

/** A game's rules and tips, as the server words them. @param {GameInfo} game @param {"h2" | "h3"} heading */
export function rulesOf(game, heading) {
  return h("div.rules", h(heading, "Rules"), list(game.rules), h(heading, "Tips"), list(game.tips));
}
