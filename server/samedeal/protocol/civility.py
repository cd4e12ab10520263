"""Muting and blocking, and chat between strangers."""

from typing import Literal

from samedeal.protocol.base import Id, Model, Player, Reply, Request, Watchable


class Mute(Request):
    """Hear no more of a player's chat, on any device. They are not told. Answered by `mutes`."""

    type: Literal["mute"] = "mute"
    player: Id
    block: bool = False
    """Also never be matched with them, and keep them out of the rooms that you own. With false, a block is lifted."""


class Unmute(Request):
    """Lift a mute or a block. Answered by `mutes`."""

    type: Literal["unmute"] = "unmute"
    player: Id


class AskMutes(Watchable):
    type: Literal["mutes"] = "mutes"


class Muted(Model):
    player: Player
    blocked: bool


class Mutes(Reply):
    type: Literal["mutes"] = "mutes"
    rows: list[Muted]
    """Newest first."""


class AgreeToChat(Request):
    """Between strangers: exchange free text with the others in this series who agree too. Everyone gets `series`."""

    type: Literal["agree_to_chat"] = "agree_to_chat"
    agree: bool = True
    """With false, go back to the set phrases."""
