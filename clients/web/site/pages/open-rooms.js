// The way back to each room in which the player has a seat.
import { h } from "../core/dom.js";
import { gameInfo } from "../core/session.js";
import { icon } from "../ui/icons.js";

/** @import { OpenRoom } from "../../protocol.js" */

/** @param {OpenRoom} room @returns {[heading: string, remark: string]} */
function words({ kind, phase, absent }) {
  if (phase === "lobby") return ["Back to your room", "your seat is kept"];
  if (phase === "countdown") return ["Back to your race", "about to start"];
  if (absent) return ["A race has started without you", "you can still sit down, with the clock running"];
  return [kind === "daily" ? "Back to your daily" : "Back to your race", "the clock is running"];
}

/** @param {OpenRoom} room */
export function wayBack(room) {
  const [heading, remark] = words(room);
  return h(
    "a.resume",
    { href: `r/${room.code}`, class: room.phase === "lobby" && "quiet" },
    icon(room.phase === "lobby" ? "people" : "play"),
    h("span", h("b", heading), " ", h("span", `${gameInfo(room.game).name} · ${remark}`)),
    icon("next"),
  );
}
