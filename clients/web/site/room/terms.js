// What a room's race is played under, in a few words.
import { h, region } from "../core/dom.js";
import { on } from "../core/events.js";
import { capital, dayName, sentence } from "../core/format.js";
import { gameInfo } from "../core/session.js";
import { current } from "./current.js";

/** @import { Room } from "../../protocol.js" */

/** @param {Room} room */
export function raceName({ game, kind, day }) {
  const occasion = { race: "", quick: "Quick match", daily: "Daily", practice: "Practice", ghost: "Ghost race" }[kind];
  return [gameInfo(game).name, occasion, day && dayName(day, { day: "numeric", month: "long" })]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Pick<Room, "ranked" | "proven" | "grade">} room */
export function termBadges({ ranked, proven, grade }) {
  return h(
    "p.chips",
    h("span.chip", { class: ranked && "good" }, ranked ? "Ranked" : "Unranked"),
    h("span.chip", { class: proven && "good" }, proven ? "Proven winnable" : "Not proven winnable"),
    grade && h("span.chip", `${capital(grade)} deal`),
  );
}

/** Badges that follow the room: whether it is ranked depends on who has come. @param {AbortSignal} signal */
export function liveTermBadges(signal) {
  const element = h("div");
  const draw = region(element, termBadges);
  const follow = () => {
    const { ranked, proven, grade } = /** @type {Room} */ (current.room);
    draw({ ranked, proven, grade });
  };
  follow();
  on("room", follow, signal);
  return element;
}

/** @param {Pick<Room, "ranked" | "unranked_because">} room */
export function whyUnranked({ ranked, unranked_because }) {
  return !ranked && unranked_because !== undefined && h("p.aside", sentence(`Unranked: ${unranked_because}`));
}
