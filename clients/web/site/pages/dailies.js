// Today's challenges, the featured ones first.
import { h, region } from "../core/dom.js";
import { dayName } from "../core/format.js";
import { gameInfo } from "../core/session.js";
import { fan } from "../ui/doorway.js";
import { followDailies, playButton, standing, streakChip } from "./today.js";

/** @import { Offer } from "./today.js" */

/** @param {Offer} daily */
const title = ({ game }) => h("a", { href: `daily/${game}` }, gameInfo(game).name);

/** @param {Offer} daily */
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

/** @param {Offer} daily */
function other(daily) {
  const random = !gameInfo(daily.game).proven && " · a random deal, perhaps not winnable";
  return h(
    "li",
    h("div", title(daily), h("p.aside", standing(daily), random)),
    streakChip(daily),
    playButton(daily, "small"),
  );
}

/** @param {Offer[]} offers */
function panels(offers) {
  const isFeatured = (/** @type {Offer} */ { game }) => gameInfo(game).featured;
  return [
    h("div.thirds", offers.filter(isFeatured).map(featured)),
    h("section.panel", h("h2", "More games"), h("ul.list", offers.filter((daily) => !isFeatured(daily)).map(other))),
  ];
}

/** @param {import("../core/router.js").Visit} visit */
export async function page({ signal }) {
  const [date, games] = [h("p.eyebrow"), h("div.contents")];
  const drawGames = region(games, panels);
  const clock = await followDailies((offers) => {
    date.replaceChildren(dayName(offers[0].day, { weekday: "long", day: "numeric", month: "long" }));
    drawGames(offers);
  }, signal);
  const top = h(
    "div",
    date,
    h("h1", "Daily challenges"),
    h("p", "One deal a day for each game, the same for everyone. You get one try, and 30 minutes from the first card."),
  );
  return h("div.page", h("header.heading", top, clock), games);
}
