// The players, the chat and the rules: beside the table where there is room, and over it on a phone.
import { every, h } from "../core/dom.js";
import { on } from "../core/events.js";
import { ordinal } from "../core/format.js";
import { chatIsOn, gameInfo, isMe } from "../core/session.js";
import { iconButton } from "../ui/controls.js";
import { rulesOf } from "../ui/rules.js";
import { current, hasSeries } from "./current.js";
import { liveTermBadges, raceName } from "./terms.js";
import { nearest, track, trackNotes } from "./track.js";

/** @import { Room } from "../../protocol.js" */
/** @typedef {"players" | "chat" | "rules"} Part */

const LANES_IN_THE_BAR = 3;
const roomy = matchMedia("(min-width: 1000px) and (min-height: 520px)"); // as in race.css

/** @param {Room} room @param {AbortSignal} signal */
function about(room, signal) {
  const commitment = room.commitment && [h("h3", "Commitment"), h("code.hash", room.commitment)];
  const content = [h("h2", raceName(room)), liveTermBadges(signal), rulesOf(gameInfo(room.game), "h3"), commitment];
  return h("section.about", { tabindex: 0, "aria-label": "Rules" }, content);
}

/** @param {Room} room @param {HTMLElement} chat @param {AbortSignal} signal */
export function sidePanel(room, chat, signal) {
  const [few, all, notes] = [track("compact"), track("full"), trackNotes()];
  const field = h("span.field-size");
  const buttons = {
    players: h("button", { onclick: () => toggle("players") }),
    chat: iconButton("chat", "Chat", () => toggle("chat")),
    rules: iconButton("book", "Rules and tips", () => toggle("rules")),
  };
  const players = h(
    "section.players",
    { tabindex: 0, "aria-label": "Players" },
    h("h2", "Players"),
    all.element,
    notes.element,
  );
  const close = iconButton("close", "Close the panel", () => open(null));
  const element = h("aside.side", { "aria-label": "About this race" }, close, players, chat, about(room, signal));
  let heardAt = current.chat.at(-1)?.at ?? 0;

  /** @param {Part | null} part */
  function open(part) {
    element.dataset.open = part ?? "";
    for (const [name, button] of Object.entries(buttons)) button.ariaExpanded = String(name === part);
    if (part === "chat") buttons.chat.classList.remove("unread");
  }

  /** @param {Part} part */
  function toggle(part) {
    open(element.dataset.open === part ? null : part);
  }

  /** @param {import("../../protocol.js").Chat} line */
  function hear(line) {
    if (line.at > heardAt && element.dataset.open !== "chat") buttons.chat.classList.add("unread");
    heardAt = Math.max(heardAt, line.at);
  }

  const fit = () => open(roomy.matches ? "rules" : null);
  fit();
  roomy.addEventListener("change", fit, { signal });
  addEventListener("keydown", (event) => event.key === "Escape" && !roomy.matches && open(null), { signal });
  on("chat", hear, signal);
  every(1000, () => all.update(current.room?.players ?? []), signal); // a call of time counts down

  return {
    element,
    summary: h("div.summary", few.element, field, buttons.players),
    toggles: h("div.toggles", buttons.chat, buttons.rules),
    /** @param {Room} room */
    update({ players }) {
      const place = players.find(isMe)?.place;
      const racing = players.filter(({ absent }) => !absent).length;
      buttons.chat.hidden = !(hasSeries(room) && chatIsOn());
      few.update(nearest(players, LANES_IN_THE_BAR));
      all.update(players);
      notes.update(players);
      field.textContent = players.length > LANES_IN_THE_BAR ? `+${players.length - LANES_IN_THE_BAR}` : "";
      buttons.players.ariaLabel = place ? `Players: you are ${ordinal(place)} of ${racing}` : "Players";
    },
  };
}
