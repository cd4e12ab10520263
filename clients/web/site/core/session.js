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
  /** On a private site, what lets a friend in: the player's own pass, or the one that a visitor came with. */
  pass: "",
  /** @type {string | null} Why a private site no longer takes this browser's pass or token. */
  turnedAway: null,
};

export const siteName = document.querySelector("meta[name=application-name]")?.getAttribute("content") ?? "";

export const isStranger = () => Boolean(session.catalogue?.private) && !session.player && !session.pass;

/** This tab's own, so that signing in elsewhere does not change who it is in the middle of a race. */
let token = "";

export function startSession() {
  on("catalogue", (catalogue) => {
    session.catalogue = catalogue;
  });
  on("welcome", (welcome) => {
    if (welcome.token !== token) remember("token", welcome.token);
    token = welcome.token;
    remember("pass", null);
    Object.assign(session, { pass: welcome.site_pass ?? "", turnedAway: null });
    become(welcome.player);
  });
  on("account", ({ player }) => become(player));
  on("error", ({ code, message, ref }) => {
    if (code === "not_allowed" && ref === undefined && !session.player) shutOut();
    if (code === "banned" && (ref === undefined || !session.player)) session.turnedAway = message;
    if (!session.player || (code !== "signed_out" && code !== "banned")) return;
    if (code === "signed_out") forgetToken();
    dismiss(message);
  });
  // A link to the page that is open differs only after its `#`, so the browser loads nothing.
  addEventListener("hashchange", () => isStranger() && passInAddress() && location.reload());
  if (passInAddress()) remember("pass", passInAddress());
  connect(async (ask) => {
    const wasInside = session.catalogue && !isStranger();
    await Promise.all([ask({ type: "visit" }), comeBack(ask).catch(stayVisitorIfBanned)]);
    if (!session.catalogue?.private) session.pass = "";
    else if (!session.player) await showPass(ask);
    if (wasInside && isStranger()) emit("shutOut");
  });
}

const passInAddress = () => /^#(pass-[\w-]*)/i.exec(location.hash)?.[1] ?? null;

/** A friend looks around on the pass in their link until they have given a name. @param {Ask} send */
async function showPass(send) {
  const pass = recall("pass") ?? session.pass;
  if (!pass) return;
  try {
    await send({ type: "visit", site_key: pass });
    session.pass = pass;
  } catch (refusal) {
    if (!(refusal instanceof Refusal) || refusal.code !== "not_allowed") throw refusal;
    dropPass();
  }
}

function dropPass() {
  remember("pass", null);
  session.pass = "";
  session.turnedAway = "that invitation no longer works, or is cut short: ask for a new link, or for the site key";
}

function shutOut() {
  dropPass();
  emit("shutOut");
}

/** The headers that a private site wants with a download. @returns {Record<string, string>} */
export const credentials = () => ({ Authorization: session.player ? `Bearer ${token}` : `Key ${session.pass}` });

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
  session.pass = "";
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
