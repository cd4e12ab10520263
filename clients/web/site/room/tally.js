import { h } from "../core/dom.js";
import { playerName } from "../ui/names.js";

/** Who has come first how often across the rematches. @param {import("../../protocol.js").Tally[] | undefined} series */
export function tally(series) {
  if (!series?.length) return null;
  const scores = series.map(({ player, firsts }) => h("li.chip", playerName(player), " ", h("b", firsts)));
  return h("div.tally", h("span.eyebrow", "Series"), h("ul.chips", scores));
}
