// The page of a room: joins it, stays in it, and shows the screen that its phase calls for.
import { Refusal } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { on } from "../core/events.js";
import { note, refresh, setTitle } from "../core/router.js";
import { isMe, session } from "../core/session.js";
import { button } from "../ui/controls.js";
import { explain, failure, notice } from "../ui/states.js";
import { chatBox } from "./chat.js";
import { amRacing, current, join, mySeat } from "./current.js";
import { dealing } from "./dealing.js";
import { arrivedAt, leave } from "./enter.js";
import { invitation } from "./invitation.js";
import { lobby } from "./lobby.js";
import { race } from "./race.js";
import { results } from "./results.js";
import { watch } from "./watch.js";

/** @import { Room } from "../../protocol.js" */
/** @import { Visit } from "../core/router.js" */
/** @import { MakeScreen, Screen } from "./screen.js" */

const EVICTIONS = ["seat_taken", "removed", "room_expired"];
const RETRY_AFTER = 3000;

/** @param {Visit} visit */
export async function page({ params: { code }, query, signal }) {
  if (!session.player) return invitation(code);
  signal.addEventListener("abort", leave);
  if (!arrivedAt(code)) {
    // An invitation leads on to the newest rematch. Back, reload and a link to the result stay with this race.
    const follow = !history.state?.joined && !query.has("result");
    try {
      await join({ type: "join_room", code, follow, spectate: query.has("watch") });
    } catch (refusal) {
      if (!(refusal instanceof Refusal) || refusal.code !== "room_full") throw refusal;
      return notice(
        "people",
        "This room is full",
        explain(refusal),
        h("a.button.primary", { href: `r/${code}?watch` }, "Watch"),
      );
    }
    signal.throwIfAborted();
  }
  const joined = /** @type {Room} */ (current.room).code;
  note({ joined: true }, `r/${joined}${location.search}`);

  const element = h("div.room");
  const evicted = new AbortController();
  const staying = AbortSignal.any([signal, evicted.signal]);
  /** @param {Refusal} refusal */
  const evict = (refusal) => {
    evicted.abort();
    fill(element, refusal.code === "seat_taken" ? seatTaken() : failure(refusal, refresh));
  };
  on("error", ({ code, message }) => EVICTIONS.includes(code) && evict(new Refusal(code, message)), staying);
  on("up", () => rejoin(joined, evict, staying), staying);
  showScreens(element, joined, staying);
  return element;
}

/** @param {string} code @param {(refusal: Refusal) => void} evict @param {AbortSignal} signal */
async function rejoin(code, evict, signal) {
  if (signal.aborted) return;
  const spectate = current.room !== null && !mySeat(current.room);
  await join({ type: "join_room", code, follow: false, spectate }).catch((/** @type {Refusal} */ refusal) => {
    if (refusal.code === "unavailable" || refusal.code === "rate_limited")
      setTimeout(rejoin, RETRY_AFTER, code, evict, signal);
    else if (refusal.code !== "offline" && !signal.aborted) evict(refusal);
  });
}

function seatTaken() {
  const words = "You have opened this race in another tab or on another device. Your seat and your cards are there.";
  return notice("cards", "Playing somewhere else", words, button("Play here instead", refresh, { class: "primary" }));
}

/** @param {Room} room @returns {MakeScreen} */
function screenFor(room) {
  const againstBots = room.dealing && room.players.every((seat) => isMe(seat) || seat.kind === "bot");
  if (room.phase === "lobby") return room.kind === "quick" || againstBots ? dealing : lobby;
  if (room.phase === "finished") return results;
  return amRacing(room) ? race : watch;
}

/** @param {HTMLElement} element @param {string} code @param {AbortSignal} signal */
function showScreens(element, code, signal) {
  const chat = chatBox(signal);
  /** @type {{ make: MakeScreen, screen: Screen, life: AbortController } | undefined} */
  let shown;
  let finishing = false;

  /** @param {Room} room */
  function open(room) {
    shown?.life.abort();
    const make = screenFor(room);
    const life = new AbortController();
    shown = { make, life, screen: make(room, chat, AbortSignal.any([signal, life.signal])) };
    shown.screen.update(room);
    fill(element, shown.screen.element);
    setTitle(element.querySelector("h1")?.textContent ?? code);
    if (!element.isConnected) return;
    scrollTo(0, 0);
    element.closest("main")?.focus({ preventScroll: true });
  }

  async function update() {
    const room = current.room;
    if (room?.code !== code) return;
    if (!shown) return open(room);
    if (shown.make === screenFor(room)) return shown.screen.update(room);
    if (finishing) return;
    finishing = true;
    if (shown.screen.finish) await shown.screen.finish(room);
    finishing = false;
    if (!signal.aborted && current.room?.code === code) open(current.room);
  }

  on("roomChanged", update, signal);
  update();
}
