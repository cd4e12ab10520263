// The fields for a seed or a deck. Whichever was typed in last is the deal.
import { ask, Refusal } from "../core/connection.js";
import { h, setText } from "../core/dom.js";
import { field, input } from "../ui/controls.js";
import { explain } from "../ui/states.js";

/** @param {string} name @param {string} placeholder */
const textField = (name, placeholder) =>
  input(name, { placeholder, required: false, spellcheck: "false", autocapitalize: "off", enterkeyhint: "done" });

/** @param {() => boolean} isSet Whether the room has a seed or deck already. The server never sends it back. */
export function ownDeal(isSet) {
  const [seed, deck] = [textField("seed", "Any text, such as friday"), textField("deck", "52 cards: KS 6D 8D …")];
  const [outcome, problem] = [h("p.aside", { role: "status" }), h("p.problem", { role: "alert" })];
  /** @type {HTMLInputElement | undefined} */
  let typedIn;

  /** @param {string} good @param {string} bad */
  function tell(good, bad = "") {
    setText(outcome, good);
    setText(problem, bad);
  }

  async function send() {
    if (!typedIn && isSet()) return;
    const text = typedIn?.value.trim();
    if (!typedIn || !text) throw new Refusal("bad_message", "type a seed or a deck, or choose another kind of deal");
    const { name } = typedIn;
    await ask({ type: "set_options", [name]: text });
    if (typedIn.value.trim() === text) tell(`The race will be dealt from this ${name}.`);
  }

  /** Resolves to whether the room now has the deal that the fields show. If not, they say why. */
  const use = () =>
    send().then(
      () => true,
      (refusal) => {
        tell("", explain(refusal));
        return false;
      },
    );

  for (const text of [seed, deck]) {
    text.oninput = () => {
      typedIn = text;
      (text === seed ? deck : seed).value = "";
      tell("");
    };
    text.onchange = use;
  }

  return {
    element: h("div.stack.own-deal", field("Seed", seed), field("Deck", deck), outcome, problem),
    use,
    focus: () => (typedIn ?? seed).focus(),
    /** Empties the fields, when they are shown afresh. */
    reset() {
      seed.value = deck.value = "";
      typedIn = undefined;
      tell(isSet() ? "A seed or deck is already set. Type here to replace it." : "");
    },
  };
}
