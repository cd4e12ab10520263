// How a page keeps up with the server: through changes made anywhere, midnight, a reconnection and a new player.
import { ask, Refusal, tell } from "./connection.js";
import { either, on } from "./events.js";
import { refresh } from "./router.js";
import { session } from "./session.js";

/** @import { ClientMessage } from "../../protocol.js" */
/** @import { Answer } from "./connection.js" */
/** @typedef {Extract<ClientMessage, { watch?: boolean }>} Watchable */

const RETRY_AFTER = 3000;

/**
 * Draws the reply to a request, and again whenever it changes. A page can follow one request of each type.
 * If the request is refused, now or later, the page shows that instead, unless the request is `optional`.
 * Resolves after the first drawing, with a function that asks again at once, perhaps for something else.
 * @template {Watchable["type"]} Type
 * @param {Watchable & { type: Type }} request
 * @param {(reply: Answer<Type>) => void} draw
 * @param {AbortSignal} signal
 */
export async function follow(request, draw, signal, { optional = false } = {}) {
  let playerId = session.player?.id;
  let listening = false;
  let retry = 0;

  /** @param {any} message */
  const show = ({ ref: _, ...reply }) => draw(reply);

  async function read() {
    clearTimeout(retry);
    signal.throwIfAborted();
    const reply = await ask({ .../** @type {Watchable} */ (request), watch: true });
    signal.throwIfAborted();
    // Not before: an earlier message of this type was meant for the last page.
    if (!listening) on(reply.type, (news) => news.ref === undefined && show(news), signal);
    listening = true;
    show(reply);
  }

  /** @param {unknown} error */
  function recover(error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    if (error.passing) retry = setTimeout(again, RETRY_AFTER);
    else if (error.code !== "offline" && !optional) refresh();
  }

  function again(instead = request) {
    request = instead;
    return read().catch(recover);
  }

  function notePlayer() {
    if (session.player && session.player.id !== playerId) again();
    playerId = session.player?.id;
  }

  on("up", () => again(), signal);
  on("player", notePlayer, signal);
  on("unwatched", (ended) => ended.request === request.type && recover(new Refusal(ended.code)), signal);
  signal.addEventListener("abort", () => tell({ type: "unwatch", request: request.type }));
  await (optional ? again() : read());
  return again;
}

/** Does `work` now or, for a visitor, once they have given a name. @param {() => unknown} work
 * @param {AbortSignal} signal */
export function onceNamed(work, signal) {
  if (session.player) return work();
  const named = new AbortController();
  on("player", () => session.player && [named.abort(), work()], either(signal, named.signal));
}
