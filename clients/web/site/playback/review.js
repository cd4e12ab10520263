// Where my attempt was lost, and what would have won.
import { insist, Refusal } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { either, on } from "../core/events.js";
import { refresh, withQuery } from "../core/router.js";
import { gameInfo, session } from "../core/session.js";
import { enter } from "../room/enter.js";
import { button } from "../ui/controls.js";
import { doorway } from "../ui/doorway.js";
import { icon } from "../ui/icons.js";
import { signInForm } from "../ui/identify.js";
import { tappableName } from "../ui/name-menu.js";
import { explain, shuffle } from "../ui/states.js";
import { inWords, Reel } from "./reel.js";
import { screen } from "./screen.js";
import { onceUnsealed } from "./sealed.js";
import { Transport } from "./transport.js";

/** @import { GameInfo, Parting, Review, Run } from "../../protocol.js" */

const PACE = 800;
const CAVEAT =
  "The review knows where every hidden card lay. You did not, so a move that lost may still have been the sensible one.";

/** It claims no more than the search has proved. @param {Review} review @param {Reel} mine
 * @returns {[heading: string, words: string]} */
function finding({ finding, winnable_after: after = 0, losing_move }, mine) {
  const when = after ? `after move ${after}` : "at the start";
  switch (finding) {
    case "won":
      return ["You won this deal", "There was no wrong turn to find."];
    case "turning_point":
      return [
        `Move ${after + 1} was the turning point`,
        `The deal could be won ${when}. After ${inWords(losing_move ?? "d", mine.positions[after])}, no line wins.`,
      ];
    case "winnable_to_end":
      return ["It could still be won", "When your attempt ended, there was still a way to win."];
    case "winnable_until":
      return [`Still winnable ${when}`, "The search could not decide what came later."];
    case "never_winnable":
      return ["This deal could not be won", "No line wins it, even with every card known."];
    default:
      return ["The search could not decide", "It found no win, and no proof that there is none."];
  }
}

/** @param {Parting} parting @param {Run} run @param {Reel} reel */
function partingWays({ winner, after, mine, theirs }, run, reel) {
  const played = (/** @type {string | undefined} */ move) =>
    move ? `chose ${inWords(move, reel.positions[after])}` : "stopped";
  const both = withQuery(`replay/${run.code}`, {
    first: run.player.id,
    second: winner.id,
    at: run.frames[after - 1]?.at ?? 0,
  });
  return h(
    "section.panel",
    h("h2", "Where you and the winner parted"),
    h(
      "p",
      `${after ? `After your move ${after}` : "At the very first move"}, you ${played(mine)} and `,
      tappableName(winner, { link: true }),
      ` ${played(theirs)}.`,
    ),
    h("a.button", { href: both }, "See both side by side"),
  );
}

/** A table that shows my run, or a line that leaves it. @param {GameInfo} game @param {AbortSignal} signal */
function study(game, signal) {
  const table = screen(game, signal);
  const title = h("h2");
  /** @type {{ reel: Reel, skipped: number }} */
  let shown;
  const label = (/** @type {number} */ time) =>
    `${shown.skipped + shown.reel.movesBy(time)} / ${shown.skipped + shown.reel.frames.length}`;
  const transport = new Transport((time) => table.show(shown.reel, time, shown.skipped), label, signal);
  return {
    element: h("section.stack.study", title, table.element, transport.scrubber, transport.element),
    transport,
    /** @param {string} heading @param {Reel} reel @param {number} moves @param {number} skipped */
    show(heading, reel, moves, skipped = 0) {
      shown = { reel, skipped };
      fill(title, heading);
      transport.load([reel]);
      transport.jump(moves * PACE);
    },
  };
}

/** @param {Review} review @param {Reel} mine @param {ReturnType<typeof study>} table */
function conclusion(review, mine, table) {
  const { code, line, winnable_after: after = 0 } = review;
  const [heading, words] = finding(review, mine);
  const reveal = () => table.element.scrollIntoView({ block: "nearest", behavior: "smooth" });
  const showMine = () => table.show("Your run", mine, line ? after : mine.frames.length);
  showMine();
  /** @param {NonNullable<Review["line"]>} line */
  const watch = (line) => {
    table.show("A winning line", Reel.paced(line, PACE), 0, after);
    table.transport.play();
    reveal();
  };
  const actions = line && [
    button([icon("play"), "Watch a winning line"], () => watch(line), { class: "primary" }),
    button("Play on from there", () => enter({ type: "play_on", code, after })),
    button("Show my run", () => [showMine(), reveal()]),
  ];
  return [h("h2", heading), h("p", words), actions, review.finding !== "won" && h("p.aside", CAVEAT)];
}

/** @param {import("../core/router.js").Visit} visit */
async function reviewPage({ params: { code }, signal }) {
  if (!session.player) return doorway("Sign in", "A review is of your own attempt.", signInForm(refresh));
  const [{ game }, run] = await Promise.all([
    insist({ type: "replay", code }),
    insist({ type: "run", code, player: session.player.id }),
  ]);
  signal.throwIfAborted();
  const mine = Reel.paced(run, PACE);
  const table = study(gameInfo(game), signal);
  const progress = h("progress", { max: 1, value: 0, "aria-label": "Progress of the search" });
  const searching = [
    h("h2", "Looking for the turning point"),
    h("div.dealing", shuffle(), progress),
    h("p.aside", CAVEAT),
  ];
  const [verdict, parted] = [h("section.panel", { role: "status" }, searching), h("div.contents")];
  const search = new AbortController();
  const undecided = either(signal, search.signal);

  /** @param {Review} review */
  function hear(review) {
    if (review.code !== run.code) return;
    progress.value = review.progress;
    if (!review.finding) return;
    search.abort();
    fill(verdict, conclusion(review, mine, table));
    fill(parted, review.parting && partingWays(review.parting, run, mine));
  }

  /** @param {unknown} refusal */
  const giveUp = (refusal) =>
    fill(verdict, h("h2", "No review just now"), h("p", explain(refusal)), button("Try again", refresh));
  table.show("Your run", mine, 0);
  on("review", hear, undecided);
  on("error", ({ ref, code, message }) => ref === undefined && giveUp(new Refusal(code, message)), undecided);
  on("up", refresh, undecided);
  insist({ type: "review", code }).catch(giveUp);
  return h(
    "div.page.broad",
    h(
      "header.heading",
      h("div", h("p.eyebrow", gameInfo(game).name), h("h1", "Review")),
      h("a.button.small", { href: `r/${code}?result` }, "Results"),
    ),
    h("div.review", h("div.stack", verdict, parted), table.element),
  );
}

export const page = onceUnsealed(reviewPage);
