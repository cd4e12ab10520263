// Two runs side by side on one clock, under everyone's progress.
import { insist } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { clockTime, dateOf, dayName, ordinal, outcome } from "../core/format.js";
import { here, note, withQuery } from "../core/router.js";
import { gameInfo, isMe } from "../core/session.js";
import { lineChart } from "../ui/chart.js";
import { options, select } from "../ui/controls.js";
import { downloadButton } from "../ui/downloads.js";
import { icon } from "../ui/icons.js";
import { plainName } from "../ui/names.js";
import { isMixed, TOO_FAST, whyProgramsLast, whyTooFast } from "../ui/set-aside.js";
import { copyButton, publicLink } from "../ui/share.js";
import { explain, notice } from "../ui/states.js";
import { toast } from "../ui/toast.js";
import { Reel } from "./reel.js";
import { screen } from "./screen.js";
import { onceUnsealed } from "./sealed.js";
import { Transport } from "./transport.js";

/** @import { Runner } from "../../protocol.js" */

const SIDES = ["first", "second"];

/** The runners that the address names, or else the winner and me. @param {Runner[]} runners
 * @param {URLSearchParams} query */
function opening(runners, query) {
  const named = SIDES.map((side) => runners.find(({ player }) => String(player.id) === query.get(side)));
  const wanted = [...named, runners[0], runners.find(({ player }) => isMe(player)), runners[1]];
  return [...new Set(wanted)].filter((runner) => runner !== undefined).slice(0, 2);
}

/** @param {Runner} runner */
const reelOf = async ({ code, player }) => new Reel(await insist({ type: "run", code, player: player.id }));

/** @param {Runner[]} runners @param {Runner[]} chosen @param {number} duration */
function progressChart(runners, chosen, duration) {
  /** @param {Runner} runner @returns {import("../ui/chart.js").Line} */
  function line(runner) {
    const { timeline } = runner;
    const points = timeline.flatMap(([time, cards], index) => {
      const until = timeline[index + 1]?.[0] ?? runner.duration;
      return /** @type {[number, number][]} */ ([
        [time, cards],
        [until, cards],
      ]);
    });
    return { points, look: SIDES[chosen.indexOf(runner)] ?? "other" };
  }
  return lineChart(
    "The cards that each player had up, over time",
    [...runners.filter((runner) => !chosen.includes(runner)), ...chosen].map(line),
    { from: 0, to: duration, label: clockTime },
    { from: 0, to: 52, label: String },
  );
}

/** @param {Runner} runner */
function about({ code, player, moves }) {
  const ghost = player.kind === "human" && player.id > 0 && moves > 0;
  return (
    ghost &&
    h(
      "a.button.small",
      { href: `ghost/${code}/${player.id}`, "aria-label": "Race this run" },
      icon("ghost"),
      h("span", "Race this run"),
    )
  );
}

/** @param {import("../core/router.js").Visit} visit */
async function replayPage({ params: { code, game: dailyGame, day: dailyDay }, query, signal }) {
  const { game, day, started_at, runners } = await insist({ type: "replay", code, game: dailyGame, day: dailyDay });
  if (runners.length === 0)
    return notice(
      "calendar",
      "Nothing to replay",
      "Nobody has a result on this deal.",
      day ? h("a.button", { href: `daily/${game}` }, "Calendar") : h("a.button", { href: "./" }, "Home"),
    );
  const chosen = opening(runners, query);
  const reels = await Promise.all(chosen.map(reelOf));
  signal.throwIfAborted();

  const duration = Math.max(1, ...runners.map((runner) => runner.duration));
  const screens = chosen.map(() => screen(gameInfo(game), signal));
  const links = chosen.map(() => h("span.contents"));
  const [chart, playhead] = [h("div"), h("div.playhead")];
  const transport = new Transport(draw, (time) => `${clockTime(time)} / ${clockTime(duration)}`, signal);

  /** @param {number} time */
  function draw(time) {
    for (const [side, reel] of reels.entries()) screens[side].show(reel, time);
    playhead.style.left = `${(100 * time) / duration}%`;
  }

  function load() {
    const { element, plot } = progressChart(runners, chosen, duration);
    plot.append(playhead, transport.scrubber);
    fill(chart, element);
    for (const [side, runner] of chosen.entries()) fill(links[side], about(runner));
    transport.load(reels, duration);
  }

  /** @param {number} side */
  function picker(side) {
    const label = (/** @type {Runner} */ runner) =>
      `${runner.too_fast ? TOO_FAST : ordinal(runner.rank)} · ${plainName(runner.player)} · ${outcome(runner)}`;
    const choices = options(
      runners.map((runner, index) => [String(index), label(runner)]),
      String(runners.indexOf(chosen[side])),
    );
    const element = select(`runner-${side}`, choices, async (index) => {
      try {
        reels[side] = await reelOf(runners[Number(index)]);
        if (signal.aborted) return;
        chosen[side] = runners[Number(index)];
        note({}, withQuery(here(), { first: chosen[0].player.id, second: chosen[1]?.player.id }));
        load();
      } catch (refusal) {
        element.value = String(runners.indexOf(chosen[side]));
        toast(explain(refusal));
      }
    });
    element.ariaLabel = `The ${SIDES[side]} player`;
    return h("div.picker", h("span.key", { class: SIDES[side] }), element, links[side]);
  }

  load();
  if (query.has("at")) transport.jump(Number(query.get("at")) || 0);
  else if (!matchMedia("(prefers-reduced-motion: reduce)").matches) transport.play();
  const top = h(
    "div",
    h("p.eyebrow", `${gameInfo(game).name} · ${day ? `The daily deal of ${dayName(day)}` : dateOf(started_at)}`),
    h("h1", "Replay"),
  );
  return h(
    "div.page.broad",
    h(
      "header.heading",
      top,
      h(
        "div.row",
        code && downloadButton("Record", `races/${code}/record`, `samedeal-${code}.jsonl`, { class: "small" }),
        copyButton("Copy link", publicLink(here()), { class: "small" }),
      ),
    ),
    h("div.panel.deck", chart, transport.element),
    h(
      "div.screens",
      screens.map(({ element }, side) => h("div.stack", picker(side), element)),
    ),
    runners.some(({ too_fast }) => too_fast) && whyTooFast(),
    whyProgramsLast(isMixed(runners.map(({ player }) => player))),
  );
}

export const page = onceUnsealed(replayPage);
