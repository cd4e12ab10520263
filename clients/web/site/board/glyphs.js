/** Ranks and suits as paths, so that a card looks the same whatever fonts a device has. */

/** @type {Record<string, string>} Strokes, 21 units high. */
const RANK_STROKES = {
  A: "M0 21 8.5 0 17 21M3 14.5h11",
  2: "M1 5.5C1.5-1.8 15-1.8 15 6c0 5.5-9 8.5-14 15h15",
  3: "M1.5 0h13l-7 8.2c10.5-.7 10.5 13.1 0 13.1q-4.7 0-7-3.3",
  4: "M12.5 21V0L0 15h17",
  5: "M14.5 0H3L2 9.7c6-4.2 13.5-1.2 13.5 4.6 0 8-11.5 9-15 3.7",
  6: "M13 .5C5-2 .7 4.5.7 14.3a7.4 7 0 0 0 14.8 0 7.4 6.6 0 0 0-14.8 0",
  7: "M.5 0h15L6 21",
  8: "M8 9.5a6.2 4.9 0 0 1 0-9.8 6.2 4.9 0 0 1 0 9.8 7.4 5.9 0 0 0 0 11.8 7.4 5.9 0 0 0 0-11.8",
  9: "M3 20.5c8 2.5 12.3-4 12.3-13.8a7.4 7 0 0 0-14.8 0 7.4 6.6 0 0 0 14.8 0",
  T: "M-1.5 3 2.5 0v21M15.5-.2c-8.5 0-8.5 21.4 0 21.4s8.5-21.4 0-21.4",
  J: "M6 0h8v14c0 9.5-13 9.5-13 1",
  Q: "M9-.2c-12 0-12 21.4 0 21.4S21-.2 9-.2M10.5 14l8 7.5",
  K: "M1 0v21M15.5 0 1 13.5m5.5-5L16 21",
};

/** @type {Record<string, string>} Outlines, 20 units across, around the origin. */
const SUIT_OUTLINES = {
  C: "M-4 10.2Q-1.2 8.5-.9 4A4.8 4.8 0 1 1-3.3-2.4 4.8 4.8 0 1 1 3.3-2.4 4.8 4.8 0 1 1 .9 4Q1.2 8.5 4 10.2Z",
  D: "M0-10.7Q3.8-4.7 8.6 0 3.8 4.7 0 10.7-3.8 4.7-8.6 0-3.8-4.7 0-10.7Z",
  H: "M0 10C-3 5.5-10 1.5-10-4.2c0-6.3 8-7.3 10-1 2-6.3 10-5.3 10 1C10 1.5 3 5.5 0 10Z",
  S: "M0-10.5C3-6 9.3-2.5 9.3 2.5c0 5.2-6.3 6-8.4 1.8Q1.2 8.5 4 10.2H-4Q-1.2 8.5-.9 4.3C-3 8.5-9.3 7.7-9.3 2.5-9.3-2.5-3-6 0-10.5Z",
};

/** @param {string} rank @param {number} x @param {number} y */
export function rankGlyph(rank, x, y) {
  const pen = 'fill="none" stroke="currentColor" stroke-width="4.3" stroke-linecap="round" stroke-linejoin="round"';
  return `<path d="${RANK_STROKES[rank]}" transform="translate(${x} ${y})" ${pen}/>`;
}

/**
 * A suit's sign, centred on a point.
 * @param {string} suit @param {number} x @param {number} y
 * @param {number} size Negative for upside down.
 */
export function pip(suit, x, y, size, fill = "currentColor") {
  const place = `translate(${x} ${y}) scale(${size / 20})`;
  return `<path d="${SUIT_OUTLINES[suit]}" transform="${place}" fill="${fill}" stroke="none"/>`;
}
