// A link back to the room, for someone who has left a lobby or their friends to look at another page.
import { fill, h } from "../core/dom.js";
import { on } from "../core/events.js";
import { follow } from "../core/follow.js";
import { here } from "../core/router.js";
import { iconButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

/** @import { OpenRoom } from "../../protocol.js" */

const label = h("span");
const link = h("a", icon("back"), label);
const element = h("nav.way-back", { "aria-label": "Your room", "aria-live": "polite" }, link);
let code = "";
let following = new AbortController();

/** @param {OpenRoom} room @returns {[heading: string, remark: string]} */
export function seatNews({ kind, phase, absent }) {
  if (phase === "lobby") return ["Back to your room", "your seat is kept"];
  if (phase === "countdown") return ["Back to your race", "about to start"];
  if (absent) return ["A race has started without you", "you can still sit down, with the clock running"];
  return [kind === "daily" ? "Back to your daily" : "Back to your race", "the clock is running"];
}

/** @param {OpenRoom[]} rooms */
function draw(rooms) {
  const seat = rooms.find((room) => room.code === code);
  element.hidden = seat !== undefined && here() === ""; // the home page lists every seat itself
  fill(label, seat && seat.phase !== "lobby" ? seatNews(seat).join(": ") : `Back to room ${code}`);
}

function forget() {
  following.abort();
  element.remove();
}

element.append(iconButton("close", "Hide this link", forget));
on("dismissed", forget);
on("open_rooms", ({ rooms }) => draw(rooms));
on("navigated", () => {
  if (!element.isConnected || /^(r|match)\//.test(here())) return forget();
  following.abort();
  following = new AbortController();
  // The home page follows this request already, and a socket can follow it only once.
  if (here()) follow({ type: "open_rooms" }, () => {}, following.signal, { optional: true });
});

/** @param {string} room @param {boolean} watching */
export function offerWayBack(room, watching) {
  code = room;
  link.href = `r/${code}${watching ? "?watch" : ""}`;
  draw([]);
  document.querySelector("main")?.before(element);
}
