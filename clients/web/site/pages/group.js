// One group: its members and its invitation.
import { insist } from "../core/connection.js";
import { h, region } from "../core/dom.js";
import { follow } from "../core/follow.js";
import { count } from "../core/format.js";
import { navigate, refresh } from "../core/router.js";
import { isMe, session } from "../core/session.js";
import { button, iconButton } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { doorway } from "../ui/doorway.js";
import { icon } from "../ui/icons.js";
import { signInForm } from "../ui/identify.js";
import { listedName } from "../ui/name-menu.js";
import { plainName, playerName } from "../ui/names.js";
import { shareBox } from "../ui/share.js";

/** @import { Group, Player } from "../../protocol.js" */

/** @param {Group} group @param {Player} player @param {() => unknown} changed */
function member({ id, owner }, player, changed) {
  const remove = async () => {
    await confirm(
      "Remove this member?",
      [
        playerName(player),
        " will not be able to come back by the present link. To let them back, renew the link and send them the new one.",
      ],
      "Remove",
    );
    await insist({ type: "remove_member", group: id, player: player.id }, "not_found");
    await changed();
  };
  const removable = isMe({ id: owner }) && !isMe(player);
  return h(
    "li",
    listedName(player),
    player.id === owner && h("span.aside", "Owner"),
    removable && iconButton("close", `Remove ${plainName(player)}`, remove),
  );
}

/** @param {Group} group @param {() => unknown} changed */
async function renew({ id }, changed) {
  await confirm(
    "Renew the link?",
    "The old link will stop working. Members stay, and anyone whom you removed can join by the new one.",
    "Renew",
  );
  await insist({ type: "renew_invite", group: id });
  await changed();
}

/** @param {Group} group */
async function leave({ id, owner, size }) {
  const handover = isMe({ id: owner }) ? "Whoever has been in it longest becomes the owner. " : "";
  await confirm(
    "Leave this group?",
    size > 1
      ? `${handover}You will need its invitation link to come back.`
      : "You are its only member, so it will close.",
    "Leave",
  );
  await insist({ type: "leave_group", group: id }, "not_found");
  navigate("groups", { replace: true });
}

/** @param {Group} group @param {() => unknown} changed */
function groupPage(group, changed) {
  const boards = h("a.button.primary", { href: `leaderboard?group=${group.id}` }, icon("trophy"), "Our leaderboards");
  const manage = h(
    "div.row",
    isMe({ id: group.owner }) && button("Renew the link", () => renew(group, changed), { id: "renew" }),
    button("Leave the group", () => leave(group), { id: "leave", class: "wary" }),
  );
  const members = group.members.map((player) => member(group, player, changed));
  return [
    h("header.heading", h("div", h("a.eyebrow", { href: "groups" }, "Groups"), h("h1", h("bdi", group.name))), boards),
    h(
      "div.columns",
      h("section.panel", h("h2", count(group.size, "member")), h("ul.list", members)),
      h("section.panel", h("h2", "Invite someone"), shareBox(`g/${group.invite}`, "Invitation link"), manage),
    ),
  ];
}

/** @param {import("../core/router.js").Visit} visit */
export async function page({ params, signal }) {
  if (!session.player) return doorway("Sign in", "Only its members can see a group.", signInForm(refresh));
  const element = h("div.page");
  /** @type {(group: Group) => void} */
  const draw = region(element, (group) => groupPage(group, () => askAgain()));
  const askAgain = await follow({ type: "group", group: Number(params.group) || 0 }, draw, signal);
  return element;
}
