// Today's daily, wherever it is offered.
import { serverNow } from "../core/clock.js";
import { Refusal } from "../core/connection.js";
import { every, h, setText } from "../core/dom.js";
import { follow } from "../core/follow.js";
import { clockTime, count, dayName, ordinal, outcome } from "../core/format.js";
import { withQuery } from "../core/router.js";
import { gameInfo, session } from "../core/session.js";
import { enter } from "../room/enter.js";
import { button, form } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { TOO_FAST } from "../ui/set-aside.js";

/**
 * A daily as it is shown: with its day, and whether the page was already offering to play it when it opened.
 * @typedef {import("../../protocol.js").Daily & { day: string, foreseen: boolean }} Offer
 */

/** Draws today's dailies whenever they change. Resolves with a clock that counts down to the next ones.
 * @param {(offers: Offer[]) => void} draw @param {AbortSignal} signal */
export async function followDailies(draw, signal, { optional = false } = {}) {
  /** By game, the day that could be played when the page opened. @type {Map<string, string>} */
  const firstOffered = new Map();
  let opening = true;
  let nextAt = 0;
  /** @param {import("../../protocol.js").Dailies} dailies */
  function hear({ day, next_at, games }) {
    for (const { game, status } of opening ? games : []) if (status === "new") firstOffered.set(game, day);
    nextAt = next_at;
    draw(games.map((daily) => ({ ...daily, day, foreseen: firstOffered.get(daily.game) === day })));
  }
  await follow({ type: "dailies" }, hear, signal, { optional });
  opening = false;
  const left = h("b");
  every(250, () => setText(left, clockTime(nextAt - serverNow())), signal);
  return h("div.clock", { role: "timer" }, left, " ", h("span", "until the next"));
}

/** Begins or resumes the attempt that was shown, and never another day's. @param {Offer} offer */
export async function playDaily({ game, status, began, day, foreseen }) {
  // A button can turn into this one just as a finger comes down on it, as when a phone wakes after midnight.
  if (status === "new" && !foreseen) {
    const words = `This starts your one try at the daily of ${dayName(day)}, with 30 minutes on the clock.`;
    await dialog("Start today’s daily?", (done, cancel) =>
      form(done, h("p", words), h("div.row.end", button("Not now", cancel), h("button.button.primary", "Start"))),
    );
  }
  await enter({ type: "play_daily", game, day: began ?? day }).catch((refusal) => {
    if (refusal.code !== "wrong_phase") throw refusal;
    throw new Refusal("wrong_phase", "that day is over, so nothing was started");
  });
}

/** @param {Offer} offer */
export function standing({ status, began, day, result, rank, players }) {
  if (status === "playing") return began === day ? "Your attempt is under way." : "Yesterday’s attempt is under way.";
  if (result?.too_fast) return `${outcome(result)} · ${TOO_FAST}`;
  if (result) return outcome(result) + (rank ? ` · ${ordinal(rank)} of ${players.toLocaleString("en")}` : "");
  if (status === "played") return "You have had your try, and it has no result.";
  const [one, none] = session.player?.program ? ["program", "No program"] : ["player", "Nobody"];
  return players ? `Finished by ${count(players, one)} so far` : `${none} has finished it yet`;
}

/** @param {Offer} offer */
export function streakChip({ streak }) {
  return streak.current > 0 && h("span.chip", icon("flame"), `${streak.current}-day streak`);
}

/** Play, resume or, once it is played, see the leaderboard. @param {Offer} offer @param {string} look */
export function playButton(offer, look) {
  const { game, status } = offer;
  const { name } = gameInfo(game);
  const id = `${status}-${game}`;
  if (status === "played") {
    const href = withQuery("leaderboard", { board: "daily", game, view: "me" });
    const label = `Leaderboard of ${name}`;
    return h("a.button", { id, href, class: look.replace("primary", ""), "aria-label": label }, "Leaderboard");
  }
  const [verb, label] = status === "playing" ? ["Resume", `Resume ${name}`] : ["Play", `Play today’s ${name}`];
  return button(verb, () => playDaily(offer), { id, class: look, "aria-label": label });
}
