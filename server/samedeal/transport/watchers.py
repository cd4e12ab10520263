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


@dataclass(slots=True, eq=False)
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
        """The socket has closed, is outside a private site, or is no longer the player for whom the topic is read."""
        player = self.member.identity
        return self.member.closed or self.member.is_stranger or self.topic.asker not in (None, player and player.id)


class Watchers:
    """A socket has at most one watch for each type of request."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._watches: defaultdict[str, dict[Member, _Watch]] = defaultdict(dict)
        self._stale: defaultdict[str, dict[Topic[Reply], set[_Watch]]] = defaultdict(dict)
        """Who waits for each topic, in the order in which the topics are to be read."""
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
        now, since = self._database.clock.now(), self._looked_at - COMMIT_LAG
        watches = [watch for each in self._watches.values() for watch in each.values()]
        changed = await self._database.read(changes.since, since) if watches else set()
        self._looked_at = now
        for watch in watches:
            if not self._is_current(watch):
                self._drop(watch)
            elif now >= watch.expires_at or not changed.isdisjoint(watch.rests_on):
                self._stale[watch.request].setdefault(watch.topic, set()).add(watch)
        for stale in self._stale.values():
            for topic in list(islice(stale, READS_PER_SWEEP)):
                if audience := list(filter(self._is_current, stale.pop(topic))):
                    await tolerate(self._refresh(topic, audience))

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

    def _drop(self, watch: _Watch) -> None:
        if self._watches[watch.request].get(watch.member) is watch:
            del self._watches[watch.request][watch.member]

    def _refuse(self, watch: _Watch, refusal: Refused) -> None:
        if refusal.code == "unavailable":
            watch.expires_at = 0  # so that the next sweep tries again
        else:
            self._drop(watch)
            watch.member.send(Unwatched(request=watch.request, code=refusal.code, message=refusal.message).encode())
