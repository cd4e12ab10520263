/**
 * What a player meant, kept by card rather than by place, so that it still means the same once the moves ahead of it
 * have been answered. Only the server's list of legal moves turns it into a move.
 */

import { asTarget, height, landing, leadCard, locate, parseMove, writeMove } from "./piles.js";

/** @import { GameInfo, Piles, Run } from "./piles.js" */
/** @typedef {import("../../protocol.js").Board | import("../../protocol.js").Moved} BoardState */
/**
 * @typedef {object} CardIntent
 * @property {string} card It moves with whatever lies on it.
 * @property {string} from
 * @property {number} size
 * @property {string[]} [targets] In order of preference. Without any, the card goes to its best place.
 * @property {boolean} [anyPart] A shorter part of the run will do.
 * @property {boolean} [tentative] If it is not legal, nothing is wrong: `otherwise` is tried, if there is one.
 * @property {CardIntent} [otherwise]
 */
/** @typedef {"d" | "undo" | "finish" | CardIntent} Intent */

/** @param {Piles} piles @param {Run} run @returns {CardIntent | undefined} Nothing unless the run is face up. */
export function lifting(piles, run) {
  const card = leadCard(piles, run);
  return card ? { card, from: run.pile, size: run.size } : undefined;
}

/** Whether the card still lies where the player saw it. @param {CardIntent} intent @param {Piles} piles */
export function stillThere({ card, from, size }, piles) {
  const run = locate(piles, card);
  return run?.pile === from && run.size === size;
}

/** The legal moves that would do, best first. @param {CardIntent} intent @param {string} legal */
export function choices({ from, size, targets, anyPart }, legal) {
  const moves = legal.split(" ").filter((text) => {
    const move = parseMove(text);
    return move.source === from && (anyPart ? move.size <= size : move.size === size);
  });
  return targets?.flatMap((pile) => moves.filter((move) => parseMove(move).target === asTarget(pile))) ?? moves;
}

/** @param {CardIntent} intent */
const asAsked = ({ from, size, targets = [""] }) => writeMove({ pile: from, size }, asTarget(targets[0]));

/**
 * The move for an intent, when every earlier move has been answered.
 * @param {Intent} intent @param {Piles} piles @param {BoardState} state
 * @returns {{ move: string, legal: boolean } | undefined} Nothing if the intent has lapsed.
 */
export function decide(intent, piles, state) {
  if (intent === "undo") return { move: intent, legal: state.can_undo };
  if (intent === "finish") return { move: intent, legal: state.can_finish };
  if (intent === "d") return { move: intent, legal: state.legal.split(" ").includes(intent) };
  if (!stillThere(intent, piles)) return undefined;
  const [move] = choices(intent, state.legal);
  if (move) return { move, legal: true };
  if (intent.tentative) return intent.otherwise && decide(intent.otherwise, piles, state);
  return { move: asAsked(intent), legal: false };
}

/**
 * The move for an intent while earlier moves are unanswered, if they cannot have changed it.
 * @param {GameInfo} game @param {Intent} intent @param {BoardState} state
 * @param {Piles} confirmed @param {Piles} expected Shares the piles that those moves leave alone.
 */
export function foresee(game, intent, state, confirmed, expected) {
  // In the Sir Tommy family any card that turns up can change what is allowed anywhere.
  if (game.family !== "klondike") return undefined;
  if (intent === "d") return expected.s.hidden || (height(expected.w) && !game.passes) ? intent : undefined;
  if (typeof intent === "string" || !stillThere(intent, expected)) return undefined;
  const [move] = choices({ ...intent, targets: intent.targets?.slice(0, 1) }, state.legal);
  if (!move) return undefined;
  const involved = [intent.from, parseMove(move).target, "f"].map((name) => landing(expected, intent.card, name) ?? "");
  return involved.every((name) => expected[name] === confirmed[name]) ? move : undefined;
}

/**
 * The move to show while an intent waits, where the player has left no doubt about the place.
 * @param {GameInfo} game @param {Intent} intent @param {Piles} piles
 */
export function guess(game, intent, piles) {
  if (typeof intent === "string") return intent === "d" && piles.s.hidden && game.waste !== "hand" ? intent : undefined;
  return intent.targets && !intent.tentative && !intent.anyPart && stillThere(intent, piles)
    ? asAsked(intent)
    : undefined;
}
