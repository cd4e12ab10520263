import { ask } from "../core/connection.js";
import { h } from "../core/dom.js";
import { emit, on } from "../core/events.js";
import { form, input } from "../ui/controls.js";
import { playerName } from "../ui/names.js";
import { current } from "./current.js";

/** @import { Chat } from "../../protocol.js" */

const LONGEST = 300;

/** The series' chat. One box moves from screen to screen, and hands a half-typed line to the next room's box.
 * @param {AbortSignal} signal */
export function chatBox(signal) {
  const log = h("div.log", { role: "log", "aria-label": "Messages" });
  const line = input("text", {
    id: "message",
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
    current.chat.forEach((said, index) => {
      if (shown.has(said)) return;
      const element = h("p", playerName(said.player), " ", h("bdi.said", said.text));
      shown.set(said, log.insertBefore(element, log.children[index] ?? null));
    });
    if (line.value !== current.draft) line.value = current.draft;
  }

  async function say() {
    const text = current.draft;
    if (text.trim()) await ask({ type: "chat", text });
    if (current.draft.startsWith(text)) current.draft = current.draft.slice(text.length);
    emit("roomChanged"); // by now the line may be in the next room's box
  }

  line.oninput = () => {
    current.draft = line.value;
  };
  on("roomChanged", draw, signal);
  draw();
  // The scroller's column is reversed, which keeps it at the newest line without any script.
  const scroller = h("div.scroller", { tabindex: 0, role: "group", "aria-label": "Chat history" }, log);
  return h("section.chat", h("h2", "Chat"), scroller, form(say, h("div.joined", line, h("button.button", "Send"))));
}
