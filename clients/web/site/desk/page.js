// The moderators' page. The server gives it a script of its own, which nobody else loads.
import { h } from "../core/dom.js";
import { follow } from "../core/follow.js";
import { refresh, withQuery } from "../core/router.js";
import { session } from "../core/session.js";
import { doorway } from "../ui/doorway.js";
import { signInForm } from "../ui/identify.js";
import { waitingCases } from "./cases.js";
import { logPanel } from "./log.js";
import { playerFile, search } from "./players.js";

const VIEWS = [
  ["", "Waiting"],
  ["players", "Players"],
  ["log", "Log"],
];

/** @param {string} view @param {URLSearchParams} query @param {AbortSignal} signal */
async function content(view, query, signal) {
  const cursor = query.get("cursor") ?? undefined;
  if (query.has("player")) return playerFile(Number(query.get("player")), cursor, signal);
  if (view === "log") return logPanel({ player: Number(query.get("of")) || undefined, cursor }, signal);
  if (view !== "players") return waitingCases(signal);
  await follow({ type: "moderation_log" }, () => {}, signal); // a search is not watched, so this notices a demotion
  return search(query.get("find") ?? "");
}

/** @param {import("../core/router.js").Visit} visit */
export async function page({ query, signal }) {
  if (!session.player) return doorway("Sign in", "This page is for the site's moderators.", signInForm(refresh));
  const view = query.has("player") ? "players" : (query.get("view") ?? "");
  const tabs = VIEWS.map(([name, label]) => {
    const current = name === view ? "page" : null;
    return h("a.button", { href: withQuery("moderators", { view: name }), "aria-current": current }, label);
  });
  const heading = h("header.heading", h("h1", "Moderators"));
  return h(
    "div.page.slim",
    heading,
    h("nav.views", { "aria-label": "Moderators" }, tabs),
    await content(view, query, signal),
  );
}
