import { h, svg } from "../core/dom.js";

/** @typedef {{ points: [x: number, y: number][], look: string }} Line */
/** @typedef {{ from: number, to: number, label: (value: number) => string }} Axis */

/** Lines that stretch to any width, between labels that do not.
 * @param {string} description @param {Line[]} lines @param {Axis} across @param {Axis} up */
export function lineChart(description, lines, across, up) {
  const percent = (/** @type {number} */ value, /** @type {Axis} */ { from, to }) =>
    (100 * (value - from)) / (to - from || 1);
  const drawn = lines.map(({ points, look }) => {
    const scaled = points.map(([x, y]) => `${percent(x, across).toFixed(2)},${(100 - percent(y, up)).toFixed(2)}`);
    return svg("polyline", { points: scaled.join(" "), class: look });
  });
  const frame = { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": description };
  const ticks = (/** @type {Axis} */ { from, to, label }) =>
    [from, (from + to) / 2, to].map((at) => h("span", label(at)));
  const plot = h("div.plot", svg("svg", frame, svg("path.grid", { d: "M0 0h100M0 50h100M0 100h100" }), drawn));
  const element = h(
    "div.chart",
    h("div.up", { "aria-hidden": true }, ticks(up)),
    plot,
    h("div.across", { "aria-hidden": true }, ticks(across)),
  );
  return { element, plot };
}
