import { ask } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { emit, on } from "../core/events.js";
import { chatIsOn, isMe } from "../core/session.js";
import { form, input } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { tappableName } from "../ui/name-menu.js";
import { playerName } from "../ui/names.js";
import { current } from "./current.js";
import { mayType, phrasesPanel } from "./phrases.js";

/** @import { Chat } from "../../protocol.js" */

const LONGEST = 300;
const COVERED_BY_BARS = 160;

/** @param {Node} name @param {Chat} said */
const spoken = (name, { text }) => [name, " ", h("bdi.said", text)];

/** On a phone the chat is often below the fold. Until it is seen, its newest line floats at the top and leads there.
 * @param {HTMLElement} scroller @param {AbortSignal} signal */
function unseenLine(scroller, signal) {
  const element = h("button.unseen-line", { hidden: true });
  element.onclick = () => {
    element.hidden = true;
    scroller.scrollIntoView({ block: "center" });
  };
  let inSight = true;
  /** @type {Chat | undefined} */
  let floating;
  const observer = new IntersectionObserver(
    (entries) => {
      inSight = Boolean(entries.at(-1)?.isIntersecting);
      element.hidden ||= inSight;
    },
    { rootMargin: `0px 0px -${COVERED_BY_BARS}px` },
  );
  observer.observe(scroller);
  signal.addEventListener("abort", () => observer.disconnect());
  /** @param {Chat} said */
  function show(said) {
    if (inSight || isMe(said.player)) return;
    fill(element, icon("chat"), " ", spoken(playerName(said.player), said));
    element.hidden = false;
    floating = said;
  }
  /** @param {Chat} said */
  function withdraw(said) {
    element.hidden ||= said === floating;
  }
  return { element, show, withdraw };
}

/** The series' chat. One box moves from screen to screen, and hands a half-typed line to the next room's box.
 * @param {AbortSignal} signal */
export function chatBox(signal) {
  const log = h("div.log", { role: "log", "aria-label": "Messages" });
  // The scroller's column is reversed, which keeps it at the newest line without any script.
  const scroller = h("div.scroller", { tabindex: 0, role: "group", "aria-label": "Chat history" }, log);
  const unseen = unseenLine(scroller, signal);
  const line = input("text", {
    id: "message",
    "aria-label": "Message",
    placeholder: "Say something",
    maxlength: LONGEST,
    enterkeyhint: "send",
  });
  const typing = form(say, h("div.joined", line, h("button.button", "Send")));
  const phrases = phrasesPanel();
  const element = h("section.chat", h("h2", "Chat"), scroller, typing, phrases.element, unseen.element);
  /** @type {Map<Chat, HTMLElement>} */
  const shown = new Map();

  function draw() {
    for (const [said, element] of shown) {
      if (current.chat.includes(said)) continue;
      element.remove();
      shown.delete(said);
      unseen.withdraw(said);
    }
    current.chat.forEach((said, index) => {
      if (shown.has(said)) return;
      const name = tappableName(said.player, { message: said });
      shown.set(said, log.insertBefore(h("p", spoken(name, said)), log.children[index] ?? null));
      unseen.show(said);
    });
    if (line.value !== current.draft) line.value = current.draft;
    typing.hidden = !mayType();
    phrases.update();
    element.hidden = !chatIsOn();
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
  return element;
}
