// Shows the screen that the room's phase calls for.
import { fill } from "../core/dom.js";
import { either, on } from "../core/events.js";
import { setTitle } from "../core/router.js";
import { isMe } from "../core/session.js";
import { chatBox } from "./chat.js";
import { amRacing, current, mySeat } from "./current.js";
import { dealing } from "./dealing.js";
import { late } from "./late.js";
import { lobby } from "./lobby.js";
import { race } from "./race.js";
import { results } from "./results.js";
import { cameTo, noteSeat } from "./seat.js";
import { watch } from "./watch.js";

/** @import { Room } from "../../protocol.js" */
/** @import { MakeScreen, Screen } from "./screen.js" */

/** @param {Room} room @returns {MakeScreen} */
function screenFor(room) {
  const againstBots = room.dealing && room.players.every((seat) => isMe(seat) || seat.kind === "bot");
  if (room.phase === "lobby") return room.kind === "quick" || againstBots ? dealing : lobby;
  if (room.phase === "finished") return results;
  if (!current.spectating) return amRacing(room) ? race : watch;
  return mySeat(room)?.absent && !cameTo("watch") ? late : watch;
}

/** @param {HTMLElement} element @param {string} code @param {AbortSignal} signal */
export function showScreens(element, code, signal) {
  const chat = chatBox(signal);
  /** @type {{ make: MakeScreen, screen: Screen, life: AbortController } | undefined} */
  let shown;
  let finishing = false;

  /** @param {Room} room */
  function open(room) {
    shown?.life.abort();
    const typing = chat.querySelector("input:focus");
    const make = screenFor(room);
    const life = new AbortController();
    shown = { make, life, screen: make(room, chat, either(signal, life.signal)) };
    shown.screen.update(room);
    fill(element, shown.screen.element);
    setTitle(element.querySelector("h1")?.textContent ?? code);
    if (!element.isConnected) return;
    scrollTo(0, 0);
    element.closest("main")?.focus({ preventScroll: true });
    if (typing instanceof HTMLElement && make !== race) typing.focus();
  }

  async function update() {
    const room = current.room;
    if (room?.code !== code) return;
    noteSeat(room);
    if (!shown) return open(room);
    if (shown.make === screenFor(room)) return shown.screen.update(room);
    if (finishing) return;
    finishing = true;
    if (shown.screen.finish) await shown.screen.finish(room);
    finishing = false;
    if (!signal.aborted && current.room?.code === code) open(current.room);
  }

  update();
  on("roomChanged", update, signal);
}
