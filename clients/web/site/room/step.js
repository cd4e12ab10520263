// The bar that says what comes next, with the one button for it.
import { every, h, setText } from "../core/dom.js";
import { button } from "../ui/controls.js";
import { handoverWords } from "./hosting.js";

/**
 * @typedef {object} Step
 * @property {string} words
 * @property {string} [label] Without one there is no button.
 * @property {() => unknown} [work]
 * @property {boolean} [quiet] Waiting is the better thing to do.
 */

/** @param {AbortSignal} signal */
export function stepBar(signal) {
  /** @type {Step | undefined} */
  let step;
  const [words, handover] = [h("p", { role: "status" }), h("p.aside.handover", { role: "timer" })];
  const action = button("", () => step?.work?.(), { id: "next-step", class: "large" });
  const tick = () => setText(handover, handoverWords());
  every(250, tick, signal);
  const element = h("div.next-step", words, action, handover);
  return {
    element,
    /** @param {Step} next */
    show(next) {
      step = next;
      setText(words, step.words);
      setText(action, step.label ?? "");
      action.hidden = !step.label;
      action.classList.toggle("primary", !step.quiet);
      words.style.setProperty("--letters", String(step.words.length));
      tick();
    },
  };
}
