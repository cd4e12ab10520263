// The reports and suspicions that wait.
import { insist } from "../core/connection.js";
import { h, region } from "../core/dom.js";
import { follow } from "../core/follow.js";
import { raceTime } from "../core/format.js";
import { button } from "../ui/controls.js";
import { playerName } from "../ui/names.js";
import { empty } from "../ui/states.js";
import { actionsOn } from "./actions.js";
import { filedName, KINDS, resultLine, standing, when } from "./parts.js";

/** @import { Case, Cases, KeptLine } from "../../protocol.js" */
/** @import { Changed } from "./actions.js" */

const BY_CHANCE = "The line is close to what the hints would say, so two good players can share it by chance.";
const NOT_BY_CHANCE = "The line often departs from what the hints would say, so chance is unlikely.";

/** @param {KeptLine} line */
function keptLine({ player, text, reported }) {
  const words = h("bdi", text);
  return h("p", playerName(player), " ", reported ? h("mark", words) : words);
}

/** Who or what raised the case. @param {Case} item */
function grounds({ kind, reporter, note, original, original_player, obvious, field_time = 0 }) {
  if (kind === "outlier") return h("p", `The leaders on this board take about ${raceTime(field_time)}.`);
  if (kind !== "copied")
    return h(
      "p",
      "Reported by ",
      reporter ? filedName(reporter) : "a deleted player",
      note && [": ", h("q", h("bdi", note))],
    );
  const first = original_player ? filedName(original_player) : "a player who has since left";
  return [
    h("p", "Every card move is the same as in an earlier win at this deal, by ", first, "."),
    original && original_player && h("div.quoted", resultLine(original, original_player)),
    h("p.aside", obvious ? BY_CHANCE : NOT_BY_CHANCE),
  ];
}

/** @param {Case} item @param {Changed} changed */
function casePanel(item, changed) {
  const { id, kind, at, subject, name, chat, result } = item;
  const can = actionsOn(subject, `case-${id}`, changed);
  const dismiss = () => insist({ type: "dismiss_case", case: id }).then(changed);
  return h(
    "section.panel.case",
    h(
      "div",
      h("p.eyebrow", KINDS[kind]),
      h("h2", filedName(subject.player), standing(subject)),
      h("p.aside", when(at)),
    ),
    name !== subject.player.name && h("p", "Their name was then ", h("q", h("bdi", name)), "."),
    result && resultLine(result, subject.player),
    grounds(item),
    chat.length > 0 && h("div.quoted", chat.map(keptLine)),
    can.limits,
    h(
      "div.row",
      button("Dismiss", dismiss, { id: `case-${id}-dismiss` }),
      result ? [can.voiding(result), can.mark] : can.rename,
      can.ban,
    ),
  );
}

/** @param {AbortSignal} signal */
export async function waitingCases(signal) {
  const element = h("div.stack");
  const draw = region(element, (/** @type {Cases} */ { rows, waiting }) => [
    rows.length ? rows.map((item) => casePanel(item, () => askAgain())) : empty("check", "Nothing is waiting."),
    waiting > rows.length && h("p.aside", `These are the oldest ${rows.length} of ${waiting}.`),
  ]);
  /** @type {() => Promise<unknown>} */
  const askAgain = await follow({ type: "cases" }, draw, signal);
  return element;
}
