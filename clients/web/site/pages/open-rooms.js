// The way back to each room in which the player has a seat.
import { h } from "../core/dom.js";
import { gameInfo } from "../core/session.js";
import { seatNews } from "../room/way-back.js";
import { icon } from "../ui/icons.js";

/** @import { OpenRoom } from "../../protocol.js" */

/** @param {OpenRoom} room */
export function wayBack(room) {
  const [heading, remark] = seatNews(room);
  return h(
    "a.resume",
    { href: `r/${room.code}`, class: room.phase === "lobby" && "quiet" },
    icon(room.phase === "lobby" ? "people" : "play"),
    h("span", h("b", heading), " ", h("span", `${gameInfo(room.game).name} · ${remark}`)),
    icon("next"),
  );
}
