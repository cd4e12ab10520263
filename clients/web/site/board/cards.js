/** The faces of the deck. The index fills the top fifth, which is all that shows of a card in a column. */

import { court } from "./courts.js";
import { pip, rankGlyph } from "./glyphs.js";

const [LEFT, MIDDLE, RIGHT] = [27, 50, 73];
const [TOP, CENTRE, BOTTOM] = [48, 84, 120];

/** @param {number[]} rows */
const pairs = (...rows) => rows.flatMap((y) => [LEFT, RIGHT].map((x) => [x, y]));
/** @param {number[]} rows */
const singles = (...rows) => rows.map((y) => [MIDDLE, y]);

/** @type {Record<string, number[][]>} */
const PIPS = {
  2: singles(TOP + 6, BOTTOM - 6),
  3: singles(TOP + 2, CENTRE, BOTTOM - 2),
  4: pairs(TOP + 6, BOTTOM - 6),
  5: [...pairs(TOP + 4, BOTTOM - 4), ...singles(CENTRE)],
  6: pairs(TOP + 2, CENTRE, BOTTOM - 2),
  7: [...pairs(TOP, CENTRE, BOTTOM), ...singles(66)],
  8: [...pairs(TOP, CENTRE, BOTTOM), ...singles(66, 102)],
  9: [...pairs(TOP, 72, 96, BOTTOM), ...singles(CENTRE)],
  T: [...pairs(TOP, 72, 96, BOTTOM), ...singles(60, 108)],
};

/** @param {string} suit */
function ace(suit) {
  const ring = 'cx="50" cy="82" fill="none" stroke="#c9a04a"';
  const beads = 'stroke-width="2" stroke-linecap="round" stroke-dasharray="0 1" pathLength="44"';
  return `<circle ${ring} r="36"/><circle ${ring} r="40" ${beads}/>${pip(suit, 50, suit === "H" ? 84 : 81, 46)}`;
}

/** @param {string} card */
function picture(card) {
  const [rank, suit] = card;
  const spots = PIPS[rank];
  if (!spots) return rank === "A" ? ace(suit) : court(card);
  const size = spots.length > 8 ? 20.5 : spots.length > 6 ? 23 : 27;
  return spots.map(([x, y]) => pip(suit, x, y, y > CENTRE ? -size : size)).join("");
}

/** @param {string} viewBox @param {string} className @param {string} markup */
export function drawing(viewBox, className, markup) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("class", className);
  svg.setAttribute("aria-hidden", "true");
  svg.innerHTML = markup;
  return svg;
}

/** @param {string} card Such as `QH`. */
export function cardFace(card) {
  const [rank, suit] = card;
  const paper = '<rect x=".5" y=".5" width="99" height="139" rx="7.5" fill="var(--paper)" stroke="#0004"/>';
  const index = `${rankGlyph(rank, 8.5, 6.5)}<g class="sd-index">${pip(suit, 82, 17, 23)}</g>`;
  return drawing("0 0 100 140", `sd-face sd-suit-${suit}`, paper + index + picture(card));
}
