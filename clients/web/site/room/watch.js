// A race seen from outside: by a spectator, or by a player whose own attempt is over.
import { every, h } from "../core/dom.js";
import { count, ENDINGS, raceTime, span } from "../core/format.js";
import { companyPanel } from "./company.js";
import { amRacing, hasSeries, heldSeat, mySeat } from "./current.js";
import { bystanderWords } from "./next-race.js";
import { raceClock } from "./race-clock.js";
import { cameTo, setPurpose, sitDown } from "./seat.js";
import { stepBar } from "./step.js";
import { raceName } from "./terms.js";
import { track, trackNotes } from "./track.js";

/** @import { Room, Seat } from "../../protocol.js" */

/** @param {Seat | undefined} seat */
function heading(seat) {
  if (!seat?.ending) return "You are watching";
  return seat.ending === "won"
    ? `All 52 up in ${raceTime(seat.time ?? 0)}`
    : `${ENDINGS[seat.ending]}, with ${count(seat.cards, "card")} up`;
}

/** @param {Room} room */
function explanation(room) {
  const { call_after, call_warning } = room;
  if (!heldSeat(room)) return "You see how many cards are up, never the cards.";
  if (!call_after || !call_warning) return "The race is not over yet.";
  const [still, warned] = [call_after, call_warning].map((wait) => span(Math.ceil(wait / 1000)));
  return `The others are still playing. If someone makes no move for ${still}, you can call time: they then have ${warned} to move.`;
}

/** For anyone but a player who is done. @param {Room} room @returns {import("./step.js").Step} */
function nextStep(room) {
  const work = () => sitDown(room);
  if (mySeat(room)?.absent)
    return { words: "If you sit down now, this race counts for you.", label: "Sit down late", work, quiet: true };
  if (amRacing(room)) return { words: "You have a seat in this race.", label: "Play here", work };
  return cameTo("watch")
    ? { words: bystanderWords(), label: "Play the next race", work: () => setPurpose("play"), quiet: true }
    : { words: bystanderWords(), label: "Only watch", work: () => setPurpose("watch"), quiet: true };
}

/** @type {import("./screen.js").MakeScreen} */
export function watch(first, chat, signal) {
  let room = first;
  const [lanes, notes, company, step] = [track("full"), trackNotes(), companyPanel(), stepBar(signal)];
  const draw = () => lanes.update(room.players, heldSeat(room) !== undefined && room.call_after !== undefined);
  every(500, draw, signal);
  const top = h("div", h("p.eyebrow", raceName(room)), h("h1", heading(heldSeat(room))), h("p", explanation(room)));
  const element = h(
    "div.page",
    h("section.felt.banner", top, raceClock(room, signal)),
    h(
      "div.columns.uneven",
      h("section.panel", h("h2", "Cards up"), lanes.element, notes.element),
      hasSeries(room) && h("div.stack", company.element, h("div.panel", chat)),
    ),
    step.element,
  );
  return {
    element,
    update(latest) {
      room = latest;
      draw();
      notes.update(room.players);
      company.update(room);
      step.element.hidden = mySeat(room) ? !amRacing(room) : !hasSeries(room);
      step.show(nextStep(room));
    },
  };
}
