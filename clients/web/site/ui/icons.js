import { svg } from "../core/dom.js";

const PATHS = {
  back: "M14.5 5 7.5 12l7 7",
  next: "m9.5 5 7 7-7 7",
  close: "m6 6 12 12M18 6 6 18",
  check: "m5 12.5 4.5 4.5L19 7.5",
  cards: "M10 4h8a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2h-8a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2ZM5 7l-2 1 3 12M14 8.5l2 3-2 3-2-3Z",
  calendar: "M6 5h12a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2ZM4 10h16M8 3v4M16 3v4M8 14.5h2",
  trophy: "M7 4h10v5a5 5 0 0 1-10 0ZM7 6H3.5c0 3 1.5 4.5 3.8 4.7M17 6h3.5c0 3-1.5 4.5-3.8 4.7M12 14v6M8 20h8",
  people: "M9 4.5a3.5 3.5 0 1 0 .01 0M2.5 20a6.5 5.5 0 0 1 13 0M16 5a3.3 3.3 0 0 1 0 6.3M18 15c2 .8 3.5 2.5 3.5 5",
  book: "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5v13",
  person: "M12 4a4 4 0 1 0 .01 0M4.5 20.5a7.5 5.5 0 0 1 15 0",
  bot: "M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3ZM12 8V4h2M9 13v2M15 13v2",
  ghost: "M5 20v-9a7 7 0 0 1 14 0v9l-3.5-2-3.5 2-3.5-2ZM9.5 10.5v1M14.5 10.5v1",
  bolt: "M13.5 3 5 13.5h6L10.5 21 19 10.5h-6Z",
  chat: "M6 4.5h12a2.5 2.5 0 0 1 2.5 2.5v7a2.5 2.5 0 0 1-2.5 2.5h-6L7.5 20v-3.5H6A2.5 2.5 0 0 1 3.5 14V7A2.5 2.5 0 0 1 6 4.5Z",
  copy: "M11 9h7a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2ZM5 15l-1-2V6a2 2 0 0 1 2-2h7l2 1",
  download: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 20h14",
  lock: "M6 11h12v9H6ZM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  search: "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5 20 20",
  offline:
    "M2.5 9.5 6 7m4-1.3c4-.6 8.2.6 11.5 3.8M6 13.5l4-2.3m5.5.7L18 13.5M9.5 16.8a4 4 0 0 1 5 0M12 20v.1M4 3.5 20 20",
  flame: "M12 3c.5 4 6 6 6 11.5a6 6 0 0 1-12 0c0-2 1-3.5 2.2-4.5.3 1.5 1 2 1.8 2.2C10 9 10 5.5 12 3Z",
  play: "M8 5v14l11-7Z",
  pause: "M8.5 5v14M15.5 5v14",
  stepBack: "M6 6v12M18 6v12l-8.5-6Z",
  step: "M18 6v12M6 6v12l8.5-6Z",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
}
