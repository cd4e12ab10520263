import { play } from "../board/sound.js";
import { serverNow } from "../core/clock.js";
import { every, h } from "../core/dom.js";
import { icon } from "../ui/icons.js";
import { liveTermBadges, raceName } from "./terms.js";

/** @import { Room } from "../../protocol.js" */

/** Lies over the table until `signal` says that the cards have come. @param {Room} room @param {AbortSignal} signal */
export function countdown(room, signal) {
  const number = h("div.number", { role: "status" });
  const promise = room.commitment && [
    h("p.aside", icon("lock"), "The deal is fixed. Check it afterwards against this commitment:"),
    h("code.hash", room.commitment),
  ];
  const element = h("div.countdown.felt", h("p.eyebrow", raceName(room)), number, liveTermBadges(signal), promise);
  let shown = 0;
  const tick = () => {
    const seconds = Math.max(1, Math.ceil(((room.starts_at ?? 0) - serverNow()) / 1000));
    if (seconds === shown) return;
    shown = seconds;
    number.replaceChildren(h("span", seconds));
    if (seconds <= 3) play("tick");
  };
  every(50, tick, signal);
  signal.addEventListener("abort", () => element.remove());
  return element;
}
