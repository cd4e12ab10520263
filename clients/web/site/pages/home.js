// One click to any kind of game.
import { insist } from "../core/connection.js";
import { h, region } from "../core/dom.js";
import { follow, onceNamed } from "../core/follow.js";
import { count, outcome } from "../core/format.js";
import { remember } from "../core/memory.js";
import { navigate } from "../core/router.js";
import { favouriteGame } from "../core/session.js";
import { challengeList } from "../playback/challenges.js";
import { botLevel, enter, raceBot } from "../room/enter.js";
import { acting, button, field, form, gameSelect, input, segmented } from "../ui/controls.js";
import { fan } from "../ui/doorway.js";
import { icon } from "../ui/icons.js";
import { identified } from "../ui/identify.js";
import { TOO_FAST } from "../ui/set-aside.js";
import { wayBack } from "./open-rooms.js";
import { followDailies, playDaily, standing } from "./today.js";

/** @import { Challenge, OpenRoom } from "../../protocol.js" */
/** @import { Child } from "../core/dom.js" */
/** @import { Offer } from "./today.js" */

const OPTIONAL = { optional: true };

/** @param {import("../ui/icons.js").IconName} picture @param {string} label @param {Child} words
 * @param {string | (() => unknown)} goal An address, or what a button does. @param {Child} [extra] */
function way(picture, label, words, goal, extra) {
  const face = [icon(picture), h("b", label), " ", h("span.aside", words)];
  const control =
    typeof goal === "string" ? h("a.face", { href: goal }, face) : h("button.face", { onclick: acting(goal) }, face);
  return h("div.way", control, extra);
}

/** Only a control that offers to play can start the clock. Any other is a link.
 * @param {{ game: string, offer?: Offer }} daily */
function dailyWay({ game, offer }) {
  if (!offer) return way("calendar", "See the daily", "One deal, one try, 30 minutes.", `daily/${game}`);
  const { status, result, streak } = offer;
  if (status === "played") {
    const sequel = result?.too_fast ? `${TOO_FAST}: see why.` : "See how you stand.";
    const words = `Played today${result ? `: ${outcome(result).toLowerCase()}` : ""}. ${sequel}`;
    return way("calendar", "See the daily", words, `daily/${game}`);
  }
  if (status === "playing") return way("calendar", "Resume the daily", standing(offer), () => playDaily(offer));
  const run = streak.current ? ` Your streak is ${count(streak.current, "day")}.` : "";
  return way("calendar", "Play the daily", `One deal, one try, 30 minutes.${run}`, () => playDaily(offer));
}

async function findMatch() {
  await identified();
  navigate(`match/${favouriteGame().id}`);
}

function botWay() {
  /** @type {import("../ui/controls.js").Choices} */
  const levels = [
    ["easy", "Easy"],
    ["medium", "Medium"],
    ["hard", "Hard"],
  ];
  const strength = segmented("Bot strength", levels, botLevel(), (level) => remember("bot", level));
  return way("bot", "Race a bot", "It sees only what you would see.", () => raceBot(favouriteGame().id), strength);
}

function joinByCode() {
  const code = input("code", {
    "aria-label": "Room code",
    placeholder: "Code or link",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  async function go() {
    if (/\/g\//i.test(code.value)) navigate(`g/${(await insist({ type: "peek_group", invite: code.value })).invite}`);
    else navigate(`r/${(await insist({ type: "peek_room", code: code.value })).code}`);
  }
  return h("section.join", h("h2", "Been given a code?"), form(go, h("div.joined", code, h("button.button", "Join"))));
}

/** @param {Challenge[]} rows */
const challengers = (rows) =>
  rows.length > 0 && h("section.panel", h("h2", "They raced your ghost"), challengeList(rows.slice(0, 5)));

/** @param {import("../core/router.js").Visit} visit */
export async function page({ signal }) {
  const [resume, daily, ghosts] = [h("div.contents"), h("div.contents"), h("div.contents")];
  const drawRooms = region(resume, (/** @type {OpenRoom[]} */ rooms) => rooms.map(wayBack));
  const [drawDaily, drawGhosts] = [region(daily, dailyWay), region(ghosts, challengers)];
  /** @type {Offer[]} */
  let offers = [];
  function offerDaily(latest = offers) {
    offers = latest;
    const game = favouriteGame().id;
    const offer = offers.find((each) => each.game === game);
    // Without the figures that are not shown here, so that a stranger's result does not redraw the button.
    drawDaily({ game, offer: offer && { ...offer, players: 0, rank: undefined } });
  }
  offerDaily();
  // These are awaited so that no button moves or changes just after the page has appeared.
  await Promise.all([
    followDailies(offerDaily, signal, OPTIONAL),
    onceNamed(() => follow({ type: "open_rooms" }, ({ rooms }) => drawRooms(rooms), signal, OPTIONAL), signal),
  ]);
  onceNamed(() => follow({ type: "challenges" }, ({ rows }) => drawGhosts(rows), signal, OPTIONAL), signal);
  const choice = gameSelect(favouriteGame().id, (game) => {
    remember("game", game);
    offerDaily();
  });
  const raceFriend = () => enter({ type: "create_room", game: favouriteGame().id });
  const hero = h(
    "div.pitch",
    h("h1", "Patience, ", h("em", "at speed")),
    h("p", "Everyone gets the same deal. The first to play it out wins."),
    h(
      "div.start",
      field("Game", choice),
      button([icon("people"), "Race a friend"], raceFriend, { class: "primary large" }),
    ),
  );
  return h(
    "div.home",
    h("section.hero.felt", h("div.page", hero, fan(["TD", "JC", "QH", "KS", "AH"]))),
    h(
      "div.page",
      resume,
      h("div.ways", daily, way("bolt", "Find a match", "Ranked, against whoever comes.", findMatch), botWay()),
      joinByCode(),
      ghosts,
    ),
  );
}
