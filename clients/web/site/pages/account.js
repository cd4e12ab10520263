// A player's name, password and data.
import { insist } from "../core/connection.js";
import { h, region } from "../core/dom.js";
import { on } from "../core/events.js";
import { navigate } from "../core/router.js";
import { session } from "../core/session.js";
import { button, field, form, passwordField } from "../ui/controls.js";
import { confirm, dialog } from "../ui/dialog.js";
import { doorway } from "../ui/doorway.js";
import { save } from "../ui/downloads.js";
import { icon } from "../ui/icons.js";
import { nameInput, signInForm } from "../ui/identify.js";
import { playerName } from "../ui/names.js";
import { toast } from "../ui/toast.js";
import { mutesPanel } from "./mutes.js";

/** @import { Player } from "../../protocol.js" */
/** @import { Child } from "../core/dom.js" */

/** @param {string} heading @param {string} words @param {Child[]} content */
const section = (heading, words, ...content) => h("section.panel", h("h2", heading), h("p.aside", words), content);

/** @param {Player} player */
function password({ name, registered }) {
  const change = form(
    async ({ password, current }) => {
      await insist({ type: "set_password", password, current });
      change.reset();
      toast(registered ? "Your password is changed." : "Your name is registered.");
    },
    h("input", { hidden: true, autocomplete: "username", value: name }), // for password managers
    registered && passwordField("Current password", "current", "current"),
    passwordField("New password, 8 characters or more", "password", "new"),
    h("button.button.primary", registered ? "Change password" : "Set password"),
  );
  const warning = "There is no e-mail here: only whoever runs this site can reset a lost password.";
  if (registered) return section("Password", `Changing it signs out your other devices. ${warning}`, change);
  return section(
    "Keep your name",
    `A password reserves your name and lets you sign in on other devices, with all your results. ${warning}`,
    change,
  );
}

/** @param {Player} player */
function rename({ name, id }) {
  const withheld =
    name === `Renamed player ${id}` && "This site no longer allows the name that you had, so choose another. ";
  const change = async (/** @type {Record<string, string>} */ { name }) => {
    await insist({ type: "rename", name });
    toast("Your name is changed.");
  };
  return section(
    "Name",
    `${withheld || ""}Your results stay with you.`,
    form(change, field("Your name", nameInput(name)), h("button.button", { id: "rename" }, "Rename")),
  );
}

/** @param {Player} player */
function devices({ registered }) {
  if (!registered) {
    const words = "Signing in leaves this guest and its results behind for good, unless you set a password first.";
    const signIn = () => dialog("Sign in", (done) => [h("p.aside", words), signInForm(done)]);
    return section("Another account", "Already registered a name?", h("div.row", button("Sign in", signIn)));
  }
  const everywhere = async () => {
    await confirm("Sign out everywhere?", "Every device, this one too, will need your password again.", "Sign out");
    await insist({ type: "sign_out", everywhere: true }, "hello_first");
  };
  const buttons = h(
    "div.row",
    button("Sign out", () => insist({ type: "sign_out" }, "hello_first")),
    button("Sign out everywhere", everywhere),
  );
  return section("Devices", "If you have lost a device, sign out everywhere.", buttons);
}

async function exportData() {
  const { account, attempts, next } = await insist({ type: "export_data" });
  for (let cursor = next; cursor; ) {
    const page = await insist({ type: "export_data", cursor });
    attempts.push(...page.attempts);
    cursor = page.next;
  }
  const file = new Blob([JSON.stringify({ account, attempts }, null, 2)], { type: "application/json" });
  save(file, "samedeal-export.json");
}

/** @param {Player} player */
function deleteAccount({ registered }) {
  return dialog("Delete your account?", (_done, cancel) =>
    form(
      async ({ password }) => {
        await insist({ type: "delete_account", password }, "hello_first");
        toast("Your account is deleted.");
        navigate("./", { replace: true });
      },
      h("p", "Your name, profile, ratings, places on the boards, memberships and solo games go for good."),
      h(
        "p",
        "Races with other people, and runs that someone has raced as a ghost, stay under “Deleted player”, with their moves and the change of rating shown in them.",
      ),
      registered && passwordField("Password", "password", "current"),
      h("div.row.end", button("Cancel", cancel), h("button.button.danger", "Delete for good")),
    ),
  );
}

/** @param {Player} player @param {HTMLElement} mutes */
function accountPage(player, mutes) {
  const data = h(
    "div.row",
    button([icon("download"), "Export my data"], exportData),
    button("Delete my account", () => deleteAccount(player), { class: "wary" }),
  );
  const who = h("p", player.registered ? "Signed in as " : "Playing as the guest ", playerName(player));
  const yourData = section("Your data", "Take a copy of your profile, groups and games, or delete your account.", data);
  return [
    h("header.heading", h("div", h("h1", "Account"), who), h("a.button", { href: `p/${player.id}` }, "My profile")),
    h(
      "div.columns",
      h("div.stack", password(player), devices(player)),
      h("div.stack", rename(player), mutes, yourData),
    ),
  ];
}

/** @param {import("../core/router.js").Visit} visit */
export async function page({ signal }) {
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
  const element = h("div.page");
  const mutes = await mutesPanel(signal);
  const draw = region(element, (/** @type {Player} */ player) => accountPage(player, mutes));
  draw(session.player ?? player);
  on("player", () => session.player && draw(session.player), signal);
  return element;
}
