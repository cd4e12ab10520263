"""The cards of a race, and what is known about them."""

from dataclasses import dataclass, field
from typing import Literal

from samedeal.engine import Cards, parse_deck, shuffled


@dataclass(frozen=True, slots=True)
class Deal:
    """With neither a seed nor a deck, it has yet to be picked."""

    seed: str | None = field(default=None, repr=False)  # a live seed must not reach a log
    proven: bool = False
    """Whether the engine has replayed a win."""
    grade: Literal["easy", "medium", "hard"] | None = None
    deck: str | None = field(default=None, repr=False)

    @property
    def cards(self) -> Cards:
        return shuffled(self.seed) if self.seed else parse_deck(self.deck or "")


UNPICKED = Deal()
