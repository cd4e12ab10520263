// A group's invitation link. Joining takes a click, because members see each other.
import { insist, Refusal } from "../core/connection.js";
import { h, region } from "../core/dom.js";
import { follow } from "../core/follow.js";
import { count } from "../core/format.js";
import { navigate } from "../core/router.js";
import { session } from "../core/session.js";
import { form } from "../ui/controls.js";
import { doorway } from "../ui/doorway.js";
import { nameForm } from "../ui/identify.js";
import { explain, notice } from "../ui/states.js";

/** @import { GroupInvitation } from "../../protocol.js" */

/** @type {Partial<Record<Refusal["code"], string>>} */
const CLOSED = { not_found: "This invitation does not work", limit_reached: "This group is full" };

/** @param {import("../core/router.js").Visit} visit */
export async function page({ params: { invite }, signal }) {
  const join = async () => navigate(`groups/${(await insist({ type: "join_group", invite })).id}`, { replace: true });
  const verb = "Join the group";
  const [heading, facts, action] = [h("span"), h("span"), h("div.contents")];
  const drawAction = region(action, (/** @type {number | false} */ mine) => {
    if (mine) return h("a.button.primary.large", { href: `groups/${mine}` }, "Open the group");
    return session.player ? form(join, h("button.button.primary.large", verb)) : nameForm(verb, join);
  });

  /** @param {GroupInvitation} invitation */
  function draw({ id, name, size, member }) {
    heading.replaceChildren(member ? "You are in " : "You are invited to ", h("bdi", name));
    facts.replaceChildren(`A group of ${count(size, "member")}, with its own view of every leaderboard.`);
    drawAction(member && id);
  }

  try {
    await follow({ type: "peek_group", invite }, draw, signal);
  } catch (refusal) {
    const closed = refusal instanceof Refusal && CLOSED[refusal.code];
    if (!closed) throw refusal;
    return notice("people", closed, explain(refusal), h("a.button", { href: "./" }, "Home"));
  }
  return doorway(heading, facts, action);
}
