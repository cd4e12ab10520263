// From the results to the next race of the series.
import { Refusal } from "../core/connection.js";
import { navigate } from "../core/router.js";
import { isMe } from "../core/session.js";
import { explain } from "../ui/states.js";
import { toast } from "../ui/toast.js";
import { friends, laterRace, whoIs } from "./company.js";
import { mySeat } from "./current.js";
import { enter } from "./enter.js";
import { findAnotherMatch, hasNoRival } from "./no-rival.js";
import { cameTo, setPurpose } from "./seat.js";

/** @import { ClientMessage, Room, Series } from "../../protocol.js" */
/** @import { Step } from "./step.js" */

/** Back then leads to these results, and stays there. @param {ClientMessage} request */
function goOn(request) {
  setPurpose("result");
  return enter(request);
}

const rematch = () => goOn({ type: "rematch" });

/** @param {Series} series */
const seatedIn = ({ people }) => people.some((each) => isMe(each) && each.status === "seated");

/** What someone without a seat will be in the next race. */
export const bystanderWords = () =>
  cameTo("watch") ? "You will watch the next race too." : "You will get a seat in the next race.";

/** @param {Room} room @returns {Step} */
function beforeAnyRematch(room) {
  const words = "The same game, on a new deal.";
  if (!mySeat(room)) {
    return { words: cameTo("result") ? words : bystanderWords(), label: "Play the next race", work: rematch };
  }
  if (room.kind === "quick" && !friends().length) {
    const why = hasNoRival(room) ? "Your rival never came, so the race was unranked." : "Nobody else is here now.";
    return { words: why, label: "Find another match", work: () => findAnotherMatch(room) };
  }
  return { words, label: room.players.length > 1 || friends().length ? "Rematch" : "Play again", work: rematch };
}

/** @param {Series} series */
function whoWaits({ round, host }) {
  const waiting = friends("seated");
  if (!waiting.length) return `Race ${round} is open.`;
  return host && isMe(host)
    ? `${whoIs(waiting)} waiting for you to start race ${round}.`
    : `${whoIs(waiting)} in for race ${round}.`;
}

/** @param {Room} room @returns {Step} */
export function stepFromResults(room) {
  const series = laterRace(room);
  if (!series) return beforeAnyRematch(room);
  const { code, phase, round } = series;
  if (phase === "lobby") return { words: whoWaits(series), label: "Join the rematch", work: rematch };
  if (phase === "finished")
    return {
      words: `The series has gone on to race ${round}, which is over.`,
      label: "Latest results",
      work: () => navigate(`r/${code}?result`),
    };
  if (seatedIn(series))
    return {
      words: `Race ${round} has started, and you have a seat.`,
      label: `Go to race ${round}`,
      work: () => navigate(`r/${code}`),
    };
  const watch = () => goOn({ type: "join_room", code, spectate: true });
  return { words: `Race ${round} has started without you.`, label: "Watch", work: watch };
}

/** Whoever has no results of their own to read goes on unasked, but only while they are looking. @param {Room} room */
export async function carryAlong(room) {
  const series = laterRace(room);
  if (!series || mySeat(room) || cameTo("result") || document.hidden) return;
  const { code } = series;
  const spectate = cameTo("watch") || seatedIn(series); // a seat there belongs to another tab
  try {
    await goOn({ type: "join_room", code, spectate }).catch((refusal) => {
      if (!(refusal instanceof Refusal) || refusal.code !== "room_full") throw refusal;
      toast(explain(refusal));
      return enter({ type: "join_room", code, spectate: true });
    });
  } catch (refusal) {
    if (!(refusal instanceof Refusal && refusal.code === "cancelled")) toast(explain(refusal));
  }
}
