// A player's figures and past attempts.
import { ask } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { count, dateOf, ENDINGS, ordinal, outcome, raceTime } from "../core/format.js";
import { gameInfo, isMe } from "../core/session.js";
import { lineChart } from "../ui/chart.js";
import { button } from "../ui/controls.js";
import { playerName } from "../ui/names.js";
import { figures, rating, ratingChange, table, twoLines } from "../ui/results.js";
import { empty } from "../ui/states.js";

/** @import { GameRecord, HeadToHead, History, PastAttempt, Player, RatingPoint } from "../../protocol.js" */

const KINDS = { race: "Race", quick: "Quick match", daily: "Daily", practice: "Practice", ghost: "Ghost race" };

/** Races are spaced evenly, since they come in bursts. @param {RatingPoint[]} history */
function ratingChart(history) {
  const values = history.map(({ rating }) => rating);
  const [from, to] = [Math.floor(Math.min(...values) / 20) * 20, Math.floor(Math.max(...values) / 20) * 20 + 20];
  return lineChart(
    `The rating went from ${values[0]} to ${values.at(-1)} over ${count(values.length, "race")}.`,
    [{ points: values.map((value, index) => [index, value]), look: "first" }],
    { from: 0, to: history.length - 1, label: (index) => dateOf(history[Math.round(index)].at) },
    { from, to, label: String },
  ).element;
}

/** @param {GameRecord} record */
function gameRecord(record) {
  const time = (/** @type {number | undefined} */ time) => (time === undefined ? "–" : raceTime(time));
  const streak = (/** @type {number} */ now, /** @type {number} */ best) => [now, h("small", ` best ${best}`)];
  return h(
    "section.panel",
    h("h2", gameInfo(record.game).name),
    figures([
      ["Rating", record.rating === undefined ? "–" : rating(record.rating, record.provisional)],
      [
        "Won",
        [`${Math.round((100 * record.won) / (record.played || 1))}%`, h("small", ` ${record.won} of ${record.played}`)],
      ],
      ["Best time", time(record.best_time)],
      ["Median time", time(record.median_time)],
      ["Wins in a row", streak(record.win_streak, record.best_win_streak)],
      ["Daily streak", streak(record.daily_streak.current, record.daily_streak.best)],
    ]),
    record.ratings.length > 1 && ratingChart(record.ratings),
  );
}

/** @param {HeadToHead} record */
function headToHead({ ahead, behind, tied }) {
  if (ahead + behind + tied === 0) return null;
  return h(
    "section.panel",
    h("h2", "Head to head"),
    figures([
      ["You ahead", ahead],
      ["You behind", behind],
      ["Tied", tied],
    ]),
  );
}

/** @param {PastAttempt[]} attempts @param {Player} player */
function attemptsTable(attempts, player) {
  /** @param {PastAttempt} attempt */
  const race = ({ code, game, kind, at, ranked, voided }) =>
    twoLines(
      h("a", { href: isMe(player) ? `r/${code}?result` : `replay/${code}` }, gameInfo(game).name),
      `${KINDS[kind]}${voided ? ", struck off by the host of this site" : ranked ? "" : ", unranked"} · ${dateOf(at)}`,
    );
  /** @param {PastAttempt} attempt */
  const remark = ({ players, rank, won, ending }) =>
    players > 1 ? `${ordinal(rank)} of ${players}` : !won && ENDINGS[ending];
  return table(attempts, [
    ["Game", race, "wide"],
    attempts.some(({ rating }) => rating) && ["Rating", ({ rating }) => rating && ratingChange(rating), "optional"],
    ["Result", (attempt) => twoLines(outcome(attempt), remark(attempt))],
  ]);
}

/** @param {History} first @param {Player} player */
function pastAttempts(first, player) {
  const element = h("section.panel");
  /** @type {PastAttempt[]} */
  const attempts = [];
  /** @param {History} page */
  function add({ rows, next }) {
    attempts.push(...rows);
    const more = async () => add(await ask({ type: "history", player: player.id, cursor: next }));
    const none = empty(
      "cards",
      "No finished games yet.",
      isMe(player) && h("a.button.primary", { href: "./" }, "Play one"),
    );
    fill(
      element,
      h("h2", "History"),
      attempts.length ? attemptsTable(attempts, player) : none,
      next && button("Show more", more, { id: "more" }),
    );
  }
  add(first);
  return element;
}

/** @param {import("../core/router.js").Visit} visit */
export async function page({ params }) {
  const id = Number(params.player) || 0;
  const [profile, history] = await Promise.all([
    ask({ type: "profile", player: id }),
    ask({ type: "history", player: id }),
  ]);
  const { player, since, games, head_to_head } = profile;
  const account = h("a.button", { href: "account" }, player.registered ? "Account" : "Account and password");
  const records = [head_to_head && headToHead(head_to_head), ...games.map(gameRecord)].filter(Boolean);
  return h(
    "div.page",
    h(
      "header.heading",
      h(
        "div",
        h("h1", playerName(player)),
        h("p", `${player.registered ? "Playing" : "A guest"} since ${dateOf(since)}`),
      ),
      isMe(player) && account,
    ),
    records.length
      ? h("div.columns", h("div.stack", records), pastAttempts(history, player))
      : pastAttempts(history, player),
  );
}
