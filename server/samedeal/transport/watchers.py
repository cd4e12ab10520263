"""Keeps watched replies up to date. It goes by SQL, so it sees what any process or operator has done."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from samedeal.background import tolerate
from samedeal.protocol.base import Reply, Watchable
from samedeal.protocol.community import Unwatched
from samedeal.protocol.errors import Refused
from samedeal.racing.live.member import Member
from samedeal.racing.sweeper import COMMIT_LAG
from samedeal.storage import changes
from samedeal.storage.database import Database
from samedeal.transport.topics import Moment, Reading, Topic

R = TypeVar("R", bound=Reply)
READS_PER_SWEEP = 40
"""For each type of request. A crowd on different pages makes their updates slower, never moves or other pages."""


@dataclass(slots=True)
class _Watch:
    member: Member
    request: str
    topic: Topic[Reply]
    sent: int = 0
    """The hash of the reply as the watcher has it."""
    rests_on: frozenset[changes.Change] = frozenset()
    expires_at: int = 0

    def note(self, reading: Reading[Reply], frame: bytes, at: Moment) -> None:
        self.sent, self.rests_on = hash(frame), frozenset(reading.rests_on)
        self.expires_at = min(at.midnight, reading.expires_at or at.midnight)

    @property
    def is_abandoned(self) -> bool:
        """The socket has closed, or is no longer the player for whom the topic is read."""
        player = self.member.identity
        return self.member.closed or self.topic.asker not in (None, player and player.id)


class Watchers:
    """A socket has at most one watch for each type of request."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._watches: defaultdict[str, dict[Member, _Watch]] = defaultdict(dict)
        self._stale: defaultdict[str, dict[Topic[Reply], None]] = defaultdict(dict)
        """In the order in which they are to be read."""
        self._looked_at = database.clock.now()
        self.reads = 0

    async def answer(self, member: Member, request: Watchable, topic: Topic[R]) -> R:
        at = Moment.on(self._database.clock)
        reading = await self._database.read(topic.read, at)
        if request.watch:
            watch = self._watches[request.type][member] = _Watch(member, request.type, topic)
            watch.note(reading, reading.reply.encode(), at)
        return reading.reply

    def forget(self, member: Member, request: str | None = None) -> None:
        """End one of a socket's watches, or all."""
        for kind, watches in self._watches.items():
            if request in (None, kind):
                watches.pop(member, None)

    async def sweep(self) -> None:
        now = self._database.clock.now()
        audiences = {request: self._audiences(request) for request in self._watches}
        watches = [watch for each in self._watches.values() for watch in each.values()]
        subjects = {subject for watch in watches for subject, _ in watch.rests_on}
        since = self._looked_at - COMMIT_LAG
        changed = await self._database.read(changes.since, since, subjects) if subjects else set()
        self._looked_at = now
        for watch in watches:
            if now >= watch.expires_at or not changed.isdisjoint(watch.rests_on):
                self._stale[watch.request].setdefault(watch.topic)
        for request, audience in audiences.items():
            stale = self._stale[request] = {topic: None for topic in self._stale[request] if topic in audience}
            for topic in list(islice(stale, READS_PER_SWEEP)):
                del stale[topic]
                await tolerate(self._refresh(topic, audience[topic]))

    def _audiences(self, request: str) -> dict[Topic[Reply], list[_Watch]]:
        audiences = defaultdict(list)
        for watch in list(self._watches[request].values()):
            if watch.is_abandoned:
                self.forget(watch.member, request)
            else:
                audiences[watch.topic].append(watch)
        return audiences

    async def _refresh(self, topic: Topic[Reply], audience: list[_Watch]) -> None:
        at = Moment.on(self._database.clock)
        self.reads += 1
        try:
            reading = await self._database.read(topic.read, at)
        except Refused as refusal:
            for watch in filter(self._is_current, audience):
                self._refuse(watch, refusal)
            return
        frame = reading.reply.encode()
        for watch in filter(self._is_current, audience):
            if watch.sent != hash(frame):
                watch.member.send(frame)
            watch.note(reading, frame, at)

    def _is_current(self, watch: _Watch) -> bool:
        return self._watches[watch.request].get(watch.member) is watch and not watch.is_abandoned

    def _refuse(self, watch: _Watch, refusal: Refused) -> None:
        if refusal.code == "unavailable":
            watch.expires_at = 0  # so that the next sweep tries again
        else:
            self.forget(watch.member, watch.request)
            watch.member.send(Unwatched(request=watch.request, code=refusal.code, message=refusal.message).encode())
