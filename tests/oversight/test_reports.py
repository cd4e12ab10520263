import asyncio

from sqlalchemy import text

from samedeal.community import moderation
from tests.community.racing import DAY, beat
from tests.oversight.staff import appoint, summary
from tests.racing.test_civility import agree, meet
from tests.support.site import Site
from tests.support.wire import gather_room


async def say(site, speaker, *lines):
    for line in lines:
        site.clock.instant += 1
        await speaker.ask("chat", text=line)
    return speaker.latest["chat"]["at"]


async def stored_chat(site):
    return await site.database.read(lambda db: sorted(db.scalars(text("SELECT text FROM evidence"))))


def chat_of(case):
    return [line["text"] for line in case["chat"]]


async def test_a_report_keeps_the_chat_around_a_message_as_the_server_saw_it(site):
    mo, (ann, bob) = await appoint(site), await site.guests("Ann", "Bob")
    await gather_room(ann, bob)
    await say(site, ann, *map(str, range(10)))
    at = await say(site, bob, "Buy <b>gold</b>")
    await say(site, ann, *"abcde")
    assert await stored_chat(site) == []

    reply = await ann.ask("report", player=bob.id, about="message", at=at, note=" Spam\n", text="made up", chat=["x"])
    (case,) = (await mo.ask("cases"))["rows"]
    assert reply["attended"] and (case["kind"], case["reporter"]["id"], case["note"]) == ("message", ann.id, "Spam")
    assert chat_of(case) == [*"23456789", "Buy <b>gold</b>", *"abc"]
    assert [line["player"]["id"] for line in case["chat"] if line["reported"]] == [bob.id]

    await site.advance(30 * DAY - 1)
    assert len(await stored_chat(site)) == 12
    await site.advance(1)
    assert await stored_chat(site) == (await mo.ask("cases"))["rows"] == []


async def test_only_what_happened_can_be_reported(lite):
    mo, (ann, bob, cy) = await appoint(lite), await lite.guests("Ann", "Bob", "Cy")
    code = await beat(lite, bob, ann)
    lobby = await gather_room(ann, bob)
    mine, his = await say(lite, ann, "Mine"), await say(lite, bob, "His")
    for reporter, fields, refusal in [
        (ann, {"about": "message", "at": mine}, "not_found"),
        (cy, {"about": "message", "at": his}, "not_found"),
        (ann, {"about": "message"}, "bad_message"),
        (ann, {"about": "name", "code": code}, "bad_message"),
        (ann, {"about": "result", "code": lobby}, "not_found"),
        (ann, {"about": "result", "code": code, "player": cy.id}, "not_found"),
        (ann, {"about": "name", "player": -1}, "not_found"),
        (bob, {"about": "name"}, "not_allowed"),
    ]:
        assert (await reporter.refusal("report", **{"player": bob.id} | fields))["code"] == refusal, fields

    await ann.ask("report", player=bob.id, about="result", code=code.lower())
    await cy.ask("report", player=bob.id, about="name")
    await bob.ask("rename", name="Robert")
    result, name = (await mo.ask("cases"))["rows"]
    assert (result["result"]["won"], chat_of(result)) == (True, ["Mine", "His"])
    assert (name["name"], name["subject"]["player"]["name"], name["chat"]) == ("Bob", "Robert", [])


async def test_a_report_reaches_no_line_that_was_not_said_to_the_reporter_but_a_mute_is_no_bar(lite):
    mo, (ann, bob, cy) = await appoint(lite), await lite.guests("Ann", "Bob", "Cy")
    await meet(lite, ann, bob, cy)
    await agree(ann, bob)
    secret, phrase = await say(lite, bob, "Between us"), await say(lite, bob, "Hello")
    await agree(ann, bob, cy)
    overheard, never_said = [await cy.refusal("report", player=bob.id, about="message", at=at) for at in (secret, 1)]
    assert (overheard["code"], overheard["message"]) == ("not_found", never_said["message"])
    await cy.ask("report", player=bob.id, about="message", at=phrase)

    await ann.ask("mute", player=bob.id, block=True)
    await ann.ask("agree_to_chat", agree=False)
    await ann.ask("report", player=bob.id, about="message", at=secret)
    assert [chat_of(case) for case in (await mo.ask("cases"))["rows"]] == [["Hello"], ["Between us", "Hello"]]


async def test_a_private_sites_key_and_passes_are_hidden_wherever_they_stand(sqlite_url):
    async with Site(sqlite_url, site_key="Straße héron") as site:
        mo = await appoint(site, site_key="strassehéron")
        ann, bob = [await site.guest(name, site_key="strassehéron") for name in ("Ann", "Bob")]
        await gather_room(ann, bob)
        his = bob.latest["welcome"]["site_pass"]
        at = await say(site, bob, f"Use {his.upper()}!", f"x.example/daily#{his}", f"x.example/r/BCD234#{his}")
        await say(site, bob, "It is STRASSE-HE\u0301RON. Yes, straße  héron!", "A héron")
        await ann.ask("report", player=bob.id, about="message", at=at, note=f"{his} or Straße héron")
        (case,) = (await mo.ask("cases"))["rows"]
        assert chat_of(case) == [
            "Use [hidden]!",
            "x.example/daily#[hidden]",
            "x.example/r/[hidden]",
            "It is [hidden]. Yes, [hidden]!",
            "A héron",
        ]
        assert case["note"] == "[hidden] or [hidden]"


async def test_a_repeat_makes_no_second_report_even_at_once_after_a_restart_or_once_it_is_dealt_with(site):
    mo, (ann, bob) = await appoint(site), await site.guests("Ann", "Bob")
    await gather_room(ann, bob)
    message = {"player": bob.id, "about": "message", "at": await say(site, bob, "Spam")}
    name = {"player": bob.id, "about": "name"}
    await ann.ask("report", **message)
    other_tab = await site.guest(token=ann.token)
    await asyncio.gather(ann.ask("report", **name), other_tab.ask("report", **name))

    await site.restart()
    mo, ann = await site.guest(token=mo.token), await site.guest(token=ann.token)
    await ann.ask("report", **message)
    cases = (await mo.ask("cases"))["rows"]
    assert summary(cases) == [("message", "Bob"), ("name", "Bob")]
    for case, fields in zip(cases, (message, name), strict=True):
        await mo.ask("dismiss_case", case=case["id"])
        await ann.ask("report", **fields)
    assert (await mo.ask("cases"))["rows"] == []

    await site.advance(600)
    for fields in message, name:
        await ann.ask("report", **fields)
    assert summary((await mo.ask("cases"))["rows"]) == [("name", "Bob")]


async def test_reports_are_limited_by_player_and_by_address(sqlite_url):
    async with Site(sqlite_url, rate_limits=True, reports_per_day=2, reports_per_hour=5) as site:
        ann, *others = await site.guests("Ann", "Bob", "Cy", "Di")
        for other in others[0], others[1], others[1]:
            assert not (await ann.ask("report", player=other.id, about="name"))["attended"]
        assert (await ann.refusal("report", player=others[2].id, about="name"))["code"] == "limit_reached"
        await others[0].ask("report", player=ann.id, about="name")
        assert (await others[1].refusal("report", player=ann.id, about="name"))["code"] == "rate_limited"
        await site.advance(DAY)
        await ann.ask("report", player=others[2].id, about="name")


async def test_deleting_an_account_takes_its_words_and_its_names_with_it(site):
    mo, (ann, bob, cy) = await appoint(site), await site.guests("Ann", "Bob", "Cy")
    await gather_room(ann, bob, cy)
    for speaker, line in (ann, "Ann's"), (cy, "Cy's"), (bob, "Bob's"):
        at = await say(site, speaker, line)
    await site.database.write(moderation.rename, "Bob", "Robert")
    await cy.send("delete_account")
    await cy.expect("error", code="signed_out")
    await ann.ask("report", player=bob.id, about="message", at=at, note="Rude")
    assert await stored_chat(site) == ["Ann's", "Bob's"]

    hers, his = [(await each.ask("export_data"))["account"] for each in (ann, bob)]
    assert [(each["about"], each["note"]) for each in hers["reports"]] == [("message", "Rude")]
    assert (his["reports"], [each["old_name"] for each in his["moderation"]]) == ([], ["Bob"])

    await ann.send("delete_account")
    await ann.expect("error", code="signed_out")
    (case,) = (await mo.ask("cases"))["rows"]
    assert chat_of(case) == ["Bob's"] and not case.keys() & {"reporter", "note"}

    await bob.send("delete_account")
    await bob.expect("error", code="signed_out")
    assert await stored_chat(site) == (await mo.ask("cases"))["rows"] == []
    renaming = (await mo.ask("moderation_log"))["rows"][0]
    assert renaming["player"]["name"] == "Deleted player" and not renaming.keys() & {"old_name", "new_name"}
