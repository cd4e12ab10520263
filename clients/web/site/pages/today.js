// Today's daily, wherever it is offered.
import { serverNow } from "../core/clock.js";
import { every, h, setText } from "../core/dom.js";
import { clockTime, count, ordinal, outcome } from "../core/format.js";
import { refresh, withQuery } from "../core/router.js";
import { gameInfo } from "../core/session.js";
import { enter } from "../room/enter.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

/** @import { Daily } from "../../protocol.js" */

const GRACE = 1500; // so that the server's day has surely turned

/** Counts down to the next day, and then draws the page afresh. @param {number} nextAt @param {AbortSignal} signal */
export function nextDaily(nextAt, signal) {
  const left = h("b");
  const due = Math.max(nextAt, serverNow()) + GRACE;
  every(250, () => (serverNow() > due ? refresh() : setText(left, clockTime(nextAt - serverNow()))), signal);
  return h("div.clock", { role: "timer" }, left, " ", h("span", "until the next"));
}

/** @param {Daily} daily */
export function standing({ status, result, rank, players }) {
  if (status === "playing") return "Your attempt is under way.";
  if (result) return outcome(result) + (rank ? ` · ${ordinal(rank)} of ${players.toLocaleString("en")}` : "");
  return players ? `${count(players, "player")} so far` : "Nobody has finished it yet";
}

/** @param {Daily} daily */
export function streakChip({ streak }) {
  return streak.current > 0 && h("span.chip", icon("flame"), `${streak.current}-day streak`);
}

/** Play, resume or, once it is played, see the leaderboard. @param {Daily} daily @param {string} look */
export function playButton({ game, status }, look) {
  const { name } = gameInfo(game);
  if (status === "played") {
    const href = withQuery("leaderboard", { board: "daily", game, view: "me" });
    return h(
      "a.button",
      { href, class: look.replace("primary", ""), "aria-label": `Leaderboard of ${name}` },
      "Leaderboard",
    );
  }
  const verb = status === "playing" ? "Resume" : "Play";
  return button(verb, () => enter({ type: "play_daily", game }), {
    class: look,
    "aria-label": `${verb} today’s ${name}`,
  });
}
