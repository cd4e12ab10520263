"""What can be made of a finished race. All of it is refused as `sealed` while its deal can be played for rank."""

from datetime import date
from typing import Literal, Self

from pydantic import model_validator

from samedeal.engine import Pile
from samedeal.protocol.base import Duration, Id, Instant, Model, Player, Reply, Request, Watchable
from samedeal.protocol.rooms import Standing
from samedeal.protocol.typed import Day, GameId, RoomCode


class RaceOrDaily(Request):
    only_reads = True
    code: RoomCode | None = None
    game: GameId | None = None
    day: Day | None = None

    @model_validator(mode="after")
    def _names_a_race(self) -> Self:
        if self.code is None and (self.game is None or self.day is None):
            raise ValueError("give a code, or a game and a day")
        return self


class AskReplay(RaceOrDaily):
    """A race by its `code`, or a closed daily by `game` and `day`. Answered by `replay`."""

    type: Literal["replay"] = "replay"


class AskSeal(RaceOrDaily, Watchable):
    """Whether `replay` would be refused as `sealed`. Answered by `seal`."""

    type: Literal["seal"] = "seal"


class Seal(Reply):
    type: Literal["seal"] = "seal"
    sealed: bool


class Runner(Standing):
    code: str
    """The room of this run: each attempt at a daily has its own."""
    timeline: list[tuple[Duration, int]]
    """The cards up at the start, and the time and count whenever that changed."""
    duration: Duration
    """When the last move was made."""


class Replay(Reply):
    type: Literal["replay"] = "replay"
    game: str
    day: date | None = None
    started_at: Instant
    seed: str | None = None
    commitment: str | None = None
    deck: str
    """The cards that were dealt, to check against the seed."""
    runners: list[Runner]
    """Best first. For a daily, the best 16 and the player who asks: of the programs, if a program asks."""


class AskRun(Request):
    """One runner's moves. Answered by `run`."""

    only_reads = True
    type: Literal["run"] = "run"
    code: RoomCode
    player: Id


class Frame(Model):
    at: Duration
    move: str
    cards: int
    changed: dict[str, Pile]


class Footage(Model):
    """A table, and what each move did to it."""

    piles: dict[str, Pile]
    frames: list[Frame]


class Run(Reply, Footage):
    type: Literal["run"] = "run"
    code: str
    player: Player


class RaceGhost(Request):
    """Race the same deal against a finished run, unranked. Answered by `room`, and `board` after the countdown."""

    type: Literal["race_ghost"] = "race_ghost"
    code: RoomCode
    player: Id


class AskChallenges(Watchable):
    """The latest ghost races against one run or, with no `code`, against any of mine. Answered by `challenges`."""

    type: Literal["challenges"] = "challenges"
    code: RoomCode | None = None
    player: Id | None = None


class Challenge(Model):
    code: str
    game: str
    at: Instant
    challenger: Standing
    ghost: Standing


class Challenges(Reply):
    type: Literal["challenges"] = "challenges"
    game: str | None = None
    run: Standing | None = None
    """The run that was asked about."""
    rows: list[Challenge]


class AskReview(Request):
    """Where my own attempt was lost. Answered by `review`, at once if it is cached and otherwise as the search goes."""

    only_reads = True
    type: Literal["review"] = "review"
    code: RoomCode


class Parting(Model):
    """Where my line and the winner's first differ."""

    winner: Player
    after: int
    """How many moves of my run came before."""
    mine: str | None = None
    theirs: str | None = None


class Review(Reply):
    """Uses knowledge of the hidden cards, which the player did not have."""

    type: Literal["review"] = "review"
    code: str
    progress: float
    """From 0 to 1. The fields below come with 1."""
    finding: (
        Literal["won", "turning_point", "winnable_to_end", "winnable_until", "never_winnable", "unknown"] | None
    ) = None
    winnable_after: int | None = None
    """The deal could still be won after this many moves of the run. At a `turning_point`, not after the next."""
    losing_move: str | None = None
    line: Footage | None = None
    """A win from there."""
    parting: Parting | None = None


class PlayOn(Request):
    """Practise from the position after some moves of my own run. Answered by `room` and `board`."""

    type: Literal["play_on"] = "play_on"
    code: RoomCode
    after: Id
