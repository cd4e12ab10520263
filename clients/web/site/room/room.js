// The page of a room: joins it, and stays in it through a dropped line.
import { Refusal } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { either, on } from "../core/events.js";
import { sentence } from "../core/format.js";
import { note, refresh } from "../core/router.js";
import { session } from "../core/session.js";
import { button } from "../ui/controls.js";
import { explain, failure, notice } from "../ui/states.js";
import { toast } from "../ui/toast.js";
import { friends } from "./company.js";
import { current } from "./current.js";
import { arrivedAt, stepOut } from "./enter.js";
import { invitation } from "./invitation.js";
import { showScreens } from "./screens.js";
import { cameTo, joinAgain, joinFirst } from "./seat.js";
import { offerWayBack } from "./way-back.js";

/** @import { Room, ServerError } from "../../protocol.js" */

const RETRY_AFTER = 3000;

/** @param {import("../core/router.js").Visit} visit */
export async function page({ params: { code }, signal }) {
  if (!session.player) return invitation(code);
  signal.addEventListener("abort", stepOut);
  if (!arrivedAt(code)) {
    try {
      await joinFirst(code);
    } catch (refusal) {
      if (!(refusal instanceof Refusal) || refusal.code !== "room_full") throw refusal;
      const watch = h("a.button.primary", { href: `r/${code}?watch` }, "Watch");
      return notice("people", "This room is full", explain(refusal), watch);
    }
    signal.throwIfAborted();
  }
  const joined = /** @type {Room} */ (current.room).code;
  note({ joined: true }, `r/${joined}${location.search}`);
  return inRoom(joined, signal);
}

/** @param {string} code @param {AbortSignal} signal */
function inRoom(code, signal) {
  const element = h("div.room");
  const evicted = new AbortController();
  const staying = either(signal, evicted.signal);
  /** @param {Refusal | null} refusal */
  const evict = (refusal) => {
    if (!refusal) return;
    evicted.abort();
    fill(element, refusal.code === "seat_taken" ? seatTaken() : failure(refusal, refresh));
  };
  on("roomChanged", () => evict(current.eviction), staying);
  on("error", showIfUnasked, staying);
  on("up", () => rejoin(code, evict, staying), staying);
  // By the time that this page closes, the address is the next page's.
  let watching = cameTo("watch");
  on("roomChanged", () => (watching = cameTo("watch")), staying);
  signal.addEventListener("abort", () => {
    const { room } = current;
    if (room?.code !== code || evicted.signal.aborted) return;
    if (room.phase === "lobby" || friends().length) offerWayBack(code, watching);
  });
  evict(current.eviction);
  if (!staying.aborted) showScreens(element, code, staying);
  return element;
}

/** @param {string} code @param {(refusal: Refusal) => void} evict @param {AbortSignal} signal */
function rejoin(code, evict, signal) {
  joinAgain(code).catch((/** @type {Refusal} */ refusal) => {
    if (signal.aborted || refusal.code === "offline") return;
    if (refusal.passing) setTimeout(rejoin, RETRY_AFTER, code, evict, signal);
    else evict(refusal);
  });
}

/** Such as a deal that could not be found. Whoever asked or moved shows its own refusal. @param {ServerError} error */
function showIfUnasked({ ref, seq, message }) {
  if (ref === undefined && seq === undefined) toast(sentence(message));
}

function seatTaken() {
  const words = "You have opened this room in another tab or on another device, and your seat has moved there.";
  return notice("cards", "Playing somewhere else", words, button("Play here instead", refresh, { class: "primary" }));
}
