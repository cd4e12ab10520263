// The choice for a player whose race began without them.
import { h } from "../core/dom.js";
import { button } from "../ui/controls.js";
import { doorway } from "../ui/doorway.js";
import { raceClock } from "./race-clock.js";
import { setPurpose, sitDown } from "./seat.js";
import { raceName } from "./terms.js";

/** @type {import("./screen.js").MakeScreen} */
export function late(room, _chat, signal) {
  const element = doorway(
    "The race began without you",
    raceName(room),
    h("div.waiting", raceClock(room, signal)),
    h("p", "You can still sit down. The clock is already running, and the race then counts for you like any other."),
    button("Sit down late", () => sitDown(room), { class: "primary large" }),
    button("Only watch", () => setPurpose("watch")),
    h("p.aside", "If you only watch, you get no result and your rating stays as it is."),
  );
  return { element, update() {} };
}
