// What a moderator can do. Each is safe to repeat, and the page follows the server to show what came of it.
import { insist } from "../core/connection.js";
import { h } from "../core/dom.js";
import { isMe } from "../core/session.js";
import { button, field, form, input } from "../ui/controls.js";
import { confirm, dialog } from "../ui/dialog.js";
import { plainName } from "../ui/names.js";
import { toast } from "../ui/toast.js";

/** @import { PastAttempt, Player, Subject } from "../../protocol.js" */
/** @typedef {() => unknown} Changed Asks the server again at once. */

/** @param {Player} player */
async function ban(player) {
  const effect = "They are signed out, turned away and taken off the boards. You can lift the ban later.";
  await confirm(`Ban ${plainName(player)}?`, effect, "Ban");
  await insist({ type: "ban", player: player.id });
  toast(`${plainName(player)} is banned.`);
}

/** @param {Player} player */
async function unban(player) {
  await insist({ type: "unban", player: player.id });
  toast(`${plainName(player)} can play again.`);
}

/** @param {Player} player */
function rename(player) {
  const effect = player.registered ? "They will need the new name to sign in again. " : "";
  return dialog(`Rename ${plainName(player)}`, (done, cancel) =>
    form(
      ({ name }) => insist({ type: "rename_player", player: player.id, name }).then(done),
      field("New name", input("name", { value: `Player ${player.id}` })),
      h("p.aside", `${effect}They can still choose another.`),
      h("div.row.end", button("Cancel", cancel), h("button.button.primary", "Rename")),
    ),
  );
}

/** @param {Player} player */
async function markProgram(player) {
  const effect = "The account is labelled, and leaves the people's boards for the programs'. This cannot be undone.";
  await confirm(`Mark ${plainName(player)} as a program?`, effect, "Mark as a program");
  await insist({ type: "mark_program", player: player.id });
  toast(`${plainName(player)} is marked as a program.`);
}

/** @param {Player} player @param {PastAttempt} result */
async function voidResult(player, { code }) {
  const effect = "It leaves every board, and any change of rating is taken back. This cannot be undone.";
  await confirm(`Void this result of ${plainName(player)}?`, effect, "Void");
  await insist({ type: "void_result", player: player.id, code }, "not_found");
  toast("The result is void.");
}

/** The buttons for one player. `place` tells them from the same player's elsewhere on the page.
 * @param {Subject} subject @param {string} place @param {Changed} changed */
export function actionsOn({ player, banned, moderator }, place, changed) {
  /** @param {string} label @param {(player: Player) => Promise<unknown>} work */
  const action = (label, work, look = "") =>
    !moderator &&
    button(label, () => work(player).then(changed), { id: `${place}-${label.split(" ")[0]}`, class: look });
  const whom = isMe(player) ? "your own account" : "a moderator";
  return {
    ban: banned ? action("Unban", unban) : action("Ban", ban, "wary"),
    rename: action("Rename", rename),
    mark: !player.program && action("Mark as a program", markProgram),
    /** @param {PastAttempt} result */
    voiding: (result) => !result.voided && action("Void", () => voidResult(player, result), "wary"),
    limits: moderator && h("p.aside", `Only the site's host can act on ${whom}, with a command.`),
  };
}
