// Waiting for strangers.
import { serverNow } from "../core/clock.js";
import { ask, tell } from "../core/connection.js";
import { every, fill, h, region, setText } from "../core/dom.js";
import { either, on } from "../core/events.js";
import { clockTime } from "../core/format.js";
import { note, refresh } from "../core/router.js";
import { gameInfo, session } from "../core/session.js";
import { arriveUnasked, raceBot } from "../room/enter.js";
import { button } from "../ui/controls.js";
import { doorway } from "../ui/doorway.js";
import { icon } from "../ui/icons.js";
import { nameForm } from "../ui/identify.js";
import { explain, notice, shuffle } from "../ui/states.js";

/** @import { Matching } from "../../protocol.js" */
/** @import { Refusal } from "../core/connection.js" */

const RETRY_AFTER = 3000;

const findMatch = () => h("a.button.primary.large", { href: location.href }, "Find a match");

/** @param {import("../core/router.js").Visit} visit */
export async function page({ params, signal }) {
  const game = gameInfo(params.game);
  if (!session.player) return doorway("Find a match", game.name, nameForm("Find a match", refresh));
  // Back or reload must not seat anyone in a ranked race unasked.
  if (history.state?.queued) return doorway("Find a match", game.name, findMatch());

  const [waited, company, offer] = [
    h("b", { role: "timer" }),
    h("p", { role: "status" }),
    h("div.stack", { role: "status" }),
  ];
  const stop = h("a.button", { href: "./" }, "Stop looking");
  const element = h(
    "div",
    doorway("Finding a match", game.name, h("div.waiting", shuffle(), waited, company), offer, stop),
  );
  const queue = new AbortController();
  const queueing = either(signal, queue.signal);
  const wait = () => ask({ type: "quick_match", game: game.id });
  let since = serverNow();

  function takeBot() {
    queue.abort();
    return raceBot(game.id, { replace: true }).catch((refusal) => {
      tell({ type: "leave_room" });
      refresh();
      throw refusal;
    });
  }

  const drawOffer = region(
    offer,
    (/** @type {boolean} */ offered) =>
      offered && [
        h("p", "There is nobody to match you with just now. Keep looking, or race a bot, unranked."),
        button([icon("bot"), "Race a bot instead"], takeBot, { class: "primary large" }),
      ],
  );

  /** @param {Matching} matching */
  function draw({ waiting, offer_bot, since: began }) {
    since = began;
    setText(
      company,
      waiting > 1 ? `${waiting} players are here. The race starts in a moment.` : "Looking for players…",
    );
    drawOffer(offer_bot);
  }

  function pause() {
    setText(company, "The search goes on once the connection is back.");
    drawOffer(false);
  }

  /** @param {Node} why */
  function end(why) {
    queue.abort();
    fill(element, why);
  }

  /** A place in the queue goes with its socket. */
  function waitAgain() {
    if (queueing.aborted) return;
    wait().catch((/** @type {Refusal} */ refusal) => {
      if (refusal.passing) setTimeout(waitAgain, RETRY_AFTER);
      else if (refusal.code !== "offline")
        end(notice("search", "The search has stopped", explain(refusal), findMatch()));
    });
  }

  function matchedElsewhere() {
    const words = "A match was found for you in another tab or on another device, so this one has stopped looking.";
    end(notice("cards", "Playing somewhere else", words, h("a.button", { href: "./" }, "Home")));
  }

  function arrive() {
    queue.abort();
    arriveUnasked();
  }

  note({ queued: true });
  signal.addEventListener("abort", () => queue.signal.aborted || tell({ type: "leave_room" }));
  on("matching", draw, queueing);
  on("room", ({ kind, phase }) => kind === "quick" && phase !== "finished" && arrive(), queueing);
  on("error", ({ code }) => code === "seat_taken" && matchedElsewhere(), queueing);
  on("down", pause, queueing);
  on("up", waitAgain, queueing);
  every(250, () => setText(waited, clockTime(serverNow() - since)), queueing);
  await wait();
  return element;
}
