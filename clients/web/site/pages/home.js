// One click to any kind of game.
import { ask } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { on } from "../core/events.js";
import { count, outcome } from "../core/format.js";
import { remember } from "../core/memory.js";
import { navigate } from "../core/router.js";
import { favouriteGame, gameInfo, session } from "../core/session.js";
import { challengeList } from "../playback/challenges.js";
import { botLevel, enter, raceBot } from "../room/enter.js";
import { acting, button, field, form, gameSelect, input, segmented } from "../ui/controls.js";
import { fan } from "../ui/doorway.js";
import { icon } from "../ui/icons.js";
import { identified } from "../ui/identify.js";

/** @import { Daily } from "../../protocol.js" */
/** @import { Child } from "../core/dom.js" */

/** For what the page can do without. */
const skip = () => undefined;

/** @param {import("../ui/icons.js").IconName} picture @param {string} label @param {Child} words
 * @param {() => unknown} work @param {Child} [extra] */
function way(picture, label, words, work, extra) {
  const face = h("button", { onclick: acting(work) }, icon(picture), h("b", label), " ", h("span.aside", words));
  return h("div.way", face, extra);
}

/** @param {Daily | undefined} daily */
function dailyWords(daily) {
  if (daily?.status === "playing") return "Your attempt is under way. Go back to it.";
  if (daily?.result) return `Played today: ${outcome(daily.result).toLowerCase()}. See how you stand.`;
  const streak = daily?.streak.current;
  return `One deal, one try, 30 minutes.${streak ? ` Your streak is ${count(streak, "day")}.` : ""}`;
}

function dailyWay() {
  const words = h("span");
  /** @type {Daily[]} */
  let dailies = [];
  const today = () => dailies.find(({ game }) => game === favouriteGame().id);
  const draw = () => fill(words, dailyWords(today()));
  async function play() {
    const game = favouriteGame().id;
    await enter({ type: "play_daily", game }).catch((refusal) => {
      if (refusal.code !== "already_played") throw refusal;
      navigate(`daily/${game}`);
    });
  }
  ask({ type: "dailies" }).then(({ games }) => {
    dailies = games;
    draw();
  }, skip);
  draw();
  return { element: way("calendar", "Play the daily", words, play), draw };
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
  const go = async () => navigate(`r/${(await ask({ type: "peek_room", code: code.value })).code}`);
  return h("section.join", h("h2", "Been given a code?"), form(go, h("div.joined", code, h("button.button", "Join"))));
}

async function racesToResume() {
  const rooms = await Promise.all([...session.racing].map((code) => ask({ type: "peek_room", code }).catch(skip)));
  return rooms.map(
    (room) =>
      (room?.phase === "racing" || room?.phase === "countdown") &&
      h(
        "a.resume",
        { href: `r/${room.code}` },
        icon("play"),
        h("span", h("b", "Back to your race"), " ", h("span", gameInfo(room.game).name)),
        icon("next"),
      ),
  );
}

async function challengers() {
  const rows = (session.player && (await ask({ type: "challenges" }).catch(skip))?.rows) ?? [];
  return rows.length > 0 && h("section.panel", h("h2", "They raced your ghost"), challengeList(rows.slice(0, 5)));
}

/** @param {import("../core/router.js").Visit} visit */
export async function page({ signal }) {
  const daily = dailyWay();
  const [resume, ghosts] = [h("div.contents", await racesToResume()), h("div.contents")];
  const drawGhosts = async () => fill(ghosts, await challengers());
  drawGhosts();
  on("up", drawGhosts, signal);
  const choice = gameSelect(favouriteGame().id, (game) => {
    remember("game", game);
    daily.draw();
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
      h("div.ways", daily.element, way("bolt", "Find a match", "Ranked, against whoever comes.", findMatch), botWay()),
      joinByCode(),
      ghosts,
    ),
  );
}
