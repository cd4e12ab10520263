/** Movement that is only for show. */

import { motionAllowed } from "./dom.js";
import { DECK_SIZE, RANKS } from "./piles.js";

/** @import { BoardView } from "./board.js" */
/** @import { Sprite } from "./sprite.js" */

/** Milliseconds. */
const [WHEEL_TIME, WHEEL_BEAT] = [1500, 14];
const POSES = 24;

/** A shake of the head. @param {Sprite[]} sprites */
export function shake(sprites) {
  if (!motionAllowed()) return;
  for (const { element } of sprites) element.animate({ translate: ["0", "-6%", "6%", "-4%", "3%", "0"] }, 260);
}

/**
 * The cards swirl off the foundations and settle as a wheel in the middle of the table.
 * @param {BoardView} view
 * @returns {number} Milliseconds until they have.
 */
export function celebrate({ root, sprites, layout, game }) {
  if (!layout || !motionAllowed()) return 0;
  const room = Math.min(root.clientWidth, root.clientHeight);
  const scale = Math.min(1, (room * 0.24) / layout.height);
  const radius = room * 0.47 - (layout.height * scale) / 2;
  const centre = { x: (root.clientWidth - layout.width) / 2, y: (root.clientHeight - layout.height) / 2 };
  root.classList.add("sd-won");
  for (const { element, pile, index, spot } of sprites) {
    const order = game.foundations.indexOf(pile) * RANKS.length + index;
    const poses = Array.from({ length: POSES + 1 }, (_, step) => {
      const progress = step / POSES;
      const turn = progress * (1 + order / DECK_SIZE) * 2 * Math.PI;
      const out = Math.min(1, progress * 3);
      const x = spot.x + (centre.x + radius * Math.sin(turn) - spot.x) * out;
      const y = spot.y + (centre.y - radius * Math.cos(turn) - spot.y) * out;
      return { transform: `translate(${x}px, ${y}px) rotate(${turn}rad) scale(${1 + (scale - 1) * out})` };
    });
    element.style.zIndex = String(order + 1);
    const delay = (DECK_SIZE - order) * WHEEL_BEAT;
    element.animate(poses, { duration: WHEEL_TIME, delay, easing: "cubic-bezier(.3,0,.2,1)", fill: "forwards" });
  }
  return WHEEL_TIME + DECK_SIZE * WHEEL_BEAT;
}

/** Put the cards back after a celebration. @param {BoardView} view */
export function calm({ root, sprites }) {
  root.classList.remove("sd-won");
  for (const { element } of sprites) for (const animation of element.getAnimations()) animation.cancel();
}
