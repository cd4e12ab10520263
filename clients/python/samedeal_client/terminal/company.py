"""The menu of set phrases, agreeing to free chat, and muting and blocking."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeAlias

from rich.text import Text

from samedeal.protocol.base import Player
from samedeal.protocol.civility import Muted
from samedeal_client import Client
from samedeal_client.terminal.dialogs import Ask, Choose
from samedeal_client.terminal.reports import offer_report
from samedeal_client.terminal.shell import Shell
from samedeal_client.terminal.words import MUTED, name_of, plain

Choices: TypeAlias = dict[Callable[[], Awaitable[object]], Text]


def among_strangers(client: Client) -> bool:
    return bool(client.series and client.series.phrases)


def _agreement(client: Client) -> tuple[bool, list[Player]]:
    """Whether the player has agreed to free chat, and who else has."""
    series, me = client.series, client.player
    agreed: list[Player] = [each for each in series.people if each.id in (series.agreed or ())] if series else []
    others = [each for each in agreed if not me or each.id != me.id]
    return len(others) < len(agreed), others


def chat_terms(client: Client) -> Text:
    agreed, others = _agreement(client)
    if not others:
        return Text("Waiting for someone else to agree." if agreed else "Set phrases only, until two agree to more.")
    return Text.assemble(
        "In free chat with you: " if agreed else "Open to free chat: ", Text(", ").join(map(name_of, others))
    )


def _offer(play: Shell, question: Text, choices: Choices) -> None:
    play.ask(Choose(question, choices), lambda chosen: chosen())


def ask_for_a_line(play: Shell) -> None:
    play.ask(Ask(Text("Say to the room:"), "Send"), play.client.say)


def offer_phrases(play: Shell) -> None:
    client = play.client
    agreed, others = _agreement(client)

    async def type_freely() -> None:
        ask_for_a_line(play)

    choices: Choices = {type_freely: Text("Type a message…")} if agreed and others else {}
    choices |= {partial(client.say, each): plain(each) for each in (client.series and client.series.phrases) or ()}
    toggle = "Go back to phrases only" if agreed else "Chat freely with anyone here who agrees"
    _offer(play, chat_terms(client), choices | {partial(client.agree_to_chat, not agreed): Text(toggle)})


async def offer_muting(play: Shell) -> None:
    """For everyone in the room or its chat, and everyone who is muted already."""
    client = play.client
    muted = {row.player.id: row for row in await client.mutes()}
    here = [*(client.series.people if client.series else ()), *(said.player for said in reversed(client.chat))]
    people = {each.id: each for each in (*here, *(row.player for row in muted.values()))}
    people.pop(client.player.id if client.player else 0, None)
    if not people:
        play.notify("There is nobody here to mute, and nobody is muted.")
        return

    async def choose_for(player: Player) -> None:
        report: Choices = {partial(offer_report, play, player): Text("Report to the moderators…")}
        _offer(play, name_of(player), _ways_to_mute(client, player, muted.get(player.id)) | report)

    choices: Choices = {partial(choose_for, each): _with_state(each, muted.get(each.id)) for each in people.values()}
    _offer(play, Text("Mute, block or report whom?"), choices)


def _with_state(player: Player, muted: Muted | None) -> Text:
    return Text.assemble(name_of(player), ("" if not muted else "  blocked" if muted.blocked else "  muted", MUTED))


def _ways_to_mute(client: Client, player: Player, muted: Muted | None) -> Choices:
    lift: Choices = {partial(client.unmute, player.id): Text("Unblock" if muted and muted.blocked else "Unmute")}
    mute: Choices = {partial(client.mute, player.id): Text("Mute: see none of their chat")} if client.chat_is_on else {}
    block: Choices = {partial(client.block, player.id): Text("Block: no chat, no matches, none of your rooms")}
    return mute | block if not muted else lift if muted.blocked else lift | block
