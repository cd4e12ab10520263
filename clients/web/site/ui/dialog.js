import { Refusal } from "../core/connection.js";
import { h } from "../core/dom.js";
import { on } from "../core/events.js";
import { button, form, iconButton } from "./controls.js";

/** @import { Child } from "../core/dom.js" */

/**
 * A modal dialog. It resolves when its content calls `done`. Closing it in any other way cancels whatever awaits it.
 * @param {string} heading
 * @param {(done: () => void, cancel: () => void) => Child} content
 * @param {AbortSignal} [signal] Closes it.
 * @returns {Promise<void>}
 */
export function dialog(heading, content, signal) {
  return new Promise((resolve, reject) => {
    const open = new AbortController();
    const element = h("dialog", { "aria-label": heading });
    const cancel = () => element.close();
    const done = () => {
      resolve();
      element.close();
    };
    element.append(h("div.stack", h("h2", heading), content(done, cancel)), iconButton("close", "Close", cancel));
    element.onclose = () => {
      open.abort();
      element.remove();
      reject(new Refusal("cancelled"));
    };
    on("navigated", cancel, open.signal);
    signal?.addEventListener("abort", cancel, { signal: open.signal });
    document.body.append(element);
    element.showModal();
  });
}

/** Asks before something that cannot be undone. @param {string} question @param {Child} consequence
 * @param {string} verb @param {AbortSignal} [signal] */
export function confirm(question, consequence, verb, signal) {
  return dialog(
    question,
    (done, cancel) =>
      form(done, h("p", consequence), h("div.row.end", button("Cancel", cancel), h("button.button.danger", verb))),
    signal,
  );
}
