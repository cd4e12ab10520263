import { BoardView } from "../board/board.js";
import { h, setText } from "../core/dom.js";
import { count } from "../core/format.js";
import { inWords } from "./reel.js";

/** @import { GameInfo } from "../../protocol.js" */
/** @import { Reel } from "./reel.js" */

/** A read-only table that shows a reel at any moment. @param {GameInfo} game @param {AbortSignal} signal */
export function screen(game, signal) {
  const [felt, move, cards] = [h("div.picture"), h("span"), h("b")];
  const view = new BoardView(felt, game);
  signal.addEventListener("abort", () => view.destroy());
  /** @type {{ reel?: Reel, moves: number }} */
  let shown = { moves: 0 };
  return {
    element: h("figure.screen", felt, h("figcaption", move, " ", cards)),
    /** @param {Reel} reel @param {number} time @param {number} skipped Moves that came before the reel's first. */
    show(reel, time, skipped = 0) {
      const moves = reel.movesBy(time);
      if (reel === shown.reel && moves === shown.moves) return;
      view.show(reel.positions[moves], { animate: reel === shown.reel && Math.abs(moves - shown.moves) <= 2 });
      shown = { reel, moves };
      const start = skipped ? `After move ${skipped}` : "The deal";
      setText(
        move,
        moves ? `Move ${skipped + moves}: ${inWords(reel.frames[moves - 1].move, reel.positions[moves - 1])}` : start,
      );
      setText(cards, `${count(reel.cardsAfter(moves), "card")} up`);
    },
  };
}
