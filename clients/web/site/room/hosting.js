// Who hosts a series, and for how long.
import { serverNow } from "../core/clock.js";
import { ask } from "../core/connection.js";
import { every } from "../core/dom.js";
import { isMe } from "../core/session.js";
import { plainName } from "../ui/names.js";
import { current } from "./current.js";
import { timeUntil } from "./race-clock.js";

/** @import { Room } from "../../protocol.js" */

/** A host has a minute. A touch is reported once this much is left, and so at most every ten seconds. */
const RENEW_AT = 50_000;

/** @param {Pick<Room, "host">} room */
export const amHost = ({ host }) => host !== undefined && isMe({ id: host });

/** Empty unless someone is waiting on the host. */
export function handoverWords() {
  const { room, series } = current;
  if (!series?.host_until || !series.host || series.phase !== "lobby") return "";
  const left = timeUntil(series.host_until);
  if (!isMe(series.host)) return `If ${plainName(series.host)} does nothing for ${left}, the host changes.`;
  return `${room?.code === series.code ? "Tap or type" : "Join them"} within ${left} to stay the host.`;
}

/** Tells the server that a host who touches the page is really there. @param {AbortSignal} signal */
export function keepHostingWhileHere(signal) {
  let touched = false;
  let renewed = 0;
  function renew() {
    const { host, host_until } = current.series ?? {};
    if (!host || !isMe(host) || !host_until) touched = false;
    else if (touched && host_until !== renewed && host_until - serverNow() <= RENEW_AT) {
      [touched, renewed] = [false, host_until];
      ask({ type: "keep_hosting" }).catch(() => (renewed = 0));
    }
  }
  function touch() {
    touched = true;
    renew();
  }
  for (const type of ["pointerdown", "keydown", "input", "wheel"])
    addEventListener(type, touch, { signal, passive: true });
  every(1000, renew, signal);
}
