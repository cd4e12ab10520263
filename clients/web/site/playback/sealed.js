// What stands in for a replay, a review or a ghost until its deal is unsealed.
import { Refusal } from "../core/connection.js";
import { h } from "../core/dom.js";
import { follow } from "../core/follow.js";
import { refresh } from "../core/router.js";
import { explain, notice } from "../ui/states.js";

/** @import { Visit } from "../core/router.js" */

/** A page about the race or the daily in its address, which opens by itself once that is unsealed.
 * @param {(visit: Visit) => Promise<Node>} page @returns {(visit: Visit) => Promise<Node>} */
export const onceUnsealed = (page) => async (visit) => {
  try {
    return await page(visit);
  } catch (refusal) {
    if (!(refusal instanceof Refusal) || refusal.code !== "sealed") throw refusal;
    const { code, game, day } = visit.params;
    await follow({ type: "seal", code, game, day }, ({ sealed }) => sealed || refresh(), visit.signal);
    const words = `${explain(refusal)} This page will then open by itself.`;
    return notice("lock", "Still sealed", words, h("a.button", { href: "./" }, "Home"));
  }
};
