// Who hosts a series, and for how long.
import { serverNow } from "../core/clock.js";
import { tell } from "../core/connection.js";
import { isMe } from "../core/session.js";
import { plainName } from "../ui/names.js";
import { current } from "./current.js";
import { timeUntil } from "./race-clock.js";

/** @import { Room } from "../../protocol.js" */

/** A host has a minute, so a touch in its first 20 seconds changes too little to send. */
const WORTH_RENEWING = 40_000;
const BETWEEN_RENEWALS = 5000;

/** @param {Pick<Room, "host">} room */
export const amHost = ({ host }) => host !== undefined && isMe({ id: host });

/** Empty unless someone is waiting on the host. */
export function handoverWords() {
  const { room, series } = current;
  if (!series?.host_until || !series.host || series.phase !== "lobby") return "";
  const handover = `in ${timeUntil(series.host_until)} a player who is ready becomes the host.`;
  if (!isMe(series.host)) return `If ${plainName(series.host)} does nothing, ${handover}`;
  return room?.code === series.code ? `Unless you tap or type here, ${handover}` : `Unless you join them, ${handover}`;
}

/** Tells the server that a host who touches the page is really there. @param {AbortSignal} signal */
export function keepHostingWhileHere(signal) {
  let renewedAt = -Infinity;
  const renew = () => {
    const { host, host_until = Infinity } = current.series ?? {};
    const now = serverNow();
    if (!host || !isMe(host) || host_until - now > WORTH_RENEWING || now - renewedAt < BETWEEN_RENEWALS) return;
    renewedAt = now;
    tell({ type: "keep_hosting" });
  };
  for (const touch of ["pointerdown", "keydown", "input", "wheel"])
    addEventListener(touch, renew, { signal, passive: true });
}
