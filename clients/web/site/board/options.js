/** The dialog of settings and keys. */

import { make } from "./dom.js";
import { choose, settings } from "./settings.js";

/** @import { GameInfo } from "./piles.js" */

/** @type {[keyof typeof settings, string, string][]} */
const SWITCHES = [
  ["sound", "Sound", "Quiet card sounds."],
  ["autoPlay", "Auto-play", "Send cards up when that cannot cost the game."],
  ["fourColours", "Four colours", "Orange diamonds and green clubs."],
];

/** @param {GameInfo} game @param {boolean} hints @returns {[string, string, boolean?][]} Keys, their use, and whether they apply. */
function keys(game, hints) {
  const digits = `1–${game.columns.length}`;
  const hand = game.waste === "hand";
  return [
    ["← → ↑ ↓", "Move around the table"],
    ["Enter", "Play, as a tap would"],
    ["Space", "Pick up, then put down"],
    ["Esc", "Let go"],
    [digits, hand ? "Place the card in hand on a column" : "Pick up a column, or put down on it"],
    [`Shift+${digits}`, "Send a column's cards to their best place"],
    [
      "W",
      hand ? "Send the card in hand to its best place" : "Pick up from the waste; twice to play",
      game.waste !== "none",
    ],
    ["F", "Send the card to a foundation"],
    ["D", "Turn cards from the stock", !hand],
    ["U", "Undo"],
    ["H", "Hint", hints],
    ["A", "Finish, once the rest plays itself"],
  ];
}

/** @param {GameInfo} game @param {boolean} hints @param {() => void} onChange */
export function optionsDialog(game, hints, onChange) {
  const switches = SWITCHES.map(([name, title, detail]) => {
    const box = make("input", { type: "checkbox", name });
    box.checked = settings[name];
    box.addEventListener("change", () => {
      choose(name, box.checked);
      onChange();
    });
    return make("label", {}, box, make("span", {}, title, make("small", {}, detail)));
  });
  const rows = keys(game, hints)
    .filter(([, , applies = true]) => applies)
    .flatMap(([names, use]) => [
      make("dt", {}, ...names.split(" ").map((name) => make("kbd", {}, name))),
      make("dd", {}, use),
    ]);
  const done = make("button", { type: "button", class: "button primary" }, "Done");
  const dialog = make(
    "dialog",
    { class: "sd-options", "aria-label": "Options", closedby: "any" },
    make("div", { class: "sd-options-head" }, make("h2", {}, "Options"), done),
    ...switches,
    make("h3", {}, "Keyboard"),
    make("dl", {}, ...rows),
  );
  done.addEventListener("click", () => dialog.close());
  return dialog;
}
