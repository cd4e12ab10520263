// Asking who someone is, at the moment that it matters.
import { insist } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { comeBack, session } from "../core/session.js";
import { button, field, form, input, passwordField } from "./controls.js";
import { dialog } from "./dialog.js";

export function nameInput(value = "") {
  return input("name", { value, maxlength: 100, autocomplete: "nickname", spellcheck: "false", enterkeyhint: "go" });
}

/** @param {() => unknown} done */
export function signInForm(done) {
  return form(
    async ({ name, password }) => {
      await insist({ type: "sign_in", name, password });
      await done();
    },
    field("Name", input("name", { autocomplete: "username", spellcheck: "false" })),
    passwordField("Password", "password", "current"),
    h("button.button.primary", "Sign in"),
  );
}

/** A name and one button, with a way to sign in instead. @param {string} verb @param {() => unknown} done
 * @param {Node} [keyField] For the key of a private site. */
export function nameForm(verb, done, keyField, { signInFirst = false } = {}) {
  const element = h("div.stack");
  const name = nameInput();
  name.autofocus = true;
  const asGuest = form(
    async ({ name, site_key }) => {
      if (!session.player) await comeBack(); // a second guest would replace the token that another tab has saved
      if (!session.player) await insist({ type: "hello", name, site_key }, "already_greeted");
      await done();
    },
    field("Your name", name),
    keyField,
    h("button.button.primary.large", verb),
  );
  const offer = (/** @type {boolean} */ signingIn) => {
    const other = button(signingIn ? "Play as a guest" : "Sign in", () => swap(!signingIn), { class: "link" });
    fill(
      element,
      signingIn ? signInForm(done) : asGuest,
      h("p.aside", signingIn ? "New here? " : "Have a password? ", other),
    );
  };
  const swap = (/** @type {boolean} */ signingIn) => {
    offer(signingIn);
    element.querySelector("input")?.focus();
  };
  offer(signInFirst);
  return element;
}

/** Resolves once the player has a name, asking for one if need be. */
export async function identified() {
  if (!session.player) await comeBack();
  if (!session.player) await dialog("What shall we call you?", (done) => nameForm("Continue", done));
}
