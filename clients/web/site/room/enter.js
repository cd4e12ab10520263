// From a button to a room's page, and out again.
import { ask, Refusal, tell } from "../core/connection.js";
import { on } from "../core/events.js";
import { recall } from "../core/memory.js";
import { navigate } from "../core/router.js";
import { identified } from "../ui/identify.js";
import { current, join } from "./current.js";

/** @import { ClientMessage } from "../../protocol.js" */

/** The socket is in a room whose page has yet to open. */
let arriving = false;
let entering = false;

on("down", () => {
  arriving = false;
});

/** Opens the page of the room that the socket has just entered. */
function arrive({ replace = false } = {}) {
  arriving = true;
  navigate(`r/${current.room?.code}${current.spectating ? "?watch" : ""}`, { replace });
}

/** For a room that the server has found. It takes the present page's place, so that going back does not queue again. */
export function arriveUnasked() {
  Object.assign(current, { spectating: false, board: null });
  arrive({ replace: true });
}

/** Whether the socket is already in this room, by way of `arrive`. @param {string} code */
export function arrivedAt(code) {
  const arrived = arriving && current.room?.code === code;
  arriving = false;
  return arrived;
}

/** For a room's page that is closing. Looking at another page costs neither the seat nor the room. */
export function stepOut() {
  if (!arriving) tell({ type: "leave_room", keep_seat: true });
}

/** Gives up a seat in a lobby, and the room's place in the history with it. */
export async function leaveForGood() {
  await ask({ type: "leave_room" });
  current.room = null;
  navigate("./", { replace: true });
}

/** What a button does to make or find a room and go there. @param {ClientMessage} request */
export async function enter(request, { start = false, replace = false } = {}) {
  if (entering) throw new Refusal("cancelled");
  entering = true;
  try {
    await identified();
    await join(request);
    try {
      if (start) await ask({ type: "start" });
    } finally {
      arrive({ replace });
    }
  } finally {
    entering = false;
  }
}

/** @typedef {"easy" | "medium" | "hard"} Level */

export const botLevel = () => /** @type {Level} */ (recall("bot") ?? "medium");

/** @param {string} game */
export function raceBot(game, { replace = false } = {}) {
  return enter({ type: "create_room", game, bots: [botLevel()] }, { start: true, replace });
}
