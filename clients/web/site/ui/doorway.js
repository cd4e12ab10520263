import { cardFace } from "../board/cards.js";
import { h } from "../core/dom.js";

/** @import { Child } from "../core/dom.js" */

/** Cards held in a fan, for decoration. @param {string[]} cards */
export function fan(cards) {
  const held = cards.map((card, index) => {
    const element = h("div", cardFace(card));
    element.style.setProperty("--turn", String(index - (cards.length - 1) / 2));
    return element;
  });
  return h("div.fan", { "aria-hidden": true }, held);
}

/** A page that leads to one thing, as an invitation does. @param {Child} heading @param {Child} facts
 * @param {Child[]} content */
export function doorway(heading, facts, ...content) {
  const top = h("div.felt", fan(["JC", "QH", "KS"]), h("h1", heading), h("p", facts));
  return h("div.page.slim", h("div.doorway", top, h("div.stack", content)));
}
