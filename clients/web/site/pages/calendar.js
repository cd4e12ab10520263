// A month of dailies. A day that had one opens what can be done with it.
import { h, region } from "../core/dom.js";
import { follow } from "../core/follow.js";
import { clockTime, dayName, outcome } from "../core/format.js";
import { navigate, withQuery } from "../core/router.js";
import { enter } from "../room/enter.js";
import { acting, button, iconButton } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { TOO_FAST, whyTooFast } from "../ui/set-aside.js";

/** @import { Calendar, CalendarDay } from "../../protocol.js" */

const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/** @param {string} game @param {CalendarDay} entry */
function dayActions(game, { day, closed, result }) {
  return [
    h("p", result ? `Your result: ${outcome(result).toLowerCase()}.` : "You have no result for this day."),
    result?.too_fast && [h("p", h("b", TOO_FAST)), whyTooFast()],
    closed
      ? [
          button("Practise this deal", () => enter({ type: "practise_daily", game, day }), { class: "primary" }),
          h("a.button", { href: `daily/${game}/${day}` }, "Watch the best runs"),
        ]
      : h("p.aside", "Practice and replays open when the day is over and its last attempt has ended."),
    result && h("a.button", { href: `r/${result.code}?result` }, "My attempt"),
    h("a.button", { href: withQuery("leaderboard", { board: "daily", game, day }) }, "Leaderboard"),
  ];
}

/** @param {CalendarDay["result"]} result */
function summary(result) {
  if (!result) return { how: "no result" };
  if (result.too_fast) return { look: "tried", how: "not counted:", figure: "too fast" };
  if (result.won) return { look: "won", how: "won in", figure: clockTime(result.time) };
  return { look: "tried", how: "cards up:", figure: `${result.cards}/52` };
}

/** @param {Calendar} month @param {string} day @param {(day: string) => unknown} open */
function cell({ today, days }, day, open) {
  const entry = days.find((entry) => entry.day === day);
  const date = Number(day.slice(-2));
  const current = day === today ? "date" : null;
  if (!entry) return h("span.day", { "aria-current": current }, date);
  const { result } = entry;
  const { look, how, figure } = summary(result);
  const spoken = h("span.unseen", ` ${dayName(day, { month: "long", year: "numeric" })}, ${how} `);
  const attributes = { id: `day-${day}`, class: look, "aria-current": current };
  const mark = figure && h("small", figure);
  return h("button.day", { ...attributes, onclick: acting(() => open(day)) }, date, spoken, mark);
}

/** @param {Calendar} shown @param {(day: string) => unknown} open */
function calendar(shown, open) {
  const [year, month] = shown.month.split("-").map(Number);
  /** Days and months outside their range roll over. @param {number} month @param {number} date */
  const utc = (month, date) => new Date(Date.UTC(year, month - 1, date));
  const iso = (/** @type {Date} */ date) => date.toISOString().slice(0, 10);
  const turn = (/** @type {number} */ by) => () =>
    navigate(`daily/${shown.game}?month=${iso(utc(month + by, 1)).slice(0, 7)}`, { replace: true });
  const cells = Array.from({ length: utc(month + 1, 0).getUTCDate() }, (_, index) =>
    cell(shown, iso(utc(month, index + 1)), open),
  );
  cells[0].style.gridColumnStart = String(utc(month, 1).getUTCDay() || 7);
  return h(
    "section.panel",
    h(
      "div.row.spread",
      iconButton("back", "Earlier month", turn(-1), { id: "earlier" }),
      h("h2", dayName(shown.month, { month: "long", year: "numeric" })),
      iconButton("next", "Later month", turn(1), { id: "later", disabled: iso(utc(month + 1, 1)) > shown.today }),
    ),
    h(
      "div.calendar",
      WEEKDAYS.map((name) => h("span.aside", { "aria-hidden": true }, name)),
      cells,
    ),
    h("p.aside", "Pick a past day that someone played, to practise its deal or watch its best runs."),
  );
}

/** The month, which follows the server, as does the dialog of a day that is open.
 * @param {string} game @param {string | undefined} month @param {AbortSignal} signal */
export async function followCalendar(game, month, signal) {
  const [element, actions] = [h("div.contents"), h("div.contents")];
  const drawMonth = region(element, (/** @type {Calendar} */ shown) => calendar(shown, open));
  const drawActions = region(actions, (/** @type {CalendarDay} */ entry) => dayActions(game, entry));
  /** @type {CalendarDay[]} */
  let days = [];
  let opened = "";

  function drawOpenDay() {
    const entry = days.find(({ day }) => day === opened);
    if (entry) drawActions(entry);
  }

  /** @param {string} day */
  function open(day) {
    opened = day;
    drawOpenDay();
    return dialog(dayName(day), () => actions);
  }

  /** @param {Calendar} shown */
  function draw(shown) {
    days = shown.days;
    drawMonth(shown);
    drawOpenDay();
  }

  await follow({ type: "calendar", game, month }, draw, signal);
  return element;
}
