/** Keeps the moves that the server has not stored, and tells the player once they have waited for a while. */

import { make } from "./dom.js";
import { counted } from "./words.js";

/** @import { Unsaved } from "./queue.js" */
/**
 * @typedef {object} Shelf Where one attempt's unsaved moves outlast the page.
 * @property {() => Unsaved | undefined} read
 * @property {(unsaved: Unsaved | undefined) => boolean} write Returns whether they will outlast it.
 */

/** Milliseconds without an acknowledgement. Far above a slow line's round trip. */
const PATIENCE = 2000;

export class UnsavedMoves {
  element = make("p", { class: "sd-unsaved" });
  /** They have waited long enough for the player to be told. */
  overdue = false;
  #count = 0;
  #first = 0;
  #timer = 0;
  #written = "";
  #lasting = true;
  #shelf;
  #onOverdue;

  /** @param {Shelf} shelf @param {() => void} onOverdue */
  constructor(shelf, onOverdue) {
    this.#shelf = shelf;
    this.#onOverdue = onOverdue;
  }

  /** @param {Unsaved} unsaved */
  update(unsaved) {
    this.#count = unsaved.moves.length + unsaved.waiting.length;
    // Only on a change, so that a tab with nothing to keep leaves alone what another has kept.
    const text = this.#count ? JSON.stringify(unsaved) : "";
    if (text !== this.#written) this.#lasting = this.#shelf.write(text ? unsaved : undefined);
    this.#written = text;
    const first = unsaved.moves[0]?.seq ?? 0;
    if (first !== this.#first) this.#waitFor(first);
    this.#show();
  }

  /** What is on the shelf stays there. */
  close() {
    this.#waitFor(0);
    this.#show();
  }

  /** @param {number} seq Of the oldest move, or 0 for none. */
  #waitFor(seq) {
    this.#first = seq;
    this.overdue = false;
    clearTimeout(this.#timer);
    if (!seq) return;
    this.#timer = setTimeout(() => {
      this.overdue = true;
      this.#show();
      this.#onOverdue();
    }, PATIENCE);
  }

  #show() {
    const advice = this.#lasting ? "Kept on this device to send later." : "Keep this page open.";
    this.element.textContent = this.overdue ? `${counted(this.#count, "move")} not saved yet. ${advice}` : "";
  }
}
