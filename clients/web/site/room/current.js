// The room that this socket is in. It is followed from before its page is drawn, so that nothing said early is missed.
import { ask } from "../core/connection.js";
import { emit, on } from "../core/events.js";
import { recall, remember } from "../core/memory.js";
import { isMe } from "../core/session.js";

/** @import { Board, Chat, ClientMessage, Moved, Room } from "../../protocol.js" */

const CHAT_KEPT = 200;

export const current = {
  /** @type {Room | null} */
  room: null,
  /** The last whole board, for a table that is set up after it came. @type {Board | null} */
  board: null,
  /** Only useless moves are left. */
  deadEnd: false,
  /** @type {Chat[]} */
  chat: [],
};

/** @param {Room} room */
export const mySeat = (room) => room.players.find(isMe);

/** @param {Room} room */
export function amRacing(room) {
  const seat = mySeat(room);
  return (room.phase === "countdown" || room.phase === "racing") && seat !== undefined && !seat.ending;
}

/** The commitment as this browser first saw it, before the seed was shown. @param {string} code */
export function witnessed(code) {
  const [room, commitment] = (recall("commitment") ?? "").split(" ");
  return room === code ? commitment : undefined;
}

on("room", (room) => {
  current.room = room;
  if (room.commitment && !room.seed && !witnessed(room.code)) remember("commitment", `${room.code} ${room.commitment}`);
  emit("roomChanged");
});

on("progress", ({ players }) => {
  for (const progress of players) {
    const seat = current.room?.players.find(({ id }) => id === progress.id);
    if (seat) Object.assign(seat, { idle_at: undefined }, progress);
  }
  emit("roomChanged");
});

on("board", (board) => {
  current.board = board;
  countMine(board);
});
on("moved", countMine);

/** @param {Board | Moved} state */
function countMine({ cards, buried, dead_end }) {
  current.deadEnd = dead_end;
  const seat = current.room && mySeat(current.room);
  if (!seat || (seat.cards === cards && seat.buried === buried)) return;
  Object.assign(seat, { cards, buried });
  emit("roomChanged");
}

on("chat", (line) => {
  current.chat = [...current.chat.slice(1 - CHAT_KEPT), line];
  emit("roomChanged");
});

/** Sends a request that ends in a room. The server then repeats the chat and the board. @param {ClientMessage} request */
export function join(request) {
  current.chat = [];
  current.board = null;
  return ask(request);
}
