// The lobby's list of people, and what the host can do about them.
import { ask } from "../core/connection.js";
import { h, region } from "../core/dom.js";
import { capital } from "../core/format.js";
import { isMe } from "../core/session.js";
import { button, iconButton } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { plainName, playerName } from "../ui/names.js";
import { awayState, bystanderState, bystanders, goodState, personRow, state, unlistedNote } from "./company.js";
import { current, heldSeat, mySeat } from "./current.js";
import { amHost } from "./hosting.js";
import { sitDown } from "./seat.js";

/** @import { Player, Room, Seat } from "../../protocol.js" */

const SEATS = 32;
const LEVELS = /** @type {const} */ (["easy", "medium", "hard"]);

/** @param {Player} player @param {boolean} bar */
const unseat = ({ id }, bar) => ask({ type: "remove_player", player: id, bar });

/** @param {Player} player @param {boolean} seated */
function remove(player, seated) {
  if (player.kind !== "human") return unseat(player, true);
  const isOwner = player.id === current.series?.owner;
  return dialog("Remove this player?", (done, cancel) => [
    seated && [
      h("p", "If you only free the seat, ", playerName(player), " can stay to watch, and can sit down again."),
      button("Free the seat", () => unseat(player, false).then(done)),
    ],
    isOwner
      ? h("p.aside", "Whoever made the room cannot be barred from it.")
      : [
          h("p", "Removing bars ", playerName(player), " from this race and from every rematch, even as a watcher."),
          button("Remove", () => unseat(player, true).then(done), { class: "danger" }),
        ],
    button("Cancel", cancel, { class: "plain" }),
  ]);
}

/** @param {Player} player @param {boolean} seated */
const removeButton = (player, seated) =>
  iconButton("close", `Remove ${plainName(player)}`, () => remove(player, seated), { id: `remove${player.id}` });

/** @param {Seat} seat @param {Room} room */
function seatState({ id, online, ready }, { host }) {
  if (!online) return awayState();
  return ready || id === host ? goodState("Ready") : state("Not ready");
}

/** @param {Seat} seat @param {Room} room @param {boolean} hosting */
function seatRow(seat, room, hosting) {
  const free = { id: `free${seat.id}`, class: "small", "aria-label": `Free seat of ${plainName(seat)}` };
  const controls = [!seat.online && button("Free seat", () => unseat(seat, false), free), removeButton(seat, true)];
  return personRow(seat, room.host, seatState(seat, room), hosting && !isMe(seat) && controls);
}

/** A guest without a seat is offered one as their next step, so only a host needs it here. @param {Room} room */
function sitOrStand(room) {
  const look = { id: "sit", class: "small" };
  if (heldSeat(room)) return button("Sit out", () => ask({ type: "sit_out" }), look);
  return amHost(room) && !mySeat(room) && button("Sit down", () => sitDown(room), look);
}

/** @param {Room} room */
function takeBack(room) {
  if (amHost(room) || !isMe({ id: current.series?.owner ?? 0 })) return null;
  const take = button("Take the room back", () => ask({ type: "keep_hosting" }), { class: "small" });
  return h("div.row.spread", h("span.aside", "You made this room."), take);
}

const addBots = () =>
  LEVELS.map((level) =>
    button(capital(level), () => ask({ type: "add_bot", level }), {
      id: `add-${level}`,
      class: "small",
      "aria-label": `Add a bot: ${level}`,
    }),
  );

/** @param {Room} room */
function everyone(room) {
  const { players, host, dealing } = room;
  const hosting = amHost(room) && !dealing;
  const others = bystanders(room).map((person) => {
    const removable = hosting && !isMe(person) && person.id !== current.series?.owner;
    return personRow(person, host, bystanderState(person), removable && removeButton(person, false));
  });
  return [
    h(
      "div.row.spread",
      h("h2", "Players ", h("span.tag", `${players.length} of ${SEATS}`)),
      !dealing && sitOrStand(room),
    ),
    takeBack(room),
    h(
      "ul.list",
      players.map((seat) => seatRow(seat, room, hosting)),
      others,
    ),
    unlistedNote(current.series?.unlisted),
    players.some(({ online }) => !online) &&
      h("p.aside", "Anyone who is away at the start is not waited for or rated, unless they come and sit down late."),
    hosting && players.length < SEATS && h("div.row", h("span.aside", "Add a bot"), addBots()),
  ];
}

export function seatsPanel() {
  const element = h("section.panel.seats");
  const draw = region(element, () => everyone(/** @type {Room} */ (current.room)));
  /** @param {Room} room */
  function update({ players, host, dealing }) {
    const { people, unlisted, owner } = current.series ?? {};
    draw([players, host, dealing, people, unlisted, owner, current.spectating]);
  }
  return { element, update };
}
