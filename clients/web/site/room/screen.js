// What the room's page expects of the screen for each phase.

/** @import { Room } from "../../protocol.js" */
/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {(room: Room) => void} update Called at once, and after each change to the room or its series.
 * @property {(room: Room) => Promise<unknown>} [finish] The next screen waits for this.
 */
/** @typedef {(room: Room, chat: HTMLElement, signal: AbortSignal) => Screen} MakeScreen */

export {};
