// The seed, checked here against the commitment and against the cards that were dealt.
import { ask } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { downloadButton } from "../ui/downloads.js";
import { icon } from "../ui/icons.js";
import { explain } from "../ui/states.js";
import { witnessed } from "./current.js";

/** @import { Room } from "../../protocol.js" */

const CARDS = [..."CDHS"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));

/** @param {string} text */
async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The cards sorted by the digest of `SEED:CARD`. @param {string} seed */
async function deckOf(seed) {
  const keyed = await Promise.all(CARDS.map(async (card) => (await sha256(`${seed}:${card}`)) + card));
  return keyed
    .sort()
    .map((key) => key.slice(-2))
    .join(" ");
}

/** @param {boolean} holds @param {string} yes @param {string} no */
const finding = (holds, yes, no) =>
  h("li", { class: holds ? "gain" : "loss" }, icon(holds ? "check" : "close"), holds ? yes : no);

/** @param {string} code @param {string} seed @param {string | undefined} commitment */
async function check(code, seed, commitment) {
  const [{ deck }, expected, digest] = await Promise.all([ask({ type: "replay", code }), deckOf(seed), sha256(seed)]);
  return h(
    "ul.findings",
    commitment &&
      finding(digest === commitment, "The seed matches the commitment.", "The seed does not match the commitment."),
    finding(
      deck === expected,
      "The seed gives the cards that were dealt.",
      "The seed does not give the cards that were dealt.",
    ),
  );
}

/** @param {string} code @param {string} seed @param {string | undefined} commitment */
function checkedHere(code, seed, commitment) {
  if (!crypto.subtle)
    return h("p.aside", "This browser does cryptography only over HTTPS, so check the deal with the command below.");
  const element = h("div", { role: "status" }, h("p.aside", "Checking in your browser…"));
  check(code, seed, commitment).then(
    (findings) => fill(element, findings),
    (error) => fill(element, h("p.aside", "The deal could not be checked. ", explain(error))),
  );
  return element;
}

/** @param {Room} room */
export function fairness({ code, seed, sealed, commitment: claimed }) {
  const commitment = witnessed(code) ?? claimed;
  const file = `samedeal-${code}.jsonl`;
  const fact = (/** @type {string} */ term, /** @type {string | undefined} */ text) =>
    text !== undefined && h("div", h("dt", term), h("dd", h("code.hash", h("bdi", text))));
  const facts =
    (commitment ?? seed) !== undefined &&
    h("dl.stack", fact("Commitment, shown before the first card", commitment), fact("Seed", seed));
  if (sealed) {
    const words = "Others can still play this deal for rank. Its seed, replay and review open once nobody can.";
    return [h("h2", icon("lock"), " Sealed for now"), h("p", words), facts];
  }
  return [
    h("h2", commitment ? "A fair deal" : "The deal"),
    seed === undefined
      ? h("p.aside", "This race was dealt from a deck that someone gave, so it has no seed.")
      : checkedHere(code, seed, commitment),
    facts,
    h("p.aside", "To check the deal, every move and the result on your own computer, download the record and run:"),
    h("code.hash", `samedeal verify ${file}`),
    downloadButton("Download the record", `races/${code}/record`, file),
  ];
}
