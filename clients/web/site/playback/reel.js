// A run as a sequence of positions, and its moves in words.

/** @import { Footage, Pile } from "../../protocol.js" */
/** @typedef {Record<string, Pile>} Piles */

/** @type {Record<string, string>} */
const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };

export class Reel {
  /** @param {Footage} footage */
  constructor({ piles, frames }) {
    this.frames = frames;
    /** The table after each number of moves. */
    this.positions = [piles];
    for (const { changed } of frames) this.positions.push({ ...this.positions.at(-1), ...changed });
  }

  /** The same moves at a steady pace, for a line that nobody played or that is studied move by move.
   * @param {Footage} footage @param {number} pace */
  static paced({ piles, frames }, pace) {
    return new Reel({ piles, frames: frames.map((frame, index) => ({ ...frame, at: (index + 1) * pace })) });
  }

  get duration() {
    return this.frames.at(-1)?.at ?? 0;
  }

  /** How many moves had been made by then. @param {number} time */
  movesBy(time) {
    return this.frames.findLastIndex(({ at }) => at <= time) + 1;
  }

  /** @param {number} moves */
  cardsAfter(moves) {
    const foundations = Object.entries(this.positions[moves]).filter(([name]) => name.startsWith("f"));
    return foundations.reduce((sum, [, pile]) => sum + pile.cards.length, 0);
  }
}

/** `t1>t4:3` as "9♥ to column 4". @param {string} move @param {Piles} piles The table before it. */
export function inWords(move, piles) {
  if (move === "d") return piles.s.hidden ? "a draw from the stock" : "turning the waste over";
  if (move === "undo") return "an undo";
  if (move === "finish") return "playing out the rest";
  const [source, target, size = "1"] = move.split(/[>:]/);
  const card = piles[source]?.cards.at(-Number(size));
  const name = card ? `${card[0].replace("T", "10")}${SUITS[card[1]]}\ufe0e` : "a card";
  return `${name} to ${target === "f" ? "a foundation" : `column ${target.slice(1)}`}`;
}
