// "Beat my run": the challenge, and how others have fared.
import { fill, h, region } from "../core/dom.js";
import { follow } from "../core/follow.js";
import { count, raceTime } from "../core/format.js";
import { gameInfo, isMe, session } from "../core/session.js";
import { enter } from "../room/enter.js";
import { form } from "../ui/controls.js";
import { doorway } from "../ui/doorway.js";
import { nameForm } from "../ui/identify.js";
import { tappableName } from "../ui/name-menu.js";
import { TOO_FAST } from "../ui/set-aside.js";
import { shareBox } from "../ui/share.js";
import { challengeList } from "./challenges.js";
import { onceUnsealed } from "./sealed.js";

/** @import { Challenge, Challenges, Standing } from "../../protocol.js" */

/** @param {import("../core/router.js").Visit} visit */
async function ghostPage({ params, signal }) {
  const ghost = { code: params.code, player: Number(params.player) || 0 };
  const mine = isMe({ id: ghost.player });
  const [heading, facts, tried] = [h("span"), h("span"), h("div.contents")];
  const drawTried = region(
    tried,
    (/** @type {Challenge[]} */ rows) => rows.length > 0 && [h("h2", "Who has tried"), challengeList(rows)],
  );

  /** @param {Challenges} challenges */
  function draw({ game = "", run, rows }) {
    const { player, won, time, cards, too_fast } = /** @type {Standing} */ (run);
    fill(heading, mine ? "Your ghost" : ["Can you beat ", tappableName(player, { link: true, race: ghost.code }), "?"]);
    const result = won ? `won in ${raceTime(time)}` : `${count(cards, "card")} up`;
    fill(facts, `${gameInfo(game).name} · ${result}`, too_fast && ` · ${TOO_FAST}`);
    drawTried(rows);
  }

  await follow({ type: "challenges", ...ghost }, draw, signal);
  const race = () => enter({ type: "race_ghost", ...ghost });
  const verb = "Race the ghost";
  return doorway(
    heading,
    facts,
    h("p.aside", "You get the same deal, and the ghost of that run plays beside you at its own pace. It is unranked."),
    session.player ? form(race, h("button.button.primary.large", verb)) : nameForm(verb, race),
    mine && shareBox(`ghost/${ghost.code}/${ghost.player}`, "Link to your ghost"),
    tried,
  );
}

export const page = onceUnsealed(ghostPage);
