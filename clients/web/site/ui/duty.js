// A moderator's way to their page, from any other, with how much waits there.
import { fill, h } from "../core/dom.js";
import { on } from "../core/events.js";
import { session } from "../core/session.js";
import { icon } from "./icons.js";

export function dutyLink() {
  const element = h("span.contents");
  on("duty", ({ moderator, waiting }) => {
    const label = `Moderators: ${waiting || "nothing"} waiting`;
    const count = waiting > 0 && h("b", waiting > 99 ? "99+" : waiting);
    fill(
      element,
      moderator && h("a.duty", { href: "moderators", id: "duty", "aria-label": label }, icon("shield"), count),
    );
  });
  // A new socket is told again, but only if it is still a moderator's.
  on("welcome", () => element.replaceChildren());
  on("player", () => session.player || element.replaceChildren());
  return element;
}
