// Results in tables.
import { h } from "../core/dom.js";
import { icon } from "./icons.js";

/** @import { RatingChange } from "../../protocol.js" */
/** @import { Child } from "../core/dom.js" */

/** @param {number} rank */
export const medal = (rank) => h("span.medal", { "data-rank": rank }, rank.toLocaleString("en"));

/** @param {number} value @param {boolean} [provisional] */
export function rating(value, provisional) {
  return h("span", value, provisional && h("abbr", { title: "Provisional: it needs more races to settle" }, "?"));
}

/** @param {RatingChange} change */
export function ratingChange({ before, after, provisional }) {
  const gain = after - before;
  const signed = `${gain < 0 ? "−" : "+"}${Math.abs(gain)}`;
  return h("span.rating", rating(after, provisional), " ", h(gain < 0 ? "span.loss" : "span.gain", signed));
}

/** A link to a replay or, while there is nothing to see there, a lock.
 * @param {string} words @param {string | undefined} code @param {boolean} [sealed] */
export function replayLink(words, code, sealed) {
  if (!sealed) return h("a", { href: `replay/${code}`, title: "Watch the replay" }, words);
  const why = "The replay is sealed until the day is over and its last attempt has ended";
  return h("span", { title: why }, words, " ", h("span.sealed", { role: "img", "aria-label": "sealed" }, icon("lock")));
}

/** A figure with a remark under it. @param {Child} figure @param {Child} remark */
export const twoLines = (figure, remark) => [h("div.figure", figure), h("div.aside", remark)];

/** @param {[label: string, value: Child][]} pairs */
export const figures = (pairs) =>
  h(
    "dl.figures",
    pairs.map(([label, value]) => h("div", h("dt", label), h("dd", value))),
  );

/**
 * @template Row
 * @typedef {[heading: string, cell: (row: Row) => Child, look?: "wide" | "narrow" | "optional"]} Column
 * The `wide` column takes the spare room, and an `optional` one is dropped on a phone.
 */

/** @template Row @param {Row[]} rows @param {(Column<Row> | false)[]} columns @param {(row: Row) => boolean} [isMine] */
export function table(rows, columns, isMine) {
  const shown = columns.filter((column) => column !== false);
  const head = shown.map(([heading, , look]) => h("th", { scope: "col", class: look }, heading));
  const body = rows.map((row) =>
    h(
      "tr",
      { class: isMine?.(row) && "mine" },
      shown.map(([, cell, look]) => h("td", { class: look }, cell(row))),
    ),
  );
  return h("table.results", h("thead", h("tr", head)), h("tbody", body));
}
