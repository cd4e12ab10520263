import { serverNow } from "../core/clock.js";
import { every, h, setText } from "../core/dom.js";
import { clockTime } from "../core/format.js";

/** @import { Room } from "../../protocol.js" */

const URGENT = 60_000;

/** `42 s`, or `12:30` where it is longer. @param {number} instant */
export function timeUntil(instant) {
  const seconds = Math.max(0, Math.ceil((instant - serverNow()) / 1000));
  return seconds < 100 ? `${seconds}\u00a0s` : clockTime(seconds * 1000);
}

/** The time since the start, over the limit or, near the end, what is left of it.
 * @param {Room} room @param {AbortSignal} signal */
export function raceClock({ starts_at = 0, ends_at = 0 }, signal) {
  const [elapsed, limit] = [h("b"), h("span")];
  const element = h("div.clock", { role: "timer" }, elapsed, " ", limit);
  const tick = () => {
    const now = Math.min(Math.max(serverNow(), starts_at), ends_at);
    const urgent = ends_at - now <= URGENT;
    setText(elapsed, clockTime(now - starts_at));
    setText(limit, urgent ? `${clockTime(ends_at - now + 999)} left` : `of ${clockTime(ends_at - starts_at)}`);
    element.classList.toggle("urgent", urgent);
  };
  every(200, tick, signal);
  return element;
}
