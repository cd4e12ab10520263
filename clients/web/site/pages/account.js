// A player's name, password and data.
import { ask } from "../core/connection.js";
import { h } from "../core/dom.js";
import { navigate, refresh } from "../core/router.js";
import { session } from "../core/session.js";
import { button, field, form, input } from "../ui/controls.js";
import { confirm, dialog } from "../ui/dialog.js";
import { doorway } from "../ui/doorway.js";
import { icon } from "../ui/icons.js";
import { nameInput, signInForm } from "../ui/identify.js";
import { playerName } from "../ui/names.js";
import { toast } from "../ui/toast.js";

/** @import { Player } from "../../protocol.js" */
/** @import { Child } from "../core/dom.js" */

/** @param {string} heading @param {string} words @param {Child[]} content */
const section = (heading, words, ...content) => h("section.panel", h("h2", heading), h("p.aside", words), content);

/** @param {string} name @param {"current" | "new"} age */
const passwordInput = (name, age) => input(name, { type: "password", autocomplete: `${age}-password` });

/** @param {string} words */
function saved(words) {
  toast(words);
  refresh();
}

/** @param {Player} player */
function password({ name, registered }) {
  const change = form(
    async ({ password, current }) => {
      await ask({ type: "set_password", password, current });
      saved(registered ? "Your password is changed." : "Your name is registered.");
    },
    h("input", { hidden: true, autocomplete: "username", value: name }), // for password managers
    registered && field("Current password", passwordInput("current", "current")),
    field("New password, 8 characters or more", passwordInput("password", "new")),
    h("button.button.primary", registered ? "Change password" : "Set password"),
  );
  const warning = "There is no e-mail here: only whoever runs this site can reset a lost password.";
  if (registered) return section("Password", warning, change);
  return section(
    "Keep your name",
    `A password reserves your name and lets you sign in on other devices, with all your results. ${warning}`,
    change,
  );
}

/** @param {Player} player */
function rename({ name }) {
  const change = async (/** @type {Record<string, string>} */ { name }) => {
    await ask({ type: "rename", name });
    saved("Your name is changed.");
  };
  return section(
    "Name",
    "Your results stay with you.",
    form(change, field("Your name", nameInput(name)), h("button.button", "Rename")),
  );
}

/** @param {Player} player */
function devices({ registered }) {
  if (!registered) {
    const words = "Signing in leaves this guest and its results behind for good, unless you set a password first.";
    const signIn = () => dialog("Sign in", (done) => [h("p.aside", words), signInForm(done)]).then(refresh);
    return section("Another account", "Already registered a name?", h("div.row", button("Sign in", signIn)));
  }
  const everywhere = async () => {
    await confirm("Sign out everywhere?", "Every device, this one too, will need your password again.", "Sign out");
    await ask({ type: "sign_out", everywhere: true });
  };
  const buttons = h(
    "div.row",
    button("Sign out", () => ask({ type: "sign_out" })),
    button("Sign out everywhere", everywhere),
  );
  return section("Devices", "If you have lost a device, sign out everywhere.", buttons);
}

async function exportData() {
  const { account, attempts, next } = await ask({ type: "export_data" });
  for (let cursor = next; cursor; ) {
    const page = await ask({ type: "export_data", cursor });
    attempts.push(...page.attempts);
    cursor = page.next;
  }
  const file = new Blob([JSON.stringify({ account, attempts }, null, 2)], { type: "application/json" });
  h("a", { href: URL.createObjectURL(file), download: "samedeal-export.json" }).click();
}

/** @param {Player} player */
function deleteAccount({ registered }) {
  return dialog("Delete your account?", (_done, cancel) =>
    form(
      async ({ password }) => {
        await ask({ type: "delete_account", password });
        toast("Your account is deleted.");
        navigate("./", { replace: true });
      },
      h("p", "Your name, history and ratings go for good. Other people keep their results from races with you."),
      registered && field("Password", passwordInput("password", "current")),
      h("div.row.end", button("Cancel", cancel), h("button.button.danger", "Delete for good")),
    ),
  );
}

export function page() {
  const { player } = session;
  if (!player) {
    const guests = h(
      "p.aside",
      "No password? You need none: ",
      h("a", { href: "./" }, "just play"),
      ", and set one later.",
    );
    return doorway(
      "Sign in",
      "Carry on with your name and your results.",
      signInForm(() => navigate("./", { replace: true })),
      guests,
    );
  }
  const data = h(
    "div.row",
    button([icon("download"), "Export my data"], exportData),
    button("Delete my account", () => deleteAccount(player), { class: "wary" }),
  );
  return h(
    "div.page",
    h(
      "header.heading",
      h(
        "div",
        h("h1", "Account"),
        h("p", player.registered ? "Signed in as " : "Playing as the guest ", playerName(player)),
      ),
      h("a.button", { href: `p/${player.id}` }, "My profile"),
    ),
    h(
      "div.columns",
      h("div.stack", password(player), devices(player)),
      h(
        "div.stack",
        rename(player),
        section("Your data", "Take a copy of everything stored about you, or delete it.", data),
      ),
    ),
  );
}
