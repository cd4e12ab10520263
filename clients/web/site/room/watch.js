// A race seen from outside: by a spectator, or by a player whose own attempt is over.
import { every, h } from "../core/dom.js";
import { count, ENDINGS, raceTime } from "../core/format.js";
import { mySeat } from "./current.js";
import { raceClock } from "./race-clock.js";
import { raceName } from "./terms.js";
import { placed, track } from "./track.js";

/** @import { Seat } from "../../protocol.js" */

/** @param {Seat | undefined} seat */
function heading(seat) {
  if (!seat?.ending) return "You are watching";
  return seat.ending === "won"
    ? `All 52 up in ${raceTime(seat.time ?? 0)}`
    : `${ENDINGS[seat.ending]}, with ${count(seat.cards, "card")} up`;
}

/** @type {import("./screen.js").MakeScreen} */
export function watch(first, chat, signal) {
  let room = first;
  const seat = mySeat(room);
  const lanes = track("full");
  const draw = () => lanes.update(placed(room.players), seat !== undefined);
  every(500, draw, signal);
  const words = seat
    ? "The others are still playing. If someone makes no move for a minute, you can call time on them."
    : "Spectators see how many cards are up, never the cards. You can join the rematch.";
  const top = h("div", h("p.eyebrow", raceName(room)), h("h1", heading(seat)), h("p", words));
  const element = h(
    "div.page",
    h("section.felt.banner", top, raceClock(room, signal)),
    h("div.columns.uneven", h("section.panel", h("h2", "Cards up"), lanes.element), h("div.panel", chat)),
  );
  return {
    element,
    update(latest) {
      room = latest;
      draw();
    },
  };
}
