"""Reporting from the terminal."""

from tests.client.terminal import terminal
from tests.oversight.staff import appoint


async def test_the_terminal_reports_a_message_a_result_and_a_name(lite, connect):
    mo, bob = await appoint(lite), await connect("Bob")
    async with terminal(lite.url, "Ann") as ann:
        await ann.see("New race")
        await bob.join_room((await ann.client.create_room("strategy", countdown=0, seed="any")).code)
        await ann.client.start()
        await ann.at_table()
        await bob.until(lambda: bob.dealt)
        await bob.say("[b]Spam[/b]")
        for client in bob, ann.client:
            await client.resign()
        await ann.see("Rematch", "Spam")

        for what, note in ("The message: [b]Spam[/b]", "ugh"), ("This result", ""), ("Their name", ""):
            await ann.press("m")
            await ann.see("report whom?")
            await ann.press("enter")
            await ann.click_on("Report to the moderators")
            await ann.click_on(what)
            await ann.see("What is wrong?")
            await ann.press(*note, "enter")
            await ann.see("Your report is with the moderators")
            ann.app.clear_notifications()
            await ann.lose_sight_of("Your report")

    cases = [(case["kind"], case.get("note"), case["chat"][0]["reported"]) for case in (await mo.ask("cases"))["rows"]]
    assert cases == [("message", "ugh", True), ("result", None, False), ("name", None, False)]
