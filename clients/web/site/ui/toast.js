import { h } from "../core/dom.js";

const SHOWN_FOR = 5000;

const toasts = h("div", { role: "status" });

/** Whatever floats over the page goes in here, so that one message never covers another. */
export const floating = h("div.floating", toasts);

/** A passing message. @param {string} words @param {AbortSignal} [signal] Takes it away early. */
export function toast(words, signal) {
  const note = h("p", words);
  toasts.replaceChildren(note);
  setTimeout(() => note.remove(), SHOWN_FOR);
  signal?.addEventListener("abort", () => note.remove());
}
