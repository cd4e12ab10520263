/** Outlines laid over the cards: where a card may go, a hint, the keyboard's place. */

import { cover, make } from "./dom.js";

/** @import { BoardView } from "./board.js" */
/** @import { Run } from "./piles.js" */
/** @typedef {"target" | "aim" | "held" | "waiting" | "rises" | "hint" | "hint-target" | "cursor"} Kind */

export class Marks {
  /** @type {Map<Kind, { runs: Run[], elements: HTMLElement[] }>} */
  #kinds = new Map();
  #view;

  /** @param {BoardView} view */
  constructor(view) {
    this.#view = view;
  }

  /** @param {Kind} kind @param {Run[]} runs */
  set(kind, runs) {
    const elements = this.#kinds.get(kind)?.elements ?? [];
    this.#kinds.set(kind, { runs, elements });
    for (const element of elements.splice(runs.length)) element.remove();
    for (const [i, run] of runs.entries()) {
      elements[i] ??= this.#view.root.appendChild(make("div", { class: `sd-mark sd-${kind}` }));
      elements[i].dataset.on = run.pile;
      cover(elements[i], this.#view.boxOf(run));
    }
  }

  redraw() {
    for (const [kind, { runs }] of this.#kinds) this.set(kind, runs);
  }
}
