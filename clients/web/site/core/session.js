// Who is playing, and what the server offers.
import { ask, connect, Refusal } from "./connection.js";
import { emit, on } from "./events.js";
import { recall, remember } from "./memory.js";

/** @import { Catalogue, Player } from "../../protocol.js" */
/** @import { Ask } from "./connection.js" */

export const session = {
  /** @type {Player | null} */
  player: null,
  /** @type {Catalogue | null} */
  catalogue: null,
};

/** This tab's own, so that signing in elsewhere does not change who it is in the middle of a race. */
let token = "";

export function startSession() {
  on("catalogue", (catalogue) => {
    session.catalogue = catalogue;
  });
  on("welcome", (welcome) => {
    if (welcome.token !== token) remember("token", welcome.token);
    token = welcome.token;
    become(welcome.player);
  });
  on("account", ({ player }) => become(player));
  on("error", ({ code, message }) => {
    if (!session.player || (code !== "signed_out" && code !== "banned")) return;
    if (code === "signed_out") forgetToken();
    dismiss(message);
  });
  connect(async (ask) => {
    await Promise.all([ask({ type: "visit" }), comeBack(ask).catch(stayVisitorIfBanned)]);
  });
}

/** @param {Refusal} refusal */
function stayVisitorIfBanned(refusal) {
  if (refusal.code !== "banned") throw refusal;
}

/** Says hello with the token, if there is one. Another tab may have been given it. @param {Ask} send */
export async function comeBack(send = ask) {
  token ||= recall("token") ?? "";
  if (!token) return;
  try {
    await send({ type: "hello", token });
  } catch (refusal) {
    if (!(refusal instanceof Refusal) || refusal.code !== "bad_token") throw refusal;
    forgetToken();
    if (session.player) dismiss("you have been signed out");
  }
}

function forgetToken() {
  if (recall("token") === token) remember("token", null);
  token = "";
}

/** @param {string} reason */
function dismiss(reason) {
  become(null);
  emit("dismissed", reason);
}

/** @param {Player | null} player */
function become(player) {
  session.player = player;
  emit("player");
}

/** @param {{ id: number }} player */
export const isMe = (player) => player.id === session.player?.id;

export const games = () => session.catalogue?.games ?? [];

/** @param {string} id */
export function gameInfo(id) {
  const game = games().find((game) => game.id === id.toLowerCase());
  if (!game) throw new Refusal("unknown_game", `there is no game called “${id.slice(0, 40)}”`);
  return game;
}

export const favouriteGame = () => games().find((game) => game.id === recall("game")) ?? games()[0];

export const chatIsOn = () => session.catalogue?.chat ?? true;
