/** Small helpers for the page. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string>} attributes @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {HTMLElement} element @param {import("./layout.js").Box} box */
export function cover(element, { x, y, width, height }) {
  element.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  element.style.width = `${width}px`;
  element.style.height = `${height}px`;
}

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
export const motionAllowed = () => !stillness.matches;

/** @param {number} milliseconds @returns {Promise<void>} */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
