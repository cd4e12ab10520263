// Chat between strangers: the set phrases, and agreeing to more.
import { ask, insist } from "../core/connection.js";
import { h, region } from "../core/dom.js";
import { isMe } from "../core/session.js";
import { button } from "../ui/controls.js";
import { whoIs } from "./company.js";
import { current } from "./current.js";

/** @import { Player } from "../../protocol.js" */

const haveAgreed = () => Boolean(current.series?.agreed?.some((id) => isMe({ id })));

/** The others who are here and have agreed. */
const willing = () =>
  (current.series?.people ?? []).filter((each) => !isMe(each) && current.series?.agreed?.includes(each.id));

/** Whether free text would reach anyone. Until the series is known, a quick match is taken to be of strangers. */
export function mayType() {
  if (!current.series) return current.room?.kind !== "quick";
  return !current.series.phrases || (haveAgreed() && willing().length > 0);
}

/** @param {boolean} agreed @param {Player[]} others */
function terms(agreed, others) {
  if (!others.length)
    return agreed ? "Waiting for someone else to agree." : "Set phrases only, until two agree to more.";
  if (!agreed) return `${whoIs(others)} open to free chat.`;
  return `${whoIs(others)} in free chat with you, as anyone here who agrees will be. The rest see only phrases.`;
}

/** @param {[agreed: boolean, others: Player[]]} state */
function agreement([agreed, others]) {
  const toggle = () => insist({ type: "agree_to_chat", agree: !agreed });
  return [
    h("p.aside", { role: "status" }, terms(agreed, others)),
    button(agreed ? "Phrases only" : "Chat freely", toggle, { id: "agree", class: "small" }),
  ];
}

/** It hides itself among friends. */
export function phrasesPanel() {
  const [choice, offer] = [h("div.phrases", { role: "group", "aria-label": "Set phrases" }), h("div.agreement")];
  const element = h("div.strangers", choice, offer);
  const drawPhrases = region(choice, (/** @type {string[]} */ phrases) =>
    phrases.map((text) => button(text, () => ask({ type: "chat", text }), { class: "small" })),
  );
  const drawAgreement = region(offer, agreement);
  function update() {
    const phrases = current.series?.phrases;
    element.hidden = !phrases;
    drawPhrases(phrases ?? []);
    drawAgreement([haveAgreed(), willing()]);
  }
  return { element, update };
}
