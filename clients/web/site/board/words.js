/** The table in words, for screen readers. */

import { height, isColumn, isFoundation, leadCard, parseMove, RANKS } from "./piles.js";

/** @import { GameInfo, Pile, Piles } from "./piles.js" */

const RANK_NAMES = "ace 2 3 4 5 6 7 8 9 10 jack queen king".split(" ");
/** @type {Record<string, string>} */
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** @param {string} card */
export const cardName = (card) =>
  card ? `${RANK_NAMES[RANKS.indexOf(card[0])]} of ${SUIT_NAMES[card[1]]}` : "a new card";
/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");

/** @param {GameInfo} game @param {string} name */
export function pileName(game, name) {
  if (name === "f") return "a foundation";
  if (isColumn(name)) return `column ${name[1]}`;
  if (isFoundation(name)) return name[1] in SUIT_NAMES ? `${SUIT_NAMES[name[1]]} foundation` : `foundation ${name[1]}`;
  return name === "s" ? "stock" : game.waste;
}

/** @param {GameInfo} game @param {string} name @param {Pile} pile */
export function describePile(game, name, pile) {
  const cards = pile.cards
    .slice(isFoundation(name) ? -1 : 0)
    .map(cardName)
    .reverse();
  const under = pile.hidden
    ? [isColumn(name) ? `${pile.hidden} face down` : counted(pile.hidden, cards.length ? "more card" : "card")]
    : [];
  return sentence(`${pileName(game, name)}: ${height(pile) ? [...cards, ...under].join(", on ") : "empty"}`);
}

/** @param {GameInfo} game @param {Piles} piles Before the move. @param {string} move */
export function describeMove(game, piles, move) {
  const { source, target, size } = parseMove(move);
  if (move === "d") return piles.s.hidden ? "Draw." : "Turn the waste over.";
  if (!target) return sentence(move);
  return sentence(`${cardName(leadCard(piles, { pile: source, size }) ?? "")} to ${pileName(game, target)}`);
}

/** The top cards that a move has brought to light. @param {GameInfo} game @param {Piles} before @param {Piles} changed */
export function describeNews(game, before, changed) {
  const tops = new Set(Object.values(before).map(({ cards }) => cards.at(-1)));
  return Object.entries(changed)
    .filter(([name, { cards }]) => !isFoundation(name) && cards.length && !tops.has(cards.at(-1)))
    .map(([name, { cards }]) => sentence(`${pileName(game, name)}: ${cardName(cards[cards.length - 1])}`))
    .join(" ");
}
