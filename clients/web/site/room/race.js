// The table, with the clock and the rivals at its edge.
import { PlayArea } from "../board/play-area.js";
import { play } from "../board/sound.js";
import { ask, send } from "../core/connection.js";
import { every, h, setText } from "../core/dom.js";
import { either, on } from "../core/events.js";
import { gameInfo } from "../core/session.js";
import { attempt } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { plainName } from "../ui/names.js";
import { yieldsToPeople } from "../ui/set-aside.js";
import { floating, toast } from "../ui/toast.js";
import { countdown } from "./countdown.js";
import { amRacing, current, mySeat } from "./current.js";
import { shelfFor } from "./kept-moves.js";
import { noRivalNotice } from "./no-rival.js";
import { raceClock, timeUntil } from "./race-clock.js";
import { resign } from "./resign.js";
import { sidePanel } from "./side-panel.js";
import { raceName } from "./terms.js";

/** @import { Room } from "../../protocol.js" */

/** @param {HTMLElement} element @param {Room} room @param {AbortSignal} signal */
function setTable(element, room, signal) {
  const onResign = () => attempt(element, () => resign(signal));
  const page = { send, ask, shelf: shelfFor(room), hints: room.options.hints, onResign };
  const table = new PlayArea(element, gameInfo(room.game), page);
  // A board that came first waits until the table is in the page, where it can be dealt and take the focus.
  const early = current.board;
  setTimeout(() => early?.code === room.code && early === current.board && !signal.aborted && table.receive(early));
  for (const type of /** @type {const} */ (["board", "moved", "hint"]))
    on(type, (message) => table.receive(message), signal);
  on("error", (error) => error.seq !== undefined && table.receive(error), signal);
  on("down", () => table.disconnected(), signal);
  signal.addEventListener("abort", () => table.destroy());
  return table;
}

/** @param {Room} room @param {AbortSignal} signal */
function untilTheDeal(room, signal) {
  const counting = new AbortController();
  const start = () => {
    counting.abort();
    play("go");
  };
  const waiting = either(signal, counting.signal);
  on("board", start, waiting);
  return countdown(room, waiting);
}

/** Tells a player on whom time has been called. @param {AbortSignal} signal */
function warnOfTime(signal) {
  const seconds = h("b", { "aria-hidden": true });
  const warning = h("p", "A rival has called time. Make a move to stay in the race. ", seconds);
  const element = h("div.time-warning", { role: "alert" });
  const tick = () => {
    const until = current.room && mySeat(current.room)?.called_until;
    if (!until) return warning.remove();
    setText(seconds, timeUntil(until));
    if (warning.parentNode) return;
    element.append(warning);
    play("tick");
  };
  floating.append(element);
  signal.addEventListener("abort", () => element.remove());
  every(250, tick, signal);
}

/** Eyes on the cards would miss it on the track. A win that leaves first place open is no such news.
 * @param {Room} room @param {AbortSignal} signal */
function announceFirstWinner(room, signal) {
  const winnerIn = (/** @type {Room} */ { players }) =>
    players.find((seat) => seat.ending === "won" && !seat.too_fast && !yieldsToPeople(seat, players));
  let announced = winnerIn(room);
  /** @param {Room} latest */
  const announce = (latest) => {
    if (announced) return;
    announced = winnerIn(latest);
    if (announced && amRacing(latest)) toast(`${plainName(announced)} has all 52 up. Play on for your place.`, signal);
  };
  on("room", announce, signal);
}

/** @type {import("./screen.js").MakeScreen} */
export function race(room, chat, signal) {
  const felt = h("div.table-holder");
  const table = setTable(felt, room, signal);
  const side = sidePanel(room, chat, signal);
  const noRival = noRivalNotice(room);
  warnOfTime(signal);
  announceFirstWinner(room, signal);
  const counting = room.phase === "countdown" && current.board?.code !== room.code;
  const home = h(
    "a.button.plain.square",
    { href: "./", "aria-label": "Home", title: "Home. Your seat is kept, and the clock runs on." },
    icon("back"),
  );
  const element = h(
    "div.race",
    h("h1.unseen", raceName(room)),
    h("div.race-bar.felt", home, raceClock(room, signal), side.summary, side.toggles),
    h("div.stage", felt, noRival.element, counting && untilTheDeal(room, signal)),
    side.element,
  );
  return {
    element,
    update(room) {
      side.update(room);
      noRival.update(room);
    },
    finish(room) {
      side.update(room);
      return table.end();
    },
  };
}
