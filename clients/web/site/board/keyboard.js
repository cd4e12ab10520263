/** Play by keyboard: a cursor for looking around, and a key for each pile for speed. */

import { isColumn, pileNames } from "./piles.js";
import { cardName, counted } from "./words.js";

/** @import { BoardView } from "./board.js" */
/** @import { Hands } from "./hands.js" */
/** @import { Marks } from "./marks.js" */
/** @typedef {{ say(text: string): void, hint(): void, help(): void }} Commands */

export class Keyboard {
  #pile = "s";
  #size = 1;
  #view;
  #hands;
  #marks;
  #commands;

  /** @param {BoardView} view @param {Hands} hands @param {Marks} marks @param {Commands} commands @param {AbortSignal} signal */
  constructor(view, hands, marks, commands, signal) {
    this.#view = view;
    this.#hands = hands;
    this.#marks = marks;
    this.#commands = commands;
    const { root, slots } = view;
    root.setAttribute("role", "application");
    root.setAttribute("aria-description", "Arrow keys move, Enter plays, question mark lists the keys.");
    for (const [name, slot] of Object.entries(slots)) {
      slot.setAttribute("role", "button");
      slot.addEventListener("focus", () => this.#point(name));
      // A click that no pointer made comes from a screen reader or voice control.
      slot.addEventListener("click", (event) => event.detail === 0 && this.#activate(name));
    }
    this.#point(view.game.waste === "hand" ? "w" : "s");
    document.addEventListener("keydown", (event) => this.#press(event), { signal });
    root.addEventListener("pointerdown", () => root.classList.remove("sd-keyed"));
  }

  focus() {
    this.#view.slots[this.#pile].focus({ preventScroll: true });
  }

  refresh() {
    this.#size = Math.min(this.#size, this.#depth(this.#pile));
    this.#marks.set("cursor", [{ pile: this.#pile, size: this.#size }]);
    const { held } = this.#hands;
    this.#marks.set("held", held ? [{ pile: held.from, size: held.size }] : []);
  }

  /** How many of a pile's cards the cursor can take in. @param {string} pile */
  #depth(pile) {
    const runs = isColumn(pile) && this.#view.game.family === "klondike";
    return runs ? Math.max(1, this.#view.piles[pile].cards.length) : 1;
  }

  /** @param {string} pile */
  #point(pile) {
    if (pile !== this.#pile) this.#size = 1;
    this.#pile = pile;
    for (const [name, slot] of Object.entries(this.#view.slots)) slot.tabIndex = name === pile ? 0 : -1;
    this.refresh();
  }

  /** @param {string} pile */
  #go(pile) {
    this.#point(pile);
    this.focus();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { root } = this.#view;
    const { target } = event;
    if (!(target instanceof Element) || !this.#hands.enabled || event.altKey) return;
    root.classList.add("sd-keyed");
    const nearby = target.contains(root) || root.closest(".sd-table")?.contains(target);
    if (!nearby || target.closest("dialog")) return;
    const onBoard = root.contains(target) || target.contains(root);
    const action = this.#shortcut(event) ?? (onBoard ? this.#cursorKey(event) : undefined);
    if (!action) return;
    event.preventDefault();
    if (target.contains(root)) this.focus();
    if (!event.repeat || event.key.startsWith("Arrow")) action();
  }

  /** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
  #shortcut({ key, code, shiftKey, ctrlKey, metaKey }) {
    const hands = this.#hands;
    // Under a layout of another script, the letter keys count by their place.
    const letter = /^\p{L}$/u.test(key) && !/[a-z]/i.test(key) ? code.slice(3) : key;
    if (ctrlKey || metaKey) return letter.toLowerCase() === "z" && !shiftKey ? () => hands.play("undo") : undefined;
    const column = `t${/^\d$/.test(key) ? key : /^Digit(\d)$/.exec(code)?.[1]}`;
    if (key !== "?" && column in this.#view.slots) return () => this.#choose(column, shiftKey);
    /** @type {Record<string, () => void>} */
    const actions = {
      d: () => hands.draw(),
      w: () => "w" in this.#view.slots && this.#choose("w", shiftKey || Boolean(hands.inHand)),
      f: () => this.#sendUp(),
      u: () => hands.play("undo"),
      a: () => hands.play("finish"),
      h: this.#commands.hint,
      "?": this.#commands.help,
    };
    return actions[letter.toLowerCase()];
  }

  /** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
  #cursorKey({ key, ctrlKey, metaKey }) {
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => this.#step(-1),
      ArrowRight: () => this.#step(1),
      ArrowUp: () => this.#climb(1),
      ArrowDown: () => this.#climb(-1),
      Enter: () => this.#activate(this.#pile),
      " ": () => (this.#hands.held || this.#pile === "s" ? this.#activate(this.#pile) : this.#pickUp(this.#size)),
      Escape: () => this.#hands.hold(undefined),
    };
    return ctrlKey || metaKey ? undefined : actions[key];
  }

  /** @param {number} by */
  #step(by) {
    const names = pileNames(this.#view.game);
    this.#go(names[(names.indexOf(this.#pile) + by + names.length) % names.length]);
  }

  /** Take in more or fewer cards of a column, and past its end cross to the other row. @param {number} by */
  #climb(by) {
    const size = this.#size + by;
    if (!this.#hands.held && size >= 1 && size <= this.#depth(this.#pile)) {
      this.#size = size;
      this.refresh();
      this.#commands.say(this.#describe(size));
      return;
    }
    const slots = this.#view.layout?.slots;
    if (!slots || isColumn(this.#pile) !== by > 0) return;
    /** @param {string} name */
    const away = (name) => Math.abs(slots[name].x - slots[this.#pile].x);
    const others = pileNames(this.#view.game).filter((name) => isColumn(name) !== isColumn(this.#pile));
    this.#go(others.sort((a, b) => away(a) - away(b))[0]);
  }

  /** @param {string} pile */
  #activate(pile) {
    this.#point(pile);
    const hands = this.#hands;
    if (pile === "s") hands.draw();
    else if (hands.held) hands.drop([pile]);
    else hands.play(hands.meaning({ pile, size: this.#size }));
  }

  /** A pile's own key. @param {string} pile @param {boolean} atOnce Send its cards to their best place. */
  #choose(pile, atOnce) {
    const hands = this.#hands;
    const { held, inHand } = hands;
    this.#go(pile);
    const whole = hands.liftable({ pile, size: this.#depth(pile) });
    if (atOnce) hands.play(whole && { ...whole, anyPart: true });
    else if (held?.from === pile) hands.play(held);
    else if (held && pile !== "w") hands.drop([pile]);
    else if (inHand) hands.play({ ...inHand, targets: [pile] });
    // Between one card in hand and the next, a column's key has nothing to place.
    else if (this.#view.game.waste !== "hand" || !this.#view.piles.s.hidden) this.#pickUp(this.#depth(pile), true);
  }

  /** @param {number} size */
  #pickUp(size, anyPart = false) {
    const cards = this.#hands.liftable({ pile: this.#pile, size });
    this.#hands.hold(cards && { ...cards, anyPart: anyPart && size > 1 });
    this.#commands.say(cards ? `Holding ${this.#describe(size)}` : "Nothing to pick up.");
  }

  #sendUp() {
    const hands = this.#hands;
    const pile = hands.held?.from ?? hands.inHand?.from ?? this.#pile;
    const card = hands.liftable({ pile, size: 1 });
    hands.play(card && { ...card, targets: ["f"] });
  }

  /** @param {number} size */
  #describe(size) {
    const card = cardName(this.#view.piles[this.#pile].cards.at(-size) ?? "");
    return size > 1 ? `${card} and ${counted(size - 1, "card")} on it.` : `${card}.`;
  }
}
