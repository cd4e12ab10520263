"""Checks and hashes passwords: throttled, a few at a time, and off the event loop."""

import asyncio
from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar

from samedeal.clock import HOUR, MINUTE
from samedeal.community import passwords
from samedeal.protocol.errors import Refused
from samedeal.settings import Settings
from samedeal.storage.community.players import PlayerRow
from samedeal.transport.limits import Limits
from samedeal.turns import Turns

T = TypeVar("T")
AT_ONCE = 2


class Passwords:
    def __init__(self, settings: Settings, limits: Limits) -> None:
        self._hashing = asyncio.Semaphore(AT_ONCE)
        self._turns = Turns()
        self.per_address = limits.throttle(settings.sign_ins_per_hour, HOUR, "sign-ins from your address")
        self._per_guesser = limits.throttle(settings.guesses_per_minute, MINUTE, "tries at this password")
        self._per_account = limits.throttle(settings.guesses_per_account, MINUTE, "tries at this account")

    async def check(self, address: str, player: PlayerRow, typed: str | None) -> None:
        """A guest has no password to get wrong."""
        if player.password_hash is None:
            return
        if typed is None:
            raise Refused("wrong_password", "this needs your present password")
        if not await self.matches(address, player, typed):
            raise Refused("wrong_password", "that is not the password")

    async def check_discreetly(self, address: str, name_key: str, player: PlayerRow | None, typed: str) -> PlayerRow:
        """A name that no account has gets the words, the limits and the delay of a wrong password."""
        if player is None or player.password_hash is None:
            self._spend_guess(address, name_key)
            await self.hash(address, typed)
        elif await self.matches(address, player, typed):
            return player
        raise Refused("wrong_password", "the name or the password is wrong")

    async def matches(self, address: str, player: PlayerRow, typed: str) -> bool:
        """Every call is a guess, and is throttled as one."""
        if player.password_hash is None:
            return False
        self._spend_guess(address, player.id)
        return await self._compute(address, partial(passwords.matches, player.password_hash, typed))

    async def hash(self, address: str, typed: str) -> str:
        return await self._compute(address, partial(passwords.hash_password, typed))

    def _spend_guess(self, address: str, account: Hashable) -> None:
        # The guesser's own limit comes first and is the smaller, so one stranger cannot use up the owner's tries.
        self._per_guesser.spend((address, account))
        self._per_account.spend(account)

    async def _compute(self, address: str, hashing: Callable[[], T]) -> T:
        """One address takes one of the places, so its queue is never in front of anyone else."""
        async with self._turns.of(address), self._hashing:
            return await asyncio.to_thread(hashing)
