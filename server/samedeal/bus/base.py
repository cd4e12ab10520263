"""The bus's interface, and the one that a single process needs."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from samedeal.bus.events import Event

Listener = Callable[[Event], None]


class Bus(ABC):
    @abstractmethod
    def publish(self, event: Event) -> None:
        """Never waits and never fails. The sender does not hear its own events."""

    @abstractmethod
    async def run(self, listener: Listener) -> None:
        """Carry events both ways until cancelled."""

    @property
    @abstractmethod
    def healthy(self) -> bool:
        """Whether silence from another process can be believed."""


class LocalBus(Bus):
    """For a lone process, which has nobody to tell."""

    def publish(self, event: Event) -> None:
        pass

    async def run(self, listener: Listener) -> None:
        pass

    @property
    def healthy(self) -> bool:
        return True
