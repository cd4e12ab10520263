// What someone without a name sees at a room's link.
import { ask } from "../core/connection.js";
import { h } from "../core/dom.js";
import { count } from "../core/format.js";
import { refresh } from "../core/router.js";
import { gameInfo } from "../core/session.js";
import { doorway } from "../ui/doorway.js";
import { nameForm } from "../ui/identify.js";
import { playerName } from "../ui/names.js";
import { cameTo } from "./seat.js";

/** @param {string} code */
export async function invitation(code) {
  const { host, game, phase, players, code: found } = await ask({ type: "peek_room", code });
  const facts = `${gameInfo(game).name} · ${count(players, "player")}`;
  if (phase === "lobby") {
    const heading = host ? [playerName(host), " invites you to a race"] : "You are invited to a race";
    return doorway(heading, facts, nameForm(cameTo("watch") ? "Watch the race" : "Join the race", refresh));
  }
  if (phase !== "finished") return doorway("This race is under way", facts, nameForm("Watch the race", refresh));
  const replay = h("a.button", { href: `replay/${found}` }, "Watch the replay");
  return doorway("This race is over", facts, nameForm("See the results", refresh), replay);
}
