// "Beat my run": the challenge, and how others have fared.
import { ask } from "../core/connection.js";
import { h } from "../core/dom.js";
import { count, raceTime } from "../core/format.js";
import { gameInfo, isMe, session } from "../core/session.js";
import { enter } from "../room/enter.js";
import { form } from "../ui/controls.js";
import { doorway } from "../ui/doorway.js";
import { nameForm } from "../ui/identify.js";
import { playerName } from "../ui/names.js";
import { shareBox } from "../ui/share.js";
import { challengeList } from "./challenges.js";

/** @import { Standing } from "../../protocol.js" */

/** @param {import("../core/router.js").Visit} visit */
export async function page({ params }) {
  const ghost = { code: params.code, player: Number(params.player) || 0 };
  const { game = "", run, rows } = await ask({ type: "challenges", ...ghost });
  const { player, won, time, cards } = /** @type {Standing} */ (run);
  const race = () => enter({ type: "race_ghost", ...ghost });
  const verb = "Race the ghost";
  return doorway(
    isMe(player) ? "Your ghost" : ["Can you beat ", playerName(player), "?"],
    `${gameInfo(game).name} · ${won ? `won in ${raceTime(time)}` : `${count(cards, "card")} up`}`,
    h("p.aside", "You get the same deal, and the ghost of that run plays beside you at its own pace. It is unranked."),
    session.player ? form(race, h("button.button.primary.large", verb)) : nameForm(verb, race),
    isMe(player) && shareBox(`ghost/${ghost.code}/${ghost.player}`, "Link to your ghost"),
    rows.length > 0 && [h("h2", "Who has tried"), challengeList(rows)],
  );
}
