/**
 * The moves between the player's hand and the server's acknowledgement. The table that the player sees is the
 * confirmed one, plus the moves that are ahead of the server, plus a guess at the intents that wait behind those.
 */

import { decide, foresee, guess } from "./intents.js";
import { afterMove, DECK_SIZE, undealt } from "./piles.js";

/** @import { Board, Moved, Play, ServerError } from "../../protocol.js" */
/** @import { Intent, Prospects } from "./intents.js" */
/** @import { GameInfo, Piles } from "./piles.js" */
/**
 * @typedef {object} Listener
 * @property {(move: string, before: Piles) => void} played A move has just been shown.
 * @property {(intent: Intent) => void} failed An intent has come to nothing.
 * @property {(reason: string) => void} refused
 * @property {() => void} changed
 */

const MOST_AHEAD = 32;
const RETRY_AFTER = 1000;

export class MoveQueue {
  /** @type {Prospects | undefined} Nothing until the first board. */
  prospects;
  /** @type {{ intent: Intent, shown: boolean }[]} */
  waiting = [];
  /** @type {string[]} Numbered on from the confirmed `seq`. */
  #ahead = [];
  #sent = 0;
  /** @type {Piles[]} The tables that undo goes back to. */
  #earlier = [];
  #online = false;
  /** An illegal move has been sent to learn the reason. It would take any move behind it down too. */
  #asking = false;
  #retry = 0;
  #game;
  #send;
  #listener;

  /** @param {GameInfo} game @param {(message: Play) => void} send @param {Listener} listener */
  constructor(game, send, listener) {
    this.#game = game;
    this.#send = send;
    this.#listener = listener;
    this.confirmed = undealt(game);
  }

  get seq() {
    return this.prospects?.seq ?? 0;
  }

  /** Whether `prospects` are those of the table that the player sees. */
  get settled() {
    return !this.#ahead.length && !this.waiting.length;
  }

  get shown() {
    return this.waiting.reduce((piles, { intent }) => {
      const move = guess(this.#game, intent, piles);
      return move ? afterMove(this.#game, piles, move) : piles;
    }, this.#expected);
  }

  get #expected() {
    return this.#ahead.reduce((piles, move) => this.#after(piles, move), this.confirmed);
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

  /** @param {Board} board */
  onBoard(board) {
    // Each move that was on the wire behind a refused one is answered like this.
    if (this.#online && board.seq === this.seq) return;
    const stored = board.seq - this.seq;
    const ours = !this.#online && stored >= 0 && stored <= this.#sent;
    if (ours) this.#ahead.splice(0, stored);
    else this.#forget();
    if (stored) this.#earlier = [];
    this.confirmed = board.piles;
    this.prospects = board;
    this.#sent = 0;
    this.#asking = false;
    this.#online = true;
    this.#advance();
  }

  /** @param {Moved} moved */
  onMoved(moved) {
    if (moved.seq <= this.seq) return;
    if (moved.seq > this.seq + 1 || !Object.keys(moved.changed).length) return this.#askForBoard();
    if (this.#sent && moved.move === this.#ahead[0]) {
      this.#ahead.shift();
      this.#sent--;
    } else this.#forget();
    if (moved.move === "undo") this.#earlier.pop();
    else if (moved.can_undo) this.#earlier.push(this.confirmed);
    else this.#earlier = [];
    this.confirmed = { ...this.confirmed, ...moved.changed };
    this.prospects = moved;
    if (moved.cards === DECK_SIZE) this.waiting = [];
    this.#advance();
  }

  /** @param {ServerError} error */
  onError(error) {
    if (error.seq !== this.seq + 1) return;
    const passing = error.code === "unavailable" || error.code === "rate_limited";
    if (this.#asking) this.#asking = false;
    else if (passing) this.#resendLater();
    else this.#forget();
    this.#listener.refused(error.message);
    this.#advance();
  }

  disconnected() {
    this.#online = false;
  }

  /** Send nothing more. What is on the wire may still be acknowledged. */
  close() {
    clearTimeout(this.#retry);
    this.waiting = [];
    this.#ahead.length = this.#sent;
  }

  /** @param {Piles} piles @param {string} move */
  #after(piles, move) {
    return move === "undo" ? (this.#earlier.at(-1) ?? piles) : afterMove(this.#game, piles, move);
  }

  #forget() {
    this.#ahead = [];
    this.waiting = [];
    this.#sent = 0;
    this.#asking = false;
  }

  #resendLater() {
    this.#sent = 0;
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => {
      this.#retry = 0;
      this.#advance();
    }, RETRY_AFTER);
  }

  /** A repeated acknowledgement does not say what changed. A move far out of turn is answered with the whole board. */
  #askForBoard() {
    if (this.#online) this.#send({ type: "move", seq: this.seq + 1000, move: "d" });
    this.#online = false;
  }

  #advance() {
    while (this.waiting.length && this.#ahead.length < MOST_AHEAD && this.#takeNext());
    while (this.#canSend && this.#sent < this.#ahead.length) {
      const move = this.#ahead[this.#sent++];
      this.#send({ type: "move", seq: this.seq + this.#sent, move });
    }
    this.#listener.changed();
  }

  get #canSend() {
    return this.#online && !this.#asking && !this.#retry;
  }

  /** Settle the first waiting intent, if that can be done yet. */
  #takeNext() {
    const { prospects } = this;
    if (!prospects || this.#ahead.some((move) => move === "undo" || move === "finish")) return false;
    const [{ intent, shown }] = this.waiting;
    const before = this.#expected;
    const sure = this.#ahead.length ? foresee(this.#game, intent, prospects, this.confirmed, before) : undefined;
    if (this.#ahead.length && !sure) return false;
    const decision = sure ? { move: sure, legal: true } : decide(intent, before, prospects);
    this.waiting.shift();
    if (decision?.legal) {
      this.#ahead.push(decision.move);
      if (!shown) this.#listener.played(decision.move, before);
      return true;
    }
    // What came after was meant for a table on which this move stood.
    if (shown) this.waiting = [];
    this.#listener.failed(intent);
    if (decision && this.#canSend) {
      this.#asking = true;
      this.#send({ type: "move", seq: this.seq + 1, move: decision.move });
    }
    return true;
  }
}
