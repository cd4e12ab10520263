// How a race came out, in a headline and in a table.
import { h } from "../core/dom.js";
import { count, ENDINGS, ordinal, outcome, raceTime } from "../core/format.js";
import { isMe } from "../core/session.js";
import { listedName } from "../ui/name-menu.js";
import { playerName } from "../ui/names.js";
import { medal, ratingChange, table, twoLines } from "../ui/results.js";
import { TOO_FAST, yieldsToPeople } from "../ui/set-aside.js";

/** @import { Standing } from "../../protocol.js" */

/** @param {Standing[]} standings */
export const anyonePlayed = (standings) => standings.some(({ player }) => player.kind === "human");

/** @param {Standing[]} standings @param {Standing | undefined} mine */
export function verdict(standings, mine) {
  const firsts = standings.filter(({ rank }) => rank === 1);
  if (!anyonePlayed(standings)) return "Nobody sat down to this race";
  if (!mine && standings.length === 1) return [playerName(firsts[0].player), " played alone"];
  if (!mine) return firsts.length === 1 ? [playerName(firsts[0].player), " came first"] : "A dead heat";
  if (mine.too_fast) return TOO_FAST;
  if (standings.length === 1) return mine.won ? "You won" : ENDINGS[mine.ending];
  if (mine.rank === 1 && firsts.length > 1) return "A dead heat";
  if (standings.some(({ player }) => player.kind === "ghost"))
    return mine.rank === 1 ? "You beat the ghost" : "The ghost stays ahead";
  if (mine.rank === 1) return mine.won ? "You won the race" : "You came first";
  return `You came ${ordinal(mine.rank)}`;
}

/** @param {Standing} one @param {Standing} other */
function gap(one, other) {
  const [cards, time] = [Math.abs(one.cards - other.cards), Math.abs(one.time - other.time)];
  if (cards) return count(cards, "card");
  return time < 100 ? "less than 0.1 seconds" : `${(time / 1000).toFixed(1)} seconds`;
}

/** My result and, against the best of those who are placed on the same terms, the margin.
 * @param {Standing[]} standings @param {Standing} mine */
export function margin(standings, mine) {
  const result = mine.won ? `All 52 up in ${raceTime(mine.time)}` : `${count(mine.cards, "card")} up`;
  const field = standings.map(({ player }) => player);
  /** @param {Standing} standing */
  const terms = ({ player, too_fast }) => (too_fast ? "too fast" : yieldsToPeople(player, field) ? "program" : "usual");
  const rival = standings.find((standing) => standing !== mine && terms(standing) === terms(mine));
  if (!rival || rival.rank === mine.rank) return `${result}.`;
  const side = mine.rank < rival.rank ? "ahead of" : "behind";
  return [`${result}, ${gap(mine, rival)} ${side} `, playerName(rival.player), "."];
}

/** @param {Standing} standing */
function remark({ won, ending, time, moves, too_fast }) {
  if (too_fast) return TOO_FAST;
  if (won) return count(moves, "move");
  return [time > 0 && h("div", `Last card up at ${raceTime(time)}`), h("div", ENDINGS[ending])];
}

/** @param {Standing[]} standings @param {string} race Its code. */
export function standingsTable(standings, race) {
  return table(
    standings,
    [
      standings.length > 1 && ["Place", ({ rank }) => medal(rank), "narrow"],
      [
        "Player",
        ({ player, rating }) => [
          listedName(player, { race }),
          rating && h("div.aside", "Rating ", ratingChange(rating)),
        ],
        "wide",
      ],
      ["Result", (standing) => twoLines(outcome(standing), remark(standing))],
    ],
    ({ player }) => isMe(player),
  );
}
