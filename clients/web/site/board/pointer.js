/** Mouse, touch and pen: a press becomes a tap or a drag. */

/** @import { BoardView } from "./board.js" */
/** @import { Hands } from "./hands.js" */
/** @import { CardIntent } from "./intents.js" */
/** @import { Point } from "./layout.js" */
/** @import { Sprite } from "./sprite.js" */
/**
 * @typedef {object} Press
 * @property {Point} start
 * @property {number} time
 * @property {CardIntent | undefined} tap What it means if it ends where it began.
 * @property {CardIntent | undefined} cards What it would drag.
 * @property {Point} grip Where it holds them, in card widths, which outlasts a resize.
 */

/** Pixels. A press that strays less than `SLIP`, and briefly, was a hasty tap. */
const [DRAG_FROM, SLIP] = [5, 18];
const BRIEFLY = 300;
/** A tap this soon after another and this near it is the second half of a double tap. */
const [DOUBLE_TIME, DOUBLE_DISTANCE] = [350, 18];

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export class Pointer {
  /** @type {Map<number, Press>} Two thumbs may overlap. */
  #presses = new Map();
  /** @type {{ press: Press, sprites: Sprite[], at: Point } | undefined} */
  #drag;
  #lastTap = { x: 0, y: 0, time: -Infinity };
  #view;
  #hands;

  /** @param {BoardView} view @param {Hands} hands */
  constructor(view, hands) {
    this.#view = view;
    this.#hands = hands;
    const { root } = view;
    root.addEventListener("pointerdown", (event) => this.#down(event));
    root.addEventListener("pointermove", (event) => this.#move(event));
    root.addEventListener("pointerup", (event) => this.#up(event));
    root.addEventListener("pointercancel", (event) => this.#cancel(event));
    root.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** Keep dragged cards under the pointer, or let them go if the table has changed beneath them. */
  refresh() {
    const drag = this.#drag;
    const { layout } = this.#view;
    if (!drag || !layout) return;
    if (this.#hands.held !== drag.press.cards) {
      drag.press.cards = drag.press.tap = undefined;
      this.#drag = undefined;
      for (const sprite of drag.sprites) sprite.release();
      return;
    }
    const corner = this.#corner(drag.press, drag.at);
    const [lead] = drag.sprites;
    for (const sprite of drag.sprites) sprite.carry(corner.x, corner.y + sprite.spot.y - lead.spot.y);
    this.#hands.aim(this.#view.pilesUnder(corner));
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const start = this.#pointOf(event);
    const run = this.#view.runAt(start);
    if (event.button || !run || !this.#hands.enabled || this.#drag) return;
    const time = event.timeStamp;
    const repeated = time - this.#lastTap.time < DOUBLE_TIME && distance(start, this.#lastTap) < DOUBLE_DISTANCE;
    if (run.pile === "s") {
      // Turning to the waste is meant to be quick. Dealing a row buries every column.
      if (this.#view.game.waste === "none") {
        if (repeated) return;
        this.#lastTap = { ...start, time };
      }
      this.#hands.draw();
      return;
    }
    const box = this.#view.boxOf(run);
    const scale = this.#view.layout?.width ?? 1;
    this.#view.root.setPointerCapture(event.pointerId);
    this.#presses.set(event.pointerId, {
      start,
      time,
      tap: repeated || run.pile === this.#hands.vacated ? undefined : this.#hands.meaning(run),
      cards: this.#hands.liftable(run),
      grip: { x: (start.x - box.x) / scale, y: (start.y - box.y) / scale },
    });
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#presses.get(event.pointerId);
    if (!press?.cards) return;
    const at = this.#pointOf(event);
    if (this.#drag?.press === press) {
      this.#drag.at = at;
      this.refresh();
    } else if (!this.#drag && distance(at, press.start) > DRAG_FROM) {
      this.#drag = { press, at, sprites: this.#view.spritesOf({ pile: press.cards.from, size: press.cards.size }) };
      this.#hands.hold(press.cards);
    }
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#presses.get(event.pointerId);
    this.#presses.delete(event.pointerId);
    if (!press || (this.#drag && this.#drag.press !== press)) return;
    const at = this.#pointOf(event);
    if (distance(at, press.start) < SLIP && (!this.#drag || event.timeStamp - press.time < BRIEFLY)) {
      if (press.tap) this.#lastTap = { ...at, time: event.timeStamp };
      this.#hands.play(press.tap);
    } else if (this.#drag) this.#hands.drop(this.#view.pilesUnder(this.#corner(press, at)));
  }

  /** @param {PointerEvent} event */
  #cancel(event) {
    if (this.#drag && this.#drag.press === this.#presses.get(event.pointerId)) this.#hands.hold(undefined);
    this.#presses.delete(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #pointOf({ clientX, clientY }) {
    const { left, top } = this.#view.root.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** @param {Press} press @param {Point} at */
  #corner({ grip }, at) {
    const scale = this.#view.layout?.width ?? 1;
    return { x: at.x - grip.x * scale, y: at.y - grip.y * scale };
  }
}
