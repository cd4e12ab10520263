"""Rates and counts, per address or per player."""

import re
from collections import Counter
from collections.abc import Hashable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from math import ceil

from samedeal.clock import HOUR, MINUTE, SECOND, Clock
from samedeal.protocol.errors import Refused
from samedeal.settings import Settings

_PORT = re.compile(r"^(?:\[(.+)\](?::\d+)?|([\d.]+):\d+)$")
"""Some load balancers forward 10.0.0.1:5678 or [::1]:5678."""


class Throttle:
    """Allows each key `count` uses in `period` milliseconds, at once or spread out. None allows anything."""

    def __init__(self, clock: Clock, count: float | None, period: int, what: str) -> None:
        self._clock = clock
        self._cost = period / count if count else 0
        self._period = period
        self.what = what
        self.refusals = 0
        self._clear_at: dict[Hashable, float] = {}

    def spend(self, key: Hashable, uses: float = 1) -> None:
        if self._cost:
            self.check(key, uses)
            self.take(key, uses)

    def check(self, key: Hashable, uses: float, patience: float = 0) -> float:
        """How long until the key can afford that. Refuses if it is longer than `patience`."""
        wait = self._clear_after(key, uses) - self._clock.now() - self._period
        if wait > patience + 0.5:
            self.refusals += 1
            raise Refused("rate_limited", f"too many {self.what}: try again in {ceil(wait / SECOND)} s")
        return wait

    def take(self, key: Hashable, uses: float) -> None:
        """Even beyond the allowance."""
        if self._cost:
            self._clear_at[key] = self._clear_after(key, uses)

    def _clear_after(self, key: Hashable, uses: float) -> float:
        return max(self._clear_at.get(key, 0), self._clock.now()) + min(self._cost * uses, self._period)

    def forget_idle(self) -> None:
        now = self._clock.now()
        self._clear_at = {key: clear_at for key, clear_at in self._clear_at.items() if clear_at > now}


class Limits:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._settings = settings
        self._clock = clock
        self._throttles: list[Throttle] = []
        self._sockets: Counter[str] = Counter()
        self._sockets_refused = 0
        # A player may spend 20 seconds' worth at once: a program can replay a whole game in one go.
        self.messages = self.throttle(settings.messages_per_second * 20, 20 * SECOND, "messages")
        self.requests = self.throttle(settings.requests_per_second * 10, 10 * SECOND, "requests")
        self.chats = self.throttle(settings.chats_per_minute / 2, MINUTE // 2, "chat messages")
        self.guests = self.throttle(settings.guests_per_hour, HOUR, "new players from your address")
        self.reports = self.throttle(settings.reports_per_hour, HOUR, "reports from your address")
        self.rooms = self.throttle(settings.rooms_per_minute, MINUTE, "new rooms")
        self.solver = self.throttle(settings.solver_jobs_per_minute, MINUTE, "deals, bots and reviews")

    def throttle(self, count: float, period: int, what: str) -> Throttle:
        self._throttles.append(Throttle(self._clock, count if self._settings.rate_limits else None, period, what))
        return self._throttles[-1]

    async def forget_idle(self) -> None:
        for throttle in self._throttles:
            throttle.forget_idle()

    def refusals(self) -> dict[str, int]:
        """How often each limit has been passed."""
        return {"sockets": self._sockets_refused} | {throttle.what: throttle.refusals for throttle in self._throttles}

    def admit(self, address: str) -> bool:
        """Count a socket, unless its address has too many. Each one admitted is later `release`d."""
        if self._sockets[address] >= self._settings.cap(self._settings.sockets_per_address):
            self._sockets_refused += 1
            return False
        self._sockets[address] += 1
        return True

    def release(self, address: str) -> None:
        self._sockets[address] -= 1
        if not self._sockets[address]:
            del self._sockets[address]

    def is_crowded(self, address: str) -> bool:
        """Whether an address has used half of its sockets."""
        return self._sockets[address] * 2 > self._settings.cap(self._settings.sockets_per_address)

    def is_proxy(self, address: str) -> bool:
        proxies = self._settings.trusted_proxies
        return any(_unmapped(address) in network for network in proxies)

    def client_address(self, peer: str, forwarded_for: list[str]) -> str:
        """The nearest hop that is not one of our proxies: anything further out may have been made up."""
        hops = [hop.strip() for header in forwarded_for for hop in header.split(",")]
        try:
            while hops and self.is_proxy(peer):
                peer = str(ip_address(_PORT.sub(r"\1\2", hops.pop())))
        except ValueError:
            pass
        address = _unmapped(peer)
        # One household has a whole /64.
        return str(address if address.version == 4 else ip_network((address.packed, 64), strict=False))


def _unmapped(text: str) -> IPv4Address | IPv6Address:
    """A socket that takes both kinds of address reports 10.0.0.1 as ::ffff:10.0.0.1."""
    address = ip_address(text)
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address
