// Every leaderboard. The address holds the whole choice, so any view can be linked to.
import { h, region } from "../core/dom.js";
import { follow } from "../core/follow.js";
import { count, outcome, raceTime } from "../core/format.js";
import { navigate, note, withQuery } from "../core/router.js";
import { favouriteGame, gameInfo, isMe, session } from "../core/session.js";
import { field, gameSelect, options, segmented, select } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { listedName } from "../ui/name-menu.js";
import { medal, rating, replayLink, table, twoLines } from "../ui/results.js";
import { empty } from "../ui/states.js";
import { dayField } from "./day-field.js";

/** @import { AskLeaderboard, BoardRow, GroupSummary, Leaderboard } from "../../protocol.js" */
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
const PLAYERS = [
  ["people", "People"],
  ["programs", "Programs"],
];
/** @type {Choices} */
const PERIODS = [
  ["week", "This week"],
  ["month", "This month"],
  ["all", "All time"],
];

/** @param {string} rivals "people" or "programs". */
const boardNotes = (rivals) => ({
  daily: "Winners come first, by time. Everyone else follows, by cards up and then by when the last of them went up.",
  rating: `Ratings come from ranked races between ${rivals}. A question mark means fewer than five of them so far.`,
  wins: `A win is a deal played out, whatever the place in its race. Only ranked attempts count: the daily, and races between ${rivals} under the usual rules.`,
  fastest: `Each player’s quickest win in a ranked race between ${rivals}. Dailies do not count. A time leads to its replay.`,
});
const NEWCOMER =
  "A player is a newcomer to a game until they have had five ranked races in it and the first is a day old.";
const REACH = `Past 1700, a race lifts a rating to at most 200 above the best rival beaten who is no newcomer. ${NEWCOMER}`;
const ALLOWANCE = [
  "This board counts up to 10 wins a week in races with any one rival, and all newcomers together are one rival, so 12 wins over 12 new friends show as 10.",
  NEWCOMER,
  "Dailies always count, and a group’s board counts every win.",
].join(" ");

const aboutPrograms = () =>
  h(
    "p.aside",
    "Programs play the same deals as people, and are ranked by the same rules, but only among themselves. To enter yours, connect with the Python SDK’s ",
    h("code", "Client(..., program=True)"),
    ".",
  );

/** @type {Record<Leaderboard["board"], import("../ui/results.js").Column<BoardRow>>} */
const SCORES = {
  daily: [
    "Result",
    (row) => twoLines(outcome(row), !row.won && Boolean(row.cards) && `last card up at ${raceTime(row.time ?? 0)}`),
  ],
  rating: ["Rating", (row) => h("span.figure", rating(row.rating ?? 0, row.provisional))],
  wins: ["Wins", (row) => h("span.figure", count(row.wins ?? 0, "win"))],
  fastest: ["Time", ({ code, time, sealed }) => h("span.figure", replayLink(raceTime(time ?? 0), code, sealed))],
};

/** @param {Choice} choice @param {Choice} changes */
const address = (choice, changes) => withQuery("leaderboard", { ...choice, cursor: undefined, ...changes });

/** @param {Choice} choice @param {Choice} changes */
const change = (choice, changes) => navigate(address(choice, changes), { replace: true });

/** @param {Choice} choice @param {GroupSummary[]} groups */
function groupChoice(choice, groups) {
  /** @type {Choices} */
  const circles = [["", "Everyone"], ...groups.map(({ id, name }) => /** @type {Choices[0]} */ ([String(id), name]))];
  const choose = (/** @type {string} */ group) => change(choice, { group });
  return groups.length > 0 && field("Among", select("group", options(circles, choice.group), choose));
}

/** @param {Choice} choice @param {HTMLElement} day @param {HTMLElement} among */
function controls(choice, day, among) {
  const { board = "", game = "", period = "all" } = choice;
  const choose = (/** @type {string} */ name) => (/** @type {string} */ value) => change(choice, { [name]: value });
  return h(
    "div.filters",
    segmented("Board", BOARDS, board, choose("board")),
    segmented("Players", PLAYERS, choice.players ?? "", (players) => change(choice, { players, view: undefined })),
    field("Game", gameSelect(game, choose("game"))),
    board === "daily" && field("Day", day),
    (board === "wins" || board === "fastest") &&
      field("Period", select("period", options(PERIODS, period), choose("period"))),
    among,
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
function rows(choice, { board, game, day, programs, rows, next }) {
  const top = h("a.button", { href: address(choice, { view: undefined }) }, "Back to the top");
  if (rows.length === 0) {
    if (choice.view === "me" || choice.cursor)
      return empty("trophy", choice.cursor ? "The board ends here." : "You are not on this board.", top);
    const where = `${choice.group ? "in this group " : ""}is on this board${day && choice.day ? "" : " yet"}`;
    if (programs) return empty("bot", `No program ${where}.`);
    const [href, label] = board === "daily" ? [`daily/${game}`, "Go to the daily"] : [`match/${game}`, "Find a match"];
    return empty("trophy", `Nobody ${where}.`, h("a.button.primary", { href }, label));
  }
  // A cursor fits only its own day.
  const below = address(choice, { view: undefined, day, cursor: next });
  const more = next && h("a.button", { href: below }, "Next page", icon("next"));
  const listing = table(
    rows,
    [
      ["Rank", ({ rank }) => medal(rank), "narrow"],
      ["Player", ({ player, code }) => listedName(player, { race: code }), "wide"],
      SCORES[board],
    ],
    ({ player }) => isMe(player),
  );
  if (choice.view === "me") listing.querySelector(".mine")?.toggleAttribute("data-landing");
  return [listing, (choice.cursor || more) && h("div.row.end", choice.cursor && top, more)];
}

/** @param {Choice} choice @returns {AskLeaderboard} */
function request({ board, game = "", period, day, group, players, cursor, view }) {
  return {
    type: "leaderboard",
    board: /** @type {Leaderboard["board"]} */ (board),
    game,
    period: /** @type {Leaderboard["period"] | undefined} */ (period),
    day: board === "daily" ? day : undefined,
    group: group ? Number(group) : undefined,
    programs: players === "programs",
    cursor,
    around_me: view === "me",
  };
}

/** @param {import("../core/router.js").Visit} visit */
export async function page({ query, signal }) {
  /** @type {Choice} */
  const choice = {
    board: "daily",
    players: session.player?.program ? "programs" : "people",
    ...Object.fromEntries(query),
  };
  choice.game = gameInfo(choice.game ?? favouriteGame().id).id;
  if (!session.player) choice.view = undefined;
  const [list, among] = [h("div.stack"), h("div.contents")];
  const drawRows = region(list, (/** @type {[Choice, Leaderboard]} */ [choice, shown]) => rows(choice, shown));
  const drawGroups = region(among, (/** @type {GroupSummary[]} */ groups) => groupChoice(choice, groups));

  // Only the rows are drawn again, because a date field that is replaced loses its cursor.
  const day = dayField((typed) => {
    Object.assign(choice, { day: typed, cursor: undefined });
    note({}, address(choice, {}));
    askFor(request(choice));
  }, signal);

  /** @param {Leaderboard} shown */
  function draw(shown) {
    drawRows([choice, shown]);
    day.show(shown.day ?? "");
  }

  const [askFor] = await Promise.all([
    follow(request(choice), draw, signal),
    session.player && follow({ type: "groups" }, ({ groups }) => drawGroups(groups), signal),
  ]);
  const { board, programs } = request(choice);
  const limit = board === "rating" ? REACH : board === "wins" && !choice.group && ALLOWANCE;
  const about = boardNotes(programs ? "programs" : "people")[board];
  const notes = [programs && aboutPrograms(), h("p.aside", about), limit && h("p.aside", limit)];
  return h(
    "div.page",
    h("header.heading", h("h1", "Leaderboards")),
    h("div.with-filters", controls(choice, day.element, among), h("div.panel", list, notes)),
  );
}
