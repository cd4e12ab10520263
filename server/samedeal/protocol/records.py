"""A record: one player's game as one line of JSON."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, NonNegativeInt, model_validator

from samedeal.engine import CARDS, BadDeck, Cards, Game, new_game, shuffled
from samedeal.protocol.typed import Deck, GameId

MAX_PLAYERS = 10_000


def _word(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


_ANY_CASE = BeforeValidator(_word)


class Record(BaseModel):
    """A deal, the moves played on it, and what is claimed about them. Other fields are ignored.

    Write one with `model_dump_json(exclude_none=True)`.
    """

    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)

    game: GameId
    seed: str | None = None
    deck: Deck | None = None
    moves: str = ""
    """Separated by spaces, `undo` included."""
    undo: Annotated[Literal["fair", "free"], _ANY_CASE] = "fair"
    """With `free`, even a move that showed a new card could be taken back."""
    times: Annotated[list[NonNegativeInt], Field(fail_fast=True)] | None = None
    """When the server received each move, in milliseconds from the start."""

    won: bool | None = None
    cards: Annotated[int, Field(ge=0, le=len(CARDS))] | None = None
    """On the foundations at the end."""
    time: NonNegativeInt | None = None
    """When the player last rose to that count."""
    rank: Annotated[int, Field(ge=1)] | None = None
    too_fast: bool | None = None
    """Whether the moves were faster than a person can decide, if the server judged that."""
    commitment: Annotated[str, _ANY_CASE] | None = None
    """The SHA-256 of the seed, as shown before the first card."""

    race: str | None = None
    """The room's code."""
    players: Annotated[int, Field(ge=1, le=MAX_PLAYERS)] | None = None
    """How many records the race has."""
    player: str | None = None
    kind: Annotated[Literal["human", "bot", "ghost"], _ANY_CASE] | None = None
    program: bool | None = None
    """True for a program's account."""

    @model_validator(mode="after")
    def _names_a_deal(self) -> Self:
        if self.seed is None and self.deck is None:
            raise ValueError("a record needs a seed or a deck")
        return self

    def cards_dealt(self) -> Cards:
        return shuffled(self.seed or "") if self.deck is None else tuple(self.deck.split())

    def deal(self) -> Game:
        """The game before its first move. Raises `BadDeck` if the seed and the deck disagree."""
        deck = self.cards_dealt()
        if self.seed is not None and self.deck is not None and deck != shuffled(self.seed):
            raise BadDeck("the deck is not the one that the seed gives")
        return new_game(self.game, deck=deck, free_undo=self.undo == "free")
