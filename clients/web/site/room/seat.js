// Whether this tab plays or watches. Its address and its history entry remember which, for Back and reload.
import { serverNow } from "../core/clock.js";
import { emit } from "../core/events.js";
import { here, note } from "../core/router.js";
import { current, heldSeat, join, underWay } from "./current.js";

/** @import { Room } from "../../protocol.js" */

/** How long into a race someone who saw only its countdown still sits down unasked. */
const JUST_STARTED = 60_000;

/** @param {"watch" | "result"} purpose */
export const cameTo = (purpose) => new URLSearchParams(location.search).has(purpose);

/** @param {"play" | "watch" | "result"} purpose */
export function setPurpose(purpose) {
  const query = purpose === "play" ? "" : `?${purpose}`;
  if (location.search === query) return;
  note({}, here() + query);
  emit("roomChanged");
}

const resuming = () => serverNow() < (history.state?.resumeUntil ?? 0);

/** Keeps the address and the history entry true to the room. @param {Room} room */
export function noteSeat(room) {
  if (room.phase === "lobby") setPurpose(heldSeat(room) ? "play" : "watch");
  if (!underWay(room) || !heldSeat(room)) return;
  setPurpose("play");
  const resumeUntil = current.board ? (room.ends_at ?? 0) : (room.starts_at ?? 0) + JUST_STARTED;
  if (resumeUntil > (history.state?.resumeUntil ?? 0)) note({ resumeUntil });
}

/** Sitting down to a race makes it count, so one that began without the player is their own choice.
 * @param {string} code @param {boolean} follow */
function joinAsAddressed(code, follow) {
  const request = /** @type {const} */ ({ type: "join_room", code, follow });
  if (cameTo("watch")) return join({ ...request, spectate: true });
  if (resuming()) return join(request);
  return join({ ...request, sit_late: false }).catch((refusal) => {
    if (refusal.code !== "limit_reached") throw refusal;
    return join(request); // a crowd of watchers must not keep a player from their seat
  });
}

/** Enters the room of this page. An invitation leads on to the newest rematch, while Back, reload and a link to a
 * result stay with their race. @param {string} code */
export const joinFirst = (code) => joinAsAddressed(code, !history.state?.joined && !cameTo("result"));

/** After a dropped line. @param {string} code */
export const joinAgain = (code) => joinAsAddressed(code, false);

/** In a lobby this takes a seat, and in a race it sits down in the one that was kept. @param {Room} room */
export const sitDown = ({ code }) => join({ type: "join_room", code, follow: false });
