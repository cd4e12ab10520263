// The one socket: requests and their replies, noticing a dead line, and coming back.
import { catchUp, jumped, measure } from "./clock.js";
import { emit, on } from "./events.js";

/** @import { ClientMessage, ServerError, ServerMessage } from "../../protocol.js" */
/** @import { Messages } from "./events.js" */
/**
 * @typedef {{ hello: "welcome", sign_in: "welcome", visit: "catalogue", peek_room: "invitation", rename: "account",
 *   set_password: "account", export_data: "export", create_group: "group", join_group: "group",
 *   remove_member: "group", renew_invite: "group", quick_match: "matching", leave_group: "groups",
 *   mute: "mutes", unmute: "mutes",
 *   peek_group: "group_invitation", report: "reported", find_players: "found_players" }} Answers
 */
/** @template Type @typedef {Messages[Type extends keyof Answers ? Answers[Type] : Type & keyof Messages]} Answer */
/** @typedef {<Type extends ClientMessage["type"]>(request: ClientMessage & { type: Type }) => Promise<Answer<Type>>} Ask */

const QUIET = 15_000;
const PATIENCE = 12_000;
/** The first player of a daily may wait for its deal to be found, and every later request waits behind that one. */
const PATIENCE_WHILE_DEALING = 60_000;
/** A line seldom outlives a sleep, and until it is given up the page shows what was true before. */
const PATIENCE_ON_WAKING = 5_000;
const FIRST_RETRY = 500;
const SLOWEST_RETRY = 8_000;

export class Refusal extends Error {
  /** The request was sent and its answer never came, so it may have been carried out. */
  unanswered = false;

  /** @param {ServerError["code"] | "offline" | "cancelled"} code @param {string} message */
  constructor(code, message = "") {
    super(message);
    this.code = code;
  }

  /** Whether the same request may succeed in a moment. */
  get passing() {
    return this.code === "unavailable" || this.code === "rate_limited";
  }
}

const offline = () => new Refusal("offline", "the server cannot be reached just now");
const UNANSWERED = "the connection dropped before the server answered, so this may have happened all the same";
const unanswered = () => Object.assign(new Refusal("offline", UNANSWERED), { unanswered: true });

/** @type {Map<number, { resolve: (reply: any) => void, reject: (refusal: Refusal) => void, sent: number, type: string }>} */
const pending = new Map();
/** @type {(ask: Ask) => Promise<void>} */
let greet;
/** @type {WebSocket | null} */
let socket = null;
let up = false;
let lastRef = 0;
let failures = 0;
let retry = 0;
let heardAt = 0;
let unansweredSince = 0;

/** @param {typeof greet} greeting Runs first on every new socket. */
export function connect(greeting) {
  greet = greeting;
  open();
  setInterval(checkLine, 1000);
  addEventListener("online", wake);
  document.addEventListener("visibilitychange", () => document.hidden || wake());
}

function open() {
  clearTimeout(retry);
  socket = new WebSocket(new URL("ws", document.baseURI).href.replace("http", "ws"));
  unansweredSince = performance.now();
  const opened = socket;
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = () => hangUp();
  socket.onopen = async () => {
    try {
      await greet(exchange);
    } catch {
      if (socket === opened) hangUp();
      return;
    }
    up = true;
    failures = 0;
    emit("up");
  };
}

/** Drops the socket, fails what was waiting on it, and opens another after a random pause. */
function hangUp() {
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
  up = false;
  for (const { reject } of pending.values()) reject(unanswered());
  pending.clear();
  reopenLater();
  emit("down");
}

function reopenLater() {
  clearTimeout(retry);
  retry = setTimeout(reopen, Math.min(SLOWEST_RETRY, FIRST_RETRY * 2 ** failures++) * (0.25 + 0.75 * Math.random()));
}

/** After failed handshakes Firefox holds the next one back, for up to a minute. So none is tried while it must fail. */
async function reopen() {
  clearTimeout(retry);
  const answers = await serverAnswers();
  if (socket) return; // a waking page asked again, and was answered first
  if (answers) open();
  else reopenLater();
}

/** A proxy with no server behind it answers 502 or the like. One that hides `healthz` must not keep players out. */
function serverAnswers() {
  return fetch("healthz", { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PATIENCE) }).then(
    ({ status }) => status < 500,
    () => false,
  );
}

function wake() {
  if (!socket) reopen();
  else if (up) doubtLine();
}

function doubtLine() {
  const idle = pending.size === 0;
  tell({ type: "ping" });
  if (idle) unansweredSince = Math.min(unansweredSince, performance.now() - (PATIENCE - PATIENCE_ON_WAKING));
}

function checkLine() {
  const now = performance.now();
  const dealing = [...pending.values()].some(({ type }) => type === "play_daily");
  if (jumped()) wake();
  else if (unansweredSince && now - unansweredSince > (dealing ? PATIENCE_WHILE_DEALING : PATIENCE)) hangUp();
  else if (up && !unansweredSince && now - heardAt > QUIET) tell({ type: "ping" });
}

/** @param {ServerMessage} message */
function receive(message) {
  heardAt = performance.now();
  unansweredSince = 0;
  const request = pending.get(message.ref ?? 0);
  pending.delete(message.ref ?? 0);
  if ("now" in message) request ? measure(message.now, request.sent) : catchUp(message.now);
  emit(message.type, message);
  if (message.type === "error") request?.reject(new Refusal(message.code, message.message));
  else request?.resolve(message);
}

/** @param {ClientMessage} message */
function transmit(message) {
  unansweredSince ||= performance.now();
  socket?.send(JSON.stringify(message));
}

/** @type {Ask} */
function exchange(request) {
  return new Promise((resolve, reject) => {
    pending.set(++lastRef, { resolve, reject, sent: Date.now(), type: request.type });
    transmit({ ...request, ref: lastRef });
  });
}

/** Resolves once the socket is greeted, and fails if that takes long. @returns {Promise<unknown>} */
export function connected() {
  return new Promise((resolve, reject) => {
    if (up) return resolve(null);
    const signal = AbortSignal.timeout(PATIENCE);
    signal.onabort = () => reject(offline());
    on("up", resolve, signal);
  });
}

/** The reply to a request, or a `Refusal`. @type {Ask} */
export async function ask(request) {
  if (!up) await connected();
  return exchange(request);
}

/**
 * For a request that is safe to repeat. If its answer is lost, it is sent again to find out what happened.
 * @template {ClientMessage["type"]} Type
 * @param {ClientMessage & { type: Type }} request
 * @param {Refusal["code"]} [alreadyDone] How the repeat is refused if the first was carried out. Then there is no reply.
 * @returns {Promise<Answer<Type>>}
 */
export async function insist(request, alreadyDone) {
  /** @type {() => Promise<any>} */
  const once = () => ask(/** @type {ClientMessage} */ (request));
  try {
    return await once();
  } catch (lost) {
    if (!(lost instanceof Refusal && lost.unanswered)) throw lost;
    return once().catch((/** @type {Refusal} */ refusal) => {
      if (refusal.code === alreadyDone) return;
      throw refusal.code === "offline" || refusal.passing ? lost : refusal;
    });
  }
}

/** For a request that matters only to this socket, and whose outcome changes nothing. @param {ClientMessage} request */
export function tell(request) {
  if (up) exchange(request).catch(() => {});
}

/** For moves, which carry no `ref` and which the table resends by itself. @param {ClientMessage} message */
export function send(message) {
  if (up) transmit(message);
}
