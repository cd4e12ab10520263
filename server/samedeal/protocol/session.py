"""Arriving, and accounts."""

from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue, model_validator

from samedeal.protocol.base import Instant, Model, Player, Reply, Request

Name = Annotated[str, Field(max_length=200)]
Password = Annotated[str, Field(max_length=500)]


class Hello(Request):
    """Become a new guest by `name`, or come back by `token`. Answered by `welcome`."""

    type: Literal["hello"] = "hello"
    name: Name | None = None
    token: str | None = Field(None, max_length=200, repr=False)
    site_key: str | None = Field(None, max_length=1000, repr=False)
    """What a new guest needs on a private site: its key, or a member's pass. Other sites ignore it."""
    program: bool = False
    """With `name`, the new account is a program's, for good. With `token`, a person's account is refused."""

    @model_validator(mode="after")
    def _says_who(self) -> Self:
        if self.name is None and self.token is None:
            raise ValueError("hello needs a name or a token")
        return self


class Welcome(Reply):
    type: Literal["welcome"] = "welcome"
    token: str = Field(repr=False)
    player: Player
    now: Instant
    racing: list[str] = Field(default_factory=list)
    """The codes of the rooms where this player has an attempt under way."""
    site_pass: str | None = Field(None, repr=False)
    """On a private site. After the `#` of a link, it lets a friend in."""


class Visit(Request):
    """Look around without a name. Allowed at any time; `hello` may follow. Answered by `catalogue`."""

    type: Literal["visit"] = "visit"
    site_key: str | None = Field(None, max_length=1000, repr=False)
    """As in `hello`. Without it, a visitor to a private site gets the catalogue and nothing else."""


class GameInfo(Model):
    id: str
    name: str
    family: Literal["klondike", "sir-tommy"]
    featured: bool
    columns: list[str]
    """The names of the piles, left to right. The stock is always `s`."""
    foundations: list[str]
    """`fC` to `fS` where suit matters, and `f1` to `f4` where it does not."""
    waste: Literal["waste", "hand", "none"]
    """What the pile `w` is."""
    draw: int
    """How many cards `d` takes from the stock."""
    passes: int | None = None
    """How often the stock can be gone through. Left out where there is no limit."""
    proven: bool
    """Whether the server's deals are proven winnable."""
    graded: bool
    rules: list[str]
    tips: list[str]


class Catalogue(Reply):
    type: Literal["catalogue"] = "catalogue"
    games: list[GameInfo]
    now: Instant
    address: str | None = None
    """Where other machines reach the site, ending in `/`: for links made on a page opened as `localhost`.

    Left out when the server listens on this machine alone.
    """
    chat: bool = True
    """False where the host has turned chat off."""
    site_name: str = "Samedeal"
    contact: str | None = None
    """How to reach the host. Show it as plain text."""
    private: bool = False


class Ping(Request):
    """Answered by `pong`. Browsers cannot see protocol pings, so this is how they notice a dead line."""

    type: Literal["ping"] = "ping"


class Pong(Reply):
    type: Literal["pong"] = "pong"
    now: Instant


class Done(Reply):
    """Ends a request that has a `ref` and no reply of its own."""

    type: Literal["done"] = "done"


class SetPassword(Request):
    """Register the present name, or change the password. Answered by `account`."""

    type: Literal["set_password"] = "set_password"
    password: Password
    current: Password | None = None
    """Needed when there is a password already."""


class SignIn(Request):
    """Instead of `hello`, or after it to become someone else. Answered by `welcome`."""

    type: Literal["sign_in"] = "sign_in"
    name: Name
    password: Password
    program: bool = False
    """Refuse a person's account."""


class SignOut(Request):
    """End this token, or all of the player's. Each socket that used one gets the error `signed_out`."""

    type: Literal["sign_out"] = "sign_out"
    everywhere: bool = False


class Rename(Request):
    """Answered by `account`."""

    type: Literal["rename"] = "rename"
    name: Name


class Account(Reply):
    """Also comes unasked, when the player is renamed or registered from somewhere else."""

    type: Literal["account"] = "account"
    player: Player


class ExportData(Request):
    """Everything stored about this player, a page at a time. Answered by `export`."""

    only_reads = True
    type: Literal["export_data"] = "export_data"
    cursor: str | None = Field(None, max_length=100)


class Export(Reply):
    type: Literal["export"] = "export"
    account: dict[str, JsonValue] | None = None
    """On the first page."""
    attempts: list[dict[str, JsonValue]]
    next: str | None = None
    """The cursor of the next page."""


class DeleteAccount(Request):
    """Ends with the error `signed_out`, as `sign_out` does."""

    type: Literal["delete_account"] = "delete_account"
    password: Password | None = None
