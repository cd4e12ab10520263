"""Charges work by its cost, to a player and to their address, so that nobody can take more than a share."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager

from samedeal import work
from samedeal.clock import MINUTE, SECOND
from samedeal.settings import Settings
from samedeal.transport.limits import Limits, Throttle

LONGEST_WAIT = 8 * SECOND
"""Someone who is this little over their share is slowed down, and not refused."""


class Budget:
    def __init__(self, settings: Settings, limits: Limits) -> None:
        self._player = limits.throttle(settings.work_per_player * 30, MINUTE // 2, "heavy requests")
        self._address = limits.throttle(settings.work_per_address * 60, MINUTE, "heavy requests from your address")

    @asynccontextmanager
    async def metering(self, address: str, who: Hashable | None, *, waits: bool = True) -> AsyncIterator[None]:
        """Wait for the allowances to cover what was asked before, and then charge them for all that is done inside.

        With no `who`, only the address pays.
        """
        payers: list[tuple[Throttle, Hashable]] = [(self._address, address)]
        if who is not None:
            payers.append((self._player, who))

        async def book(cost: float) -> None:
            wait = max(throttle.check(key, cost, LONGEST_WAIT) for throttle, key in payers)
            for throttle, key in payers:
                throttle.take(key, cost)
            if wait >= 1:
                await asyncio.sleep(wait / SECOND)

        meter = work.Meter(book)
        token = work.METER.set(meter)
        try:
            work.charge(work.REQUEST)
            if waits:
                await work.prepay(work.REQUEST)
            yield
        finally:
            work.METER.reset(token)
            for throttle, key in payers:
                throttle.take(key, max(meter.owed, 0))
