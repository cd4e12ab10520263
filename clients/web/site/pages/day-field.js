// A date field that leaves the player alone while they type.
import { h } from "../core/dom.js";

/** A date changes with each digit that is typed. */
const TYPING_PAUSE = 600;

/** @param {(day: string) => unknown} choose @param {AbortSignal} signal */
export function dayField(choose, signal) {
  const element = h("input", { id: "day", type: "date", required: true, min: "2000-01-01", max: "2999-12-31" });
  let [shown, edited, pause] = ["", false, 0];
  element.oninput = () => {
    edited = true;
    clearTimeout(pause);
    pause = setTimeout(() => signal.aborted || (element.validity.valid && choose(element.value)), TYPING_PAUSE);
  };
  element.onblur = () => {
    if (!element.validity.valid) element.value = shown;
  };
  return {
    element,
    /** The day of the board. It moves on at midnight until the player picks one. @param {string} day */
    show(day) {
      if (!edited && day !== shown) element.value = day;
      shown = day;
    },
  };
}
