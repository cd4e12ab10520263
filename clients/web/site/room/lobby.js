// Before the start: who is here, how to invite more, and what will be played.
import { ask } from "../core/connection.js";
import { h, region } from "../core/dom.js";
import { capital } from "../core/format.js";
import { navigate } from "../core/router.js";
import { gameInfo, isMe } from "../core/session.js";
import { button, iconButton } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { listedName, plainName, playerName } from "../ui/names.js";
import { rulesOf } from "../ui/rules.js";
import { shareBox } from "../ui/share.js";
import { findingDeal } from "./dealing.js";
import { optionsPanel } from "./options.js";
import { tally } from "./tally.js";
import { termBadges, whyUnranked } from "./terms.js";

/** @import { Room, Seat } from "../../protocol.js" */
/** @typedef {Pick<Room, "code" | "players" | "host" | "dealing">} Company */

const SEATS = 32;
const LEVELS = /** @type {const} */ (["easy", "medium", "hard"]);

/** @param {Seat} seat */
async function remove(seat) {
  if (seat.kind === "human")
    await confirm("Remove this player?", [playerName(seat), " will not be able to come back to this room."], "Remove");
  await ask({ type: "remove_player", player: seat.id });
}

/** @param {Seat} seat @param {number | undefined} host */
function seatState(seat, host) {
  if (!seat.online) return h("span.seat-state", icon("offline"), "Away");
  if (seat.id === host) return h("span.seat-state", "Host");
  return seat.ready ? h("span.seat-state.gain", icon("check"), "Ready") : h("span.seat-state", "Not ready");
}

/** @param {Company} company */
function seats({ code, players, host, dealing }) {
  const hosting = isMe({ id: host ?? 0 }) && !dealing;
  const rows = players.map((seat) =>
    h(
      "li",
      listedName(seat, { link: false }),
      seatState(seat, host),
      hosting &&
        !isMe(seat) &&
        iconButton("close", `Remove ${plainName(seat)}`, () => remove(seat), { id: `remove${seat.id}` }),
    ),
  );
  const bots = LEVELS.map((level) =>
    button(capital(level), () => ask({ type: "add_bot", level }), {
      id: `add-${level}`,
      class: "small",
      "aria-label": `Add a bot: ${level}`,
    }),
  );
  return [
    h(
      "div.row.spread",
      h("h2", "Players ", h("span.tag", `${players.length} of ${SEATS}`)),
      players.some(isMe) && !isMe({ id: host ?? 0 }) && h("a.aside", { href: `r/${code}?watch` }, "Just watch"),
    ),
    h("ul.list", rows),
    hosting && players.length < SEATS && h("div.row", h("span.aside", "Add a bot"), bots),
  ];
}

/** @param {Company & Pick<Room, "proven">} company @param {() => unknown} start */
function nextStep({ code, players, host, dealing, proven }, start) {
  const me = players.find(isMe);
  const main = { id: "next-step", class: "primary large" };
  if (dealing) return findingDeal({ proven });
  if (!me)
    return [h("p", "You are watching."), button("Take a seat", () => navigate(`r/${code}`, { replace: true }), main)];
  if (me.id !== host) {
    const toggle = () => ask({ type: "ready", ready: !me.ready });
    const label = me.ready ? "Not ready after all" : "I’m ready";
    return [
      h("p", "The host starts the race."),
      button(label, toggle, { ...main, class: me.ready ? "large" : main.class }),
    ];
  }
  const guests = players.filter((seat) => seat !== me && seat.kind === "human");
  const ready = guests.filter((seat) => seat.ready).length;
  const words = guests.length ? `${ready + 1} of ${guests.length + 1} ready.` : "No friends here yet.";
  return [h("p", words), button(players.length > 1 ? "Start the race" : "Start alone", start, main)];
}

/** @type {import("./screen.js").MakeScreen} */
export function lobby({ code, round = 1 }, chat) {
  const [people, step, terms, series, rules] = [
    h("section.panel"),
    h("div.next-step"),
    h("div.stack"),
    h("div"),
    h("div"),
  ];
  const choices = optionsPanel();
  const drawPeople = region(people, seats);
  const start = async () => (await choices.settle()) && ask({ type: "start" });
  const drawStep = region(step, (/** @type {Parameters<typeof nextStep>[0]} */ company) => nextStep(company, start));
  const drawSeries = region(series, tally);
  const drawRules = region(rules, (/** @type {string} */ game) => rulesOf(gameInfo(game), "h3"));
  const drawTerms = region(terms, (/** @type {Pick<Room, "ranked" | "proven" | "unranked_because">} */ room) => [
    termBadges(room),
    whyUnranked(room),
  ]);
  const heading = h("h1", h("span.eyebrow", round > 1 ? `Race ${round} in room` : "Room"), " ", h("span.code", code));
  const element = h(
    "div.page.lobby",
    h(
      "section.felt.invite",
      h("div", heading, h("p", "Send the link, or read out the code."), series),
      shareBox(`r/${code}`, "Invitation link"),
    ),
    h(
      "div.columns",
      h("div.stack", people, h("div.panel", chat)),
      h("section.panel", h("h2", "The race"), choices.element, terms, h("details", h("summary", "How to play"), rules)),
    ),
    step,
  );
  return {
    element,
    update(room) {
      const { players, host, dealing, ranked, proven, unranked_because } = room;
      drawPeople({ code, players, host, dealing });
      drawStep({ code, players, host, dealing, proven });
      drawTerms({ ranked, proven, unranked_because });
      drawSeries(room.tally);
      drawRules(room.game);
      choices.update(room);
    },
  };
}
