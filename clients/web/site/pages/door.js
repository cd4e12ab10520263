// What a stranger sees in place of any page of a private site.
import { h } from "../core/dom.js";
import { sentence } from "../core/format.js";
import { here, refresh } from "../core/router.js";
import { session, siteName } from "../core/session.js";
import { field, input } from "../ui/controls.js";
import { doorway } from "../ui/doorway.js";
import { nameForm } from "../ui/identify.js";

export function door() {
  const verbatim = { spellcheck: "false", autocapitalize: "off", autocorrect: "off" };
  const key = field("Site key", input("site_key", { maxlength: 1000, ...verbatim }));
  const words = session.turnedAway ?? "open a member’s invitation link, or ask whoever runs the site for its key";
  const signInFirst = here() === "account"; // where the masthead's "Sign in" leads
  const element = doorway(
    [h("bdi", siteName), " is private"],
    sentence(words),
    nameForm("Come in", refresh, key, { signInFirst }),
  );
  element.classList.add("door");
  return element;
}
