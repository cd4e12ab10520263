// Builds elements. A string only ever becomes a text node, so nothing that a player types can become markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Child[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** @param {Child[]} children @returns {(Node | string)[]} */
function nodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    if (child === false || child === null || child === undefined) return [];
    return child instanceof Node ? child : String(child);
  });
}

/** @param {Element} element @param {string[]} classes @param {(Attributes | Child)[]} content */
function dress(element, classes, content) {
  const hasAttributes = content[0]?.constructor === Object;
  for (const [name, value] of Object.entries(hasAttributes ? /** @type {Attributes} */ (content.shift()) : {})) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, String(value));
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  element.classList.add(...classes);
  element.append(...nodes(/** @type {Child[]} */ (content)));
}

/**
 * `h("a.button", { href: "daily" }, "Daily")`. The attributes are optional.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag | `${Tag}.${string}`} selector
 * @param {(Attributes | Child)[]} content
 */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(/** @type {Tag} */ (tag));
  dress(element, classes, content);
  return element;
}

/** The same for SVG. @param {string} selector @param {(Attributes | Child)[]} content */
export function svg(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  dress(element, classes, content);
  return element;
}

/** Replaces the children. A focused one hands the focus to its successor with the same id.
 * @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement?.id;
  parent.replaceChildren(...nodes(children));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/**
 * A function that redraws `parent`, but only when its data has changed, so that no click or selection is lost.
 * @template Data
 * @param {Element} parent
 * @param {(data: Data) => Child} draw
 * @returns {(data: Data) => void}
 */
export function region(parent, draw) {
  let drawn = "";
  return (data) => {
    const wanted = JSON.stringify([data]);
    if (wanted !== drawn) fill(parent, draw(data));
    drawn = wanted;
  };
}

/** @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Calls `tick` now and then repeatedly. @param {number} period @param {() => void} tick @param {AbortSignal} signal */
export function every(period, tick, signal) {
  if (signal.aborted) return;
  const timer = setInterval(tick, period);
  signal.addEventListener("abort", () => clearInterval(timer));
  tick();
}
