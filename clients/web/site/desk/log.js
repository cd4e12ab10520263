// Who did what.
import { h, region } from "../core/dom.js";
import { follow } from "../core/follow.js";
import { withQuery } from "../core/router.js";
import { playerName } from "../ui/names.js";
import { filedName, KINDS, when } from "./parts.js";

/** @import { LogEntry, ModerationLog } from "../../protocol.js" */
/** @import { Child } from "../core/dom.js" */

/** @param {LogEntry} entry @returns {Child} */
function deedOf({ deed, player, old_name, new_name, code, case: kind = "name" }) {
  const whom = filedName(player);
  const quoted = (/** @type {string | undefined} */ name) => h("q", h("bdi", name));
  return {
    ban: ["banned ", whom],
    unban: ["unbanned ", whom],
    rename: ["renamed ", whom, old_name && [" from ", quoted(old_name), " to ", quoted(new_name)]],
    void: ["voided ", h("a", { href: `replay/${code}` }, "a result"), " of ", whom],
    mark_program: ["marked ", whom, " as a program"],
    dismiss: ["dismissed ", h("q", KINDS[kind]), " about ", whom],
    reset_password: ["reset the password of ", whom],
    promote: ["made ", whom, " a moderator"],
    demote: ["demoted ", whom],
  }[deed];
}

/** @param {LogEntry} entry */
function line(entry) {
  const actor = entry.moderator ? playerName(entry.moderator) : "The host";
  return h("li", h("div", h("p", actor, " ", deedOf(entry)), h("p.aside", when(entry.at))));
}

/** @param {{ player?: number, cursor?: string }} which @param {AbortSignal} signal */
export async function logPanel({ player, cursor }, signal) {
  const element = h("section.panel");
  const draw = region(element, (/** @type {ModerationLog} */ { rows, next }) => [
    h("h2", player ? "What has been done" : "Who did what"),
    rows.length ? h("ul.list.deeds", rows.map(line)) : h("p.aside", "Nothing yet."),
    next && h("a.button", { href: withQuery("moderators", { view: "log", of: player, cursor: next }) }, "Older"),
  ]);
  await follow({ type: "moderation_log", player, cursor }, draw, signal);
  return element;
}
