// The standings, and where to go from them.
import { ask } from "../core/connection.js";
import { fill, h, region } from "../core/dom.js";
import { withQuery } from "../core/router.js";
import { isMe } from "../core/session.js";
import { button } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { copyButton, dailyBoast, shareBox } from "../ui/share.js";
import { enter } from "./enter.js";
import { fairness } from "./fairness.js";
import { margin, standingsTable, verdict } from "./standings.js";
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

/** @param {Room} room */
function playAgain({ kind, game, day, rematch, players }) {
  const main = { id: "again", class: "primary large" };
  if (kind === "daily") {
    const board = withQuery("leaderboard", { board: "daily", game, day, view: "me" });
    return h("a.button", { ...main, href: board }, icon("trophy"), "See the leaderboard");
  }
  if (kind === "practice" && day) return button("Try again", () => enter({ type: "practise_daily", game, day }), main);
  if (kind === "practice" || kind === "ghost") return h("a.button", { ...main, href: "./" }, "Play another");
  if (!rematch && !players.some(isMe)) return null;
  const label = players.length > 1 ? "Rematch" : "Play again";
  return button(rematch ? "Join the rematch" : label, () => enter({ type: "rematch" }), main);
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
  const { code, kind, game, sealed } = room;
  const shared = room.public_code ?? code;
  return [
    playAgain(room),
    kind === "daily" && [mine && dailyShare(room), link("calendar", "Calendar", `daily/${game}`)],
    !sealed && link("play", kind === "ghost" ? "Compare the runs" : "Replay", `replay/${shared}`),
    !sealed && mine && (!mine.won || mine.rank > 1) && link("search", "Review", `review/${code}`),
    !sealed && mine && mine.moves > 0 && button([icon("ghost"), "Beat my run"], () => challengeFriends(shared, mine)),
  ];
}

/** @type {import("./screen.js").MakeScreen} */
export function results(first, chat) {
  let room = first;
  const standings = room.standings ?? [];
  const mine = standings.find(({ player }) => isMe(player));
  const [next, list, proof] = [h("div.actions"), h("section.panel"), h("section.panel.fairness")];
  const drawNext = region(next, () => actions(room, mine));
  const drawProof = region(proof, () => fairness(room));
  const drawList = region(list, () => [
    h("h2", standings.length > 1 ? "Standings" : "Result"),
    standingsTable(room.standings ?? []),
    standings.some(({ player }) => player.kind !== "human") &&
      h("p.aside", "Nobody waits for a bot or a ghost: its whole run counts, however soon you are done."),
    (room.round ?? 1) > 1 && tally(room.tally),
    termBadges(room),
    whyUnranked(room),
  ]);
  const top = h(
    "div",
    h("p.eyebrow", raceName(room)),
    h("h1", verdict(standings, mine)),
    mine && h("p", margin(standings, mine)),
  );
  const social = room.players.filter(({ kind }) => kind === "human").length > 1;
  const element = h(
    "div.page",
    h(
      "section.felt.banner.finish",
      top,
      mine?.rank === 1 && (mine.won || standings.length > 1) && h("div.cup", icon("trophy")),
      next,
    ),
    h("div.columns.uneven", h("div.stack", list, social && h("div.panel", chat)), proof),
  );
  return {
    element,
    update(latest) {
      room = latest;
      drawNext([room.rematch, room.sealed]);
      drawList([room.standings, room.tally]);
      drawProof([room.seed, room.sealed]);
    },
  };
}
