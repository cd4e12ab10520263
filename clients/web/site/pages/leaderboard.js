// Every leaderboard. The address holds the whole choice, so any view can be linked to.
import { ask, tell } from "../core/connection.js";
import { h, region } from "../core/dom.js";
import { on } from "../core/events.js";
import { count, outcome, raceTime } from "../core/format.js";
import { navigate, refresh, withQuery } from "../core/router.js";
import { favouriteGame, gameInfo, isMe, session } from "../core/session.js";
import { field, gameSelect, options, segmented, select } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { listedName } from "../ui/names.js";
import { medal, rating, table, twoLines } from "../ui/results.js";
import { empty } from "../ui/states.js";

/** @import { BoardRow, GroupSummary, Leaderboard } from "../../protocol.js" */
/** @import { Choices } from "../ui/controls.js" */
/** @typedef {Record<string, string | undefined>} Choice */

/** @type {Choices} */
const BOARDS = [
  ["daily", "Daily"],
  ["rating", "Rating"],
  ["wins", "Wins"],
  ["fastest", "Fastest"],
];
/** @type {Choices} */
const PERIODS = [
  ["week", "This week"],
  ["month", "This month"],
  ["all", "All time"],
];

/** A date changes with each digit that is typed. */
const TYPING_PAUSE = 600;
const COUNTED = "Only ranked attempts count: the daily, and races between people under the usual rules.";
const NOTES = {
  daily: "Winners come first, by time. Everyone else follows, by cards up.",
  rating: "Ratings come from ranked races between people. A question mark means that one is still provisional.",
  wins: `${COUNTED} Outside a group, beating the same rival counts only ten times a week.`,
  fastest: COUNTED,
};

/** @type {Record<Leaderboard["board"], import("../ui/results.js").Column<BoardRow>>} */
const SCORES = {
  daily: ["Result", (row) => twoLines(outcome(row), !row.won && Boolean(row.cards) && `at ${raceTime(row.time ?? 0)}`)],
  rating: ["Rating", (row) => h("span.figure", rating(row.rating ?? 0, row.provisional))],
  wins: ["Wins", (row) => h("span.figure", count(row.wins ?? 0, "win"))],
  fastest: [
    "Time",
    ({ code, time }) => h("a.figure", { href: `replay/${code}`, title: "Watch the replay" }, raceTime(time ?? 0)),
  ],
};

/** @param {Choice} choice @param {Choice} change */
const address = (choice, change) => withQuery("leaderboard", { ...choice, cursor: undefined, ...change });

/** @param {Choice} choice @param {Leaderboard} shown @param {GroupSummary[]} groups */
function controls(choice, { board, game, period, day }, groups) {
  const choose = (/** @type {string} */ name) => (/** @type {string} */ value) =>
    navigate(address(choice, { [name]: value }), { replace: true });
  const date = h("input", { id: "day", type: "date", value: day, min: "2000-01-01", max: "2999-12-31" });
  let typing = 0;
  date.onchange = () => {
    clearTimeout(typing);
    typing = setTimeout(() => date.isConnected && date.validity.valid && choose("day")(date.value), TYPING_PAUSE);
  };
  /** @type {Choices} */
  const circles = groups.map(({ id, name }) => [String(id), name]);
  return h(
    "div.filters",
    segmented("Board", BOARDS, board, choose("board")),
    field("Game", gameSelect(game, choose("game"))),
    board === "daily" && field("Day", date),
    (board === "wins" || board === "fastest") &&
      field("Period", select("period", options(PERIODS, period), choose("period"))),
    groups.length > 0 &&
      field("Among", select("group", options([["", "Everyone"], ...circles], choice.group), choose("group"))),
    session.player &&
      segmented(
        "View",
        [
          ["", "The top"],
          ["me", "Around me"],
        ],
        choice.view ?? "",
        choose("view"),
      ),
  );
}

/** @param {Choice} choice @param {Leaderboard} shown */
function rows(choice, { board, game, rows, next }) {
  const top = h("a.button", { href: address(choice, { view: undefined }) }, "Back to the top");
  if (rows.length === 0) {
    if (choice.view === "me" || choice.cursor)
      return empty("trophy", choice.cursor ? "The board ends here." : "You are not on this board yet.", top);
    const [href, label] = board === "daily" ? [`daily/${game}`, "Go to the daily"] : [`match/${game}`, "Find a match"];
    return empty("trophy", "Nobody is on this board yet.", h("a.button.primary", { href }, label));
  }
  const more =
    next && h("a.button", { href: address(choice, { view: undefined, cursor: next }) }, "Next page", icon("next"));
  return [
    table(
      rows,
      [
        ["Rank", ({ rank }) => medal(rank), "narrow"],
        ["Player", ({ player }) => listedName(player), "wide"],
        SCORES[board],
      ],
      ({ player }) => isMe(player),
    ),
    (choice.cursor || more) && h("div.row.end", choice.cursor && top, more),
  ];
}

/** @param {import("../core/router.js").Visit} visit */
export async function page({ query, signal }) {
  /** @type {Choice} */
  const choice = { board: "daily", game: favouriteGame().id, ...Object.fromEntries(query) };
  if (!session.player) choice.view = undefined;
  const board = /** @type {Leaderboard["board"]} */ (choice.board);
  signal.addEventListener("abort", () => tell({ type: "unwatch" }));
  const [shown, mine] = await Promise.all([
    ask({
      type: "leaderboard",
      board,
      game: gameInfo(choice.game ?? "").id,
      period: /** @type {Leaderboard["period"] | undefined} */ (choice.period),
      day: board === "daily" ? choice.day : undefined,
      group: choice.group ? Number(choice.group) : undefined,
      cursor: choice.cursor,
      around_me: choice.view === "me",
      watch: true,
    }),
    session.player && ask({ type: "groups" }),
  ]);
  const list = h("div.stack");
  const draw = region(list, (/** @type {Leaderboard} */ latest) => rows(choice, latest));
  draw(shown);
  on("leaderboard", draw, signal);
  on("up", refresh, signal);
  return h(
    "div.page",
    h("header.heading", h("h1", "Leaderboards")),
    h(
      "div.with-filters",
      controls(choice, shown, mine?.groups ?? []),
      h("div.panel", list, h("p.aside", NOTES[board])),
    ),
  );
}
