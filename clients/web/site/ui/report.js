// Telling the moderators about a name, a message or a result.
import { insist } from "../core/connection.js";
import { h } from "../core/dom.js";
import { button, field, form, input, segmented } from "./controls.js";
import { dialog } from "./dialog.js";
import { identified } from "./identify.js";
import { plainName } from "./names.js";
import { toast } from "./toast.js";

/** @import { Chat, Player } from "../../protocol.js" */

const WHAT_IS_KEPT =
  "Moderators will see your name and any chat in this room around it, which is kept for 30 days. The player is not told.";
const SENT = "Thank you. Your report is with the moderators.";
const UNATTENDED = "Your report is kept for 30 days, but this site has no moderator to read it yet.";

/** @param {Player} player @param {{ message?: Chat, race?: string }} beside What the name stood beside. */
export async function report(player, { message, race }) {
  await identified();
  const thing = message
    ? { about: /** @type {const} */ ("message"), at: message.at }
    : race && { about: /** @type {const} */ ("result"), code: race };
  const quote = h("div", message && h("blockquote.quoted", h("bdi", message.text)));

  /** @param {string} note */
  async function send(note) {
    const what = thing && !quote.hidden ? thing : { about: /** @type {const} */ ("name") };
    const { attended } = await insist({ type: "report", player: player.id, note, ...what });
    toast(attended ? SENT : UNATTENDED);
  }

  /** @param {string} about */
  function choose(about) {
    quote.hidden = about === "name";
  }

  /** @param {string} about @returns {import("./controls.js").Choices} */
  const choices = (about) => [
    [about, `This ${about}`],
    ["name", "Their name"],
  ];
  await dialog(thing ? `Report ${plainName(player)}` : `Report the name ${plainName(player)}`, (done, cancel) =>
    form(
      ({ note }) => send(note).then(done),
      thing ? [segmented("What to report", choices(thing.about), thing.about, choose), quote] : null,
      field("What is wrong? (optional)", input("note", { required: false, maxlength: 300 })),
      h("p.aside", WHAT_IS_KEPT),
      h("div.row.end", button("Cancel", cancel), h("button.button.danger", "Send report")),
    ),
  );
}
