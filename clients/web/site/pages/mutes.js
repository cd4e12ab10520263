// The account page's list of the players who are muted or blocked.
import { h, region } from "../core/dom.js";
import { follow } from "../core/follow.js";
import { button } from "../ui/controls.js";
import { lift, tappableName } from "../ui/name-menu.js";
import { plainName } from "../ui/names.js";

/** @import { Muted, Mutes } from "../../protocol.js" */

/** @param {Muted} muted */
function row(muted) {
  const verb = muted.blocked ? "Unblock" : "Unmute";
  const look = { class: "small", "aria-label": `${verb} ${plainName(muted.player)}` };
  return h(
    "li",
    tappableName(muted.player, { link: true }),
    button(verb, () => lift(muted), look),
  );
}

/** @param {AbortSignal} signal */
export async function mutesPanel(signal) {
  const element = h("section.panel");
  const draw = region(element, (/** @type {Mutes} */ { rows }) => [
    h("h2", "Muted and blocked"),
    rows.length ? h("ul.list", rows.map(row)) : h("p.aside", "Nobody. To mute or block someone, tap their name."),
  ]);
  await follow({ type: "mutes" }, draw, signal, { optional: true });
  return element;
}
