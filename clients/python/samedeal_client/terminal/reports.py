"""Telling the moderators about a name, a message or a result."""

from functools import partial

from rich.text import Text

from samedeal.protocol.base import Player
from samedeal.protocol.rooms import Chat
from samedeal_client.terminal.dialogs import Ask, Choose
from samedeal_client.terminal.shell import Shell
from samedeal_client.terminal.words import MUTED, name_of, unlinked

MESSAGES_OFFERED = 5
WHAT_IS_KEPT = "Moderators see your name, and the room's nearby chat is kept for 30 days. The player is not told."
SENT = "Thank you. Your report is with the moderators."
UNATTENDED = "Your report is kept for 30 days, but this site has no moderator to read it yet."


async def offer_report(play: Shell, player: Player) -> None:
    client = play.client

    async def send(message: Chat | None, race: str | None) -> None:
        question = Text.assemble("What is wrong? (optional)\n", (WHAT_IS_KEPT, MUTED))
        note = await play.push_screen_wait(Ask(question, "Send report", optional=True))
        if note is not None:
            play.notify(SENT if await client.report(player.id, message=message, race=race, note=note) else UNATTENDED)

    theirs = [said for said in reversed(client.chat) if said.player.id == player.id][:MESSAGES_OFFERED]
    choices = {partial(send, said, None): Text.assemble("The message: ", unlinked(said.text)) for said in theirs}
    if client.in_room and any(each.player.id == player.id for each in client.room.standings or ()):
        choices[partial(send, None, client.room.code)] = Text("This result")
    choices[partial(send, None, None)] = Text("Their name")
    play.ask(Choose(Text.assemble("Report ", name_of(player)), choices), lambda chosen: chosen())
