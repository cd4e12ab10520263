"""What pages need of the app: the client, and ways to ask things of the server and of the player."""

from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from textual.app import App
from textual.message import Message
from textual.worker import Worker

from samedeal.protocol.base import Level
from samedeal_client import Address, Client, SamedealError
from samedeal_client.terminal.dialogs import Ask, Confirm, Dialog
from samedeal_client.terminal.words import plain, sentence

T = TypeVar("T")


class Shell(App[None]):
    class Changed(Message):
        """Another page may be due, though the server has said nothing."""

    def __init__(self, address: Address) -> None:
        super().__init__()
        self.client = Client(address.url)
        self.game = "klondike-1"
        self.starting = False
        """The lobby that the client is in will start without anyone seeing it."""
        self.dropped: str | None = None
        """Why the line is down, while it is."""
        self._errand: Worker[None] | None = None

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except SamedealError as error:
            if error.code != "closed":
                self.complain(error.message)

    async def guard(self, request: Awaitable[object]) -> None:
        with self.reporting():
            await request

    def attempt(self, request: Awaitable[object]) -> Worker[None]:
        """In the background, and with any refusal shown."""
        return self.run_worker(self.guard(request))

    def attempt_once(self, request: Coroutine[Any, Any, object]) -> None:
        """The same, unless the last one is still under way: a key pressed twice must not make two rooms."""
        if self._errand and not self._errand.is_finished:
            request.close()
        else:
            self._errand = self.attempt(request)

    def ask(self, dialog: Dialog[T], then: Callable[[T], Awaitable[object]]) -> None:
        def answered(answer: T | None) -> None:
            if answer:
                self.attempt(then(answer))

        self.push_screen(dialog, answered)

    def copy(self, text: str) -> None:
        self.copy_to_clipboard(text)
        self.notify("Copied, if your terminal allows it.")

    def complain(self, message: str) -> None:
        self.notify(sentence(message).plain, severity="error", markup=False)

    async def join(self, code: str) -> None:
        try:
            await self.client.join_room(code)
        except SamedealError as error:
            if error.code != "room_full":
                raise
            self.ask(Confirm(sentence(error.message), "Watch"), lambda _: self.client.join_room(code, spectate=True))

    async def sign_in(self, name: str, *, is_known: bool = True) -> None:
        question = plain(f"The password of {name}{', who is a registered player' * is_known}:")
        if password := await self.push_screen_wait(Ask(question, "Sign in", secret=True)):
            await self.client.sign_in(name, password)

    async def leave_room(self) -> None:
        await self.client.leave_room()
        self.post_message(self.Changed())

    async def race_bot(self, level: Level) -> None:
        self.starting = True
        try:
            await self.client.create_room(self.game, bots=[level], hints=True)
            await self.client.start()
        finally:
            self.starting = False
            self.post_message(self.Changed())
