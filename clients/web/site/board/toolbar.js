/** The buttons and messages around the board. */

import { drawing } from "./cards.js";
import { make } from "./dom.js";
import { counted } from "./words.js";

/** @import { BoardState } from "./intents.js" */
/** @typedef {Record<"undo" | "finish" | "options" | "resign", () => void> & { hint?: () => void }} Actions */

const ICONS = {
  Undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  Hint: "M9.5 21h5M9 17.5c0-3-3-4-3-8.5a6 6 0 0 1 12 0c0 4.5-3 5.5-3 8.5Z",
  Options: "M4 7h9m4 0h3M4 17h3m4 0h9M13 7a2 2 0 1 0 4 0 2 2 0 1 0-4 0M7 17a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
  Resign: "M6 21V4c5-3 8 3 13 0v10c-5 3-8-3-13 0",
};
const NOTICE_TIME = 4000;

/** @param {string} className @param {() => void} action @param {(Node | string)[]} content */
function button(className, action, ...content) {
  const element = make("button", { type: "button", class: className }, ...content);
  element.addEventListener("click", action);
  return element;
}

/** @param {keyof typeof ICONS} name @param {() => void} action @param {Node | string} label */
const tool = (name, action, label = name) =>
  button("sd-tool", action, drawing("0 0 24 24", "", `<path d="${ICONS[name]}"/>`), label);

export class Toolbar {
  #passes = make("p", { class: "sd-passes" });
  #notice = make("p", { class: "sd-notice" });
  #log = make("div", { class: "sd-spoken", "aria-live": "polite" });
  #resignLabel = new Text("Resign");
  #timer = 0;
  #undo;
  #hint;
  #resign;
  #finish;
  #deadEnd;

  /** @param {Actions} actions */
  constructor({ undo, hint, finish, options, resign }) {
    this.#undo = tool("Undo", undo);
    this.#hint = hint ? [tool("Hint", hint)] : [];
    this.#resign = tool("Resign", resign, this.#resignLabel);
    this.#finish = button("sd-finish", finish, "Finish");
    this.#deadEnd = make("p", { class: "sd-dead-end" }, "No useful moves are left.", button("", resign, "End my game"));
    const tools = [this.#undo, ...this.#hint, this.#passes, tool("Options", options), this.#resign];
    this.bar = make("div", { class: "sd-toolbar", role: "group", "aria-label": "Game controls" }, ...tools);
    this.messages = make("div", { class: "sd-messages" }, this.#notice, this.#deadEnd, this.#finish, this.#log);
  }

  /**
   * @param {BoardState | undefined} state Nothing while there is no game to play.
   * @param {boolean} hasWaste Without one there are no passes to count.
   * @param {boolean} unsaved Ending the game now would leave moves out.
   */
  update(state, hasWaste, unsaved) {
    for (const element of [...this.#hint, this.#resign]) element.disabled = !state || unsaved;
    // Still pressable, so that the server can say why not, and so that it keeps the focus.
    this.#undo.setAttribute("aria-disabled", String(!state?.can_undo));
    this.#finish.hidden = !state?.can_finish;
    const stuck = Boolean(state?.dead_end) && !unsaved;
    this.#resignLabel.data = state?.dead_end ? "End game" : "Resign";
    if (stuck && this.#deadEnd.hidden) this.say("No useful moves are left.");
    this.#deadEnd.hidden = !stuck;
    const left = hasWaste ? state?.turnovers : undefined;
    const passes = left === undefined ? "" : left ? counted(left, "more pass", "more passes") : "Last pass";
    if (passes !== this.#passes.textContent) this.say(passes);
    this.#passes.textContent = passes;
  }

  /** Show a message for a while. @param {string} text Empty to clear it. */
  notify(text) {
    clearTimeout(this.#timer);
    this.#notice.textContent = text;
    if (text) this.#timer = setTimeout(() => this.notify(""), NOTICE_TIME + 30 * text.length);
    this.say(text);
  }

  /** For screen readers alone. @param {string} text */
  say(text) {
    if (!text) return;
    this.#log.append(make("p", {}, text));
    if (this.#log.childElementCount > 6) this.#log.firstElementChild?.remove();
  }
}
