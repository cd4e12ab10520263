"""A game in progress: a position, its log, and `undo` and `finish` on top of the rules."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from math import ceil
from sys import intern

from samedeal.engine.cards import CARDS, Cards, parse_deck, random_seed, shuffled
from samedeal.engine.catalogue import find_rules
from samedeal.engine.errors import BadDeck, IllegalMove
from samedeal.engine.notation import FINISH, UNDO, parse_move
from samedeal.engine.position import Pile, Position, View
from samedeal.engine.rules import Rules

_MARK_EVERY = 32
"""Of the positions that `undo` can reach, one in so many is kept. The rest are replayed from it."""


@dataclass(slots=True)
class Step:
    """A move that has been checked but not yet made."""

    move: str
    """In full and in standard form."""
    position: Position
    legal: list[str]
    undos: int
    """How many moves could then be taken back."""


class Game:
    """One player's game. Make one with `new_game`."""

    __slots__ = ("_legal", "_marks", "_undoable", "free_undo", "moves", "position", "rules")

    def __init__(self, rules: Rules, deck: Cards, *, free_undo: bool = False) -> None:
        self.rules = rules
        self.free_undo = free_undo
        self.position = rules.deal(deck)
        """Holds the hidden cards too. Show a player `piles()` instead."""
        self.moves: list[str] = []
        """Every move made, `undo` included."""
        self._undoable: list[str] = []
        self._marks: list[Position] = []
        self._legal = rules.legal(self.position)

    @property
    def cards(self) -> int:
        """How many cards are on the foundations."""
        return self.position.home

    @property
    def won(self) -> bool:
        return self.position.home == len(CARDS)

    @property
    def over(self) -> bool:
        """Won, or with no move and no undo left."""
        return not self._legal and not self._undoable

    @property
    def can_undo(self) -> bool:
        return bool(self._undoable)

    @property
    def can_finish(self) -> bool:
        return not self.position.unseen and not self.won and self.rules.can_finish(self.position)

    def legal_moves(self) -> list[str]:
        """The card moves and `d`. Of the moves that lift the same cards, the first is where a tap sends them."""
        return self._legal.copy()

    def safe_moves(self) -> list[str]:
        """The moves to a foundation that can never cost the game."""
        return [move for move in self._legal if move[-1] == "f" and self.rules.is_safe(self.position, move[:-2])]

    def forced_move(self) -> str | None:
        """The card that must go up, where there is nothing to choose."""
        return self._legal[0] if len(self._legal) == 1 and self.rules.is_forced(self.position) else None

    def piles(self) -> dict[str, Pile]:
        """The table as the player sees it."""
        return {name: self.position.pile(name) for name in self.position.up}

    def view(self) -> View:
        """The table, and what the player could remember of it."""
        return self.position.view()

    def copy(self) -> "Game":
        """A game that goes its own way from here. Positions never change, so the two share them."""
        twin = copy(self)
        twin.moves, twin._undoable, twin._marks = self.moves.copy(), self._undoable.copy(), self._marks.copy()
        return twin

    def play(self, move: str) -> str:
        """Make a move and return it in full. Naming only a source (`w`, `t3:2`) sends it to its best place.

        Raises `MalformedMove` or `IllegalMove`, and then nothing has changed.
        """
        step = self.check(move)
        self.advance(step)
        return step.move

    def check(self, move: str) -> Step:
        """Work out a move without making it."""
        if move not in self._legal:
            move = self._in_full(move)
        if move == UNDO:
            position, undos = self._undone(), len(self._undoable) - 1
        else:
            position = self._finished() if move == FINISH else self.rules.apply(self.position, parse_move(move))
            undos = len(self._undoable) + 1 if self.free_undo or position.unseen == self.position.unseen else 0
        move = intern(move)  # so that a long log holds no copies
        if position.home == len(CARDS):
            return Step(move, position, [], 0)
        return Step(move, position, self.rules.legal(position), undos)

    def advance(self, step: Step) -> None:
        """Make the move that `check` has just returned."""
        if step.undos > len(self._undoable):
            if not len(self._undoable) % _MARK_EVERY:
                self._marks.append(self.position)
            self._undoable.append(step.move)
        elif self._undoable:
            del self._undoable[step.undos :], self._marks[ceil(step.undos / _MARK_EVERY) :]
        self.position, self._legal = step.position, step.legal
        self.moves.append(step.move)

    def _in_full(self, move: str) -> str:
        parsed = parse_move(move)
        if self.won:
            raise IllegalMove("the game is already won")
        if parsed.source in (UNDO, FINISH):
            return parsed.source
        for legal in self._legal:
            if parsed.means(legal):
                return legal
        raise IllegalMove(self.rules.refusal(self.position, parsed))

    def _undone(self) -> Position:
        if self._undoable:
            return self._played(self._marks[-1], self._undoable[(len(self._marks) - 1) * _MARK_EVERY : -1])
        if len(self.moves) > 2 * self.moves.count(UNDO):
            raise IllegalMove("a move that showed a new card cannot be taken back")
        raise IllegalMove("there is no move to take back")

    def _finished(self) -> Position:
        position = self.position
        line = self.rules.finishing_line(position)
        if line is None:
            why = "some cards are still unseen" if position.unseen else "sending cards up would not win from here"
            raise IllegalMove(f"the game cannot finish by itself yet: {why}")
        return self._played(position, line)

    def _played(self, position: Position, line: list[str]) -> Position:
        for move in line:
            position = self.rules.apply(position, parse_move(move))
        return position

    def __repr__(self) -> str:
        return f"<Game {self.rules.id}: {len(self.moves)} moves, {self.cards} cards up>"

    def __str__(self) -> str:
        return "\n".join(
            " ".join([f"{name:2}", *["··"] * pile.hidden, *pile.cards]).rstrip() for name, pile in self.piles().items()
        )


def new_game(
    game: str, *, seed: str | None = None, deck: str | Iterable[str] | None = None, free_undo: bool = False
) -> Game:
    """Deal a game from a seed, from a deck, or at random.

    With `free_undo`, even a move that showed a new card can be taken back.
    """
    if seed is not None and deck is not None:
        raise BadDeck("give a seed or a deck, not both")
    cards = parse_deck(deck) if deck is not None else shuffled(random_seed() if seed is None else seed)
    return Game(find_rules(game), cards, free_undo=free_undo)
