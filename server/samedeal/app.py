"""Puts one server process together, and takes it apart in the right order."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial

from samedeal.background import Background
from samedeal.bus import Bus, LocalBus
from samedeal.clock import Clock
from samedeal.community import erasure, recounts
from samedeal.community.name_rules import NameRules
from samedeal.community.oversight import reports, suspicions
from samedeal.community.pacing import when_due
from samedeal.community.screening import Screening
from samedeal.racing.admissions import Admissions
from samedeal.racing.dailies import Dailies
from samedeal.racing.deals.pool import DealPool
from samedeal.racing.live.hub import Hub
from samedeal.racing.matchmaking import Matchmaker
from samedeal.racing.replays.archive import Archive
from samedeal.racing.replays.reviews import Reviews
from samedeal.racing.rooms import judging
from samedeal.racing.starter import Starter
from samedeal.racing.sweeper import Sweeper
from samedeal.racing.workers import Workers
from samedeal.settings import Settings
from samedeal.storage.drivers.connect import connect
from samedeal.storage.races.writer import JournalWriter
from samedeal.storage.timekeeping import Timekeeper
from samedeal.transport.budget import Budget
from samedeal.transport.duties import Duties
from samedeal.transport.limits import Limits
from samedeal.transport.listener import Listener
from samedeal.transport.passwords import Passwords
from samedeal.transport.privacy import Privacy
from samedeal.transport.roster import Roster
from samedeal.transport.services import Services
from samedeal.transport.watchers import Watchers

TICK_SECONDS = 0.1
FLUSH_SECONDS = 3


class Node:
    """One process. All are alike, and any number may share a database and a bus."""

    def __init__(self, settings: Settings, clock: Clock, address: str | None = None) -> None:
        database, background, bus = connect(settings.database_url, clock), Background(), _bus(settings)
        # Whoever is waiting for a deal is served by processes that outrank the one refilling the pool and reviewing.
        self._urgent, self._spare = Workers(settings.solver_workers, niceness=10), Workers(1, niceness=19)
        self._pool = DealPool(database, settings.deal_pool, urgent=self._urgent, spare=self._spare)
        self.writer = JournalWriter(database)
        self.timekeeper = Timekeeper(database)
        hub = Hub(database, self.writer, bus, background, settings)
        starter = Starter(hub, self._pool, self._urgent)
        matchmaker = Matchmaker(hub, starter)
        admissions = Admissions(hub, matchmaker)
        archive = Archive(database, self._urgent)
        limits, watchers = Limits(settings, clock), Watchers(database)
        name_rules = NameRules(settings.site_name, settings.refused_words)
        self.services = Services(
            settings=settings,
            clock=clock,
            database=database,
            background=background,
            limits=limits,
            budget=Budget(settings, limits),
            roster=Roster(database, admissions, settings.contact),
            hub=hub,
            admissions=admissions,
            starter=starter,
            dailies=Dailies(database, self._pool),
            matchmaker=matchmaker,
            archive=archive,
            reviews=Reviews(database, archive, self._urgent, self._spare, background, settings.reviews_waiting),
            workers=self._urgent,
            passwords=Passwords(settings, limits),
            name_rules=name_rules,
            privacy=Privacy(settings, database, limits),
            watchers=watchers,
            address=address,
        )
        self.listener = Listener(self.services)
        self.sweeps = (
            Sweeper(hub, starter).sweep,
            matchmaker.match,
            self.services.roster.sweep,
            self.services.privacy.sweep,
            watchers.sweep,
            self.listener.sweep,
            partial(recounts.sweep, database),
            partial(erasure.sweep, database),
            Screening(database, name_rules).sweep,
            partial(judging.sweep, database, fair_play=settings.fair_play),
            when_due(clock, partial(suspicions.sweep, database)),
            when_due(clock, partial(reports.expire, database)),
            Duties(database, self.services.roster).sweep,
        )
        """What is done every second."""

    @asynccontextmanager
    async def serving(self, bound: socket.socket) -> AsyncIterator[None]:
        services = self.services
        async with AsyncExitStack() as stack:
            for close in services.database.close, self._urgent.close, self._spare.close, services.background.stop:
                stack.push_async_callback(close)
            await services.database.migrate()
            await services.privacy.load()
            await self.timekeeper.set_clock()
            stack.push_async_callback(self.timekeeper.note_stop)
            self._start_chores()
            await self.listener.open(bound)
            stack.push_async_callback(self._wind_down)
            yield

    def _start_chores(self) -> None:
        services, background = self.services, self.services.background
        background.spawn(self.writer.run())
        background.spawn(services.hub.bus.run(services.hub.hear))
        background.every(TICK_SECONDS, services.hub.tick)
        for sweep in (*self.sweeps, self._pool.refill):
            background.every(1, sweep)
        background.every(1, self.timekeeper.keep_time)
        background.every(60, services.limits.forget_idle)

    async def _wind_down(self) -> None:
        self.listener.stop_accepting()
        await self._flush()  # so that what has arrived is acknowledged
        await self.listener.say_goodbye()
        await self._flush()

    async def _flush(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self.writer.flush(), FLUSH_SECONDS)


def _bus(settings: Settings) -> Bus:
    if settings.redis_url is None:
        return LocalBus()
    from samedeal.bus.redis import RedisBus  # imported only where it is used, for a quicker start

    return RedisBus(settings.redis_url)
