// Finding a player, and their file.
import { insist } from "../core/connection.js";
import { h, region } from "../core/dom.js";
import { follow } from "../core/follow.js";
import { dateOf } from "../core/format.js";
import { navigate, withQuery } from "../core/router.js";
import { form, input } from "../ui/controls.js";
import { playerName } from "../ui/names.js";
import { actionsOn } from "./actions.js";
import { logPanel } from "./log.js";
import { filedName, resultLine, standing } from "./parts.js";

/** @import { FoundPlayers, PlayerFile, Subject } from "../../protocol.js" */
/** @import { Changed } from "./actions.js" */

/** @param {Subject} subject */
const since = ({ player, since, withheld_name }) => [
  `${player.registered ? "Playing" : "A guest"} since ${dateOf(since)}`,
  withheld_name && [". The rules refuse their own name, ", h("q", h("bdi", withheld_name))],
];

/** @param {FoundPlayers} found */
function matches({ rows, more }) {
  /** @param {Subject} each */
  const row = (each) => h("li", h("div", filedName(each.player), standing(each), h("p.aside", since(each))));
  return [
    rows.length ? h("ul.list", rows.map(row)) : h("p", "No player has that id, or that in their name."),
    more && h("p.aside", "There are more. Type more of the name, or an id."),
  ];
}

/** @param {string} text */
export async function search(text) {
  const box = input("text", {
    id: "find",
    value: text,
    "aria-label": "Name or id",
    placeholder: "Name or #id",
    maxlength: 200,
  });
  const find = form(
    ({ text }) => navigate(withQuery("moderators", { view: "players", find: text.trim() }), { replace: true }),
    h("div.joined", box, h("button.button", "Find")),
  );
  return h(
    "section.panel",
    h("h2", "Find a player"),
    find,
    text && matches(await insist({ type: "find_players", text })),
  );
}

/** @param {PlayerFile} file @param {Changed} changed */
function filePanels({ subject, rows, next }, changed) {
  const { player } = subject;
  const can = actionsOn(subject, "player", changed);
  const results = rows.map((row) =>
    h("li", resultLine(row, player), actionsOn(subject, row.code, changed).voiding(row)),
  );
  return [
    h(
      "section.panel",
      h("div", h("h2", playerName(player), standing(subject)), h("p.aside", since(subject))),
      can.limits || h("div.row", can.rename, can.mark, can.ban),
    ),
    h(
      "section.panel",
      h("h2", "Results"),
      rows.length ? h("ul.list", results) : h("p.aside", "No finished games."),
      next && h("a.button", { href: withQuery("moderators", { player: player.id, cursor: next }) }, "Older"),
    ),
  ];
}

/** @param {number} player @param {string | undefined} cursor @param {AbortSignal} signal */
export async function playerFile(player, cursor, signal) {
  const element = h("div.stack");
  const draw = region(element, (/** @type {PlayerFile} */ file) => filePanels(file, () => askAgain()));
  /** @type {Changed} */
  const askAgain = await follow({ type: "player_file", player, cursor }, draw, signal);
  return [element, await logPanel({ player }, signal)];
}
