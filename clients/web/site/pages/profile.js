// A player's figures and past attempts.
import { insist } from "../core/connection.js";
import { fill, h, region } from "../core/dom.js";
import { follow } from "../core/follow.js";
import { count, dateOf, dayName, ENDINGS, ordinal, outcome, raceTime } from "../core/format.js";
import { setTitle } from "../core/router.js";
import { gameInfo, isMe } from "../core/session.js";
import { lineChart } from "../ui/chart.js";
import { button } from "../ui/controls.js";
import { menuButton } from "../ui/name-menu.js";
import { playerName } from "../ui/names.js";
import { figures, rating, ratingChange, replayLink, table, twoLines } from "../ui/results.js";
import { TOO_FAST, whyTooFast } from "../ui/set-aside.js";
import { empty } from "../ui/states.js";

/** @import { GameRecord, HeadToHead, History, PastAttempt, Profile, RatingPoint } from "../../protocol.js" */

const KINDS = { race: "Race", quick: "Quick match", daily: "Daily", practice: "Practice", ghost: "Ghost race" };
const WHAT_COUNTS =
  "Times and wins in a row count only games on a new, secret deal, with no hints or free undo. Practice, ghost races and chosen deals count only under “Won”.";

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

/** @param {PastAttempt[]} attempts @param {boolean} mine */
function attemptsTable(attempts, mine) {
  /** @param {PastAttempt} attempt */
  function race({ code, game, kind, day, at, ranked, voided, sealed }) {
    const { name } = gameInfo(game);
    const standing = voided ? ", struck off by the host of this site" : ranked ? "" : ", unranked";
    const date = kind === "daily" && day ? dayName(day, { dateStyle: "medium" }) : dateOf(at);
    return twoLines(
      mine ? h("a", { href: `r/${code}?result` }, name) : replayLink(name, code, sealed),
      `${KINDS[kind]}${standing} · ${date}`,
    );
  }
  /** @param {PastAttempt} attempt */
  const remark = ({ players, rank, won, ending, too_fast }) =>
    too_fast ? TOO_FAST : players > 1 ? `${ordinal(rank)} of ${players}` : !won && ENDINGS[ending];
  return table(attempts, [
    ["Game", race, "wide"],
    attempts.some(({ rating }) => rating) && ["Rating", ({ rating }) => rating && ratingChange(rating), "optional"],
    ["Result", (attempt) => twoLines(outcome(attempt), remark(attempt))],
  ]);
}

/** @param {number} player @param {AbortSignal} signal */
async function pastAttempts(player, signal) {
  const element = h("section.panel");
  const mine = isMe({ id: player });
  /** @type {History} */
  let shown;

  /** @param {History} history */
  function draw(history) {
    shown = history;
    const { rows, next } = history;
    const none = empty("cards", "No finished games yet.", mine && h("a.button.primary", { href: "./" }, "Play one"));
    const why = rows.some(({ too_fast }) => too_fast) && whyTooFast();
    fill(element, h("h2", "History"), rows.length ? attemptsTable(rows, mine) : none, next && more, why);
  }

  async function showMore() {
    const cursor = shown.next;
    const page = await insist({ type: "history", player, cursor });
    if (shown.next === cursor) draw({ ...page, rows: [...shown.rows, ...page.rows] });
  }

  /** The older rows that have been asked for stay below it. @param {History} newest */
  function drawFirstPage(newest) {
    const last = shown?.rows.findIndex(({ code }) => code === newest.rows.at(-1)?.code) ?? -1;
    draw(last < 0 ? newest : { ...shown, rows: [...newest.rows, ...shown.rows.slice(last + 1)] });
  }

  const more = button("Show more", showMore, { id: "more" });
  await follow({ type: "history", player }, drawFirstPage, signal);
  return element;
}

/** @param {Profile} profile @param {HTMLElement} history */
function profilePage({ player, since, games, head_to_head }, history) {
  const account = h("a.button", { href: "account" }, player.registered ? "Account" : "Account and password");
  const records = [head_to_head && headToHead(head_to_head), ...games.map(gameRecord)].filter(Boolean);
  const apart = player.program && ". Ranked among programs.";
  const who = h("p", `${player.registered || player.program ? "Playing" : "A guest"} since ${dateOf(since)}`, apart);
  return [
    h("header.heading", h("div", h("h1", playerName(player)), who), isMe(player) ? account : menuButton(player)),
    records.length ? h("div.columns", h("div.stack", records, h("p.aside", WHAT_COUNTS)), history) : history,
  ];
}

/** @param {import("../core/router.js").Visit} visit */
export async function page({ params, signal }) {
  const player = Number(params.player) || 0;
  const [element, history] = [h("div.page"), h("div.contents")];
  const drawPage = region(element, (/** @type {Profile} */ profile) => profilePage(profile, history));
  /** @param {Profile} profile */
  function draw(profile) {
    drawPage(profile);
    setTitle(element.querySelector("h1")?.textContent ?? "");
  }
  const [past] = await Promise.all([pastAttempts(player, signal), follow({ type: "profile", player }, draw, signal)]);
  history.append(past);
  return element;
}
