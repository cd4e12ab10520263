"""The player's own cards."""

from dataclasses import dataclass
from typing import Self

from samedeal.engine import Pile
from samedeal.protocol.play import BoardState


@dataclass(frozen=True, slots=True)
class Table:
    """The position after the last move that the server has stored. Each move makes a new one."""

    seq: int
    """Moves stored so far."""
    piles: dict[str, Pile]
    legal: list[str]
    """The card moves and `d`. Of those that lift the same cards, the first is a tap's."""
    safe: list[str]
    """The legal moves to a foundation that can never cost the game."""
    forced: str | None
    cards: int
    """On the foundations."""
    can_undo: bool
    can_finish: bool
    dead_end: bool
    turnovers: int | None
    """How often the waste may still be turned over. None where there is no limit."""
    buried: int
    """Cards still face down."""

    @classmethod
    def of(cls, news: BoardState, piles: dict[str, Pile]) -> Self:
        return cls(
            news.seq,
            piles,
            news.legal.split(),
            news.safe.split(),
            news.forced,
            news.cards,
            news.can_undo,
            news.can_finish,
            news.dead_end,
            news.turnovers,
            news.buried,
        )

    @property
    def won(self) -> bool:
        return self.cards == 52

    @property
    def over(self) -> bool:
        """Won, or with no move and no undo left."""
        return self.won or not (self.legal or self.can_undo)
