/** Piles and move notation. Nothing here knows what is legal: it only carries cards from one pile to another. */

/** @typedef {import("../../protocol.js").GameInfo} GameInfo */
/** @typedef {import("../../protocol.js").Pile} Pile */
/** @typedef {Record<string, Pile>} Piles */
/** @typedef {{ source: string, target: string, size: number }} Move */
/** @typedef {{ pile: string, size: number }} Run The top `size` cards of a pile. */

export const RANKS = "A23456789TJQK";
export const DECK_SIZE = 52;
/** Stands for a card that has left the stock before the server has said which it is. */
export const UNKNOWN = "";

/** @param {string} pile */
export const isColumn = (pile) => pile[0] === "t";
/** @param {string} pile */
export const isFoundation = (pile) => pile[0] === "f";
/** A pile as a move's target names it. @param {string} pile */
export const asTarget = (pile) => (isFoundation(pile) ? "f" : pile);
/** @param {Pile} pile */
export const height = (pile) => pile.hidden + pile.cards.length;
/** @param {Piles} piles @param {string} pile */
export const topCard = (piles, pile) => piles[pile]?.cards.at(-1);
/** The card at the head of a run. @param {Piles} piles @param {Run} run */
export const leadCard = (piles, { pile, size }) => (size ? piles[pile].cards.at(-size) : undefined);

/** Every pile, in reading order. @param {GameInfo} game */
export const pileNames = (game) => ["s", ...(game.waste === "none" ? [] : ["w"]), ...game.foundations, ...game.columns];

/** The table before the deal. @param {GameInfo} game @returns {Piles} */
export const undealt = (game) =>
  Object.fromEntries(pileNames(game).map((name) => [name, { hidden: name === "s" ? DECK_SIZE : 0, cards: [] }]));

/** @param {string} text @returns {Move} */
export function parseMove(text) {
  const [route, size = "1"] = text.split(":");
  const [source, target = ""] = route.split(">");
  return { source, target, size: Number(size) };
}

/** @param {Run} run */
export const writeMove = ({ pile, size }, target = "") =>
  pile + (target && `>${target}`) + (size > 1 ? `:${size}` : "");

/** The run that a face-up card heads. @param {Piles} piles @param {string} card @returns {Run | undefined} */
export function locate(piles, card) {
  for (const [pile, { cards }] of Object.entries(piles)) {
    if (cards.includes(card)) return { pile, size: cards.length - cards.indexOf(card) };
  }
  return undefined;
}

/** Where a card lands when it is sent to a target. @param {Piles} piles @param {string} card @param {string} target */
export function landing(piles, card, target) {
  if (target !== "f") return target;
  if (`f${card[1]}` in piles) return `f${card[1]}`;
  return Object.keys(piles)
    .sort()
    .find((name) => isFoundation(name) && height(piles[name]) === RANKS.indexOf(card[0]));
}

/** @param {GameInfo} game @param {Piles} piles @returns {Piles} */
function afterDraw(game, piles) {
  const left = piles.s.hidden;
  if (!left) return { ...piles, s: { hidden: height(piles.w), cards: [] }, w: { hidden: 0, cards: [] } };
  const count = Math.min(game.draw, left);
  /** @type {Piles} */
  const next = { ...piles, s: { hidden: left - count, cards: [] } };
  for (let i = 0; i < count; i++) {
    const name = game.waste === "none" ? game.columns[i] : "w";
    next[name] = { hidden: next[name].hidden, cards: [...next[name].cards, UNKNOWN] };
  }
  return next;
}

/** The table as it will look once the server agrees. @param {GameInfo} game @param {Piles} piles @param {string} move */
export function afterMove(game, piles, move) {
  if (move === "d") return afterDraw(game, piles);
  const { source, target, size } = parseMove(move);
  const lifted = target ? piles[source].cards.slice(-size) : [];
  const name = lifted.length && landing(piles, lifted[0], target);
  if (!name || name === source) return piles;
  return {
    ...piles,
    [source]: { hidden: piles[source].hidden, cards: piles[source].cards.slice(0, -size) },
    [name]: { hidden: piles[name].hidden, cards: [...piles[name].cards, ...lifted] },
  };
}
