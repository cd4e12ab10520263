// The lobby's options. The host changes them, and everyone else reads them.
import { ask } from "../core/connection.js";
import { h, region, setText } from "../core/dom.js";
import { span } from "../core/format.js";
import { gameInfo } from "../core/session.js";
import { field, gameSelect, options, select } from "../ui/controls.js";
import { explain } from "../ui/states.js";
import { toast } from "../ui/toast.js";
import { amHost } from "./hosting.js";
import { ownDeal } from "./own-deal.js";

/** @import { GameInfo, RoomOptions, Room, SetOptions } from "../../protocol.js" */
/** @import { Choices } from "../ui/controls.js" */

const LIMITS = [120, 180, 300, 600, 900, 1200, 1800, 3600, 86_400];
const UNDO = { fair: "Fair", free: "Free" };
const UNDO_MEANS = {
  fair: "Fair undo cannot take back a move that showed a new card.",
  free: "Free undo takes back any move.",
};
const DEALS = {
  proven: "Winnable",
  easy: "Easy",
  medium: "Medium",
  hard: "Hard",
  random: "Random",
  chosen: "Seed or deck",
};

/** A game that cannot be proven winnable is dealt at random. @param {GameInfo} game @param {RoomOptions} chosen */
const dealOf = (game, { deal }) => (deal === "proven" && !game.proven ? "random" : deal);

/** @param {GameInfo} game @param {string} present @returns {Choices} */
function dealsFor(game, present) {
  const offered = [
    "random",
    "chosen",
    present,
    game.proven && "proven",
    ...(game.graded ? ["easy", "medium", "hard"] : []),
  ];
  return Object.entries(DEALS).filter(([deal]) => offered.includes(deal));
}

/** @param {string} game @param {RoomOptions} chosen */
function summary(game, chosen) {
  const { time_limit, undo, hints } = chosen;
  const terms = {
    Game: gameInfo(game).name,
    "Time limit": span(time_limit),
    Deal: DEALS[dealOf(gameInfo(game), chosen)],
    Undo: UNDO[undo],
    Hints: hints ? "On" : "Off",
  };
  return h(
    "dl.terms",
    Object.entries(terms).map(([term, value]) => h("div", h("dt", term), h("dd", value))),
  );
}

export function optionsPanel() {
  const [choices, meaning] = [h("div.stack"), h("p.aside")];
  /** @type {Room} */
  let room;
  let choosingDeal = false;
  let refusals = 0;
  const own = ownDeal(() => room.options.deal === "chosen");
  own.element.hidden = true;

  /** @param {Omit<SetOptions, "type">} change */
  async function set(change) {
    await ask({ type: "set_options", ...change }).catch((refusal) => {
      toast(explain(refusal));
      refusals++; // redraws, which puts the control back
      update(room);
    });
  }

  /** @param {string} deal */
  function chooseDeal(deal) {
    choosingDeal = deal === "chosen";
    if (choosingDeal) update(room);
    else set({ deal: /** @type {SetOptions["deal"]} */ (deal) }).then(() => update(room));
  }

  /** @param {string} game @param {RoomOptions} chosen */
  function controls(game, chosen) {
    const deal = choosingDeal ? "chosen" : dealOf(gameInfo(game), chosen);
    const limits = [...new Set([...LIMITS, chosen.time_limit])].sort((a, b) => a - b);
    /** @param {string} label @param {Choices} choices @param {unknown} value @param {(value: any) => unknown} choose */
    const choice = (label, choices, value, choose) =>
      field(label, select(`option-${label.replace(" ", "-")}`, options(choices, String(value)), choose));
    return [
      field(
        "Game",
        gameSelect(game, (game) => set({ game })),
      ),
      h(
        "div.pairs",
        choice("Deal", dealsFor(gameInfo(game), deal), deal, chooseDeal),
        choice(
          "Time limit",
          limits.map((limit) => [String(limit), span(limit)]),
          chosen.time_limit,
          (limit) => set({ time_limit: Number(limit) }),
        ),
        choice("Undo", Object.entries(UNDO), chosen.undo, (undo) => set({ undo })),
        choice(
          "Hints",
          [
            ["false", "Off"],
            ["true", "On"],
          ],
          chosen.hints,
          (hints) => set({ hints: hints === "true" }),
        ),
      ),
    ];
  }

  /** @type {(data: [game: string, chosen: RoomOptions, editable: boolean, ...state: unknown[]]) => void} */
  const draw = region(choices, ([game, chosen, editable]) => (editable ? controls : summary)(game, chosen));

  /** @param {Room} latest */
  function update(latest) {
    room = latest;
    const editable = amHost(room) && !room.dealing;
    choosingDeal &&= editable;
    const typing = editable && (choosingDeal || room.options.deal === "chosen");
    if (typing && own.element.hidden) own.reset();
    own.element.hidden = !typing;
    draw([room.game, room.options, editable, choosingDeal, refusals]);
    setText(meaning, UNDO_MEANS[room.options.undo]);
  }

  return {
    element: h("div.stack", choices, own.element, meaning),
    update,
    /** Resolves to whether the room has the deal that the panel shows. If not, the panel says why. */
    async settle() {
      if (own.element.hidden || (await own.use())) return true;
      own.focus();
      own.element.scrollIntoView({ block: "center" });
      return false;
    },
  };
}
