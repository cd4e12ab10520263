// A link back to the lobby, for a player who has gone to look at another page.
import { h } from "../core/dom.js";
import { on } from "../core/events.js";
import { here } from "../core/router.js";
import { iconButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

const element = h("nav.way-back", { "aria-label": "Your room" });
const forget = () => element.remove();

on("navigated", () => /^(r|match)\//.test(here()) && forget());
on("dismissed", forget);

/** @param {string} code @param {boolean} watching */
export function offerWayBack(code, watching) {
  const link = h("a", { href: `r/${code}${watching ? "?watch" : ""}` }, icon("back"), `Back to room ${code}`);
  element.replaceChildren(link, iconButton("close", "Hide this link", forget));
  document.querySelector("main")?.before(element);
}
