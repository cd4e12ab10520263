"""Phrases, agreement, mute and block in the SDK and the terminal."""

import asyncio

from tests.client.helpers import eventually, refused
from tests.client.terminal import terminal
from tests.support.site import Site


async def meet(site, *clients):
    waiting = asyncio.gather(*(client.quick_match("strategy") for client in clients))
    while not (waiting.done() and all(client.dealt for client in clients)):
        await site.advance(2)
        await asyncio.sleep(0.05)


def said(client):
    return [line.text for line in client.chat]


async def test_the_terminal_and_the_sdk_go_from_phrases_to_free_chat_to_a_block(lite, connect):
    bob = await connect("Bob")
    async with terminal(lite.url, "Ann") as ann:
        await ann.see("New race")
        await meet(lite, ann.client, bob)
        await ann.at_table()
        with refused("not_allowed"):
            await bob.say("Look at this")
        await ann.press("t")
        await ann.see("Set phrases only")
        await ann.click_on("Good luck")
        await bob.until(lambda: said(bob) == ["Good luck"])

        await bob.agree_to_chat()
        for client in bob, ann.client:
            await client.resign()
        await eventually(lambda: ann.client.series.agreed)
        await ann.see("Rematch", "Open to free chat: Bob")
        await ann.press("t")
        await ann.click_on("Chat freely")
        await ann.see("In free chat with you: Bob")
        await ann.press("t", "enter")
        await ann.see("Say to the room")
        await ann.press(*"hi", "enter")
        await bob.until(lambda: "hi" in said(bob))

        await bob.say("[link=https://a.example]x[/link] www.b.example")
        await ann.see("[link=https[:]//a.example]x[/link] www[.]b.example")
        segments = [each for strip in ann.app.screen._compositor.render_strips() for each in strip]
        assert not any(each.style and each.style.link for each in segments)

        await ann.press("m")
        await ann.see("Mute, block or report whom?")
        await ann.press("enter")
        await ann.click_on("Block: no chat")
        await ann.lose_sight_of("a.example")
        assert [(row.player.name, row.blocked) for row in await ann.client.mutes()] == [("Bob", True)]
        await ann.press("m")
        await ann.click_on("blocked")
        await ann.click_on("Unblock")
        await bob.mute(ann.client.player.id)
        assert said(bob) == ["[link=https://a.example]x[/link] www.b.example"]
        assert await ann.client.mutes() == []


async def test_the_terminal_shows_no_chat_where_it_is_off(sqlite_url):
    async with Site(sqlite_url, chat=False) as site, terminal(site.url, "Ann") as ann:
        await ann.see("New race")
        await ann.client.create_room("strategy", countdown=0)
        for sign, next_step in (
            ("Invite", ann.client.start),
            ("Resign", ann.client.resign),
            ("Rematch", ann.client.ping),
        ):
            await ann.see(sign)
            await ann.pilot.pause()
            assert "chat" not in "".join(ann.lines).lower()
            await next_step()
