// The standings, and where to go from them.
import { ask } from "../core/connection.js";
import { fill, h, region } from "../core/dom.js";
import { withQuery } from "../core/router.js";
import { isMe } from "../core/session.js";
import { button } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { isMixed, whyProgramsLast, whyTooFast } from "../ui/set-aside.js";
import { copyButton, dailyBoast, shareBox } from "../ui/share.js";
import { companyPanel, friends } from "./company.js";
import { current, hasSeries } from "./current.js";
import { enter } from "./enter.js";
import { fairness } from "./fairness.js";
import { carryAlong, stepFromResults } from "./next-race.js";
import { hasNoRival } from "./no-rival.js";
import { anyonePlayed, margin, standingsTable, verdict } from "./standings.js";
import { stepBar } from "./step.js";
import { tally } from "./tally.js";
import { raceName, termBadges, whyUnranked } from "./terms.js";

/** @import { Room, Standing } from "../../protocol.js" */
/** @import { IconName } from "../ui/icons.js" */

/** @param {IconName} picture @param {string} label @param {string} href */
const link = (picture, label, href) => h("a.button", { href }, icon(picture), label);

/** @param {string} code @param {Standing} mine */
function challengeFriends(code, { player }) {
  const words =
    "Whoever opens this link races your run on the same deal, whenever they like. You both see how it went.";
  return dialog("Beat my run", () => [h("p", words), shareBox(`ghost/${code}/${player.id}`, "Link to your ghost")]);
}

/** For a room that has no series. @param {Room} room */
function playAgain({ kind, game, day }) {
  const main = { id: "again", class: "primary large" };
  if (kind === "daily") {
    const board = withQuery("leaderboard", { board: "daily", game, day, view: "me" });
    return h("a.button", { ...main, href: board }, icon("trophy"), "See the leaderboard");
  }
  if (kind === "practice" && day) return button("Try again", () => enter({ type: "practise_daily", game, day }), main);
  return h("a.button", { ...main, href: "./" }, "Play another");
}

/** The share text comes with the day's result. @param {Room} room */
function dailyShare({ game, day, code }) {
  const element = h("span.contents");
  ask({ type: "calendar", game, month: day }).then(
    ({ days }) => {
      const result = days.find(({ result }) => result?.code === code)?.result;
      fill(element, result && copyButton("Copy my result", dailyBoast(game, result)));
    },
    () => element.remove(), // the daily's own page offers it too
  );
  return element;
}

/** @param {Room} room @param {Standing | undefined} mine */
function actions(room, mine) {
  const { code, kind, game, sealed, standings = [] } = room;
  const shared = room.public_code ?? code;
  return [
    !hasSeries(room) && playAgain(room),
    kind === "daily" && [mine && dailyShare(room), link("calendar", "Calendar", `daily/${game}`)],
    !sealed &&
      anyonePlayed(standings) &&
      link("play", kind === "ghost" ? "Compare the runs" : "Replay", `replay/${shared}`),
    !sealed && mine && (!mine.won || mine.rank > 1) && link("search", "Review", `review/${code}`),
    !sealed && mine && mine.moves > 0 && button([icon("ghost"), "Beat my run"], () => challengeFriends(shared, mine)),
    kind === "quick" && mine && !hasNoRival(room) && link("bolt", "New match", `match/${game}`),
  ];
}

/** @param {Room} room */
function resultList(room) {
  const { standings = [], round = 1 } = room;
  if (!anyonePlayed(standings))
    return [h("h2", "No result"), h("p", "Everyone with a seat was away, so nobody was rated."), tally(room.tally)];
  return [
    h("h2", standings.length > 1 ? "Standings" : "Result"),
    standingsTable(standings, room.code),
    standings.some(({ too_fast }) => too_fast) && whyTooFast(),
    whyProgramsLast(isMixed(standings.map(({ player }) => player))),
    standings.some(({ rating }) => rating?.provisional) &&
      h("p.aside", "A question mark means that a rating rests on fewer than five races."),
    standings.some(({ player }) => player.kind !== "human") &&
      h("p.aside", "Nobody waits for a bot or a ghost: its whole run counts, however soon you are done."),
    round > 1 && tally(room.tally),
    termBadges({ ...room, ranked: room.ranked && !standings.every(({ too_fast }) => too_fast) }),
    whyUnranked(room),
  ];
}

/** @type {import("./screen.js").MakeScreen} */
export function results(first, chat, signal) {
  let room = first;
  const standings = () => room.standings ?? [];
  const myStanding = () => standings().find(({ player }) => isMe(player));
  const [top, links, list, proof] = [h("div"), h("div.actions"), h("section.panel"), h("section.panel.fairness")];
  const [company, step] = [companyPanel(), stepBar(signal)];
  const social = h("div.stack.social", company.element, h("div.panel", chat));
  const drawTop = region(top, () => {
    const mine = myStanding();
    return [
      h("p.eyebrow", raceName(room)),
      h("h1", verdict(standings(), mine)),
      mine && h("p", margin(standings(), mine)),
    ];
  });
  const drawLinks = region(links, () => actions(room, myStanding()));
  const drawList = region(list, () => resultList(room));
  const drawProof = region(proof, () => anyonePlayed(standings()) && fairness(room));
  const { rank, won, too_fast } = myStanding() ?? {};
  const isFirst = rank === 1 && !too_fast && (won || standings().some((other) => other.rank > 1));
  const cup = isFirst && h("div.cup", icon("trophy"));
  document.addEventListener("visibilitychange", () => carryAlong(room), { signal });
  social.hidden = true;
  return {
    element: h(
      "div.page",
      h("section.felt.banner.finish", top, cup, links),
      h("div.columns.uneven.outcome", list, social, proof),
      hasSeries(room) && step.element,
    ),
    update(latest) {
      room = latest;
      drawTop(room.standings);
      drawLinks(room.sealed);
      drawList([room.standings, room.tally]);
      drawProof([room.seed, room.sealed]);
      if (!hasSeries(room)) return;
      company.update(room);
      social.hidden &&= !friends().length && !current.chat.length && !current.draft;
      step.show(stepFromResults(room));
      carryAlong(room);
    },
  };
}
