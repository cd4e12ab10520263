/** The moves that are made unasked: those that the server calls forced and, if the player likes, those it calls safe. */

import { lifting } from "./intents.js";
import { isFoundation, locate, parseMove } from "./piles.js";
import { settings } from "./settings.js";

/** @import { Intent, BoardState } from "./intents.js" */
/** @import { Piles } from "./piles.js" */

export class AutoPlay {
  /** @type {Set<string>} Cards that the player took off a foundation, until they are covered or sent up again. */
  #spared = new Set();
  #justUndone = false;

  /** @param {string} move As acknowledged. @param {Piles} before @param {Piles} after */
  note(move, before, after) {
    this.#justUndone = move === "undo";
    for (const name of Object.keys(before).filter(isFoundation)) {
      for (const card of before[name].cards.slice(after[name].cards.length)) this.#spared.add(card);
    }
    for (const card of this.#spared) {
      const run = locate(after, card);
      if (!run || isFoundation(run.pile) || run.size > 1) this.#spared.delete(card);
    }
  }

  /** @param {Piles} piles @param {BoardState} state @returns {Intent | undefined} */
  next(piles, { forced, safe, can_finish }) {
    if (this.#justUndone) return undefined;
    if (settings.autoPlay && can_finish && !this.#spared.size) return "finish";
    const moves = forced ?? (settings.autoPlay ? safe : "");
    for (const move of moves.split(" ").filter(Boolean)) {
      const intent = lifting(piles, { pile: parseMove(move).source, size: 1 });
      if (intent && (forced || !this.#spared.has(intent.card))) return { ...intent, targets: ["f"], tentative: true };
    }
    return undefined;
  }
}
