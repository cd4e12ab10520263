// The live race track: a lane for each player, in order of place.
import { serverNow } from "../core/clock.js";
import { ask } from "../core/connection.js";
import { h, region, setText } from "../core/dom.js";
import { ENDINGS, ordinal, raceTime } from "../core/format.js";
import { isMe } from "../core/session.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { listedName } from "../ui/name-menu.js";
import { plainName } from "../ui/names.js";
import { isMixed, whyProgramsLast, whyTooFast } from "../ui/set-aside.js";
import { timeUntil } from "./race-clock.js";

/** @import { Player, Seat } from "../../protocol.js" */

const DECK = 52;

/** Those who are absent have no place, and come last. @param {Seat[]} seats */
const inOrder = (seats) =>
  seats.toSorted((one, other) => (one.place ?? seats.length + 1) - (other.place ?? seats.length + 1));

/** Who matters most where only a few lanes fit: me, the leader, then my neighbours. @param {Seat[]} seats
 * @param {number} lanes */
export function nearest(seats, lanes) {
  const field = inOrder(seats);
  const mine = field.findIndex(isMe);
  const distance = (/** @type {number} */ index) => (index === 0 ? 0.5 : Math.abs(index - mine));
  const kept = [...field.keys()].sort((a, b) => distance(a) - distance(b)).slice(0, lanes);
  return field.filter((_, index) => kept.includes(index));
}

/** @param {Seat} seat */
function doing({ absent, ending, time, called_until, online, buried, too_fast }) {
  if (absent) return "Absent";
  if (too_fast) return "Too fast";
  if (ending) return ending === "won" ? `Won in ${raceTime(time ?? 0)}` : ENDINGS[ending];
  if (called_until) return `${timeUntil(called_until)} to move`;
  if (!online) return "Away";
  return buried ? `${buried} face down` : "Playing";
}

/** @param {Seat} seat @param {"compact" | "full"} look */
function lane(seat, look) {
  const [place, cards, state, mark, bar] = [h("span.place"), h("span.count"), h("span.doing"), h("span.mark"), h("i")];
  const callTime = () => ask({ type: "call_time", player: seat.id });
  const call = button("Call time", callTime, { class: "small" });
  const drawMark = region(mark, (/** @type {"too fast" | "check" | "close" | "offline" | null} */ name) =>
    name === "too fast" ? h("span.badge", name) : name && icon(name),
  );
  const name = h("span.contents");
  const drawName = region(name, (/** @type {Player} */ player) => {
    call.ariaLabel = `Call time on ${plainName(player)}`;
    return listedName(player, { link: false, menu: look === "full" });
  });
  const who = h("span.who", name, mark);
  const element = h("li.lane", { class: isMe(seat) && "mine" }, place, who, cards, h("span.bar", bar), state, call);
  return {
    element,
    /** @param {Seat} seat @param {boolean} mayCall */
    update(seat, mayCall) {
      drawName({ id: seat.id, name: seat.name, kind: seat.kind, registered: seat.registered, program: seat.program });
      setText(place, seat.place ? ordinal(seat.place) : "–");
      setText(cards, String(seat.cards));
      setText(state, doing(seat));
      if (seat.too_fast) drawMark("too fast");
      else if (seat.ending) drawMark(seat.ending === "won" ? "check" : "close");
      else drawMark(seat.online ? null : "offline");
      bar.style.scale = `${seat.cards / DECK} 1`;
      element.dataset.state = seat.ending ?? (seat.online ? "playing" : "away");
      element.classList.toggle("absent", Boolean(seat.absent));
      call.hidden =
        !mayCall ||
        Boolean(seat.ending || seat.absent || seat.called_until) ||
        (seat.idle_at ?? Infinity) > serverNow();
    },
  };
}

/** Why the order of the lanes may not follow their counts. */
export function trackNotes() {
  const element = h("div.contents");
  const draw = region(element, (/** @type {boolean[]} */ [mixed, fast]) => [
    whyProgramsLast(mixed),
    fast && whyTooFast(),
  ]);
  /** @param {Seat[]} seats */
  const update = (seats) =>
    draw([isMixed(seats.filter(({ absent }) => !absent)), seats.some(({ too_fast }) => too_fast)]);
  return { element, update };
}

/** Lanes are kept between updates, so that their bars glide and a button is never pulled from under a finger.
 * @param {"compact" | "full"} look */
export function track(look) {
  const element = h("ol.track", { class: look });
  /** @type {Map<number, ReturnType<typeof lane>>} */
  const lanes = new Map();
  return {
    element,
    /** @param {Seat[]} field */
    update(field, mayCall = false) {
      inOrder(field).forEach((seat, index) => {
        const own = lanes.get(seat.id) ?? lane(seat, look);
        lanes.set(seat.id, own);
        own.update(seat, mayCall);
        if (element.children[index] !== own.element) element.insertBefore(own.element, element.children[index] ?? null);
      });
      while (element.children.length > field.length) element.lastElementChild?.remove();
    },
  };
}
