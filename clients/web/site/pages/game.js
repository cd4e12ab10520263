// One game's rules and tips.
import { h } from "../core/dom.js";
import { gameInfo } from "../core/session.js";
import { enter, raceBot } from "../room/enter.js";
import { button } from "../ui/controls.js";
import { rulesOf } from "../ui/rules.js";

/** @param {import("../core/router.js").Visit} visit */
export function page({ params }) {
  const info = gameInfo(params.game);
  const game = info.id;
  const learn = () =>
    enter({ type: "create_room", game, hints: true, undo: "free", countdown: 0, time_limit: 3600 }, { start: true });
  return h(
    "div.page",
    h("header.heading", h("div", h("a.eyebrow", { href: "games" }, "Games and rules"), h("h1", info.name))),
    h(
      "div.columns.uneven",
      h("div.panel", rulesOf(info, "h2")),
      h(
        "section.panel",
        h("h2", "Try it"),
        h(
          "p.aside",
          info.proven
            ? "Deals are proven winnable."
            : "So few deals can be won that they are dealt at random: race for the most cards.",
        ),
        button("Practise with hints", learn, { class: "primary" }),
        button("Race a friend", () => enter({ type: "create_room", game })),
        button("Race a bot", () => raceBot(game)),
        h("a.button", { href: `daily/${game}` }, "Daily challenge"),
      ),
    ),
  );
}
