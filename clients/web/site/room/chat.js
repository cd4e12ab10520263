import { ask } from "../core/connection.js";
import { h } from "../core/dom.js";
import { on } from "../core/events.js";
import { form, input } from "../ui/controls.js";
import { playerName } from "../ui/names.js";
import { current } from "./current.js";

/** @import { Chat } from "../../protocol.js" */

const LONGEST = 300;

/** The room's chat. One box moves from screen to screen, so a half-typed line survives the start and the finish.
 * @param {AbortSignal} signal */
export function chatBox(signal) {
  const log = h("div.log", { role: "log", "aria-label": "Messages" });
  const line = input("text", {
    "aria-label": "Message",
    placeholder: "Say something",
    maxlength: LONGEST,
    enterkeyhint: "send",
  });
  /** @type {Map<Chat, HTMLElement>} */
  const shown = new Map();

  function draw() {
    for (const [said, element] of shown) {
      if (current.chat.includes(said)) continue;
      element.remove();
      shown.delete(said);
    }
    for (const said of current.chat.filter((said) => !shown.has(said))) {
      shown.set(said, log.appendChild(h("p", playerName(said.player), " ", h("bdi.said", said.text))));
    }
  }

  async function say() {
    const text = line.value;
    if (text.trim()) await ask({ type: "chat", text });
    if (line.value.startsWith(text)) line.value = line.value.slice(text.length);
  }

  on("roomChanged", draw, signal);
  draw();
  // The scroller's column is reversed, which keeps it at the newest line without any script.
  const scroller = h("div.scroller", { tabindex: 0, role: "group", "aria-label": "Chat history" }, log);
  return h("section.chat", h("h2", "Chat"), scroller, form(say, h("div.joined", line, h("button.button", "Send"))));
}
