"""Small questions, asked over a page."""

from collections.abc import Mapping
from typing import ClassVar, TypeVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Input, OptionList, Static
from textual.widgets.option_list import Option

from samedeal.protocol.rooms import Matching
from samedeal.protocol.session import GameInfo
from samedeal_client import Client, SamedealError
from samedeal_client.terminal.line import Line
from samedeal_client.terminal.words import ALERT, GOLD, MUTED, plain, sentence

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    """Escape, or its last button, answers None."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "cancel")]
    accept: str | None = None
    cancel = "Cancel"

    def __init__(self, question: Text) -> None:
        super().__init__()
        self.question = question

    def fields(self) -> ComposeResult:
        yield from ()

    def answer(self) -> T | None:
        return None

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Line(self.question, id="question")
            yield from self.fields()
            with Horizontal(classes="buttons"):
                if self.accept:
                    yield Button(self.accept, id="accept", variant="primary", compact=True)
                yield Button(self.cancel, id="cancel", compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.close(self.answer() if event.button.id == "accept" else None)

    def action_cancel(self) -> None:
        self.close(None)

    def close(self, answer: T | None) -> None:
        if self.is_active:  # a second click can arrive after the first has closed it
            self.dismiss(answer)


class Ask(Dialog[str]):
    def __init__(
        self,
        question: Text,
        accept: str,
        *,
        value: str = "",
        secret: bool = False,
        optional: bool = False,
        cancel: str = "Cancel",
    ) -> None:
        super().__init__(question)
        self.accept, self.cancel = accept, cancel
        self._optional = optional
        self._input = Input(value, password=secret, compact=True)

    def fields(self) -> ComposeResult:
        yield self._input

    def answer(self) -> str:
        return self._input.value

    def on_input_submitted(self) -> None:
        if self._optional or self.answer().strip():
            self.close(self.answer())


class Choose(Dialog[T]):
    def __init__(self, question: Text, choices: Mapping[T, str | Text]) -> None:
        super().__init__(question)
        self._choices = choices

    def fields(self) -> ComposeResult:
        yield OptionList(*map(Option, self._choices.values()), markup=False, compact=True)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.close(list(self._choices)[event.option_index])


class Confirm(Dialog[bool]):
    def __init__(self, question: Text, accept: str, cancel: str = "Cancel") -> None:
        super().__init__(question)
        self.accept, self.cancel = accept, cancel

    def answer(self) -> bool:
        return True


class Waiting(Dialog[bool]):
    """In the queue for a quick match for as long as it is open. Answers True for a bot instead."""

    AUTO_FOCUS = "#cancel"
    accept, cancel = "Race a bot instead", "Stop"

    def __init__(self, client: Client, game: str) -> None:
        super().__init__(plain(f"Looking for others who want {client.games[game].name}…"))
        self._client, self._game = client, game

    def fields(self) -> ComposeResult:
        self._news = Line()
        yield self._news

    def answer(self) -> bool:
        return True

    def on_mount(self) -> None:
        self._waiting = self.run_worker(self._wait())

    def close(self, answer: bool | None) -> None:
        self._waiting.cancel()  # now, or it would leave the bot's room rather than the queue
        super().close(answer)

    async def _wait(self) -> None:
        try:
            await self._client.quick_match(self._game, waiting=self._tell)
        except SamedealError as error:
            self._news.show(sentence(error.message, ALERT))

    def _tell(self, news: Matching) -> None:
        alone = "There is nobody to match you with." if news.offer_bot else "You are in the queue."
        self._news.show(Text(f"{news.waiting} are waiting, you among them." if news.waiting > 1 else alone, MUTED))


class Help(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark,q", "cancel")]
    cancel = "Close"

    def __init__(self, game: GameInfo) -> None:
        super().__init__(plain(game.name, f"bold {GOLD}"))
        self._game = game

    def fields(self) -> ComposeResult:
        grid = Table.grid(padding=(0, 2))
        grid.add_column(style=GOLD, no_wrap=True)
        for keys, meaning in self._keys().items():
            grid.add_row(keys, meaning)
        for title, lines in ("Rules", self._game.rules), ("Tips", self._game.tips):
            grid.add_row()
            grid.add_row(title, plain(" ".join(lines)))
        yield VerticalScroll(Static(grid))

    def _keys(self) -> dict[str, str]:
        columns = f"1-{len(self._game.columns)}"
        if self._game.waste == "hand":
            keys = {columns: "Put the card in hand on that column", f"esc {columns}": "Pick up a column's top card"}
        else:
            sources = columns + (" w" if self._game.waste == "waste" else "")
            keys = {sources: "Pick up, then name the column; twice for the best place", "d space": "Turn the stock"}
        return keys | {
            "f": "Send a card up to a foundation",
            "← → enter": "Walk over the piles, foundations too; pick up or put down",
            "mouse": "Click for the best place, drag, or right-click to pick up",
            "track": "✓ won   ■ ended   ○ offline   ! time called",
        }
