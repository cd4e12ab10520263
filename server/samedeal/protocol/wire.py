"""From text frames to messages."""

import json
from contextlib import suppress
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from samedeal.engine import BadDeck, UnknownGame
from samedeal.protocol import civility, community, errors, moderation, play, replays, reports, rooms, session
from samedeal.protocol.base import Model, Reply, Request
from samedeal.protocol.errors import ErrorCode, Refused

M = TypeVar("M", bound=Model)
HALF_A_CHARACTER = "the text holds half of a character (a lone surrogate)"
_CAUSES: dict[type, ErrorCode] = {UnknownGame: "unknown_game", BadDeck: "bad_deck"}


def message_types(base: type[M]) -> dict[str, type[M]]:
    """Every request or every reply, by its `type`."""
    return {
        model.model_fields["type"].default: model
        for module in (session, rooms, play, replays, community, civility, reports, moderation, errors)
        for model in vars(module).values()
        if isinstance(model, type) and issubclass(model, base) and _has_a_type(model)
    }


def _has_a_type(model: type[Model]) -> bool:
    return "type" in model.model_fields and not model.model_fields["type"].is_required()


@cache
def adapter(base: type[M]) -> TypeAdapter[M]:
    union: Any = reduce(or_, message_types(base).values())
    return TypeAdapter(Annotated[union, Field(discriminator="type")])


def parse_reply(frame: str | bytes) -> Reply:
    """Raises pydantic's `ValidationError` for a message that this version does not know."""
    replies: TypeAdapter[Reply] = adapter(Reply)
    return replies.validate_json(frame)


def explain(invalid: ValidationError) -> Refused:
    """The first thing wrong with a request."""
    fault = invalid.errors(include_url=False, include_input=False)[0]
    context = fault.get("ctx", {})
    if fault["type"] == "union_tag_invalid":
        return Refused("unknown_type", f"there is no message of type {context['tag'][:40]!r}")
    cause = context.get("error")
    if fault["type"] == "json_invalid" and "hex escape" in str(cause):
        return Refused("bad_message", HALF_A_CHARACTER)
    if not fault["loc"]:
        return Refused("bad_message", "a message is one JSON object with a `type`" + f": {cause}" * bool(cause))
    if code := _CAUSES.get(type(cause)):
        return Refused(code, str(cause))
    return Refused("bad_message", f"{'.'.join(map(str, fault['loc']))}: {cause or fault['msg']}")


class Envelope(Request):
    """What can be read of a request that is otherwise invalid, so that the refusal finds its way back."""

    seq: int | None = None


def envelope_of(frame: bytes) -> Envelope:
    """Each field is read by itself, and by Python's parser, which gets past bad text where pydantic's stops."""
    try:
        sent = json.loads(frame.decode(errors="replace"), strict=False)
    except (ValueError, RecursionError):
        sent = None
    readable = {}
    for name in Envelope.model_fields if isinstance(sent, dict) else ():
        with suppress(ValidationError):
            readable[name] = getattr(Envelope.model_validate({name: sent.get(name)}), name)
    return Envelope(**readable)
