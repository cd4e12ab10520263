// Numbers, times and results in a player's words.

/** @param {number} number */
const twoDigits = (number) => String(number).padStart(2, "0");

/** `2:07`, or `1:02:07`. @param {number} milliseconds */
export function clockTime(milliseconds) {
  const seconds = Math.floor(Math.max(0, milliseconds) / 1000);
  const minutes = Math.floor(seconds / 60);
  const front = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}`;
  return `${front}:${twoDigits(seconds % 60)}`;
}

/** `2:07.4`: races are decided by less than a second. @param {number} milliseconds */
export const raceTime = (milliseconds) => `${clockTime(milliseconds)}.${Math.floor(milliseconds / 100) % 10}`;

/** `1,024`. The first use of a locale delays a phone's board, and a small number needs none. @param {number} number */
const figure = (number) => (Number.isInteger(number) && number < 1000 ? String(number) : number.toLocaleString("en"));

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

/** `10 minutes`. @param {number} seconds */
export function span(seconds) {
  if (seconds % 3600 === 0) return count(seconds / 3600, "hour");
  return seconds % 60 === 0 ? count(seconds / 60, "minute") : count(seconds, "second");
}

/** @param {number} place */
export function ordinal(place) {
  const ending = Math.floor(place / 10) % 10 === 1 ? undefined : ["th", "st", "nd", "rd"][place % 10];
  return figure(place) + (ending ?? "th");
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** The server's messages are clauses. @param {string} clause */
export const sentence = (clause) => capital(clause) + (/[.!?]$/.test(clause) ? "" : ".");

/** A day of the server's calendar, which is the same in every time zone.
 * @param {string} day @param {Intl.DateTimeFormatOptions} parts */
export function dayName(day, parts = { day: "numeric", month: "long", year: "numeric" }) {
  return new Date(day).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });
}

/** @param {number} instant */
export const dateOf = (instant) => new Date(instant).toLocaleDateString("en-GB", { dateStyle: "medium" });

/** `Won in 2:07.4`, or `31 cards`. @param {{ won?: boolean, cards?: number, time?: number }} result */
export const outcome = ({ won, cards = 0, time = 0 }) => (won ? `Won in ${raceTime(time)}` : count(cards, "card"));

export const ENDINGS = {
  won: "Won",
  stuck: "Out of moves",
  resigned: "Resigned",
  timeout: "Out of time",
  called: "Time called",
};
