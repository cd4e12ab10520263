import { h } from "../core/dom.js";
import { dateOf, outcome } from "../core/format.js";
import { gameInfo, isMe } from "../core/session.js";
import { listedName } from "../ui/name-menu.js";
import { table, twoLines } from "../ui/results.js";

/** @import { Challenge } from "../../protocol.js" */

/** @param {Challenge} challenge */
function comparison({ code, challenger, ghost }) {
  const verdict = ["Beat the ghost", "A dead heat", "Lost to the ghost"][Math.sign(challenger.rank - ghost.rank) + 1];
  return twoLines(h("a", { href: `replay/${code}` }, verdict), outcome(challenger));
}

/** Ghost races, each with a link to the two runs side by side. @param {Challenge[]} challenges */
export function challengeList(challenges) {
  /** @param {Challenge} challenge */
  const who = ({ challenger, game, at }) =>
    twoLines(listedName(challenger.player), `${gameInfo(game).name} · ${dateOf(at)}`);
  return table(
    challenges,
    [
      ["Challenger", who, "wide"],
      ["Result", comparison],
    ],
    ({ challenger }) => isMe(challenger.player),
  );
}
