// What surrounds every page: the navigation, the theme and the state of the connection.
import { fill, h } from "../core/dom.js";
import { on } from "../core/events.js";
import { sentence } from "../core/format.js";
import { recall, remember } from "../core/memory.js";
import { here } from "../core/router.js";
import { session } from "../core/session.js";
import { segmented } from "./controls.js";
import { dutyLink } from "./duty.js";
import { icon } from "./icons.js";
import { badge } from "./names.js";
import { floating, toast } from "./toast.js";

/** @type {[path: string, label: string, picture: import("./icons.js").IconName][]} */
const SECTIONS = [
  ["", "Play", "cards"],
  ["daily", "Daily", "calendar"],
  ["leaderboard", "Leaders", "trophy"],
  ["groups", "Groups", "people"],
  ["games", "Rules", "book"],
];

function navigation() {
  const element = h("nav.sections", { "aria-label": "Main" });
  on("navigated", () => {
    const links = SECTIONS.map(([path, label, picture]) => {
      const current = here().split("/")[0] === path && "page";
      return h("a", { href: path || "./", "aria-current": current || null }, icon(picture), label);
    });
    fill(element, links);
  });
  return element;
}

function whoAmI() {
  const element = h("a.whoami");
  const draw = () => {
    element.href = session.player ? `p/${session.player.id}` : "account";
    fill(element, icon("person"), h("bdi", session.player?.name ?? "Sign in"), session.player && badge(session.player));
  };
  on("player", draw);
  draw();
  return element;
}

function themeChoice() {
  /** @type {import("./controls.js").Choices} */
  const themes = [
    ["system", "System"],
    ["light", "Light"],
    ["dark", "Dark"],
  ];
  return segmented("Theme", themes, recall("theme") ?? "system", (theme) => {
    remember("theme", theme);
    dispatchEvent(new StorageEvent("storage")); // browsers tell only the other tabs
  });
}

function contactLine() {
  const element = h("p.aside.contact", { dir: "auto" });
  on("catalogue", ({ contact }) => fill(element, contact));
  return element;
}

function lineState() {
  const element = h("div.line-state", { role: "status" });
  on("down", () => element.hasChildNodes() || element.append(h("p", icon("offline"), "Reconnecting…")));
  on("up", () => element.replaceChildren());
  return element;
}

export function drawShell() {
  document.querySelector(".masthead")?.append(navigation(), whoAmI(), dutyLink());
  const footer = h("footer.footer", themeChoice(), contactLine());
  floating.append(lineState());
  document.body.append(footer, floating);
  on("dismissed", (reason) => toast(sentence(reason)));
}
