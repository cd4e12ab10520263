// One game's daily: today, the streak and the calendar.
import { ask } from "../core/connection.js";
import { h } from "../core/dom.js";
import { count } from "../core/format.js";
import { gameInfo } from "../core/session.js";
import { figures } from "../ui/results.js";
import { copyButton, dailyBoast } from "../ui/share.js";
import { calendar } from "./calendar.js";
import { nextDaily, playButton, standing } from "./today.js";

/** @import { Daily, GameInfo } from "../../protocol.js" */

/** @param {Daily} daily @param {GameInfo} game */
function today(daily, game) {
  const { result, streak } = daily;
  const deal = game.proven
    ? "The deal is proven winnable."
    : "This game is dealt at random, so the deal may not be winnable.";
  return h(
    "section.panel",
    h("h2", "Today"),
    h("p", standing(daily)),
    result
      ? h("pre.share-text", dailyBoast(game.id, result))
      : h("p.aside", `${deal} You get one try. The clock runs for 30 minutes from the first card, even if you leave.`),
    h(
      "div.row",
      result && copyButton("Copy my result", dailyBoast(game.id, result), { class: "primary" }),
      playButton(daily, result ? "" : "primary large"),
      !result && h("a.button.plain", { href: `games/${game.id}` }, "How to play"),
    ),
    figures([
      ["Streak", count(streak.current, "day")],
      ["Best streak", count(streak.best, "day")],
    ]),
  );
}

/** @param {import("../core/router.js").Visit} visit */
export async function page({ params, query, signal }) {
  const game = gameInfo(params.game);
  const month = query.has("month") ? `${query.get("month")}-01` : undefined;
  const [dailies, days] = await Promise.all([
    ask({ type: "dailies" }),
    ask({ type: "calendar", game: game.id, month }),
  ]);
  const daily = dailies.games.find((daily) => daily.game === game.id);
  return h(
    "div.page",
    h(
      "header.heading",
      h("div", h("a.eyebrow", { href: "daily" }, "Daily challenges"), h("h1", game.name)),
      nextDaily(dailies.next_at, signal),
    ),
    h("div.columns", daily && today(daily, game), calendar(days)),
  );
}
