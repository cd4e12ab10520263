// The menu that opens on another player's name.
import { insist } from "../core/connection.js";
import { h } from "../core/dom.js";
import { chatIsOn, isMe, session } from "../core/session.js";
import { acting, button } from "./controls.js";
import { dialog } from "./dialog.js";
import { identified } from "./identify.js";
import { plainName, playerName } from "./names.js";
import { report } from "./report.js";
import { toast } from "./toast.js";

/** @import { Chat, Muted, Player } from "../../protocol.js" */
/** @import { Child } from "../core/dom.js" */
/**
 * What the name stood beside: a chat message, or a result in the race with that code. With neither, it is only a name.
 * @typedef {{ message?: Chat, race?: string }} Subject
 */

/** @param {Player} player */
const isPerson = ({ kind = "human", id, gone }) => kind === "human" && id > 0 && !gone;

/** @param {Player} player @param {boolean} block */
async function mute(player, block) {
  await identified();
  await insist({ type: "mute", player: player.id, block });
  toast(`${plainName(player)} is ${block ? "blocked" : "muted"}. You can undo it on your account page.`);
}

/** @param {Muted} muted */
export async function lift({ player, blocked }) {
  await insist({ type: "unmute", player: player.id });
  toast(`${plainName(player)} is no longer ${blocked ? "blocked" : "muted"}.`);
}

/** @param {Subject} subject */
function reportable({ message, race }) {
  if (message) return "this message, or their name";
  return race ? "this result, or their name" : "their name";
}

/** @param {Player} player @param {Subject} subject @param {boolean} link */
async function openMenu(player, subject, link) {
  const rows = session.player ? (await insist({ type: "mutes" })).rows : [];
  const muted = rows.find((row) => row.player.id === player.id);
  await dialog(plainName(player), (done) => {
    /** @param {string} label @param {Child} effect @param {() => Promise<unknown>} work */
    const item = (label, effect, work) =>
      h("div.menu-item", [button(label, () => work().then(done)), h("p.aside", effect)]);
    const leaveToReport = () => {
      done();
      return report(player, subject);
    };
    const blocking = "No chat from them, no quick match with them, and no way into rooms that you own.";
    return [
      link && h("a.button", { href: `p/${player.id}` }, "Profile"),
      muted
        ? item(
            muted.blocked ? "Unblock" : "Unmute",
            muted.blocked ? "You have blocked them." : "You have muted them.",
            () => lift(muted),
          )
        : chatIsOn() && item("Mute", "You see none of their chat. They are not told.", () => mute(player, false)),
      !muted?.blocked && item("Block", blocking, () => mute(player, true)),
      item("Report", `Tell the moderators about ${reportable(subject)}.`, leaveToReport),
    ];
  });
}

/** For a page that is about the player. @param {Player} player */
export const menuButton = (player) => button("Block or report", () => openMenu(player, {}, false), { id: "name-menu" });

/**
 * A name that opens the menu. With `link`, the menu leads to the profile, and so does the player's own name.
 * @param {Player} player @param {Subject & { link?: boolean, menu?: boolean }} options
 */
export function tappableName(player, { link = false, menu = true, ...subject } = {}) {
  if (!menu || !isPerson(player) || isMe(player)) return playerName(player, { link });
  const name = playerName(player);
  const words = /** @type {HTMLElement} */ (name.firstElementChild);
  const open = h("button.opens-menu", {
    "aria-haspopup": "dialog",
    onclick: acting(() => openMenu(player, subject, link)),
  });
  words.replaceWith(open);
  open.append(words);
  return name;
}

/** The same for a list, where the player looks for themselves.
 * @param {Player} player @param {Subject & { link?: boolean, menu?: boolean }} options */
export function listedName(player, options = {}) {
  const name = tappableName(player, { link: true, ...options });
  if (isMe(player)) name.append(" ", h("span.badge.you", "you"));
  return name;
}
