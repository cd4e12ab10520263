// Before the start: who is here, how to invite more, and what will be played.
import { ask } from "../core/connection.js";
import { h, region } from "../core/dom.js";
import { gameInfo, isMe } from "../core/session.js";
import { button } from "../ui/controls.js";
import { plainName } from "../ui/names.js";
import { rulesOf } from "../ui/rules.js";
import { isMixed, whyProgramsLast } from "../ui/set-aside.js";
import { shareBox } from "../ui/share.js";
import { friends, whoIs } from "./company.js";
import { current, heldSeat, mySeat } from "./current.js";
import { dealingWords } from "./dealing.js";
import { leaveForGood } from "./enter.js";
import { amHost, keepHostingWhileHere } from "./hosting.js";
import { optionsPanel } from "./options.js";
import { sitDown } from "./seat.js";
import { seatsPanel } from "./seats.js";
import { stepBar } from "./step.js";
import { tally } from "./tally.js";
import { termBadges, whyUnranked } from "./terms.js";

/** @import { Room } from "../../protocol.js" */
/** @import { Step } from "./step.js" */

/** @param {Room} room @param {() => unknown} start @returns {Step} */
function hostStep(room, start) {
  const people = room.players.filter(({ kind }) => kind === "human");
  const [here, away] = [people.filter(({ online }) => online), people.filter(({ online }) => !online)];
  const [behind, watching] = [friends("behind"), friends("watching")];
  const ready = here.filter((seat) => seat.ready || isMe(seat));
  const together = here.some((seat) => !isMe(seat));
  const news = [
    together && `${ready.length} of ${here.length} ready.`,
    behind.length > 0 && `${whoIs(behind)} still on the results.`,
    away.length > 0 && `${whoIs(away)} away.`,
    !together && watching.length > 0 && `${whoIs(watching)} watching.`,
  ].filter(Boolean);
  const words = news.join(" ") || ((room.round ?? 1) > 1 ? "Nobody else is here now." : "No friends here yet.");
  if (!here.length)
    return { words: `Nobody is sitting down. ${words}`, label: "Take a seat", work: () => sitDown(room) };
  const alone = room.players.every(isMe);
  return { words, label: alone ? "Start alone" : "Start the race", work: start, quiet: behind.length > 0 };
}

/** @param {Room} room */
function waitingForHost({ players }) {
  const host = current.series?.host;
  if (!host) return "The host starts the race.";
  const [name, isHost] = [plainName(host), (/** @type {{ id: number }} */ { id }) => id === host.id];
  if (players.find(isHost)?.online || friends("watching").some(isHost)) return `${name} starts the race.`;
  return `The host, ${name}, is ${friends("behind").some(isHost) ? "still on the results" : "away"}.`;
}

/** @param {Room} room @param {() => unknown} start @returns {Step} */
function nextStep(room, start) {
  const seat = heldSeat(room);
  if (room.dealing) return { words: dealingWords(room) };
  if (!seat && mySeat(room))
    return { words: "You have a seat, but this tab only watches.", label: "Sit down", work: () => sitDown(room) };
  if (amHost(room)) return hostStep(room, start);
  if (!seat) return { words: "You are watching.", label: "Take a seat", work: () => sitDown(room) };
  const label = seat.ready ? "I’m not ready" : "I’m ready";
  return {
    words: waitingForHost(room),
    label,
    work: () => ask({ type: "ready", ready: !seat.ready }),
    quiet: seat.ready,
  };
}

/** By a rematch the friends have come, so the link gives way to them. @param {Room} room @param {HTMLElement} score */
function heading({ code, round = 1 }, score) {
  const title = h("h1", h("span.eyebrow", round > 1 ? `Race ${round} in room` : "Room"), " ", h("span.code", code));
  const share = shareBox(`r/${code}`, "Invitation link");
  return h(
    "section.felt.invite",
    h("div", title, round > 1 ? score : h("p", "Send the link, or read out the code.")),
    round > 1 ? h("details", h("summary", "Invite someone else"), share) : share,
    button("Leave", leaveForGood, { class: "small leave" }),
  );
}

/** @type {import("./screen.js").MakeScreen} */
export function lobby(first, chat, signal) {
  const [terms, score, rules] = [h("div.stack"), h("div"), h("div")];
  const [seats, choices, step] = [seatsPanel(), optionsPanel(), stepBar(signal)];
  const start = async () => (await choices.settle()) && ask({ type: "start" });
  const drawScore = region(score, tally);
  const drawRules = region(rules, (/** @type {string} */ game) => rulesOf(gameInfo(game), "h3"));
  const drawTerms = region(
    terms,
    (/** @type {Pick<Room, "ranked" | "proven" | "unranked_because"> & { mixed: boolean }} */ room) => [
      termBadges(room),
      whyUnranked(room),
      whyProgramsLast(room.mixed),
    ],
  );
  keepHostingWhileHere(signal);
  const element = h(
    "div.page.lobby",
    heading(first, score),
    h(
      "div.columns",
      h("div.stack", seats.element, h("div.panel", chat)),
      h("section.panel", h("h2", "The race"), choices.element, terms, h("details", h("summary", "How to play"), rules)),
    ),
    step.element,
  );
  return {
    element,
    update(room) {
      const { ranked, proven, unranked_because } = room;
      seats.update(room);
      step.show(nextStep(room, start));
      drawTerms({ ranked, proven, unranked_because, mixed: isMixed(room.players) });
      drawScore(room.tally);
      drawRules(room.game);
      choices.update(room);
    },
  };
}
