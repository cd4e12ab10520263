// Everyone in a series, and whether they are in for its next race.
import { h, region } from "../core/dom.js";
import { count } from "../core/format.js";
import { isMe } from "../core/session.js";
import { icon } from "../ui/icons.js";
import { listedName } from "../ui/name-menu.js";
import { plainName } from "../ui/names.js";
import { current } from "./current.js";

/** @import { Companion, Player, Room, Series } from "../../protocol.js" */
/** @import { Child } from "../core/dom.js" */

const NAMED = 2;

/** The series, if it has gone on beyond this room. @param {Room} room */
export const laterRace = ({ round = 1 }) => (current.series && current.series.round > round ? current.series : null);

/** The other people who are connected. @param {Companion["status"]} [status] */
export const friends = (status) =>
  (current.series?.people ?? []).filter(
    (each) => each.online && !isMe(each) && each.status === (status ?? each.status),
  );

/** Those without a seat in this room, which is the newest. @param {Room} room */
export const bystanders = ({ players }) =>
  (current.series?.people ?? []).filter(({ id, online }) => online && !players.some((seat) => seat.id === id));

/** `Bea is`, `Bea and Cy are` or `3 players are`. @param {Player[]} people */
export function whoIs(people) {
  const names = people.length > NAMED ? count(people.length, "player") : people.map(plainName).join(" and ");
  return `${names} ${people.length === 1 ? "is" : "are"}`;
}

/** @param {string} words */
export const state = (words) => h("span.seat-state", words);
/** @param {string} words */
export const goodState = (words) => h("span.seat-state.gain", icon("check"), words);
export const awayState = () => h("span.seat-state", icon("offline"), "Away");

/** @param {Player} player @param {number | undefined} host @param {Child[]} rest */
export function personRow(player, host, ...rest) {
  const name = listedName(player, { link: false });
  if (player.id === host) name.append(" ", h("span.badge", "host"));
  return h("li", name, rest);
}

/** @param {Companion} person */
export const bystanderState = ({ status }) => state(status === "behind" ? "On the results" : "Watching");

/** @param {number | undefined} unlisted */
export const unlistedNote = (unlisted) => Boolean(unlisted) && h("p.aside", `And ${unlisted} more.`);

/** @param {Companion} person @param {Series["phase"]} phase The newest room's. @param {boolean} later */
function stateOnResults({ status, online }, phase, later) {
  if (!online) return awayState();
  if (!later) return state("Here");
  if (status === "behind") return state(phase === "lobby" ? "Not in yet" : "On the results");
  if (phase === "finished") return state("On the latest results");
  return status === "watching" ? state("Watching") : goodState("In");
}

/** For the screens after the lobby. It hides itself when there is nobody to list. */
export function companyPanel() {
  const element = h("section.panel.company");
  /** @type {(data: [heading: string, rows: () => Child, ...shown: unknown[]]) => void} */
  const draw = region(element, ([heading, rows]) => [
    h("h2", heading),
    h("ul.list", rows()),
    unlistedNote(current.series?.unlisted),
  ]);
  /** @param {Room} room */
  function update(room) {
    const { series } = current;
    const finished = room.phase === "finished";
    const people = finished ? (series?.people ?? []) : bystanders(room);
    element.hidden = people.every(isMe);
    if (!series) return;
    const later = laterRace(room) !== null;
    const stateOf = (/** @type {Companion} */ each) =>
      finished ? stateOnResults(each, series.phase, later) : bystanderState(each);
    const rows = () => people.map((each) => personRow(each, series.host?.id, stateOf(each)));
    draw([later ? `Race ${series.round}` : finished ? "Who is here" : "Also here", rows, series, people]);
  }
  return { element, update };
}
