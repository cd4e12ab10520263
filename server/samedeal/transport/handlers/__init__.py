"""What each request does. A handler is a function whose second parameter's type is the request that it answers."""

from inspect import getmembers, iscoroutinefunction
from typing import get_type_hints

from samedeal.transport.handlers import accounts, arrival, boards, civility, groups, moderation, play, replays, rooms
from samedeal.transport.session import Handler

HANDLERS: dict[type, Handler] = {
    get_type_hints(handler)["request"]: handler
    for module in (accounts, arrival, boards, civility, groups, moderation, play, replays, rooms)
    for name, handler in getmembers(module, iscoroutinefunction)
    if handler.__module__ == module.__name__ and not name.startswith("_")
}
