// Today's challenges, the featured ones first.
import { ask } from "../core/connection.js";
import { h } from "../core/dom.js";
import { dayName } from "../core/format.js";
import { gameInfo } from "../core/session.js";
import { fan } from "../ui/doorway.js";
import { nextDaily, playButton, standing, streakChip } from "./today.js";

/** @import { Daily } from "../../protocol.js" */

/** @param {Daily} daily */
const title = ({ game }) => h("a", { href: `daily/${game}` }, gameInfo(game).name);

/** @param {Daily} daily */
function featured(daily) {
  const { family, draw } = gameInfo(daily.game);
  const emblem = family === "klondike" ? ["QD", "JS", "KH"].slice(-draw) : ["AC", "JD"];
  const calendar = h("a.button", { href: `daily/${daily.game}` }, "Calendar");
  return h(
    "section.panel.featured",
    h("div.felt", fan(emblem)),
    h("div.stack", h("h2", title(daily)), h("p.aside", standing(daily), " ", streakChip(daily))),
    h("div.row", playButton(daily, "primary"), calendar),
  );
}

/** @param {Daily} daily */
function other(daily) {
  const random = !gameInfo(daily.game).proven && " · a random deal, perhaps not winnable";
  return h(
    "li",
    h("div", title(daily), h("p.aside", standing(daily), random)),
    streakChip(daily),
    playButton(daily, "small"),
  );
}

/** @param {import("../core/router.js").Visit} visit */
export async function page({ signal }) {
  const { day, next_at, games } = await ask({ type: "dailies" });
  const isFeatured = (/** @type {Daily} */ { game }) => gameInfo(game).featured;
  const top = h(
    "div",
    h("p.eyebrow", dayName(day, { weekday: "long", day: "numeric", month: "long" })),
    h("h1", "Daily challenges"),
    h("p", "One deal a day, the same for everyone. You get one try, and 30 minutes from the first card."),
  );
  return h(
    "div.page",
    h("header.heading", top, nextDaily(next_at, signal)),
    h("div.thirds", games.filter(isFeatured).map(featured)),
    h("section.panel", h("h2", "More games"), h("ul.list", games.filter((daily) => !isFeatured(daily)).map(other))),
  );
}
