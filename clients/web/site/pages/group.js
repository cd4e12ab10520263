// One group: its members and its invitation.
import { ask } from "../core/connection.js";
import { h } from "../core/dom.js";
import { count } from "../core/format.js";
import { navigate, refresh } from "../core/router.js";
import { isMe, session } from "../core/session.js";
import { button, iconButton } from "../ui/controls.js";
import { confirm } from "../ui/dialog.js";
import { doorway } from "../ui/doorway.js";
import { icon } from "../ui/icons.js";
import { signInForm } from "../ui/identify.js";
import { listedName, plainName, playerName } from "../ui/names.js";
import { shareBox } from "../ui/share.js";

/** @import { Group, Player } from "../../protocol.js" */

/** @param {Group} group @param {Player} player */
function member({ id, owner }, player) {
  const remove = async () => {
    await confirm(
      "Remove this member?",
      [playerName(player), " can come back by the invitation link until you renew it."],
      "Remove",
    );
    await ask({ type: "remove_member", group: id, player: player.id });
    refresh();
  };
  const removable = isMe({ id: owner }) && !isMe(player);
  return h(
    "li",
    listedName(player),
    player.id === owner && h("span.aside", "Owner"),
    removable && iconButton("close", `Remove ${plainName(player)}`, remove),
  );
}

/** @param {Group} group */
async function renew({ id }) {
  await confirm("Renew the link?", "The old link will stop working. Members stay.", "Renew");
  await ask({ type: "renew_invite", group: id });
  refresh();
}

/** @param {Group} group */
async function leave({ id, owner, size }) {
  const handover = isMe({ id: owner }) ? "Its oldest member becomes the owner. " : "";
  await confirm(
    "Leave this group?",
    size > 1 ? `${handover}You will need an invitation to come back.` : "You are its only member, so it will close.",
    "Leave",
  );
  await ask({ type: "leave_group", group: id });
  navigate("groups", { replace: true });
}

/** @param {import("../core/router.js").Visit} visit */
export async function page({ params }) {
  if (!session.player) return doorway("Sign in", "Only its members can see a group.", signInForm(refresh));
  const group = await ask({ type: "group", group: Number(params.group) || 0 });
  const boards = h("a.button.primary", { href: `leaderboard?group=${group.id}` }, icon("trophy"), "Our leaderboards");
  const manage = h(
    "div.row",
    isMe({ id: group.owner }) && button("Renew the link", () => renew(group)),
    button("Leave the group", () => leave(group), { class: "wary" }),
  );
  return h(
    "div.page",
    h("header.heading", h("div", h("a.eyebrow", { href: "groups" }, "Groups"), h("h1", h("bdi", group.name))), boards),
    h(
      "div.columns",
      h(
        "section.panel",
        h("h2", count(group.size, "member")),
        h(
          "ul.list",
          group.members.map((player) => member(group, player)),
        ),
      ),
      h("section.panel", h("h2", "Invite someone"), shareBox(`g/${group.invite}`, "Invitation link"), manage),
    ),
  );
}
