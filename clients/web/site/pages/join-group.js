// A group's invitation link. Joining takes a click, because members see each other.
import { ask } from "../core/connection.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/router.js";
import { session } from "../core/session.js";
import { form } from "../ui/controls.js";
import { doorway } from "../ui/doorway.js";
import { nameForm } from "../ui/identify.js";

/** @param {import("../core/router.js").Visit} visit */
export function page({ params: { invite } }) {
  const join = async () => navigate(`groups/${(await ask({ type: "join_group", invite })).id}`, { replace: true });
  const verb = "Join the group";
  return doorway(
    "You are invited to a group",
    "Its members share their own leaderboards.",
    session.player ? form(join, h("button.button.primary.large", verb)) : nameForm(verb, join),
  );
}
