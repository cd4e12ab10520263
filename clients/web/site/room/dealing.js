// In place of the lobby, for a room that has nothing to set up and only waits for its deal.
import { h, region } from "../core/dom.js";
import { gameInfo } from "../core/session.js";
import { button } from "../ui/controls.js";
import { doorway } from "../ui/doorway.js";
import { listedName } from "../ui/name-menu.js";
import { shuffle } from "../ui/states.js";
import { leaveForGood } from "./enter.js";

/** @import { Player, Room } from "../../protocol.js" */

/** @param {Pick<Room, "proven">} room */
export const dealingWords = ({ proven }) => (proven ? "Finding a deal that can be won…" : "Dealing…");

/** @type {import("./screen.js").MakeScreen} */
export function dealing(room) {
  const list = h("ul.list");
  const draw = region(list, (/** @type {Player[]} */ players) =>
    players.map((player) => h("li", listedName(player, { link: false }))),
  );
  const heading = room.kind === "quick" ? "Match found" : "Your race is on its way";
  const status = h("p.dealing", { role: "status" }, shuffle(), dealingWords(room));
  return {
    element: doorway(heading, gameInfo(room.game).name, list, status, button("Cancel", leaveForGood)),
    update: ({ players }) => draw(players),
  };
}
