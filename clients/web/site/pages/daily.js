// One game's daily: today, the streak and the calendar.
import { h, region } from "../core/dom.js";
import { count } from "../core/format.js";
import { gameInfo } from "../core/session.js";
import { figures } from "../ui/results.js";
import { whyTooFast } from "../ui/set-aside.js";
import { copyButton, dailyBoast } from "../ui/share.js";
import { followCalendar } from "./calendar.js";
import { followDailies, playButton, standing } from "./today.js";

/** @import { GameInfo } from "../../protocol.js" */
/** @import { Offer } from "./today.js" */

/** @param {Offer} daily @param {GameInfo} game */
function today(daily, game) {
  const { status, result, streak } = daily;
  const deal = game.proven
    ? "The deal is proven winnable."
    : "This game is dealt at random, so the deal may not be winnable.";
  return h(
    "section.panel",
    h("h2", "Today"),
    h("p", standing(daily)),
    result?.too_fast && whyTooFast(),
    result && h("pre.share-text", dailyBoast(game.id, result)),
    status !== "played" &&
      h("p.aside", `${deal} You get one try. The clock runs for 30 minutes from the first card, even if you leave.`),
    h(
      "div.row",
      result && copyButton("Copy my result", dailyBoast(game.id, result), { class: "primary" }),
      playButton(daily, status === "played" ? "" : "primary large"),
      status !== "played" && h("a.button.plain", { href: `games/${game.id}` }, "How to play"),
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
  const panel = h("div.contents");
  const draw = region(panel, (/** @type {Offer | undefined} */ daily) => daily && today(daily, game));
  const [clock, calendar] = await Promise.all([
    followDailies((offers) => draw(offers.find((daily) => daily.game === game.id)), signal),
    followCalendar(game.id, month, signal),
  ]);
  return h(
    "div.page",
    h("header.heading", h("div", h("a.eyebrow", { href: "daily" }, "Daily challenges"), h("h1", game.name)), clock),
    h("div.columns", panel, calendar),
  );
}
