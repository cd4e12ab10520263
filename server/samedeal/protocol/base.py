"""What every message is made of."""

from typing import Annotated, ClassVar, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

Instant: TypeAlias = int
"""Milliseconds since 1970 on the server's clock."""
Duration: TypeAlias = int
"""Milliseconds."""
Id = Annotated[int, Field(ge=-(2**53), le=2**53)]
Level = Literal["easy", "medium", "hard"]


class Model(BaseModel):
    """A field whose value is None is left out on the wire."""

    model_config = ConfigDict(use_attribute_docstrings=True, defer_build=True, hide_input_in_errors=True)

    def encode(self) -> bytes:
        return self.__pydantic_serializer__.to_json(self, exclude_none=True)


class Request(Model):
    """A message from a client."""

    only_reads: ClassVar[bool] = False
    ref: Id | None = None
    """If given, the last answer to this request repeats it: the reply, an `error`, or else `done`."""


class Watchable(Request):
    """A request that only reads, and whose reply can be kept up to date."""

    only_reads = True
    type: str
    watch: bool = False
    """Send the reply again whenever it changes, until `unwatch` or the next watched request of this type."""


class Reply(Model):
    """A message from the server."""

    ref: int | None = None


class Player(Model):
    id: int
    """Bots and ghosts have negative ids, which hold only within their race."""
    name: str
    kind: Literal["human", "bot", "ghost"] = "human"
    registered: bool = False
    """A registered name is reserved. Anyone may use any other, so show `#id` beside it."""
    gone: bool | None = None
    """True for a player who is deleted or banned, and so has no profile."""
    program: bool | None = None
    """True for a program's account, and for the ghost of its run. `kind` is `human` for any account."""
