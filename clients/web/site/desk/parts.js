// What the moderators' views share.
import { h } from "../core/dom.js";
import { dayName, outcome } from "../core/format.js";
import { gameInfo } from "../core/session.js";
import { playerName } from "../ui/names.js";

/** @import { Case, PastAttempt, Player, Subject } from "../../protocol.js" */

/** @type {Record<Case["kind"], string>} */
export const KINDS = {
  name: "Reported name",
  message: "Reported message",
  result: "Reported result",
  copied: "Copied line",
  outlier: "Far beyond the field",
};
const RACES = { race: "race", quick: "quick match", daily: "daily", practice: "practice", ghost: "ghost race" };

/** @param {number} instant */
export const when = (instant) => new Date(instant).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** A name that leads to the player's file. @param {Player} player */
export const filedName = (player) =>
  player.gone ? playerName(player) : h("a", { href: `moderators?player=${player.id}` }, playerName(player));

/** @param {Subject} subject */
export const standing = ({ banned, moderator }) => [
  banned && [" ", h("span.badge", "banned")],
  moderator && [" ", h("span.badge", "moderator")],
];

/** One result, with the way to its replay. @param {PastAttempt} result @param {Player} player */
export function resultLine(result, player) {
  const { game, kind, day, at, code, sealed, voided, too_fast, ranked } = result;
  const date = kind === "daily" && day ? dayName(day, { dateStyle: "medium" }) : when(at);
  const mark = voided ? "void" : too_fast ? "too fast" : !ranked && "unranked";
  const replay = sealed
    ? "Replay sealed until the day is over"
    : h("a", { href: `replay/${code}?first=${player.id}` }, "Watch the replay");
  return h(
    "div",
    h("div.figure", outcome(result), mark && [" ", h("span.badge", mark)]),
    h("div.aside", `${gameInfo(game).name}, ${RACES[kind]} · ${date}`),
    h("div.aside", replay),
  );
}
