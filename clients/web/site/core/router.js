// Real URLs. Showing one never creates anything on the server, so back and reload are always safe.
import { connected, Refusal } from "./connection.js";
import { emit, on } from "./events.js";
import { isStranger, session, siteName } from "./session.js";

/**
 * @typedef {object} Visit
 * @property {Record<string, string>} params
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the player leaves the page.
 */
/** @typedef {[pattern: string, load: () => Promise<{ page: (visit: Visit) => Promise<Node> | Node }>]} Route */
/** @typedef {{ loading: () => Node, failure: (error: unknown, retry: () => void) => Node, door: () => Node }} StandIns */

const SHOW_LOADING_AFTER = 250;
const RETRY_AFTER = 5000;
const root = new URL(document.baseURI).pathname;
const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/** @type {Route[]} */
let routes = [];
/** @type {StandIns} */
let standIns;
let visit = new AbortController();

/** The address of this page within the site, such as `daily/klondike-1`. */
export const here = () => location.pathname.slice(root.length).replace(/\/$/, "");

/** @param {StandIns} whileMissing What to show in place of a page. @param {Route[]} table */
export function startRouter(whileMissing, table) {
  routes = table;
  standIns = whileMissing;
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => show());
  document.addEventListener("click", followLink);
  on("dismissed", refresh);
  on("shutOut", refresh);
  show({ focus: false, land: true });
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  const modified = event.button || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!link || modified || link.hasAttribute("download") || !link.href.startsWith(document.baseURI)) return;
  event.preventDefault();
  navigate(link.href, { replace: link.href === location.href });
}

/** @param {string} address */
export function navigate(address, { replace = false } = {}) {
  const url = new URL(address, document.baseURI);
  const samePage = url.pathname === location.pathname;
  if (!replace) note({ scroll: scrollY });
  history[replace ? "replaceState" : "pushState"]({ scroll: samePage && replace ? scrollY : 0 }, "", url);
  show({ land: true });
}

/** Draws this page afresh. */
export function refresh() {
  note({ scroll: scrollY });
  show();
}

/** Keeps facts with this entry of the history, and perhaps corrects its address, without drawing anything.
 * @param {object} facts @param {string} address */
export function note(facts, address = location.href) {
  history.replaceState({ ...history.state, ...facts }, "", address);
}

/** `path` with a query of the values that are set. @param {string} path @param {Record<string, unknown>} values */
export function withQuery(path, values) {
  const set = Object.entries(values).filter(([, value]) => value !== undefined && value !== null && value !== "");
  return set.length ? `${path}?${new URLSearchParams(set.map(([name, value]) => [name, String(value)]))}` : path;
}

/** @param {string} heading */
export function setTitle(heading) {
  document.title = here() ? `${heading} · ${siteName}` : `${siteName}: race your friends at patience`;
}

/** @param {AbortSignal} signal */
async function draw(signal) {
  for (const [pattern, load] of routes) {
    const match = new RegExp(`^${pattern.replace(/:(\w+)/g, "(?<$1>[^/]+)")}$`).exec(here());
    if (!match) continue;
    const [{ page }] = await Promise.all([load(), session.catalogue ?? connected()]);
    signal.throwIfAborted();
    if (isStranger()) return standIns.door();
    return page({ params: { ...match.groups }, query: new URLSearchParams(location.search), signal });
  }
  throw new Refusal("not_found", "there is no page at this address");
}

/** Says why there is no page, and tries again by itself where that can help.
 * @param {unknown} error @param {AbortSignal} signal */
function recover(error, signal) {
  if (!(error instanceof Refusal)) return standIns.failure(error, () => location.reload());
  if (error.code === "offline") on("up", refresh, signal);
  if (error.passing) setTimeout(() => signal.aborted || refresh(), RETRY_AFTER);
  return standIns.failure(error, refresh);
}

/** Scrolls to what the page has marked as the reason for coming, if that is out of sight. */
function showLanding() {
  const landing = main.querySelector("[data-landing]");
  const before = scrollY;
  landing?.scrollIntoView({ block: "nearest" });
  if (scrollY !== before) landing?.scrollIntoView({ block: "center" });
}

/** With `land`, the player has just asked for this page. Without, they are coming back to where they were. */
async function show({ focus = true, land = false } = {}) {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const focused = main.contains(document.activeElement) && document.activeElement?.id;
  const slow = setTimeout(() => signal.aborted || main.replaceChildren(standIns.loading()), SHOW_LOADING_AFTER);
  emit("navigated");
  const content = await draw(signal).catch((error) => (signal.aborted ? "" : recover(error, signal)));
  clearTimeout(slow);
  if (signal.aborted) return;
  main.replaceChildren(content);
  setTitle(main.querySelector("h1")?.textContent ?? "");
  const wanted = (focused && document.getElementById(focused)) || main.querySelector("[autofocus]") || (focus && main);
  if (wanted instanceof HTMLElement) wanted.focus({ preventScroll: true });
  scrollTo(0, history.state?.scroll ?? 0);
  if (land) showLanding();
}
