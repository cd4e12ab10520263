// Waiting for strangers.
import { serverNow } from "../core/clock.js";
import { every, fill, h, region, setText } from "../core/dom.js";
import { on } from "../core/events.js";
import { clockTime } from "../core/format.js";
import { note, refresh } from "../core/router.js";
import { gameInfo, session } from "../core/session.js";
import { join } from "../room/current.js";
import { arrive, leave, raceBot } from "../room/enter.js";
import { button } from "../ui/controls.js";
import { doorway } from "../ui/doorway.js";
import { icon } from "../ui/icons.js";
import { nameForm } from "../ui/identify.js";
import { shuffle } from "../ui/states.js";

/** @import { Matching } from "../../protocol.js" */

/** @param {import("../core/router.js").Visit} visit */
export async function page({ params, signal }) {
  const game = gameInfo(params.game);
  if (!session.player) return doorway("Find a match", game.name, nameForm("Find a match", refresh));
  // Back or reload must not seat anyone in a ranked race unasked.
  if (history.state?.queued) {
    const again = h("a.button.primary.large", { href: location.href }, "Find a match");
    return doorway("Find a match", game.name, again);
  }
  note({ queued: true });

  const [waited, company, offer] = [
    h("b", { role: "timer" }),
    h("p", { role: "status" }),
    h("div.stack", { role: "status" }),
  ];
  const queue = new AbortController();
  const queueing = AbortSignal.any([signal, queue.signal]);
  const wait = () => join({ type: "quick_match", game: game.id });
  let since = serverNow();

  function takeBot() {
    queue.abort();
    return raceBot(game.id, { replace: true }).catch((refusal) => {
      refresh();
      throw refusal;
    });
  }

  const drawOffer = region(
    offer,
    (/** @type {boolean} */ offered) =>
      offered && [
        h("p", "Nobody has come yet. Keep waiting, or race a bot, unranked."),
        button([icon("bot"), "Race a bot instead"], takeBot, { class: "primary large" }),
      ],
  );

  /** @param {Matching} matching */
  function draw({ waiting, offer_bot, since: began }) {
    since = began;
    fill(company, waiting > 1 ? `${waiting} players are here. The race starts in a moment.` : "Looking for players…");
    drawOffer(offer_bot);
  }

  on("matching", draw, queueing);
  // The room takes this page's place in the history, so that going back does not queue again.
  on("room", ({ kind, phase }) => kind === "quick" && phase !== "finished" && arrive({ replace: true }), queueing);
  on("up", () => wait().catch(refresh), queueing);
  signal.addEventListener("abort", leave);
  every(250, () => setText(waited, clockTime(serverNow() - since)), signal);
  await wait();
  return doorway(
    "Finding a match",
    game.name,
    h("div.waiting", shuffle(), waited, company),
    offer,
    h("a.button", { href: "./" }, "Stop looking"),
  );
}
