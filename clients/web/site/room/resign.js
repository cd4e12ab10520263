// Ending one's own attempt, after asking.
import { ask } from "../core/connection.js";
import { count } from "../core/format.js";
import { confirm } from "../ui/dialog.js";
import { current, mySeat } from "./current.js";

/** @param {AbortSignal} signal Closes the question. */
export async function resign(signal) {
  const { room, deadEnd } = current;
  const cards = count((room && mySeat(room)?.cards) ?? 0, "card");
  const final = room?.kind === "daily" ? " There is no second try at this daily." : "";
  if (deadEnd)
    await confirm("Out of moves", `Your game ends as out of moves, with ${cards} up.${final}`, "End my game", signal);
  else await confirm("Resign?", `Your attempt ends here, with ${cards} up.${final}`, "Resign", signal);
  await ask({ type: "resign" });
}
