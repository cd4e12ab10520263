"""The countdown and the race."""

import asyncio
from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from samedeal.engine.notation import FINISH, FOUNDATION, STOCK, UNDO, WASTE
from samedeal.protocol.rooms import Chat, Room, Seat
from samedeal_client import Event, SamedealError
from samedeal_client.terminal.company import ask_for_a_line
from samedeal_client.terminal.controls import Controls
from samedeal_client.terminal.dialogs import Choose, Confirm, Help
from samedeal_client.terminal.felt import Felt
from samedeal_client.terminal.layout import narrowest
from samedeal_client.terminal.line import Line
from samedeal_client.terminal.page import RoomPage
from samedeal_client.terminal.track import track
from samedeal_client.terminal.words import ALERT, ENDINGS, GOLD, MUTED, clock, name_of, sentence, span, unlinked

Gesture = Callable[[Controls], str | None]
TRACK_WIDTH = 26
SHORTEST = 15
HURRY = 30_000
CHAT_SHOWS = 8_000
UNSAVED_AFTER = 2_000


class Race(RoomPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(number), f"pile('t{number}')", show=False) for number in range(1, 9)),
        Binding("w,0", f"pile('{WASTE}')", show=False),
        Binding("f", f"pile('{FOUNDATION}')", show=False),
        Binding("d,space", f"pile('{STOCK}')", show=False),
        Binding("left,up", "walk(-1)", show=False),
        Binding("right,down", "walk(1)", show=False),
        Binding("enter", "here", show=False),
        Binding("escape", "put_down", show=False),
        Binding("a", "finish", "Finish"),
        Binding("u,backspace", "undo", "Undo"),
        Binding("h", "hint", "Hint"),
        Binding("c", "call_time", "Call time"),
        Binding("t", "chat", "Chat"),
        Binding("r", "resign", "Resign"),
        Binding("r", "end", "End game"),
        Binding("question_mark", "help", "Keys and rules"),
        Binding("q", "leave", "Leave"),
    ]

    def body(self) -> ComposeResult:
        self.felt = Felt(self.client.games[self.room.game])
        self.gestures: asyncio.Queue[Gesture] = asyncio.Queue()
        """Input waits its turn, so that each key means what it would on the board that the one before it leaves."""
        self._note: Text | None = None
        self._moved_at = 0
        self._chat: tuple[int, Text] = 0, Text()
        with Horizontal(id="table"):
            yield self.felt
            yield Line(id="track")
        yield Line(id="status")

    def on_mount(self) -> None:
        self.set_interval(0.2, self.redraw)
        self.run_worker(self._play_gestures())

    def on_resize(self) -> None:
        spare = self.size.width - narrowest(self.felt.game)
        self.query_one("#track").styles.width = max(min(spare, TRACK_WIDTH), 14)
        self.call_after_refresh(self.redraw)

    def hear(self, event: Event) -> None:
        if isinstance(event, Chat) and self.client.now - event.at < CHAT_SHOWS:
            self._chat = (
                event.at + CHAT_SHOWS,
                Text.assemble(name_of(event.player, 20, "bold"), " ", unlinked(event.text)),
            )

    # What is shown

    def corner(self) -> Text:
        room = self.room
        left = (room.ends_at or 0) - max(self.client.now, room.starts_at or 0)
        time = clock(left + 999), f"bold {ALERT}" if left < HURRY else "bold"
        return Text.assemble(("ranked" if room.ranked else "unranked", MUTED), "  ", time, (" left", MUTED))

    def draw(self) -> None:
        self._follow_table()
        if (banner := self._banner(self.room)) != self.felt.banner:
            self.felt.banner = banner
            self.felt.redraw()
        seat, size = self.client.seat, self.query_one("#track").content_size
        own = [Text(f"{seat.buried} face down\n", MUTED)] if seat and self.client.dealt else []
        rivals = track(self.room.players, seat.id if seat else None, max(size.width, 12), size.height - 2 * len(own))
        self.show("#track", Text("\n").join([*own, rivals]))
        self.show("#status", self._status())

    def _follow_table(self) -> None:
        felt = self.felt
        if self.client.dealt and (felt.controls is None or felt.controls.table is not self.client.table):
            felt.controls, felt.hint, self._note = Controls(felt.game, self.client.table), None, None
            felt.redraw()

    def _banner(self, room: Room) -> list[str]:
        seat, wait = self.client.seat, (room.starts_at or 0) - self.client.now
        if room.phase == "countdown":
            return ["Get ready", "", str(max(-(-wait // 1000), 1))]
        if seat is None:
            return ["You are watching this race.", "", "You can join the rematch."][: 3 if self.client.series else 1]
        if seat.too_fast:
            return ["Too fast to count", "", "Waiting for the others"]
        if seat.ending == "won":
            return [f"You won in {clock(seat.time or 0, tenths=True)}", "", "Waiting for the others"]
        if seat.ending:
            return [f"{ENDINGS[seat.ending].capitalize()}, with {seat.cards} up", "", "Waiting for the others"]
        return [] if self.client.dealt else ["Dealing…"]

    def _status(self) -> Text:
        seat, now, controls = self.client.seat, self.client.now, self.felt.controls
        if self.client.moves_pending and now - self._moved_at > UNSAVED_AFTER:
            return Text("Your last move is not saved yet. Stay here, and it will be sent.", ALERT)
        if self.play.dropped:
            return Text("Your seat and your moves are kept. The clock runs on." * self.client.playing, ALERT)
        if seat and seat.called_until and not seat.ending:
            return Text(f"Time has been called on you: move within {clock(seat.called_until - now)}.", f"bold {ALERT}")
        if self.felt.size.width < narrowest(self.felt.game) - 1 or self.felt.size.height < SHORTEST:
            return Text("Make the window 80 by 24.", ALERT)
        if self._note:
            return self._note
        if now < self._chat[0]:
            return self._chat[1]
        if self._idle_rivals():
            return Text(f"A rival has not moved for {_about(self.room.call_after)}. Press c to call time.", GOLD)
        return self._advice(controls) if controls and self.client.playing else Text()

    def _advice(self, controls: Controls) -> Text:
        table = controls.table
        if table.can_finish:
            return Text("The rest plays itself: press a to finish.", f"bold {GOLD}")
        if table.dead_end:
            return Text(f"No useful move is left. Press {'u to undo, or ' * table.can_undo}r to end your game.", ALERT)
        if controls.choosing:
            return Text("Several cards can go up. Press the key of one.", MUTED)
        if controls.holds_hand:
            return Text("Press a column's number, or click it, to put the card there. f sends one up.", MUTED)
        if controls.held and not controls.targets:
            return Text("That has nowhere to go. Press esc to put it down.", MUTED)
        if controls.held:
            return Text("Where to? The same key again picks the best place, and esc puts it down.", MUTED)
        return Text("Click or drag a card, or press its pile's key and then where it goes.", MUTED)

    def _idle_rivals(self) -> list[Seat]:
        if not ((seat := self.client.seat) and seat.ending):
            return []
        racing = (rival for rival in self.room.players if not (rival.ending or rival.called_until))
        return [rival for rival in racing if rival.idle_at and rival.idle_at <= self.client.now]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        playing = self.client.playing
        match action:
            case "finish":
                return playing and self.client.table.can_finish
            case "hint":
                return playing and self.room.options.hints
            case "undo":
                return playing
            case "resign" | "end":
                return playing and self.client.table.dead_end == (action == "end")
            case "call_time":
                return bool(self._idle_rivals())
        return super().check_action(action, parameters)

    # Moves

    def _do(self, gesture: Gesture) -> None:
        if self.client.playing and self.client.online:
            self.gestures.put_nowait(gesture)

    async def _play_gestures(self) -> None:
        while True:
            gesture = await self.gestures.get()
            self._follow_table()
            if (controls := self.felt.controls) and self.client.playing:
                self._note = self.felt.hint = None
                if move := gesture(controls):
                    await self._send(move, controls)
                self.felt.redraw()
                self.redraw()
            self.gestures.task_done()

    async def _send(self, move: str, controls: Controls) -> None:
        self._moved_at = self.client.now
        try:
            await self.client.play(move)
        except SamedealError as refusal:
            controls.rest()
            self._note = sentence(refusal.message, ALERT)
            while not self.gestures.empty():  # they counted on that move
                self.gestures.get_nowait()
                self.gestures.task_done()

    def on_felt_gesture(self, gesture: Felt.Gesture) -> None:
        self.felt.cursor = None
        match gesture.kind:
            case "click":
                self._do(lambda controls: controls.click(gesture.spot))
            case "pick":
                self._do(lambda controls: controls.pick(gesture.spot))
            case "drop":
                self._do(lambda controls: controls.drop(gesture.spot, gesture.target))

    def action_pile(self, pile: str) -> None:
        if pile == FOUNDATION or pile in self.felt.plan.zones:
            self._do(lambda controls: controls.press(pile))

    def action_walk(self, step: int) -> None:
        piles, cursor = list(self.felt.plan.zones), self.felt.cursor
        self.felt.cursor = piles[(piles.index(cursor) + step) % len(piles)] if cursor else self.felt.game.columns[0]
        self.felt.redraw()

    def action_here(self) -> None:
        if self.felt.cursor:
            self.action_pile(self.felt.cursor)
        else:
            self._do(lambda controls: controls.press(controls.held.pile) if controls.held else None)

    def action_put_down(self) -> None:
        self._do(Controls.put_down)

    def action_undo(self) -> None:
        self._do(lambda _: UNDO)

    def action_finish(self) -> None:
        self._do(lambda _: FINISH)

    # The rest

    def action_hint(self) -> None:
        self.play.attempt(self._hint())

    async def _hint(self) -> None:
        hint = await self.client.hint()
        self._follow_table()
        if hint.seq == self.client.table.seq:
            self.felt.hint, self._note = hint.move, sentence(hint.reason, "#aee6ff")
            self.felt.redraw()
            self.redraw()

    def action_resign(self) -> None:
        self.play.ask(Confirm(Text("Resign? Your cards so far still count."), "Resign"), lambda _: self.client.resign())

    def action_end(self) -> None:
        question = Text("End your game, as out of moves? Your cards so far still count.")
        self.play.ask(Confirm(question, "End game"), lambda _: self.client.resign())

    def action_call_time(self) -> None:
        rivals = {rival.id: name_of(rival) for rival in self._idle_rivals()}
        question = Text(f"Call time on whom? They get {_about(self.room.call_warning)} to move.")
        self.play.ask(Choose(question, rivals), self.client.call_time)

    def type_a_line(self) -> None:
        ask_for_a_line(self.play)

    def action_help(self) -> None:
        self.app.push_screen(Help(self.felt.game))

    def action_leave(self) -> None:
        if self.client.playing:
            question = Text("Leave the table? Your seat is kept, and the clock runs on.")
            self.play.ask(Confirm(question, "Leave"), lambda _: self.play.leave_room())
        else:
            super().action_leave()


def _about(milliseconds: int | None) -> str:
    return span((milliseconds or 0) // 1000)
