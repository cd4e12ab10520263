/** The 52 card elements, and which of them stands for which card as the table changes. */

import { cardFace } from "./cards.js";
import { make } from "./dom.js";
import { height, isColumn } from "./piles.js";

/** @import { Spot } from "./layout.js" */
/** @import { Piles } from "./piles.js" */
/** @typedef {{ pile: string, index: number, card: string }} Place `card` is empty where it does not show. */

/** Milliseconds, as in cards.css. */
export const FLIGHT = 200;
const [AIRBORNE, IN_HAND] = [100, 200];

export class Sprite {
  element = make("div", { class: "sd-card" }, make("div", { class: "sd-back" }));
  pile = "s";
  index = 0;
  /** The face that it shows, if any. */
  card = "";
  /** @type {Spot} */
  spot = { x: 0, y: 0 };
  carried = false;
  #drawn = "";
  #waiting = false;
  #airborne = false;
  #timer = 0;

  /** @param {Place} place */
  assign({ pile, index, card }) {
    // A card deep in the waste stays face up, ready for when those above it are played.
    this.card = card || (pile === "w" && this.pile === "w" ? this.card : "");
    this.pile = pile;
    this.index = index;
    const { dataset } = this.element;
    if (dataset.pile !== pile) dataset.pile = pile;
    if (!card) delete dataset.card;
    else if (dataset.card !== card) dataset.card = card;
  }

  /** Travel to its spot above the other cards. */
  fly(delay = 0) {
    clearTimeout(this.#timer);
    this.#waiting = delay > 0;
    this.#airborne = true;
    this.#timer = delay ? setTimeout(() => this.fly(), delay) : setTimeout(() => this.land(), FLIGHT);
    this.draw();
  }

  land() {
    clearTimeout(this.#timer);
    this.#waiting = this.#airborne = false;
    this.draw();
  }

  /** Follow the pointer. @param {number} x @param {number} y */
  carry(x, y) {
    this.carried = true;
    this.element.classList.add("sd-carried");
    this.#position(x, y, IN_HAND);
  }

  release() {
    this.carried = false;
    this.element.classList.remove("sd-carried");
    this.fly();
  }

  draw() {
    const { classList } = this.element;
    classList.toggle("sd-due", this.#waiting);
    if (this.#waiting || this.carried) return;
    if (this.card && this.card !== this.#drawn) {
      this.element.querySelector("svg")?.remove();
      this.element.append(cardFace(this.card));
      this.#drawn = this.card;
    }
    classList.toggle("sd-up", Boolean(this.card));
    classList.toggle("sd-narrow", Boolean(this.spot.narrow));
    // The shadows of a squared-up pile would add up to a black rim.
    classList.toggle(
      "sd-flat",
      this.index > 1 && !isColumn(this.pile) && !(this.pile === "w" && this.element.dataset.card),
    );
    this.#position(this.spot.x, this.spot.y, this.#airborne ? AIRBORNE : 0);
  }

  /** @param {number} x @param {number} y @param {number} level */
  #position(x, y, level) {
    this.element.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px)`;
    this.element.style.zIndex = String(level + this.index + 1);
  }
}

/** @param {Piles} piles @returns {Place[]} Row by row, as cards are dealt. */
function placesIn(piles) {
  return Object.entries(piles)
    .flatMap(([pile, contents]) =>
      Array.from({ length: height(contents) }, (_, index) => ({
        pile,
        index,
        card: contents.cards[index - contents.hidden] ?? "",
      })),
    )
    .sort((a, b) => a.index - b.index || Number(a.pile > b.pile) - Number(a.pile < b.pile));
}

/**
 * Give every card on the table a sprite: the one that shows it already, else the one that lies there, else the
 * topmost that is left over, which is how cards leave the stock and return to it.
 * @param {Sprite[]} sprites @param {Piles} piles
 * @returns {Sprite[]} Those that changed pile, row by row.
 */
export function reassign(sprites, piles) {
  const free = new Set([...sprites].sort((a, b) => b.index - a.index));
  const places = placesIn(piles);
  /** @type {Map<Place, Sprite>} */
  const chosen = new Map();
  /** @type {((sprite: Sprite, place: Place) => boolean)[]} */
  const preferences = [
    (sprite, place) => place.card !== "" && sprite.card === place.card,
    (sprite, place) => sprite.pile === place.pile && sprite.index === place.index,
    () => true,
  ];
  for (const suits of preferences) {
    for (const place of places) {
      const sprite = chosen.has(place) ? undefined : [...free].find((candidate) => suits(candidate, place));
      if (!sprite) continue;
      chosen.set(place, sprite);
      free.delete(sprite);
    }
  }
  return places.flatMap((place) => {
    const sprite = chosen.get(place);
    const moved = sprite && sprite.pile !== place.pile;
    sprite?.assign(place);
    return moved ? [sprite] : [];
  });
}
