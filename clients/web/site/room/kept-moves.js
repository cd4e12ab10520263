// Unsaved moves, kept in this browser for each player and room, until the server has stored them or never can.
import { serverNow } from "../core/clock.js";
import { ask } from "../core/connection.js";
import { on } from "../core/events.js";
import { recall, remember } from "../core/memory.js";
import { session } from "../core/session.js";
import { toast } from "../ui/toast.js";
import { current, mySeat } from "./current.js";

/** @import { Room } from "../../protocol.js" */
/** @typedef {Record<string, import("../board/queue.js").Unsaved & { until: number }>} Kept */

/** Milliseconds after a race's end in which a player who comes back is still told that moves were left out. */
const GRACE = 24 * 60 * 60 * 1000;

/** @returns {Kept} */
function allKept() {
  try {
    const entries = Object.entries(/** @type {Kept} */ (JSON.parse(recall("moves") ?? "{}")));
    return Object.fromEntries(entries.filter(([, { until }]) => until > serverNow()));
  } catch {
    return {};
  }
}

/** @param {Kept} kept */
const keepAll = (kept) => remember("moves", Object.keys(kept).length ? JSON.stringify(kept) : null);

/** @param {Room} room @returns {import("../board/unsaved.js").Shelf} */
export function shelfFor({ code, ends_at = 0 }) {
  const key = `${session.player?.id} ${code}`;
  return {
    read: () => allKept()[key],
    write(unsaved) {
      const { [key]: _, ...others } = allKept();
      return keepAll(unsaved ? { ...others, [key]: { ...unsaved, until: ends_at + GRACE } } : others);
    },
  };
}

/** An attempt that has ended gets no table, so its kept moves are settled here. @param {Room} room */
async function settleEnded(room) {
  const shelf = shelfFor(room);
  const ending = mySeat(room)?.ending;
  if (!ending || !shelf.read()) return;
  await ask({ type: "board" });
  const { board } = current;
  const kept = shelf.read();
  if (!kept || board?.code !== room.code) return;
  shelf.write(undefined);
  const leftOut = kept.moves.some(({ seq }) => seq > board.seq) || (kept.waiting.length && ending !== "won");
  if (leftOut) toast("Your game ended before your last moves reached the server, so they do not count.");
}

// If the board cannot be had just now, the next `room` tries again.
on("room", (room) => settleEnded(room).catch(() => {}));
on("welcome", () => keepAll(allKept()));
