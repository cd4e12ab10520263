/**
 * The moves between the player's hand and the server's acknowledgement. The table that the player sees is the
 * confirmed one, plus the moves that are being delivered, plus a guess at the intents that wait behind those.
 */

import { Delivery, MOST_AHEAD, OVERTAKEN } from "./delivery.js";
import { decide, foresee, guess } from "./intents.js";
import { afterMove, DECK_SIZE, undealt } from "./piles.js";

/** @import { Board, Moved, ServerError } from "../../protocol.js" */
/** @import { Line, Pending, Reason } from "./delivery.js" */
/** @import { BoardState, Intent } from "./intents.js" */
/** @import { GameInfo, Piles } from "./piles.js" */
/** @typedef {{ intent: Intent, shown: boolean }} Waiting */
/** @typedef {{ moves: Pending[], waiting: Waiting[] }} Unsaved All that the server has not stored, as plain data. */
/**
 * @typedef {object} Listener
 * @property {(move: string, before: Piles) => void} played A move has just been shown.
 * @property {(intent: Intent) => void} failed An intent has come to nothing.
 * @property {(reason: Reason) => void} refused
 * @property {() => void} changed
 */

export class MoveQueue {
  /** @type {BoardState | undefined} Of the confirmed table. Nothing until the first board. */
  state;
  /** @type {Waiting[]} */
  waiting;
  closed = false;
  /** @type {Piles[]} The tables that undo goes back to. */
  #earlier = [];
  #game;
  #delivery;
  #listener;

  /** @param {GameInfo} game @param {Line} line @param {Listener} listener @param {Unsaved} [kept] By an earlier page. */
  constructor(game, line, listener, kept) {
    this.#game = game;
    this.#listener = listener;
    this.#delivery = new Delivery(line, (_, reason) => this.#dropped(reason));
    this.#delivery.pending = kept?.moves ?? [];
    this.waiting = kept?.waiting ?? [];
    this.confirmed = undealt(game);
  }

  get seq() {
    return this.state?.seq ?? 0;
  }

  /** Whether `state` is that of the table that the player sees. */
  get settled() {
    return !this.#delivery.pending.length && !this.waiting.length;
  }

  /** @returns {Unsaved} */
  get unsaved() {
    return { moves: this.#delivery.pending, waiting: this.waiting };
  }

  get shown() {
    if (!this.state) return this.confirmed;
    return this.waiting.reduce((piles, { intent }) => {
      const move = guess(this.#game, intent, piles);
      return move ? afterMove(this.#game, piles, move) : piles;
    }, this.#expected);
  }

  /** The moves that the confirmed table does not have yet. */
  get #ahead() {
    return this.#delivery.pending.filter(({ seq }) => seq > this.seq).map(({ move }) => move);
  }

  get #expected() {
    return this.#ahead.reduce(
      (piles, move) => (move === "undo" ? (this.#earlier.at(-1) ?? piles) : afterMove(this.#game, piles, move)),
      this.confirmed,
    );
  }

  /** @param {Intent} intent */
  add(intent) {
    if (this.waiting.length >= MOST_AHEAD) return this.#listener.failed(intent);
    const before = this.shown;
    const entry = { intent, shown: false };
    this.waiting.push(entry);
    this.#advance();
    const move = this.waiting.includes(entry) && guess(this.#game, intent, before);
    if (!move) return;
    entry.shown = true;
    this.#listener.played(move, before);
  }

  /** @param {Board | Moved | ServerError} message */
  hear(message) {
    if (message.type === "board") this.#lay(message);
    else if (message.type === "moved") this.#apply(message);
    else if (message.seq === this.seq + 1) this.#listener.refused(message);
    this.#delivery.hear(message);
    this.#advance();
  }

  disconnected() {
    this.#delivery.disconnect();
  }

  /** Send nothing more, and show only what the server has stored. */
  close() {
    this.closed = true;
    this.#delivery.disconnect();
    this.#delivery.pending = [];
    this.waiting = [];
  }

  /** @param {Board} board */
  #lay(board) {
    if (this.waiting.length && board.seq > this.#delivery.last) {
      this.waiting = [];
      this.#listener.refused(OVERTAKEN);
    }
    if (board.seq !== this.seq) this.#earlier = [];
    this.confirmed = board.piles;
    this.state = board;
    if (!this.#delivery.online && !this.closed) this.#delivery.connect();
  }

  /** @param {Moved} moved */
  #apply(moved) {
    if (moved.seq !== this.seq + 1) return;
    if (moved.move === "undo") this.#earlier.pop();
    else if (moved.can_undo) this.#earlier.push(this.confirmed);
    else this.#earlier = [];
    this.confirmed = { ...this.confirmed, ...moved.changed };
    this.state = moved;
    if (moved.cards === DECK_SIZE) this.waiting = [];
  }

  /** What waits was meant for a table on which the dropped moves stood. @param {Reason} reason */
  #dropped(reason) {
    this.waiting = [];
    if (reason.code === "attempt_over") this.close();
    if (reason === OVERTAKEN) this.#listener.refused(reason);
    this.#listener.changed();
  }

  #advance() {
    while (this.waiting.length && this.#takeNext());
    this.#listener.changed();
  }

  /** Settle the first waiting intent, if that can be done yet. */
  #takeNext() {
    const { state } = this;
    const ahead = this.#ahead;
    if (!state || this.#delivery.inDoubt || ahead.length >= MOST_AHEAD) return false;
    if (ahead.includes("undo") || ahead.includes("finish")) return false;
    const [{ intent, shown }] = this.waiting;
    const before = this.#expected;
    const sure = ahead.length ? foresee(this.#game, intent, state, this.confirmed, before) : undefined;
    if (ahead.length && !sure) return false;
    const decision = sure ? { move: sure, legal: true } : decide(intent, before, state);
    this.waiting.shift();
    if (decision?.legal) {
      this.#delivery.add(decision.move);
      if (!shown) this.#listener.played(decision.move, before);
      return true;
    }
    // What came after was meant for a table on which this move stood.
    if (shown) this.waiting = [];
    this.#listener.failed(intent);
    if (decision) this.#delivery.askWhyNot(decision.move);
    return true;
  }
}
