/** What taps, lifts and drops mean. The pointer and the keyboard both play through this. */

import { choices, lifting, stillThere } from "./intents.js";
import { isColumn, isFoundation, landing, parseMove, topCard, UNKNOWN } from "./piles.js";

/** @import { BoardView } from "./board.js" */
/** @import { CardIntent, Intent } from "./intents.js" */
/** @import { Marks } from "./marks.js" */
/** @import { Run } from "./piles.js" */
/** @import { MoveQueue } from "./queue.js" */

export class Hands {
  /** Off before the deal and after the end. */
  enabled = false;
  /** @type {CardIntent | undefined} The cards that have been picked up. */
  held;
  /** The pile that a card has just left by itself. A tap there was aimed at that card. */
  vacated = "";
  /** Called when cards are picked up or let go. */
  onHold = () => {};
  #view;
  #marks;
  #queue;

  /** @param {BoardView} view @param {Marks} marks @param {MoveQueue} queue */
  constructor(view, marks, queue) {
    this.#view = view;
    this.#marks = marks;
    this.#queue = queue;
  }

  /** The card that waits to be placed, in the games that have one. */
  get inHand() {
    const { game, piles } = this.#view;
    return game.waste === "hand" && this.vacated !== "w" ? lifting(piles, { pile: "w", size: 1 }) : undefined;
  }

  /** @param {Intent | undefined} intent */
  play(intent) {
    this.held = undefined;
    if (intent && this.enabled) this.#queue.add(intent);
    this.onHold();
  }

  draw() {
    const { game, piles } = this.#view;
    // A run of quick taps must not spend a pass before the last card has been seen.
    if (!game.passes || piles.s.hidden || topCard(piles, "w") !== UNKNOWN) this.play("d");
  }

  /** What a tap here would mean, as the table lies now. @param {Run} run @returns {CardIntent | undefined} */
  meaning(run) {
    const { game, piles } = this.#view;
    const tapped = lifting(piles, run);
    if (game.waste !== "hand" || run.pile === "w") return tapped;
    const place = this.inHand && { ...this.inHand, targets: [run.pile] };
    if (isFoundation(run.pile)) return place;
    const cardOnItsWay = this.vacated === "w" || (!this.#queue.settled && piles.s.hidden > 0);
    if (!place && !cardOnItsWay) return tapped;
    if (!tapped || run.size > 1) return place;
    return { ...tapped, targets: ["f"], tentative: true, otherwise: place };
  }

  /** @param {Run} run @returns {CardIntent | undefined} The cards that can be picked up there. */
  liftable(run) {
    return this.#view.game.family === "klondike" || run.size === 1 ? lifting(this.#view.piles, run) : undefined;
  }

  /** @param {CardIntent | undefined} cards Nothing to let go. */
  hold(cards) {
    this.held = cards;
    this.onHold();
  }

  /** Show where the held cards would land. @param {string[]} piles Those under them, most covered first. */
  aim(piles) {
    const drop = this.#dropOn(piles);
    this.#marks.set("aim", drop ? this.#landings(drop).slice(0, 1) : []);
  }

  /** @param {string[]} piles Those under the held cards, most covered first. */
  drop(piles) {
    this.play(this.#dropOn(piles));
  }

  /** Bring the marks up to date with the table. */
  refresh() {
    const { piles } = this.#view;
    if (this.held && !(this.enabled && stillThere(this.held, piles))) this.held = undefined;
    const { held } = this;
    this.#marks.set("target", held ? this.#landings(held) : []);
    if (!held) this.#marks.set("aim", []);
    const waiting = this.#queue.waiting.flatMap(({ intent }) =>
      typeof intent !== "string" && stillThere(intent, piles) ? [{ pile: intent.from, size: intent.size }] : [],
    );
    this.#marks.set("waiting", waiting);
    // Where a tap on a column usually places the card in hand, the tops that a tap sends up instead are marked.
    const rising = this.#view.game.waste === "hand" && !held ? this.#legal.split(" ").map(parseMove) : [];
    const tops = rising.filter(({ source, target }) => isColumn(source) && target === "f");
    this.#marks.set(
      "rises",
      tops.map(({ source }) => ({ pile: source, size: 1 })),
    );
  }

  get #legal() {
    return (this.enabled && this.#queue.settled && this.#queue.state?.legal) || "";
  }

  /** @param {CardIntent} cards @returns {Run[]} */
  #landings(cards) {
    const { piles } = this.#view;
    return choices(cards, this.#legal).flatMap((move) => {
      const pile = landing(piles, topCard(piles, cards.from) ?? "", parseMove(move).target);
      return pile ? [{ pile, size: 1 }] : [];
    });
  }

  /** @param {string[]} piles @returns {CardIntent | undefined} */
  #dropOn(piles) {
    const { held } = this;
    if (!held || piles[0] === held.from) return undefined;
    const targets = piles.filter((pile) => pile !== held.from && (isColumn(pile) || isFoundation(pile)));
    // The card in hand fits every column, so a near miss must not count as a choice.
    if (held.from === "w" && this.#view.game.waste === "hand") targets.splice(1);
    return targets.length ? { ...held, targets } : undefined;
  }
}
