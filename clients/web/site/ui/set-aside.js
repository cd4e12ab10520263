// Runs that are placed after the rest: those that were too fast, and programs' in a room with people.
import { h } from "../core/dom.js";

/** @import { Player } from "../../protocol.js" */

export const TOO_FAST = "Too fast to count";

/** Says what was measured, and never who or what played. */
export const whyTooFast = () =>
  h(
    "p.aside",
    "A run is too fast to count when it averages under 0.2 seconds a choice, which is quicker than people are expected to play. Draws and automatic moves are not choices. The run is kept, but it is placed last, reaches no leaderboard and gains no rating, and a loss still counts. Programs are welcome to play at any speed, on ",
    h("a", { href: "leaderboard?players=programs" }, "accounts and boards of their own"),
    ".",
  );

/** Whether people and programs are both among them. A program's ghost is neither. @param {Player[]} players */
export function isMixed(players) {
  const accounts = players.filter(({ kind }) => kind === "human");
  return accounts.some(({ program }) => program) && accounts.some(({ program }) => !program);
}

/** Whether this is a program that is placed after people. @param {Player} player @param {Player[]} field */
export const yieldsToPeople = ({ program, kind }, field) => Boolean(program) && kind === "human" && isMixed(field);

/** @param {boolean} mixed */
export const whyProgramsLast = (mixed) =>
  mixed &&
  h(
    "p.aside",
    "In a race with a person, programs are placed after the people and bots, unranked and unrated. They do not count towards the two people that a ranked race needs.",
  );
