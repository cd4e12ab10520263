import { h } from "../core/dom.js";
import { gameInfo } from "../core/session.js";
import { doorway } from "../ui/doorway.js";
import { listedName } from "../ui/names.js";
import { shuffle } from "../ui/states.js";

/** A quick match has no lobby to set up: it starts by itself once it has a deal. @type {import("./room.js").MakeScreen} */
export function matched({ game, players }) {
  const company = h(
    "ul.list",
    players.map((seat) => h("li", listedName(seat, { link: false }))),
  );
  const dealing = h("p.dealing", { role: "status" }, shuffle(), "Finding a deal…");
  return { element: doorway("Match found", gameInfo(game).name, company, dealing), update() {} };
}
