/** Where every pile and card lies, for a table of a given size. Pure geometry, in pixels. */

import { height, isColumn } from "./piles.js";

/** @import { GameInfo, Pile, Piles } from "./piles.js" */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Point & { width: number, height: number }} Box */
/** @typedef {Point & { narrow?: boolean }} Spot A narrow card shows only its left side. */
/**
 * @typedef {object} Layout
 * @property {number} width Of a card.
 * @property {number} height
 * @property {boolean} beside Whether the stock and foundations stand beside the columns rather than above.
 * @property {Record<string, Point>} slots
 * @property {number} pitch From one column to the next.
 * @property {number} depth The height that a column may take.
 * @property {number} fan How many cards of the waste are spread out.
 * @property {number} lanes How many strips a long column may fold into.
 */

const ASPECT = 1.4;
const [SMALLEST, LARGEST] = [12, 168];
/** Below this width, cards are worth an unusual arrangement that makes them larger. */
const CRAMPED = 66;
// How much of a covered card shows, as a share of its height.
const [INDEX, ROOMY] = [0.222, 0.32];
const [BACK_TIGHT, BACK_ROOMY] = [0.035, 0.11];
/** The share of a card's width that holds its rank and suit. */
const NARROW = 0.54;
/** Every layout has room for this many rows, and in the Sir Tommy family for this long a column. Past that, cards shrink. */
const [FEWEST_ROWS, LONG_COLUMN] = [12, 20];

/** @param {number} depth @param {number} cardHeight */
const rowsIn = (depth, cardHeight) => Math.floor((depth / cardHeight - 1) / INDEX) + 1;

/**
 * @param {GameInfo} game @param {Box} area @param {number} width @param {boolean} beside
 * @returns {Layout | undefined} Nothing if cards of this width do not fit across.
 */
function arrange(game, area, width, beside) {
  const cardHeight = Math.round(width * ASPECT);
  const count = game.columns.length;
  const gap = Math.max(3, width * (width > CRAMPED ? 0.14 : 0.06));
  const edge = Math.max(6, gap);
  const aside = beside ? 2 * (width + gap + edge) : 0;
  const across = beside || count >= 6 ? count : 6.3; // the stock, the hand, a space and four foundations
  const widest = game.family === "klondike" ? 1.25 : 1.75;
  const span = Math.min(area.width - gap - aside, Math.max(count * widest * width, across * (width + gap)));
  if (span < across * (width + gap)) return undefined;

  const left = (area.width - span - aside) / 2;
  const pitch = span / count;
  const top = beside ? edge : edge + cardHeight + Math.max(12, gap * 1.3);
  /** @type {Record<string, Point>} */
  const slots = {};
  game.columns.forEach((name, i) => {
    slots[name] = { x: left + aside + i * pitch + (pitch - width) / 2, y: top };
  });
  const cell = beside ? width + gap : span / across;
  /** @param {number} i @param {number} y */
  const inCell = (i, y) => ({ x: left + i * cell + (cell - width) / 2, y });
  slots.s = inCell(0, edge);
  if (game.waste !== "none") slots.w = inCell(1, edge);
  const below = 2 * edge + cardHeight * (game.waste === "waste" ? 1 + (game.draw - 1) * INDEX : 1.15);
  game.foundations.forEach((name, i) => {
    slots[name] = beside ? inCell(i % 2, below + (i >> 1) * (cardHeight + gap)) : inCell(across - 4 + i, edge);
  });
  if (beside && below + 2 * (cardHeight + gap) > area.height) return undefined;
  const lanes = game.family === "klondike" ? 1 : 1 + Math.floor((pitch - width - 2) / (width * NARROW));
  return {
    width,
    height: cardHeight,
    beside,
    slots,
    pitch,
    depth: area.height - top - Math.min(edge, 8),
    lanes,
    fan: game.draw,
  };
}

/**
 * The largest cards that keep every rank readable.
 * @param {GameInfo} game @param {Box} area @param {boolean} beside
 * @param {number} longest The longest column, in rows of indices.
 */
function largest(game, area, beside, longest) {
  for (let width = LARGEST; width >= SMALLEST; width--) {
    const layout = arrange(game, area, width, beside);
    const rows = layout ? rowsIn(layout.depth, layout.height) : 0;
    if (layout && rows >= FEWEST_ROWS && rows * layout.lanes >= longest) return layout;
  }
  return undefined;
}

/** @param {GameInfo} game @param {Box} area @param {Piles} piles @returns {Layout | undefined} Nothing without room. */
export function layOut(game, area, piles) {
  const usual = game.family === "klondike" ? FEWEST_ROWS : LONG_COLUMN;
  const above = largest(game, area, false, usual)?.width ?? 0;
  const beside = above < CRAMPED && (largest(game, area, true, usual)?.width ?? 0) > above * 1.1;
  const rows = game.columns.map((name) => piles[name].cards.length + (piles[name].hidden * BACK_TIGHT) / INDEX);
  // In steps, so that a growing column does not resize the cards at every move.
  return largest(game, area, beside, Math.ceil(Math.max(usual, ...rows) / 2) * 2);
}

/** @param {Layout} layout @param {Point} slot @param {Pile} pile @returns {Spot[]} */
function columnSpots({ width, height: tall, depth, lanes }, slot, pile) {
  const { hidden, cards } = pile;
  const rows = lanes > 1 ? Math.min(cards.length, rowsIn(depth, tall)) : cards.length;
  const folds = rows ? Math.ceil(cards.length / rows) - 1 : 0;
  const spare = depth / tall - 1;
  const covered = Math.max(rows - 1, 0);
  // The backs close up first, since there is nothing to read on them.
  const back = Math.max(BACK_TIGHT, Math.min(BACK_ROOMY, (spare - covered * ROOMY) / (hidden || 1)));
  const step = Math.min(width > CRAMPED ? 0.25 : ROOMY, (spare - hidden * back) / (covered || 1));
  return Array.from({ length: height(pile) }, (_, i) => {
    if (i < hidden) return { x: slot.x, y: slot.y + i * back * tall };
    const lane = Math.floor((i - hidden) / rows);
    const y = slot.y + (hidden * back + ((i - hidden) % rows) * step) * tall;
    return { x: slot.x + (lane - folds / 2) * NARROW * width, y, narrow: lane < folds };
  });
}

/** Where each card of a pile lies, bottom first. @param {Layout} layout @param {string} name @param {Pile} pile @returns {Spot[]} */
export function spotsOf(layout, name, pile) {
  const slot = layout.slots[name];
  if (isColumn(name)) return columnSpots(layout, slot, pile);
  const count = height(pile);
  return Array.from({ length: count }, (_, i) => {
    const fanned = name === "w" ? Math.max(0, i - Math.max(0, count - layout.fan)) : 0;
    if (layout.beside) return { x: slot.x, y: slot.y + fanned * INDEX * layout.height };
    return {
      x: slot.x + fanned * Math.min(NARROW * layout.width, layout.pitch / 2),
      y: slot.y,
      narrow: name === "w" && layout.fan > 1 && i < count - 1,
    };
  });
}

/** @param {Box} a @param {Box} b */
export function overlap(a, b) {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(across, 0) * Math.max(down, 0);
}

/** @param {Box} box @param {Point} point */
export const contains = (box, { x, y }) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
