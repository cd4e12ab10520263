// My groups, and making one.
import { insist } from "../core/connection.js";
import { h, region } from "../core/dom.js";
import { follow, onceNamed } from "../core/follow.js";
import { count } from "../core/format.js";
import { navigate } from "../core/router.js";
import { isMe } from "../core/session.js";
import { field, form, input } from "../ui/controls.js";
import { identified } from "../ui/identify.js";
import { empty } from "../ui/states.js";

/** @import { CreateGroup, GroupSummary, JoinGroup } from "../../protocol.js" */

/** @param {CreateGroup | JoinGroup} request */
async function open(request) {
  await identified();
  navigate(`groups/${(await insist(request)).id}`);
}

/** @param {GroupSummary} group */
function row({ id, name, size, owner }) {
  const facts = count(size, "member") + (isMe({ id: owner }) ? " · yours" : "");
  return h("li", h("a.name", { href: `groups/${id}` }, h("bdi", name)), h("span.aside", facts));
}

/** A link that leads nowhere is refused before anyone is asked for a name. @param {string} invite */
async function joinBy(invite) {
  await insist({ type: "peek_group", invite });
  await open({ type: "join_group", invite });
}

/** @param {import("../core/router.js").Visit} visit */
export async function page({ signal }) {
  const list = h("div.contents");
  const draw = region(list, (/** @type {GroupSummary[]} */ groups) =>
    groups.length ? h("ul.list", groups.map(row)) : empty("people", "You are in no group yet."),
  );
  draw([]);
  await onceNamed(() => follow({ type: "groups" }, ({ groups }) => draw(groups), signal), signal);
  const create = form(
    ({ name }) => open({ type: "create_group", name }),
    field("Group name", input("name", { maxlength: 100, placeholder: "The Friday table" })),
    h("button.button.primary", "Create the group"),
  );
  const join = form(
    ({ invite }) => joinBy(invite),
    field("Invitation link", input("invite", { spellcheck: "false", autocapitalize: "off" })),
    h("button.button", "Join the group"),
  );
  return h(
    "div.page",
    h(
      "header.heading",
      h(
        "div",
        h("h1", "Groups"),
        h("p", "Family, friends or the office: a group has its own view of every leaderboard."),
      ),
    ),
    h(
      "div.columns.uneven",
      h("section.panel", h("h2", "Your groups"), list),
      h("div.stack", h("section.panel", h("h2", "Start one"), create), h("section.panel", h("h2", "Join one"), join)),
    ),
  );
}
