/** The twelve court portraits, put together from shared parts in the card's own 100 by 140 units. */

import { pip } from "./glyphs.js";

const INK = "#2b2230";
const GOLD = "#e9b949";
const IVORY = "#fffaf0";
const STEEL = "#d5dde6";
const LEAF = "#4f9160";
const WOOD = "#9a6636";
const ROSE = "#cf3a4a";
const ROBE = "var(--robe)";
const LINING = "var(--lining)";

/** @typedef {{ suit: string, skin: string, hair: string, hat: string, held: string, beard?: string }} Sitter */

/** @param {string} d @param {string} fill */
const shape = (d, fill) => `<path d="${d}" fill="${fill}"/>`;
/** @param {string} d @param {string} fill */
const wash = (d, fill) => `<path d="${d}" fill="${fill}" stroke="none"/>`;
/** @param {string} d */
const line = (d, colour = INK, width = 0.8) =>
  `<path d="${d}" fill="none" stroke="${colour}" stroke-width="${width}"/>`;
/** @param {number} x @param {number} y @param {number} r @param {string} fill */
const bead = (x, y, r, fill) => `<circle cx="${x}" cy="${y}" r="${r}" fill="${fill}"/>`;
/** The left half of something, and its mirror image. @param {string[]} parts */
const both = (...parts) => `${parts.join("")}<g transform="matrix(-1 0 0 1 100 0)">${parts.join("")}</g>`;
/** A row of dots along a path. @param {string} d @param {string} colour @param {number} size */
const dots = (d, colour, size, gap = size * 1.8) =>
  `<path d="${d}" fill="none" stroke="${colour}" stroke-width="${size}" stroke-dasharray="0 ${gap}"/>`;
/** @param {string} colour */
const staff = (colour) => shape("M81.7 66h2.6v68h-2.6Z", colour);
/** @param {number} count @param {string} petal Drawn around the origin. */
const bloom = (count, petal) =>
  Array.from(
    { length: count },
    (_, i) => `<g transform="translate(82 76) rotate(${(360 * i) / count})">${petal}</g>`,
  ).join("");

const STEM = line("M82 80q3 20 0 46", LEAF, 1.8) + shape("M83 101q0-9 8-11 1 9-8 11M83 95q-7-1-8-8 8 1 8 8", LEAF);
const HELD = {
  sword:
    shape("M83 42l3.5 7v58h-7V49Z", STEEL) +
    line("M83 50v55", "#8d99a8") +
    shape("M81.5 110h3v16h-3Z", WOOD) +
    shape("M74 106q9 3 18 0v3.5q-9 3-18 0Z", GOLD) +
    bead(83, 127, 2.6, GOLD),
  sceptre:
    staff(GOLD) + shape("M83 47q5 5 2 11 7-4 7 3-1 4-6 5h-6q-5-1-6-5 0-7 7-3-3-6 2-11Z", GOLD) + bead(83, 68, 3, ROBE),
  axe: staff(WOOD) + shape("M82 57q4 1 8-5 5 12 0 24-4-6-8-5l-7-7Z", STEEL) + shape("M83 46l2.3 9v18h-4.6V55Z", GOLD),
  orb:
    staff(GOLD) +
    shape("M82 48h2v3h3v2h-3v5h-2v-5h-3v-2h3Z", GOLD) +
    bead(83, 64, 7, LINING) +
    line("M76.7 64q6.3 3 12.6 0M83 58v7", GOLD, 1.6),
  rose: STEM + bloom(5, bead(0, -4.5, 4.3, ROSE)) + bead(82, 76, 4, "#ec7f86") + bead(82, 76, 1.5, GOLD),
  daisy: STEM + bloom(9, shape("M0 0q-5-8 0-10 5 2 0 10", IVORY)) + bead(82, 76, 3, GOLD),
  lily: STEM + shape("M82 84q-10-2-9-16 7 2 9 9 2-7 9-9 1 14-9 16", IVORY) + shape("M82 84q-8-10 0-21 8 11 0 21", GOLD),
  aster: STEM + bloom(6, shape("M0 0q-7-6 0-10.5Q7-6 0 0", "#7aa5dc")) + bead(82, 76, 2.5, GOLD),
  spear: staff(WOOD) + shape("M83 42q8 15 0 24-8-9 0-24", STEEL) + shape("M81 67h4l3 10H78Z", ROSE),
  pennant: staff(WOOD) + shape("M84 70h9l-3 7 3 7h-9Z", ROBE) + shape("M83 53l3.5 9-3.5 5-3.5-5Z", GOLD),
  arrow: staff(WOOD) + shape("M83 52l6 16-6-3-6 3Z", STEEL) + shape("M83 96l5 5v9l-5-5-5 5v-9Z", IVORY),
  bough:
    line("M83 130V62", WOOD, 1.8) +
    shape("M83 66q-6-7 0-14 6 7 0 14", LEAF) +
    [74, 85, 96].map((y) => shape(`M83 ${y}q0-9 8-10 1 9-8 10-9-1-8-10 8 1 8 10`, LEAF)).join(""),
};

const CIRCLET = shape("M35 61q15-4 30 0l-.5 6q-14.5-4-29 0Z", GOLD) + dots("M39 63.2q11-2.4 23 0", ROBE, 2.6, 5.53);
const VELVET = shape("M36 62c-9-20 37-20 28 0Z", ROBE);
const TIARA_BAND = shape("M37 63q13-6 26 0l-.5 3.5q-12.5-5.5-25 0Z", GOLD) + bead(50, 61.5, 1.9, ROBE);
/** @param {string} colour */
const plume = (colour) =>
  shape("M55 58q-2-18 21-19-1 6-5 8l2 1q-4 5-9 5l1 2q-5 1-10 3Z", colour) + line("M55 58q4-11 15-16", INK, 0.5);
const HATS = {
  spiked: shape("M35 62l-4-17 8 8 2-11 5 10 4-13 4 13 5-10 2 11 8-8-4 17Z", GOLD) + CIRCLET,
  arched:
    VELVET +
    both(line("M36 61C27 46 42 42 50 47", INK, 4), line("M36 61C27 46 42 42 50 47", GOLD, 2.5)) +
    shape("M48 45h4v16h-4Z", GOLD) +
    bead(50, 41.5, 3, GOLD) +
    CIRCLET,
  pearled:
    VELVET +
    shape("M35 62l-4-15q9 13 13 6l6-10 6 10q4 7 13-6l-4 15Z", GOLD) +
    both(bead(31, 46, 2.3, IVORY)) +
    bead(50, 41.5, 2.5, IVORY) +
    CIRCLET,
  towered:
    VELVET +
    shape("M35 62l-3-15 7-1.5 1.5 8 5-.7.5-10h8l.5 10 5 .7 1.5-8L68 47l-3 15Z", GOLD) +
    bead(50, 51, 2.2, ROBE) +
    CIRCLET,
  rayed: shape("M37 64l-4-12 7 5 1-10 5 8 4-12 4 12 5-8 1 10 7-5-4 12q-13-6-26 0", GOLD) + TIARA_BAND,
  petalled:
    both(shape("M38 64q-8-6-5-14 9 2 12 12Z", GOLD), bead(33, 49, 1.8, IVORY)) +
    shape("M45 62q-4-10 5-17 9 7 5 17Z", GOLD) +
    bead(50, 44, 2, IVORY) +
    TIARA_BAND,
  haloed:
    shape("M36 65C24 40 76 40 64 65q-14-7-28 0", ROBE) +
    dots("M36.5 58C36 44 64 44 63.5 58.5", GOLD, 2.6, 4.4) +
    TIARA_BAND,
  beaded:
    shape("M37 64l-2-12 7 6 8-11 8 11 7-6-2 12q-13-6-26 0", GOLD) +
    both(bead(35, 51, 2.2, LINING), bead(42, 54, 1.5, IVORY)) +
    bead(50, 46, 2.6, LINING) +
    TIARA_BAND,
  /** @param {string} feather */
  beret: (feather) =>
    plume(feather) +
    shape("M37 67C19 62 36 47 55 51c14 3 15 10 8 15Z", ROBE) +
    shape("M36 64q14-5 28-1l-.5 4.5q-13.5-4-27 1Z", LINING) +
    bead(59, 63, 2.6, GOLD),
  /** @param {string} feather */
  cap: (feather) =>
    plume(feather) +
    shape("M36 64q3-15 14-15t14 15Z", LINING) +
    shape("M30 68q3-9 9-9l11 3 11-3q6 0 9 9-20-5-40 0Z", ROBE) +
    bead(50, 62.5, 2.2, GOLD),
};

const BEARDS = {
  forked: "M37.5 77q1 7 6 8 6.5 7 13 0 5-1 6-8 4 17-6 29L50 100l-6.5 6q-10-12-6-29Z",
  pointed: "M37.5 77q1 7 6 8 6.5 7 13 0 5-1 6-8 3 18-12.5 32-15.5-14-12.5-32Z",
  round: "M37.5 77q1 7 6 8 6.5 7 13 0 5-1 6-8c7 32-32 32-25 0Z",
};

/** @param {Sitter} sitter */
function head({ skin }, lips = "#a8504a") {
  return (
    shape("M45 86v12q5 6 10 0V86Z", skin) +
    shape("M38 72c0-16 24-16 24 0 0 12-6 19-12 19s-12-7-12-19Z", skin) +
    both(
      wash("M39.5 80a3 2.3 0 1 0 6 0 3 2.3 0 1 0-6 0", "#e8606033"),
      wash("M41.7 75q2.8-2.8 5.6 0-2.8 2-5.6 0", IVORY),
      wash("M43.2 74.7a1.4 1.4 0 1 0 2.8 0 1.4 1.4 0 1 0-2.8 0", INK),
      line("M41.4 75q3-3 6-.2M41.3 71q3-1.9 6-.4", INK, 0.75),
    ) +
    line("M50.5 75.5l1.2 5.2q-1.5 1-3 .2", INK, 0.6) +
    wash("M46 83.9q2.5-.6 4 .1 1.5-.7 4-.1-4 4.9-8 0", lips)
  );
}

/** @param {Sitter} sitter */
function king(sitter) {
  const { suit, hair, beard = "" } = sitter;
  return (
    shape("M11 134c0-28 12-38 39-40 27 2 39 12 39 40Z", ROBE) +
    shape("M38 96h24v38H38Z", LINING) +
    both(
      line("M20 134q-1-16 5-25", GOLD, 1.2),
      dots("M15.5 131q0-13 5-22M25 131q-.5-9 1.5-16", GOLD, 1.5, 3.6),
      shape("M42 92q-15 1-23 12 12 5 13 30h9q-3-24 1-42Z", IVORY),
      wash("M28 100l1.2 4h-2.4ZM35 105l1.2 4h-2.4ZM35 116l1.2 4h-2.4ZM36.5 126l1.2 4h-2.4Z", INK),
      shape("M38 64q-6 5-5 14-4 5-1 9 1 6 9 5Z", hair),
    ) +
    dots("M41 106q9 17 18 0", GOLD, 2.4, 3) +
    bead(50, 121, 6.5, GOLD) +
    pip(suit, 50, 121, 8) +
    head(sitter) +
    shape(beard, hair) +
    both(shape("M50 82q-4-2-6 1-2 2-5 1 4 5 11 0Z", hair), line("M44 91q0 4 2 7", INK, 0.4))
  );
}

/** @param {Sitter} sitter */
function queen(sitter) {
  const { suit, skin, hair } = sitter;
  return (
    both(shape("M42 104Q24 102 22 84q5 1 7 3 3-4 9-3Z", IVORY), line("M38 101 26 90", GOLD)) +
    shape("M50 56c-19 0-17 18-18 26-3 8 1 18 8 20h20c7-2 11-12 8-20-1-8 1-26-18-26Z", hair) +
    shape("M15 134c0-24 10-32 28-35h14c18 3 28 11 28 35Z", ROBE) +
    shape("M34 104l9 30h14l9-30Z", LINING) +
    both(line("M34 105l9 28.5M23 133q-2-14 4-23", GOLD, 1.5), dots("M31.5 111l6.5 21M28.5 119l3 13", IVORY, 1.5, 3.6)) +
    head(sitter, "#c22f45") +
    shape("M45 94q-1 5-11 7 4 12 16 13 12-1 16-13-10-2-11-7", skin) +
    line("M33.5 101.5q4 12 16.5 13 12.5-1 16.5-13", GOLD, 2) +
    dots("M43 98q7 10 14.3-.3", IVORY, 2.2, 2.52) +
    bead(50, 106, 1.9, ROBE) +
    pip(suit, 50, 124, 9, IVORY) +
    both(shape("M50 61q-16-2-13 18 2-10 13-15Z", hair), bead(37.5, 83, 1.6, GOLD))
  );
}

/** @param {Sitter} sitter */
function jack(sitter) {
  const { suit, hair } = sitter;
  return (
    shape("M37 63q-6 12-4 21 3 5 10 3h14q7 2 10-3 2-9-4-21Z", hair) +
    shape("M13 134c0-24 10-34 37-38 27 4 37 14 37 38Z", LINING) +
    both(line("M19 133q0-15 7-24M25.5 133q0-15 5-25", GOLD, 1.6)) +
    shape("M30 101l20-5 20 5q-4 14-3 33H33q1-19-3-33Z", ROBE) +
    shape("M33 128h34v6H33Z", GOLD) +
    pip(suit, 50, 117, 13, IVORY) +
    head(sitter) +
    both(shape("M50 99l-6-6-8 5 6 10Z", IVORY), shape("M46 64q-2 6-8 9l-1-9Z", hair)) +
    bead(50, 100.5, 2, GOLD)
  );
}

const [FAIR, WARM, TAN, DEEP] = ["#fbdcc0", "#f2c49b", "#dba572", "#b98058"];
/** @type {Record<string, Omit<Sitter, "suit">>} */
const SITTERS = {
  KS: { skin: WARM, hair: "#e4e4ea", hat: HATS.spiked, held: HELD.sword, beard: BEARDS.pointed },
  KH: { skin: FAIR, hair: "#c8793a", hat: HATS.arched, held: HELD.sceptre, beard: BEARDS.round },
  KD: { skin: TAN, hair: "#f6efe0", hat: HATS.pearled, held: HELD.axe, beard: BEARDS.forked },
  KC: { skin: DEEP, hair: "#4a3a38", hat: HATS.towered, held: HELD.orb, beard: BEARDS.round },
  QS: { skin: FAIR, hair: "#3b3346", hat: HATS.rayed, held: HELD.lily },
  QH: { skin: WARM, hair: "#dca445", hat: HATS.petalled, held: HELD.rose },
  QD: { skin: DEEP, hair: "#3f2c2a", hat: HATS.haloed, held: HELD.daisy },
  QC: { skin: FAIR, hair: "#b5552d", hat: HATS.beaded, held: HELD.aster },
  JS: { skin: TAN, hair: "#3b3346", hat: HATS.cap(IVORY), held: HELD.spear },
  JH: { skin: TAN, hair: "#6d4229", hat: HATS.beret(IVORY), held: HELD.bough },
  JD: { skin: FAIR, hair: "#dca445", hat: HATS.cap(GOLD), held: HELD.pennant },
  JC: { skin: WARM, hair: "#8a5630", hat: HATS.beret(GOLD), held: HELD.arrow },
};

/** The framed portrait of a king, queen or jack. @param {string} card */
export function court(card) {
  const sitter = { ...SITTERS[card], suit: card[1] };
  const figure = card[0] === "K" ? king : card[0] === "Q" ? queen : jack;
  const frame = 'x="6" y="34" width="88" height="100" rx="3"';
  const hand =
    shape("M79 113q4-2 8 0 2 4 0 8-4 2-8 0-2-4 0-8", sitter.skin) + line("M82 115.7h5.5M82 118.4h5.5", INK, 0.5);
  return (
    `<rect ${frame} fill="var(--tint)"/><circle cx="50" cy="75" r="31" fill="${IVORY}" opacity=".65"/>${pip(card[1], 17, 46, 15)}` +
    `<g stroke="${INK}" stroke-width=".8" stroke-linejoin="round" stroke-linecap="round">` +
    `${figure(sitter)}${sitter.hat}${sitter.held}${hand}</g><rect ${frame} fill="none" stroke="currentColor"/>`
  );
}
