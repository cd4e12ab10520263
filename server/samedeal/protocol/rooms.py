"""Rooms, from the lobby to the standings."""

from datetime import date
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from samedeal.protocol.base import Duration, Id, Instant, Level, Model, Player, Reply, Request
from samedeal.protocol.typed import Day, Deck, GameId, Line, RoomCode, Seed

Phase = Literal["lobby", "countdown", "racing", "finished"]
RoomKind = Literal["race", "quick", "daily", "practice", "ghost"]
Undo = Literal["fair", "free"]
DealKind = Literal["proven", "random", "easy", "medium", "hard", "chosen"]
Ending = Literal["won", "stuck", "resigned", "timeout", "called"]
Countdown = Annotated[int, Field(ge=0, le=30)]
TimeLimit = Annotated[int, Field(ge=10, le=86_400)]
SEATS = 32


class Choices(Request):
    """What a host may choose. Whatever is left out keeps its default, or its present value."""

    countdown: Countdown | None = None
    """Seconds; 3 by default."""
    time_limit: TimeLimit | None = None
    """Seconds; 600 by default."""
    undo: Undo | None = None
    """`fair`, the default, cannot take back a move that showed a new card."""
    hints: bool | None = None
    deal: Literal["proven", "random", "easy", "medium", "hard"] | None = None
    """How the server picks the deal: proven winnable (the default), at random, or proven and of a grade."""
    seed: Seed | None = None
    deck: Deck | None = None

    @model_validator(mode="after")
    def _one_deal(self) -> Self:
        if sum(choice is not None for choice in (self.deal, self.seed, self.deck)) > 1:
            raise ValueError("give only one of deal, seed and deck")
        return self


class CreateRoom(Choices):
    """Answered by `room`."""

    type: Literal["create_room"] = "create_room"
    game: GameId
    bots: list[Level] = Field(default_factory=list, max_length=SEATS - 1)


class SetOptions(Choices):
    """From the host, in the lobby."""

    type: Literal["set_options"] = "set_options"
    game: GameId | None = None


class JoinRoom(Request):
    """Take a seat, resume one, or watch. Answered by `room`, and `board` if an attempt is under way."""

    type: Literal["join_room"] = "join_room"
    code: RoomCode
    spectate: bool = False
    follow: bool = True
    """Go on to the newest rematch of this room."""
    sit_late: bool = True
    """If false, a race or quick match that has begun without this player is only watched, as with `spectate`."""


class PeekRoom(Request):
    """What an invitation is for, without joining. Answered by `invitation`."""

    only_reads = True
    type: Literal["peek_room"] = "peek_room"
    code: RoomCode


class Invitation(Reply):
    type: Literal["invitation"] = "invitation"
    code: str
    game: str
    phase: Phase
    host: Player | None = None
    players: int


class LeaveRoom(Request):
    """Gives up a seat in a lobby. A seat in a race is kept."""

    type: Literal["leave_room"] = "leave_room"
    keep_seat: bool = False
    """Only step out, as if the line had dropped. The seat is given up once this socket goes on to another room."""


class SitOut(Request):
    """Give up a seat in a lobby and stay to watch. A host stays the host. `join_room` takes a seat again."""

    type: Literal["sit_out"] = "sit_out"


class KeepHosting(Request):
    """In a lobby. From the host, this puts off `host_until`. From the owner, it also takes the room back."""

    type: Literal["keep_hosting"] = "keep_hosting"


class Ready(Request):
    type: Literal["ready"] = "ready"
    ready: bool = True


class AddBot(Request):
    """From the host, in the lobby."""

    type: Literal["add_bot"] = "add_bot"
    level: Level = "medium"


class RemovePlayer(Request):
    """From the host, in the lobby. The player gets the error `removed` and cannot come back to this series."""

    type: Literal["remove_player"] = "remove_player"
    player: Id
    bar: bool = True
    """With false, only their seat is freed: they may stay to watch, and may take a seat again."""


class Start(Request):
    """From the host. Everyone gets `room`, and each player `board` when the countdown ends."""

    type: Literal["start"] = "start"


class CallTime(Request):
    """From a player who is done, on a rival who has been still for the room's `call_after`."""

    type: Literal["call_time"] = "call_time"
    player: Id


class Rematch(Request):
    """Go to the next room of the series, making it if nobody has yet, and sit down ready. Answered by `room`."""

    type: Literal["rematch"] = "rematch"
    spectate: bool = False
    """Go there without taking a seat."""


class Say(Request):
    """Between strangers, `text` must be one of the series' `phrases` until you and another have agreed to more."""

    type: Literal["chat"] = "chat"
    text: Line


class Chat(Reply):
    """Goes to everyone in the series who has not muted the speaker, who gets it too. Only a `report` stores any."""

    type: Literal["chat"] = "chat"
    player: Player
    text: str
    at: Instant


class PlayDaily(Request):
    """Begin or resume today's one ranked attempt. Answered by `room` and `board`."""

    type: Literal["play_daily"] = "play_daily"
    game: GameId
    day: Day | None = None
    """The day that the player means. Then no other day's attempt is begun: it is refused as `wrong_phase`."""


class PractiseDaily(Request):
    """Play a closed day's deal, unranked. Answered by `room` and `board`."""

    type: Literal["practise_daily"] = "practise_daily"
    game: GameId
    day: Day


class QuickMatch(Request):
    """Wait for strangers. Answered by `matching`, again as the wait goes on, and then by `room`.

    `leave_room`, or entering any room, ends the wait.
    """

    type: Literal["quick_match"] = "quick_match"
    game: GameId


class Matching(Reply):
    type: Literal["matching"] = "matching"
    game: str
    since: Instant
    waiting: int
    """How many would be in this player's match if it began now, this player included."""
    offer_bot: bool
    """There is nobody to match with. To take the offer, send `create_room` with `bots`, and `start`."""


class RoomOptions(Model):
    countdown: int
    time_limit: int
    undo: Undo
    hints: bool
    deal: DealKind
    """`chosen` is a seed or deck that is already known to someone."""


class Progress(Model):
    id: int
    """The player."""
    cards: int
    """On the foundations."""
    buried: int | None = None
    """Cards still face down: under the columns in Klondike, in the stock in the Sir Tommy family."""
    online: bool
    place: int | None = None
    """From the start: where the player would finish if the race ended now. Left out while they are `absent`."""
    idle_at: Instant | None = None
    """Given once the player has been quiet for a while: from this moment, time may be called on them."""


class Seat(Player, Progress):
    ready: bool
    absent: bool = False
    """The race began without them. Nobody waits for them and they are not rated, unless they come and sit down."""
    ending: Ending | None = None
    """How the attempt ended, once it has."""
    time: Duration | None = None
    """Once it has ended: when the attempt reached its final count."""
    too_fast: bool | None = None
    """True if it was played faster than a person can decide. It is placed last, and can lose but not gain."""
    called_until: Instant | None = None
    """Time has been called: without a move by then, the attempt ends."""


class Rivals(Reply):
    """The seats whose counts, place or connection have changed. A room sends at most two a second."""

    type: Literal["progress"] = "progress"
    players: list[Progress]


class RatingChange(Model):
    before: int
    after: int
    provisional: bool


class Standing(Model):
    rank: int
    player: Player
    won: bool
    cards: int
    time: Duration
    """When the player last rose to `cards`."""
    moves: int
    ending: Ending
    too_fast: bool | None = None
    """True if it was played faster than a person can decide. It is placed last, and can lose but not gain."""
    rating: RatingChange | None = None


class Tally(Model):
    player: Player
    firsts: int
    """Races of the series in which the player came first, against someone and with at least one card sent up."""


class Room(Reply):
    """The whole state of a room, sent to everyone in it whenever it changes."""

    type: Literal["room"] = "room"
    code: str
    kind: RoomKind
    phase: Phase
    game: str
    options: RoomOptions
    host: int | None = None
    """The host of the whole series, who need not have a seat."""
    players: list[Seat]
    """Whoever is in the room but not in this list is a spectator."""
    ranked: bool
    """In the lobby: whether it would be, if it started now."""
    unranked_because: str | None = None
    dealing: bool = False
    """The host has pressed start and the server is looking for a deal."""
    proven: bool
    """Whether the deal is, or will be, proven winnable."""
    grade: Level | None = None
    day: date | None = None
    """The daily that this room plays or practises."""
    now: Instant
    starts_at: Instant | None = None
    ends_at: Instant | None = None
    call_after: Duration | None = None
    """How long a rival must have been still before time can be called. Left out where it cannot be."""
    call_warning: Duration | None = None
    """How long they then have to move."""
    commitment: str | None = None
    standings: list[Standing] | None = None
    public_code: str | None = None
    """Once finished: a code to share, which serves for the replay, the record and ghosts but lets nobody in."""
    seed: str | None = None
    sealed: bool = False
    """Finished, but others can still play this deal for rank: no seed, record, replay, review or ghost yet."""
    round: int = 1
    tally: list[Tally] | None = None
    """Across the rematches so far."""
    rematch: str | None = None
    """The code of the newest room of the series, once someone has asked for a rematch."""


class Companion(Player):
    status: Literal["seated", "watching", "behind"]
    """With a seat in the newest room; in that room without a seat; or still in one of the rooms before it."""
    online: bool
    """Connected to any room of the series."""


class Series(Reply):
    """A room and its rematches as one company. Sent to everyone in any of them, on entering and after each change."""

    type: Literal["series"] = "series"
    code: str
    """The newest room, which `phase` and `round` describe too."""
    phase: Phase
    round: int
    host: Player | None = None
    owner: int | None = None
    """Who made the room. Others host it only while the owner is away or still, and the owner can always act as host."""
    host_until: Instant | None = None
    """Someone is ready and waiting. Unless the host does something by then, that player becomes the host."""
    people: list[Companion]
    """The people with a seat in the newest room, and then up to 32 others who are connected."""
    unlisted: int = 0
    """How many more are connected."""
    phrases: list[str] | None = None
    """Given between strangers, which is in a quick match and its rematches: what anyone may say to everyone."""
    agreed: list[int] | None = None
    """Given between strangers: which of `people` have agreed to chat freely. Free text passes only among those."""
