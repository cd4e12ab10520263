import { h } from "../core/dom.js";

/** @import { Player } from "../../protocol.js" */

/** What is playing, unless it is a person. @param {Player} player */
const label = ({ kind = "human", program }) =>
  [program && "program", kind !== "human" && kind].filter(Boolean).join(" ");

/** @param {Player} player */
export const badge = (player) => label(player) !== "" && [" ", h("span.badge", label(player))];

/** A name, isolated from the text around it, with what tells it from a look-alike. @param {Player} player */
export function playerName(player, { link = false } = {}) {
  const human = (player.kind ?? "human") === "human";
  const name = h("bdi", player.name);
  return h(
    "span.name",
    link && human && player.id > 0 && !player.gone ? h("a", { href: `p/${player.id}` }, name) : name,
    human && !player.registered && player.id > 0 && h("span.tag", ` #${player.id}`),
    badge(player),
  );
}

/** Where only text will do, as in an `<option>`. @param {Player} player */
export function plainName(player) {
  const { name, kind = "human", registered, id } = player;
  const tag = kind === "human" && !registered ? ` #${id}` : "";
  return `\u2068${name}\u2069${tag}${label(player) && ` (${label(player)})`}`;
}
