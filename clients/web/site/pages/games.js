// Every game, and how a race is decided.
import { h } from "../core/dom.js";
import { count } from "../core/format.js";
import { games } from "../core/session.js";

/** @import { GameInfo } from "../../protocol.js" */

const RACING = [
  "Everyone plays the same deal, each on their own table. During the race you see how many cards your rivals have up, but not which.",
  "Winners are ranked by time. Everyone else follows by cards on the foundations, then by who reached that count first.",
  "The clock is the server’s and never pauses. If your connection drops, your seat is kept and you can come back.",
  "Someone who has finished can call time on a rival who has long been still. One move in time answers the call.",
  "Undo cannot take back a move that showed a new card, unless the host allows it.",
  "The daily is ranked, and so is a race between two or more people, unless the host picks the deal or its difficulty, or allows hints or free undo.",
  "If a race starts while you are away, it does not count for you unless you come and sit down.",
];

/** @param {GameInfo} game */
function row({ id, name, family, columns, passes, proven }) {
  const trait =
    family === "klondike" ? (passes ? `${passes} passes` : "no limit on passes") : count(columns.length, "column");
  return h("li", h("a.name", { href: `games/${id}` }, name), h("span.aside", trait, !proven && " · random deals"));
}

/** @param {GameInfo["family"]} family @param {string} heading @param {string} words */
function familyPanel(family, heading, words) {
  const members = games().filter((game) => game.family === family);
  return h("section.panel", h("h2", heading), h("p.aside", words), h("ul.list", members.map(row)));
}

export function page() {
  return h(
    "div.page",
    h("header.heading", h("h1", "Games and rules")),
    h(
      "div.columns",
      h(
        "div.stack",
        familyPanel("klondike", "Klondike", "The game that most people mean by solitaire."),
        h(
          "section.panel",
          h("h2", "How a race works"),
          h(
            "ul.prose",
            RACING.map((line) => h("li", line)),
          ),
        ),
      ),
      familyPanel(
        "sir-tommy",
        "Sir Tommy and relatives",
        "One pass through the deck, choosing where each card waits. The plain names are our house rules; the classic ones follow PySolFC.",
      ),
    ),
  );
}
