"""A room as one process sees it: the last reading from SQL, the sockets held here, and the news since."""

from typing import Protocol

from msgspec.json import encode

from samedeal.bus import Report, SeatReport
from samedeal.clock import SECOND
from samedeal.engine import Game
from samedeal.racing.announce import room_message
from samedeal.racing.member import Stay
from samedeal.racing.state import RoomState, opening_counts
from samedeal.racing.track import Track
from samedeal.storage.races.journal import Entry

PROGRESS_EVERY = SECOND // 2
REPORT_LASTS = 15 * SECOND
CHAT_KEPT = 30


class Keeper(Protocol):
    def attend(self, room: "LiveRoom") -> None:
        """The room has something to do at a coming tick."""

    def settle_soon(self, room_id: int) -> None:
        """An attempt has ended, or has answered a call of time."""


class LiveRoom:
    __slots__ = (
        "_keeper",
        "_progress_due",
        "_unsent",
        "chat",
        "chores_due",
        "dealt",
        "host_missing_since",
        "racing",
        "shared_until",
        "state",
        "stays",
        "tracks",
    )

    def __init__(self, state: RoomState, keeper: Keeper) -> None:
        self._keeper = keeper
        self.stays: list[Stay] = []
        self.tracks: dict[int, Track] = {}
        self.chat: tuple[bytes, ...] = ()
        self.racing = False
        """The cards have been handed out here."""
        self.dealt: Game | None = None
        """The first position, whose piles every attempt here shares."""
        self.shared_until = 0
        """Another process has someone in this room, and wants to hear of progress."""
        self.chores_due = 0
        self.host_missing_since: int | None = None
        self._unsent: dict[int, Track] = {}
        self._progress_due = 0
        self.read(state)

    @property
    def id(self) -> int:
        return self.state.room.id

    def read(self, state: RoomState) -> None:
        """Take a newer reading."""
        self.state = state
        known = self.tracks
        self.tracks = {}
        for seat in state.seats:
            counts = opening_counts(state.room.game)
            track = self.tracks[seat.public_id] = known.get(seat.public_id) or Track(seat.public_id, *counts)
            track.called = seat.called_until is not None
            if not track.seq:
                track.cards, track.buried = counts  # the host may have changed the game
            if seat.last and (seat.player_id or state.room.closed_at):
                track.reach(seat.last.seq, seat.last.at, seat.last.cards, seat.last.buried)
        self._unsent = {player_id: track for player_id, track in self._unsent.items() if player_id in self.tracks}

    def is_due(self, now: int) -> bool:
        """The countdown is over, and nobody here has been told."""
        return not self.racing and self.state.room.phase(now) == "racing"

    def broadcast(self, frame: bytes) -> None:
        for stay in self.stays:
            stay.member.send(frame)

    def message(self, now: int) -> bytes:
        return room_message(self.state, self.tracks, now).encode()

    def chat_to_all(self, frame: bytes) -> None:
        self.chat = (*self.chat[1 - CHAT_KEPT :], frame)
        self.broadcast(frame)

    def seated(self, player_id: int) -> list[Stay]:
        """The sockets here that claim a seat, oldest first."""
        return [stay for stay in self.stays if stay.seated and stay.player_id == player_id]

    def advanced(self, track: Track, entry: Entry) -> None:
        if track.reach(entry.seq, entry.at, entry.cards, entry.buried):
            self.changed(track)
        if entry.ending or track.called:
            self._keeper.settle_soon(self.id)

    def changed(self, track: Track) -> None:
        if not self._unsent:
            self._keeper.attend(self)
        self._unsent[track.player_id] = track

    @property
    def has_news(self) -> bool:
        return bool(self._unsent)

    def send_progress(self, now: int) -> list[Track]:
        """Tell everyone what has changed, unless they were told less than half a second ago. Returns what was told."""
        if now < self._progress_due or not self._unsent:
            return []
        news, self._unsent, self._progress_due = self._unsent, {}, now + PROGRESS_EVERY
        frame = encode({"type": "progress", "players": [track.progress() for track in news.values()]})
        for stay in self.stays:
            if len(news) > 1 or stay.player_id not in news:  # nobody needs telling of themselves alone
                stay.member.send(frame)
        return list(news.values())

    def play_scripts(self, now: int) -> bool:
        """Move the bots and ghosts along. Returns whether any has more to do."""
        elapsed = now - (self.state.room.starts_at or now)
        for track in self.tracks.values():
            while track.script and track.script[-1].at <= elapsed:
                entry = track.script.pop()
                if track.reach(entry.seq, entry.at, entry.cards, entry.buried):
                    self.changed(track)
                if entry.ending and self.state.room.closed_at is None:
                    self.broadcast(self.message(now))
        return self.state.room.closed_at is None and any(track.script for track in self.tracks.values())

    def report(self, tracks: list[Track], *, asks: bool = False) -> Report:
        seats = [SeatReport(t.player_id, t.entered_at, t.here, t.seq, t.at, t.cards, t.buried) for t in tracks]
        return Report(self.id, seats, asks)

    @property
    def tracks_here(self) -> list[Track]:
        return [track for track in self.tracks.values() if track.here]

    def hear(self, report: Report, now: int) -> list[Stay]:
        """Take in another process's report. Returns the stays here whose seats a newer socket has taken."""
        self.shared_until = now + REPORT_LASTS
        displaced = []
        for seat in report.seats:
            if not (track := self.tracks.get(seat.player_id)):  # a report can outrun the reading that has its seat
                track = self.tracks[seat.player_id] = Track(seat.player_id, seat.cards, seat.buried)
            was_online = track.online
            if seat.entered_at > track.entered_at:
                displaced += self.seated(seat.player_id)
            if seat.entered_at >= track.entered_at:
                track.entered_at, track.elsewhere_until = seat.entered_at, now + REPORT_LASTS if seat.online else 0
            shows = track.reach(seat.seq, seat.at, seat.cards, seat.buried) or track.online != was_online
            if shows and self.state.seat_of(seat.player_id):
                self.changed(track)
        return displaced

    def notice_silence(self, now: int, *, bus_is_healthy: bool) -> None:
        """Of processes that no longer report, and of players who no longer move."""
        room = self.state.room
        for seat in self.state.people:
            track = self.tracks[seat.public_id]
            if track.elsewhere_until and not bus_is_healthy:
                track.elsewhere_until = now + REPORT_LASTS
            elif 0 < track.elsewhere_until <= now:
                track.elsewhere_until = 0
                self.changed(track)
            if room.starts_at and not seat.ending and track.notice_quiet(room.starts_at, now):
                self.changed(track)
