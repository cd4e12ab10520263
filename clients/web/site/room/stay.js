// The room that this socket is in. It is followed from before its page is drawn, so that nothing said early is missed.
import { ask, Refusal, tell } from "../core/connection.js";
import { emit, on } from "../core/events.js";
import { recall, remember } from "../core/memory.js";
import { navigate } from "../core/router.js";
import { isMe, session } from "../core/session.js";
import { identified } from "../ui/identify.js";

/** @import { Board, Chat, ClientMessage, Room } from "../../protocol.js" */

const CHAT_KEPT = 200;

export const stay = {
  /** @type {Room | null} */
  room: null,
  /** The last whole board, for a table that is set up after it came. @type {Board | null} */
  board: null,
  /** @type {Chat[]} */
  chat: [],
};

/** The socket is in a room whose page has yet to open. */
let arriving = false;
let entering = false;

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
  stay.room = room;
  session.racing[amRacing(room) ? "add" : "delete"](room.code);
  if (room.commitment && !room.seed && !witnessed(room.code)) remember("commitment", `${room.code} ${room.commitment}`);
  emit("stay");
});

on("progress", ({ players }) => {
  for (const progress of players) {
    const seat = stay.room?.players.find(({ id }) => id === progress.id);
    if (seat) Object.assign(seat, { idle_at: undefined }, progress);
  }
  emit("stay");
});

on("board", (board) => {
  stay.board = board;
  countMine(board);
});
on("moved", countMine);

/** @param {{ cards: number }} prospects */
function countMine({ cards }) {
  const seat = stay.room && mySeat(stay.room);
  if (!seat || seat.cards === cards) return;
  seat.cards = cards;
  emit("stay");
}

on("chat", (line) => {
  stay.chat = [...stay.chat.slice(1 - CHAT_KEPT), line];
  emit("stay");
});

on("down", () => {
  arriving = false;
});

/** Sends a request that ends in a room. The server then repeats the chat and the board. @param {ClientMessage} request */
export function join(request) {
  stay.chat = [];
  stay.board = null;
  return ask(request);
}

/** Opens the page of the room that the socket has just entered. */
export function arrive({ replace = false } = {}) {
  arriving = true;
  navigate(`r/${stay.room?.code}`, { replace });
}

/** Whether the socket is already in this room, by way of `arrive`. @param {string} code */
export function arrivedAt(code) {
  const arrived = arriving && stay.room?.code === code;
  arriving = false;
  return arrived;
}

/** For a page that is closing: leaves its room or queue, unless that is to go to the next room. */
export function leave() {
  if (!arriving) tell({ type: "leave_room" });
}

/** What a button does to make or find a room and go there. @param {ClientMessage} request */
export async function enter(request, { start = false, replace = false } = {}) {
  if (entering) throw new Refusal("cancelled");
  entering = true;
  try {
    await identified();
    await join(request);
    try {
      if (start) await ask({ type: "start" });
    } finally {
      arrive({ replace });
    }
  } finally {
    entering = false;
  }
}

/** @typedef {"easy" | "medium" | "hard"} Level */

export const botLevel = () => /** @type {Level} */ (recall("bot") ?? "medium");

/** @param {string} game */
export function raceBot(game, { replace = false } = {}) {
  return enter({ type: "create_room", game, bots: [botLevel()] }, { start: true, replace });
}
