/**
 * Numbered moves on their way to the server: each is stored once, or dropped with a reason. It knows no cards. The
 * SDK's `MoveQueue` has the same rules, and one set of scenarios tests both.
 *
 * A move leaves only on the server's own answer to it. After any doubt, this asks for the board, which comes behind
 * all earlier answers, and sends its moves again. Those whose numbers are already taken go first and alone: the server
 * acknowledges each only if that very move is the one stored.
 */

/** @import { AskBoard, Board, Moved, Play, ServerError } from "../../protocol.js" */
/** @typedef {{ seq: number, move: string }} Pending The move is in full, as it would be stored. */
/** @typedef {{ code: string, message: string }} Reason */
/**
 * @typedef {object} Line
 * @property {(message: Play) => void} send
 * @property {(request: AskBoard) => Promise<unknown>} ask Fails with a `Reason`.
 */

export const MOST_AHEAD = 32;
/** @type {Reason} */
export const OVERTAKEN = { code: "overtaken", message: "other moves were played on this seat from elsewhere" };
const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 5000;

/** @param {Reason} reason */
const isPassing = ({ code }) => code === "unavailable" || code === "rate_limited" || code === "offline";

/** @param {number} failures @returns {Promise<unknown>} */
function backOff(failures) {
  const longest = Math.min(FIRST_PAUSE * 2 ** failures, LONGEST_PAUSE);
  return new Promise((resolve) => setTimeout(resolve, longest * (0.2 + 0.8 * Math.random())));
}

export class Delivery {
  /** @type {number | undefined} How many moves the server has stored. Nothing until the first board. */
  seq;
  /** @type {Pending[]} */
  pending = [];
  online = false;
  /** How many at the front of `pending` are on the wire. */
  #sent = 0;
  /** @type {symbol | undefined} Stands for the present request for the board. */
  #asking;
  #failures = 0;
  #line;
  #dropped;
  #pause;

  /** @param {Line} line @param {(moves: Pending[], reason: Reason) => void} dropped */
  constructor(line, dropped, pause = backOff) {
    this.#line = line;
    this.#dropped = dropped;
    this.#pause = pause;
  }

  /** The number of the last move, stored or not. */
  get last() {
    return this.pending.at(-1)?.seq ?? this.seq ?? 0;
  }

  /** How many of our moves have a number under which the server has a move, ours or not. */
  get inDoubt() {
    return this.pending.length ? Math.max((this.seq ?? 0) + 1 - this.pending[0].seq, 0) : 0;
  }

  /** @param {string} move */
  add(move) {
    this.pending.push({ seq: this.last + 1, move });
    this.#flush();
  }

  /** Sends a move that is not legal, for the server to say why. It takes no number. @param {string} move */
  askWhyNot(move) {
    if (!this.online || this.#asking || this.pending.length) return;
    this.#line.send({ type: "move", seq: this.last + 1, move });
    this.#startAgain();
  }

  /** Go on over a line that is in the room. */
  connect() {
    this.online = true;
    if (this.seq !== undefined) this.#startAgain();
  }

  disconnect() {
    this.online = false;
    this.#asking = undefined;
    this.#sent = this.#failures = 0;
  }

  /** @param {Board | Moved | ServerError} message */
  hear(message) {
    if (message.type === "moved") this.#moved(message);
    else if (message.type === "board") this.#board(message);
    else this.#refused(message);
    this.#flush();
  }

  /** @param {Moved} moved */
  #moved({ seq, move }) {
    this.seq = Math.max(this.seq ?? 0, seq);
    if (this.pending[0]?.seq !== seq || this.pending[0].move !== move) return;
    this.pending.shift();
    this.#sent = Math.max(this.#sent - 1, 0);
    this.#failures = 0;
  }

  /** @param {Board} board */
  #board({ seq }) {
    // While moves are on the wire, a board is the answer to one whose number is not the next.
    const isAnswer = this.#sent > 0;
    const overtaken = (isAnswer && this.inDoubt) || seq + 1 < this.pending[0]?.seq;
    this.seq = seq;
    if (isAnswer) this.#startAgain();
    if (overtaken) this.#dropFrom(0, OVERTAKEN);
  }

  /** @param {ServerError} error */
  #refused(error) {
    const refused = this.pending.slice(0, this.#sent).find(({ seq }) => seq === error.seq);
    if (!refused) return;
    if (isPassing(error)) this.#failures++;
    else this.#dropFrom(refused.seq, error);
    if (this.pending.length || this.#sent > 1) this.#startAgain();
    this.#sent = 0;
  }

  #flush() {
    if (!this.online || this.#asking || this.seq === undefined) return;
    for (const { seq, move } of this.pending.slice(this.#sent, Math.min(this.inDoubt || MOST_AHEAD, MOST_AHEAD))) {
      this.#line.send({ type: "move", seq, move });
      this.#sent++;
    }
  }

  async #startAgain() {
    const asking = Symbol();
    this.#asking = asking;
    this.#sent = 0;
    if (this.#failures) await this.#pause(this.#failures - 1);
    if (this.#asking !== asking) return;
    /** @type {Reason | undefined} */
    const refusal = await this.#line.ask({ type: "board" }).then(
      () => undefined,
      (reason) => reason,
    );
    if (this.#asking !== asking) return;
    this.#asking = undefined;
    if (!refusal) this.#flush();
    else if (!isPassing(refusal)) this.#dropFrom(0, refusal);
    else {
      this.#failures++;
      this.#startAgain();
    }
  }

  /** @param {number} first @param {Reason} reason */
  #dropFrom(first, reason) {
    const dropped = this.pending.filter(({ seq }) => seq >= first);
    this.pending.length -= dropped.length;
    if (dropped.length) this.#dropped(dropped, reason);
  }
}
