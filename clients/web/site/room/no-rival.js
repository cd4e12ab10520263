// A quick match whose rival has not come.
import { ask } from "../core/connection.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/router.js";
import { isMe } from "../core/session.js";
import { button } from "../ui/controls.js";
import { amRacing } from "./current.js";

/** @import { Room } from "../../protocol.js" */

/** @param {Room} room */
export const hasNoRival = ({ kind, players }) => kind === "quick" && players.every((seat) => isMe(seat) || seat.absent);

/** An attempt that was left open would be rated if the rival came after all. @param {Room} room */
export async function findAnotherMatch(room) {
  if (amRacing(room)) await ask({ type: "resign" });
  navigate(`match/${room.game}`);
}

/** Lies over the foot of the table until the player chooses, or the rival comes. @param {Room} first */
export function noRivalNotice(first) {
  let room = first;
  const element = h("div.no-rival", { role: "status" });
  const content = h(
    "div.panel",
    h("p", "Your rival has not come. Unless they do, this race is unranked."),
    h(
      "div.row",
      button("Find another match", () => findAnotherMatch(room), { class: "primary" }),
      button("Play on", () => element.remove()),
    ),
  );
  /** @param {Room} latest */
  function update(latest) {
    room = latest;
    if (room.phase !== "racing" || !hasNoRival(room)) content.remove();
    else if (!content.parentNode) element.append(content);
  }
  return { element, update };
}
