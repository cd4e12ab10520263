import { h } from "../core/dom.js";

const SHOWN_FOR = 5000;

export const toasts = h("div.toasts", { role: "status" });

/** A passing message. @param {string} words */
export function toast(words) {
  const note = h("p.toast", words);
  toasts.replaceChildren(note);
  setTimeout(() => note.remove(), SHOWN_FOR);
}
