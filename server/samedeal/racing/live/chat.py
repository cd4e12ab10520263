"""A series' chat: what may be said, and who hears it."""

import re
from collections.abc import Collection, Iterable

from samedeal.bus import ChatLine
from samedeal.protocol.base import Player
from samedeal.protocol.errors import Refused
from samedeal.protocol.rooms import Chat
from samedeal.racing.live.member import Member

PHRASES = ("Hello", "Good luck", "Well played", "Good game", "So close", "Thanks", "Another?", "Goodbye")


def _gist(text: str) -> str:
    return re.sub(r"[\s.,!?]", "", text).casefold()


_PHRASE_BY_GIST = {_gist(phrase): phrase for phrase in PHRASES}


def compose(speaker: Player, text: str, now: int, agreed: Collection[int] | None) -> ChatLine:
    """`agreed` is None among friends. Among strangers, free text is only for those who have agreed to it by now."""
    audience = None
    if agreed is not None:
        if phrase := _PHRASE_BY_GIST.get(_gist(text)):
            text = phrase
        elif speaker.id in agreed and len(agreed) > 1:
            audience = tuple(agreed)
        else:
            who = "someone else agrees too" if speaker.id in agreed else "you and another player agree to more"
            raise Refused("not_allowed", f"between strangers, chat is set phrases until {who}: {', '.join(PHRASES)}")
    return ChatLine(speaker.id, Chat(player=speaker, text=text, at=now).encode().decode(), audience)


def hearers(line: ChatLine, members: Iterable[Member], agreed: Collection[int] | None) -> list[Member]:
    """Each process decides for its own sockets, so a mute or a withdrawal holds there from the moment it is made."""
    if line.audience is not None:
        willing = set(line.audience).intersection(agreed or ())
        members = [member for member in members if member.player.id in willing]
    return [member for member in members if line.speaker not in member.muted]
