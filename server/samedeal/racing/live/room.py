"""A room as one process sees it: the last reading from SQL, the sockets held here, and the moves since.

It does no I/O. Each method takes an event and the time, and returns what is to be sent and done.
"""

from collections.abc import Collection, Mapping, Sequence

from msgspec.json import encode

from samedeal.bus import Report
from samedeal.clock import SECOND
from samedeal.engine import Game, Score, places
from samedeal.protocol.rooms import Phase
from samedeal.racing.live.announce import room_message
from samedeal.racing.live.effects import DealCards, Effect, LoadScripts, Ping, Publish, Send, Settle, Wake
from samedeal.racing.live.member import Member
from samedeal.racing.live.scripts import Script
from samedeal.racing.live.track import Track
from samedeal.racing.rooms import timing
from samedeal.racing.rooms.state import RoomState, first_position, opening_counts
from samedeal.storage.races.entry import Entry
from samedeal.storage.races.rooms import RoomRow
from samedeal.storage.races.seats import SeatRow

PROGRESS_EVERY = SECOND // 2
ROLL_CALL = 2 * SECOND
"""A player is dealt in only if their socket has shown a sign of life since this long before the start."""
IDLE_NOTICE = 15 * SECOND
"""Rivals are told this early when time can be called, so that it never comes late."""


class LiveRoom:
    __slots__ = (
        "_dealt",
        "_newest",
        "_phase",
        "_progress_due",
        "_scripts",
        "_told",
        "_unsent",
        "members",
        "state",
        "tracks",
    )

    def __init__(self, state: RoomState) -> None:
        self.state = state
        self.members: list[Member] = []
        self.tracks: dict[int, Track] = {}
        self._newest = state.room
        self._scripts: dict[int, Script] | None = None
        self._dealt: Game | None = None
        self._phase: Phase = "lobby"
        self._told = 0
        """The hash of what the members last heard in a `room`, as far as `progress` does not keep it current."""
        self._unsent: dict[int, Track] = {}
        self._progress_due = 0
        self.read(state)

    @property
    def id(self) -> int:
        return self.state.room.id

    @property
    def first_position(self) -> Game:
        """Every attempt here shares its piles."""
        self._dealt = self._dealt or first_position(self.state.room)
        return self._dealt

    def read(self, state: RoomState) -> None:
        """Take in a reading, unless it is older. One of the same version can still have later moves."""
        if state.room.version < self.state.room.version:
            return
        self.state, known, counts = state, self.tracks, opening_counts(state.room.game)
        if state.room.starts_at is None:
            known = {id_: Track(id_, *counts, online=track.online) for id_, track in known.items()}  # for a new game
        self.tracks = {s.public_id: known.get(s.public_id) or Track(s.public_id, *counts) for s in state.seats}
        self._unsent = {id_: self.tracks[id_] for id_ in self._unsent if id_ in self.tracks}
        for seat in state.seats:
            self._read_seat(seat, self.tracks[seat.public_id])
        for member in self.members:
            own = state.seat_of(member.player.id)
            member.seated = member.seated and own is not None
            if own and own.ending and member.attempt:
                member.attempt.ended = True

    def _read_seat(self, seat: SeatRow, track: Track) -> None:
        track.called = seat.called_until is not None
        if (last := seat.last) and (seat.player_id or seat.ending):
            # Until its own process reports, all that is known of an unfinished run is its last entry.
            so_far = track.time if last.cards == track.cards else last.at
            track.reach(last.seq, last.at, last.cards, last.buried, so_far if seat.time is None else seat.time)

    def update(self, now: int, newest: RoomRow, online: Collection[int], newcomer: Member | None) -> list[Effect]:
        """Follows every event but a move. `online` are the players who are in their seats, on any process."""
        self._newest = newest
        for player_id, track in self.tracks.items():
            if track.online != (is_online := player_id < 0 or player_id in online):
                track.online = is_online
                self._unsent[player_id] = track
        effects = self._announce(now, newcomer) + self._deal(now)
        if newcomer and any(seat.last and seat.last.ending and not seat.ending for seat in self.state.people):
            effects.append(Settle(self.id))
        return effects + self._wake()

    def _missing(self, now: int) -> list[int]:
        """The people with a seat who are not expected to take part."""
        room = self.state.room
        if room.policy.starts_itself and room.phase(now) != "racing":
            return []  # they were all waiting a moment ago, and are being shown in
        return [s.public_id for s in self.state.people if not (s.dealt or self.tracks[s.public_id].online)]

    def _announce(self, now: int, newcomer: Member | None = None) -> list[Effect]:
        """Send `room` to everyone if it has changed, and otherwise to a newcomer."""
        state, newest, missing = self.state, self._newest, self._missing(now)
        seats = [(s.name, s.registered, s.program, s.gone, self.tracks[s.public_id].ending) for s in state.seats]
        self._phase, told = state.room.phase(now), self._told
        self._told = hash((state.room.version, self._phase, state.sealed, newest.id, newest.host_id, *seats, *missing))
        if told == self._told and not newcomer:
            return []
        self._place(now)
        frame = room_message(state, newest, self.tracks, missing, now).encode()
        if told == self._told and newcomer:
            return [Send([newcomer], frame)]
        news, self._unsent = self._unsent, {}  # the message has it all
        return [Send(self.members.copy(), frame), *self.report(news)]

    def _place(self, now: int) -> None:
        if self.state.room.starts_at is None:
            return
        absent = self._missing(now) if self.state.room.phase(now) == "racing" else ()
        field = [(seat, self.tracks[seat.public_id]) for seat in self.state.seats if seat.public_id not in absent]
        in_order = places([seat.finish(Score(track.cards, track.time)) for seat, track in field])
        place_of = {track.player_id: place for (_, track), place in zip(field, in_order, strict=True)}
        for player_id, track in self.tracks.items():
            if track.place != place_of.get(player_id):
                track.place = place_of.get(player_id)
                self._unsent[player_id] = track

    def _deal(self, now: int) -> list[Effect]:
        room, effects, due = self.state.room, list[Effect](), list[Member]()
        if room.starts_at is None or room.ends_at is None or now < room.starts_at - ROLL_CALL:
            return effects
        for member in self.members:
            if not member.seated or member.attempt or member.cards_coming or member.closed:
                continue
            seat = self.state.seat_of(member.player.id)
            if (seat and seat.dealt) or (member.heard_at >= room.starts_at - ROLL_CALL and now <= room.ends_at):
                due.append(member)
            elif not member.owes_answer and now <= room.ends_at:
                effects.append(Ping(member))
        if now < room.starts_at:
            return effects
        if due:
            effects.append(DealCards(self.id, due))
        if self._scripts is None and room.closed_at is None and any(seat.stand_in for seat in self.state.seats):
            self._scripts = {}
            effects.append(LoadScripts(self.id))
        return effects

    def _wake(self) -> list[Effect]:
        return [Wake()] if self._unsent or self._scripts or self._phase == "countdown" else []

    def scripts_loaded(self, runs: Mapping[int, list[Entry]] | None) -> list[Effect]:
        """By player. None if they could not be read, and then the next update asks again."""
        cards = opening_counts(self.state.room.game)[0]
        self._scripts = None if runs is None else {player_id: Script(run, cards) for player_id, run in runs.items()}
        return [Wake()] if runs else []

    def advanced(self, player_id: int, entry: Entry, time: int) -> Sequence[Effect]:
        """An attempt here has a new last entry. Most moves change nothing that rivals see, and return at once."""
        track = self.tracks[player_id]
        shows = track.reach(entry.seq, entry.at, entry.cards, entry.buried, time)
        if shows:
            self._unsent[player_id] = track
        if (entry.ending or track.called) and not ((seat := self.state.seat_of(player_id)) and seat.ending):
            return Wake(), Settle(self.id)
        return (Wake(),) if shows else ()

    def hear(self, report: Report) -> list[Effect]:
        for player_id, *reached in report.seats:
            if (track := self.tracks.get(player_id)) and track.reach(*reached):
                self._unsent[player_id] = track
        return [Wake()] if self._unsent else []

    def report(self, only: Collection[int] | None = None) -> list[Effect]:
        """Tell the other processes how the attempts here stand."""
        here = [m.player.id for m in self.members if m.attempt and (only is None or m.player.id in only)]
        seats = [self.tracks[player_id].report() for player_id in here]
        return [Publish(Report(self.state.room.series, self.id, seats))] if seats else []

    def notice_stillness(self, now: int) -> None:
        """Mark the players on whom time can soon be called."""
        room = self.state.room
        if room.starts_at is None or not room.policy.time_can_be_called:
            return
        for seat in self.state.people:
            track = self.tracks[seat.public_id]
            idle_at = room.starts_at + track.at + timing.call_after(room)
            if seat.dealt and not seat.ending and track.idle_at is None and now >= idle_at - IDLE_NOTICE:
                track.idle_at = idle_at
                self._unsent[seat.public_id] = track

    def tick(self, now: int, *, is_shared: bool) -> list[Effect]:
        """End the countdown, move bots and ghosts along, and send progress at most twice a second."""
        effects: list[Effect] = []
        if self._play_scripts(now) or self._phase == "countdown":
            effects += self._announce(now) + self._deal(now)
        if self._unsent and now >= self._progress_due:
            effects += self.report(self._unsent) if is_shared else []
            effects += self._send_progress(now)
        return effects + self._wake()

    def _play_scripts(self, now: int) -> bool:
        """Returns whether any has just ended."""
        room, scripts = self.state.room, self._scripts
        if not scripts or room.starts_at is None:
            return False
        for player_id, script in scripts.items():
            track = self.tracks[player_id]
            for entry, time in script.play_until(now - room.starts_at):
                track.ending = entry.ending
                if track.reach(entry.seq, entry.at, entry.cards, entry.buried, time):
                    self._unsent[player_id] = track
        self._scripts = {id_: script for id_, script in scripts.items() if not (script.is_over or room.closed_at)}
        return len(self._scripts) < len(scripts)

    def _send_progress(self, now: int) -> list[Effect]:
        before = [track.place for track in self._unsent.values()]
        self._place(now)
        news, self._unsent, self._progress_due = self._unsent, {}, now + PROGRESS_EVERY
        audience = self.members.copy()
        if len(news) == 1 and before == [track.place for track in news.values()]:
            # A player knows their own counts from `moved`.
            audience = [member for member in audience if not (member.attempt and member.player.id in news)]
        return [Send(audience, encode({"type": "progress", "players": [track.progress() for track in news.values()]}))]
