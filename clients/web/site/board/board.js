/** Draws a table and says what lies where on it. It knows no rules and takes no input. */

import { drawing } from "./cards.js";
import { cover, make, motionAllowed } from "./dom.js";
import { pip, rankGlyph } from "./glyphs.js";
import { contains, layOut, overlap, spotsOf } from "./layout.js";
import { DECK_SIZE, height, isColumn, isFoundation, pileNames, undealt } from "./piles.js";
import "./settings.js";
import { FLIGHT, reassign, Sprite } from "./sprite.js";
import { describePile } from "./words.js";

/** @import { Box, Layout, Point } from "./layout.js" */
/** @import { GameInfo, Piles, Run } from "./piles.js" */

/** Milliseconds between one card and the next. */
const [DEAL_BEAT, CASCADE_BEAT] = [14, 32];
const TURN_OVER =
  '<path d="M68 58a22 22 0 1 0 4 14M70 44v16H54" fill="none" stroke="currentColor" stroke-width="6" stroke-linecap="round" stroke-linejoin="round"/>';

/** What is printed on the felt under a pile. @param {GameInfo} game @param {string} name */
function emblem(game, name) {
  if (name === "s") return game.waste === "waste" ? TURN_OVER : "";
  if (!isFoundation(name)) return "";
  return /\d/.test(name) ? `<g transform="scale(1.8)">${rankGlyph("A", 19.3, 28)}</g>` : pip(name[1], 50, 70, 44);
}

export class BoardView {
  root = make("div", { class: "sd-board", role: "group", "aria-label": "Card table" });
  /** @type {Record<string, HTMLElement>} */
  slots = {};
  sprites = Array.from({ length: DECK_SIZE }, () => new Sprite());
  /** @type {Layout | undefined} Nothing while the element has no room. */
  layout;
  /** Called when the table has changed size. */
  onResize = () => {};
  #stockCount = make("div", { class: "sd-count" });
  #observer = new ResizeObserver(() => this.#resize());
  /** @type {Box} */
  #area = { x: 0, y: 0, width: 0, height: 0 };

  /** @param {HTMLElement} element @param {GameInfo} game */
  constructor(element, game) {
    this.game = game;
    this.piles = undealt(game);
    for (const name of pileNames(game)) {
      const picture = drawing("0 0 100 140", "", emblem(game, name));
      this.slots[name] = make("div", { class: "sd-slot", role: "img", "data-slot": name }, picture);
    }
    if (game.waste === "hand") this.slots.w.classList.add("sd-hand");
    const cards = make(
      "div",
      { "aria-hidden": "true" },
      ...this.sprites.map(({ element }) => element),
      this.#stockCount,
    );
    this.root.append(...Object.values(this.slots), cards);
    element.append(this.root);
    this.show(this.piles);
    this.#resize();
    this.#observer.observe(this.root);
  }

  /**
   * @param {Piles} piles
   * @param {{ animate?: boolean }} [options]
   * @returns {number} Milliseconds until the cards come to rest.
   */
  show(piles, { animate = false } = {}) {
    const dealing = this.piles.s.hidden === DECK_SIZE;
    this.piles = { ...this.piles, ...piles };
    const moved = reassign(this.sprites, this.piles);
    this.#label();
    this.#measure();
    if (!animate || !motionAllowed()) {
      this.#jump();
      return 0;
    }
    const beat = dealing ? DEAL_BEAT : moved.every(({ pile }) => isFoundation(pile)) ? CASCADE_BEAT : 0;
    for (const [i, sprite] of moved.entries()) sprite.fly(i * beat);
    for (const sprite of this.sprites) sprite.draw();
    return moved.length * beat + FLIGHT;
  }

  destroy() {
    this.#observer.disconnect();
    this.root.remove();
  }

  /** The sprites of a run, bottom first. @param {Run} run */
  spritesOf({ pile, size }) {
    const from = height(this.piles[pile]) - size;
    return this.sprites
      .filter((sprite) => sprite.pile === pile && sprite.index >= from)
      .sort((a, b) => a.index - b.index);
  }

  /** What a run covers, or the slot of an empty pile. @param {Run} run @returns {Box} */
  boxOf(run) {
    if (!this.layout) return this.#area;
    const spots = this.spritesOf(run).map(({ spot }) => spot);
    if (!spots.length) spots.push(this.layout.slots[run.pile]);
    const [xs, ys] = [spots.map(({ x }) => x), spots.map(({ y }) => y)];
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    return { x, y, width: Math.max(...xs) - x + this.layout.width, height: Math.max(...ys) - y + this.layout.height };
  }

  /**
   * The cards under a point, going by where they will come to rest, so that input never waits for an animation.
   * @param {Point} point
   * @returns {Run | undefined} Of size 0 on a pile's bare felt.
   */
  runAt(point) {
    const { layout } = this;
    if (!layout) return undefined;
    const [top] = this.sprites
      .filter(({ spot }) => contains({ ...spot, width: layout.width, height: layout.height }, point))
      .sort((a, b) => b.index - a.index);
    if (top) return { pile: top.pile, size: isColumn(top.pile) ? height(this.piles[top.pile]) - top.index : 1 };
    const pile = Object.keys(this.slots).find((name) => contains(this.#reach(layout, name), point));
    return pile ? { pile, size: 0 } : undefined;
  }

  /** The piles that a card at this point touches, most covered first. @param {Point} corner */
  pilesUnder(corner) {
    const { layout } = this;
    if (!layout) return [];
    const card = { ...corner, width: layout.width, height: layout.height };
    return Object.keys(this.slots)
      .map((name) => ({ name, area: overlap(card, this.#reach(layout, name)) }))
      .filter(({ area }) => area > 0)
      .sort((a, b) => b.area - a.area)
      .map(({ name }) => name);
  }

  /** A column reaches to the foot of the table, however short it is. @param {Layout} layout @param {string} name */
  #reach(layout, name) {
    if (!isColumn(name)) return this.boxOf({ pile: name, size: DECK_SIZE });
    const { x, y } = layout.slots[name];
    return { x: x - (layout.pitch - layout.width) / 2, y, width: layout.pitch, height: this.#area.height - y };
  }

  #label() {
    for (const [name, slot] of Object.entries(this.slots)) {
      const label = describePile(this.game, name, this.piles[name]);
      if (slot.getAttribute("aria-label") !== label) slot.setAttribute("aria-label", label);
    }
    this.#stockCount.textContent = String(this.piles.s.hidden || "");
  }

  #resize() {
    const { clientWidth: width, clientHeight: height } = this.root;
    if (width === this.#area.width && height === this.#area.height) return;
    this.#area = { x: 0, y: 0, width, height };
    this.#measure();
    this.#jump();
    this.onResize();
  }

  #measure() {
    const layout = layOut(this.game, this.#area, this.piles);
    this.layout = layout;
    this.root.classList.toggle("sd-ready", Boolean(layout));
    if (!layout) return;
    this.root.style.setProperty("--card-width", `${layout.width}px`);
    this.root.style.setProperty("--card-height", `${layout.height}px`);
    const size = { width: layout.width, height: layout.height };
    for (const [name, slot] of Object.entries(this.slots)) {
      cover(slot, { ...layout.slots[name], ...size });
      const spots = spotsOf(layout, name, this.piles[name]);
      for (const sprite of this.sprites) if (sprite.pile === name) sprite.spot = spots[sprite.index];
    }
    const stock = layout.slots.s;
    this.#stockCount.style.translate = `${Math.round(stock.x + size.width / 2)}px ${Math.round(stock.y + size.height)}px`;
  }

  /** Put every card in its place at once. */
  #jump() {
    this.root.classList.add("sd-still");
    for (const sprite of this.sprites) sprite.land();
    // Reading a size makes the browser apply the positions before transitions come back.
    void this.root.offsetWidth;
    this.root.classList.remove("sd-still");
  }
}
