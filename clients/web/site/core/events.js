// Everything that the parts of the page hear from the server and from each other.

/** @import { ServerMessage } from "../../protocol.js" */
/** @typedef {{ [Message in ServerMessage as Message["type"]]: Message }} Messages */
/**
 * @typedef {object} Happenings
 * @property {null} up The socket is open and greeted.
 * @property {null} down The socket has closed.
 * @property {null} player The player, or their name, has changed.
 * @property {string} dismissed The server has ended the session, and says why.
 * @property {null} shutOut A visitor can no longer read the site, which is private.
 * @property {null} navigated
 * @property {null} roomChanged The current room, its counts, its series or its chat have changed.
 */
/** @typedef {Messages & Happenings} Events */

const events = new EventTarget();

/** @template {keyof Events} Type
 * @param {Type} type @param {(detail: Events[Type]) => unknown} listener @param {AbortSignal} [signal] */
export function on(type, listener, signal) {
  events.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail), { signal });
}

/** @template {keyof Events} Type @param {Type} type @param {Events[Type]} [detail] */
export function emit(type, detail) {
  events.dispatchEvent(new CustomEvent(type, { detail }));
}

/**
 * Aborts when one of `signals` does. Safari got `AbortSignal.any` late, and collects its signal as garbage while
 * listeners still depend on it. Here the sources hold on to it.
 * @param {AbortSignal[]} signals
 */
export function either(...signals) {
  const joint = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) joint.abort(signal.reason);
    signal.addEventListener("abort", () => joint.abort(signal.reason), { signal: joint.signal });
  }
  return joint.signal;
}
