"""The player's own cards."""

from dataclasses import dataclass, field
from typing import Self

from samedeal.engine import Pile, Rules, View, find_rules
from samedeal.protocol.play import Board, BoardState, Moved
from samedeal_client.memory import Seen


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
    game: str
    _seen: Seen = field(repr=False)

    @classmethod
    def laid_out(cls, game: str, board: Board) -> Self:
        return cls._of(board, board.piles, game, Seen.on(board))

    def after(self, moved: Moved) -> Self:
        piles = self.piles | moved.changed
        return self._of(moved, piles, self.game, self._seen.after(moved.move, self.game, self.piles, piles))

    @classmethod
    def _of(cls, news: BoardState, piles: dict[str, Pile], game: str, seen: Seen) -> Self:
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
            game,
            seen,
        )

    @property
    def rules(self) -> Rules:
        return find_rules(self.game)

    def view(self) -> View:
        """All that a perfect memory knows: the whole waste, and the stock once it has been gone through."""
        return self._seen.view(self.rules, self.piles)

    @property
    def won(self) -> bool:
        return self.cards == 52

    @property
    def over(self) -> bool:
        """Won, or with no move and no undo left."""
        return self.won or not (self.legal or self.can_undo)
