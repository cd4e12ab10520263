// The room that this socket is in. It is followed from before its page is drawn, so that nothing said early is missed.
import { ask, insist, Refusal } from "../core/connection.js";
import { emit, on } from "../core/events.js";
import { recall, remember } from "../core/memory.js";
import { isMe } from "../core/session.js";

/** @import { Board, Chat, ClientMessage, Moved, Room, Series } from "../../protocol.js" */

const CHAT_KEPT = 200;
const EVICTIONS = ["seat_taken", "removed", "room_expired"];

export const current = {
  /** @type {Room | null} */
  room: null,
  /** @type {Series | null} */
  series: null,
  /** This socket only watches, even if the player has a seat. */
  spectating: false,
  /** Why the server has put this socket out of the room. @type {Refusal | null} */
  eviction: null,
  /** The last whole board, for a table that is set up after it came. @type {Board | null} */
  board: null,
  /** Only useless moves are left. */
  deadEnd: false,
  /** The series' chat. @type {Chat[]} */
  chat: [],
  /** What the player has typed there and not yet sent. */
  draft: "",
};

/** The rooms that are known to be of the current series. @type {Set<string>} */
const seriesCodes = new Set();
/** The requests that are taking the socket to a room. @type {Set<ClientMessage>} */
const joining = new Set();

/** @param {Room} room */
export const mySeat = (room) => room.players.find(isMe);

/** The player's seat, if this socket sits in it. @param {Room} room */
export const heldSeat = (room) => (current.spectating ? undefined : mySeat(room));

/** @param {Room} room */
export const underWay = ({ phase }) => phase === "countdown" || phase === "racing";

/** Whether the player has an attempt to play here, on this socket or not. @param {Room} room */
export function amRacing(room) {
  const seat = mySeat(room);
  return underWay(room) && seat !== undefined && !seat.ending;
}

/** Whether the room has rematches and a chat. @param {Room} room */
export const hasSeries = ({ kind }) => kind === "race" || kind === "quick";

/** The commitment as this browser first saw it, before the seed was shown. @param {string} code */
export function witnessed(code) {
  const [room, commitment] = (recall("commitment") ?? "").split(" ");
  return room === code ? commitment : undefined;
}

/** While a room is being entered, its parts come one by one. The page hears once they are all here. */
function changed() {
  if (joining.size) return;
  if (current.room?.phase === "lobby" && !mySeat(current.room)) current.spectating = true;
  emit("roomChanged");
}

/** @param {Room} room */
function continuesSeries({ code, rematch = "" }) {
  const follows = (/** @type {ClientMessage} */ request) =>
    request.type === "rematch" || (request.type === "join_room" && seriesCodes.has(request.code));
  return seriesCodes.has(code) || seriesCodes.has(rematch) || [...joining].some(follows);
}

on("room", (room) => {
  if (!continuesSeries(room)) {
    seriesCodes.clear();
    Object.assign(current, { series: null, chat: [], draft: "" });
  }
  seriesCodes.add(room.code);
  current.room = room;
  current.eviction = null;
  if (room.commitment && !room.seed && !witnessed(room.code)) remember("commitment", `${room.code} ${room.commitment}`);
  changed();
});

on("series", (series) => {
  seriesCodes.add(series.code);
  current.series = series;
  changed();
});

on("progress", ({ players }) => {
  for (const progress of players) {
    const seat = current.room?.players.find(({ id }) => id === progress.id);
    if (seat) Object.assign(seat, { idle_at: undefined, place: undefined }, progress);
  }
  changed();
});

on("board", (board) => {
  const watched = current.spectating;
  Object.assign(current, { board, spectating: false });
  if (watched) changed();
  countMine(board);
});
on("moved", countMine);

/** @param {Board | Moved} state */
function countMine({ cards, buried, dead_end }) {
  current.deadEnd = dead_end;
  const seat = current.room && mySeat(current.room);
  if (!seat || (seat.cards === cards && seat.buried === buried)) return;
  Object.assign(seat, { cards, buried });
  changed();
}

// The server repeats its recent lines on every entry. Older ones, and those from before a restart, are only here.
on("chat", (line) => {
  const known = current.chat.some(
    ({ at, player, text }) => at === line.at && player.id === line.player.id && text === line.text,
  );
  if (known) return;
  current.chat = [...current.chat, line].sort((one, other) => one.at - other.at).slice(-CHAT_KEPT);
  changed();
});

on("mutes", ({ rows }) => {
  current.chat = current.chat.filter((line) => !rows.some(({ player }) => player.id === line.player.id));
  changed();
});

on("error", ({ code, message }) => {
  if (!EVICTIONS.includes(code)) return;
  current.eviction = new Refusal(code, message);
  changed();
});

/** An attempt's board comes before the answer that joins its room. @param {Room} room */
const beganWithoutMe = (room) => room.phase === "racing" && hasSeries(room) && !current.board && !mySeat(room)?.ending;

/** Whether a request that has been answered left this socket watching. @param {ClientMessage} request */
function onlyWatches(request) {
  if ("spectate" in request && request.spectate) return true;
  return (
    request.type === "join_room" && request.sit_late === false && beganWithoutMe(/** @type {Room} */ (current.room))
  );
}

/** Sends a request that ends in a room. The server then repeats the board. @param {ClientMessage} request */
export async function join(request) {
  joining.add(request);
  current.board = null;
  try {
    // A daily's clock runs from the moment it is asked for, and asking again only resumes it.
    await (request.type === "play_daily" ? insist(request) : ask(request));
    current.spectating = onlyWatches(request);
  } finally {
    joining.delete(request);
    changed();
  }
}
