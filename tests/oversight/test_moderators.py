import pytest
from sqlalchemy import Engine, event

from samedeal.community import moderation
from samedeal.protocol.errors import Refused
from samedeal_client import Client
from tests.community.racing import beat, board
from tests.community.test_name_rules import restart_with
from tests.oversight.staff import appoint, deeds, summary


async def test_each_action_closes_what_it_answers_and_is_logged_once_however_often_it_is_sent(site):
    mo, (ann, bob) = await appoint(site), await site.guests("Ann", "Bob")
    first, second = await beat(site, bob, ann), await beat(site, bob, ann)
    for fields in {"about": "name"}, {"about": "result", "code": first}, {"about": "result", "code": second}:
        await ann.ask("report", player=bob.id, **fields)
    await bob.ask("report", player=ann.id, about="name")
    await mo.ask("cases", watch=True)

    async def left_after(kind, **fields):
        await mo.ask(kind, **fields)
        await (mo.refusal if kind == "void_result" else mo.ask)(kind, **fields)
        await site.advance()
        await mo.catch_up()
        assert mo.latest["duty"]["waiting"] == mo.latest["cases"]["waiting"]
        return [kind for kind, _ in summary(mo.latest["cases"]["rows"])]

    assert await left_after("rename_player", player=bob.id, name="Robert") == ["result", "result", "name"]
    assert await left_after("void_result", player=bob.id, code=first) == ["result", "name"]
    assert await board(ann, "wins", "wins") == [(1, "Robert", 1)]
    assert await left_after("mark_program", player=bob.id) == ["name"]
    assert await board(ann, "wins", "wins") == []
    assert await left_after("dismiss_case", case=mo.latest["cases"]["rows"][0]["id"]) == []
    await mo.ask("report", player=bob.id, about="name")
    await site.until(mo, "cases", waiting=1)
    assert await left_after("ban", player=bob.id) == []
    await bob.expect("error", code="banned")
    file = await mo.ask("player_file", player=bob.id)
    assert file["subject"]["banned"] and [row["voided"] for row in file["rows"]] == [False, True]
    await left_after("unban", player=bob.id)
    await site.database.write(moderation.void, second, "Ann")

    his = [("Mo", deed, "Robert") for deed in ("rename", "void", "mark_program", "ban", "unban")]
    assert await deeds(mo, player=bob.id) == his
    assert await deeds(mo) == [
        (None, "promote", "Mo"),
        *his[:3],
        ("Mo", "dismiss", "Ann"),
        *his[3:],
        (None, "void", "Ann"),
    ]


async def test_moderators_cannot_act_on_each_other_or_themselves_nor_see_who_reported_them(lite):
    mo, bea, ann = await appoint(lite), await appoint(lite, "Bea"), await lite.guest()
    code = await beat(lite, mo, bea)
    await ann.ask("report", player=mo.id, about="name")
    for player in mo.id, bea.id:
        for kind in "ban", "unban", "mark_program", "rename_player", "void_result":
            assert (await mo.refusal(kind, player=player, name="Other", code=code))["code"] == "not_allowed"

    (case,) = (await bea.ask("cases"))["rows"]
    assert (await mo.ask("cases"))["waiting"] == 0 == len(mo.latest["cases"]["rows"])
    assert (await mo.refusal("dismiss_case", case=case["id"]))["code"] == "not_found"
    await lite.database.write(moderation.ban, "Bea")
    assert not (await ann.ask("report", player=mo.id, about="name"))["attended"]


async def test_only_a_registered_player_can_be_promoted(lite):
    await lite.guest("Ann")
    with pytest.raises(Refused, match="set a password first"):
        await lite.database.write(moderation.promote, "Ann")
    with pytest.raises(Refused, match="not a moderator"):
        await lite.database.write(moderation.demote, "Ann")


async def test_an_id_never_means_a_guest_who_is_named_like_one(lite):
    mo = await appoint(lite)
    await lite.guest("#99")
    assert (await mo.refusal("ban", player=99))["code"] == "not_found"


async def test_players_are_found_by_id_or_part_of_a_name_as_it_is_typed(site):
    mo = await appoint(site)
    *_, ivan = await site.guests("Ann", "Joanna", "100%", "Иван")
    await site.database.write(moderation.ban, "Joanna")
    for typed, names in {
        " ANN ": ["Ann", "Joanna"],
        "иван": ["Иван"],
        "%": ["100%"],
        f"#{ivan.id}": ["Иван"],
        "m o": ["Mo"],
        "\0": [],
        " ": [],
    }.items():
        assert [row["player"]["name"] for row in (await mo.ask("find_players", text=typed))["rows"]] == names, typed


async def test_a_moderator_is_held_to_the_rules_on_names_and_finds_a_name_that_they_withhold(site):
    mo, grub = await appoint(site), await site.guest("Old Grub")
    for name in "Admin", "Samedeal Staff":
        assert (await mo.refusal("rename_player", player=grub.id, name=name))["code"] == "bad_name"
        assert (await grub.refusal("rename_player", player=mo.id, name=name))["code"] == "not_allowed"
    await mo.ask("rename_player", player=grub.id, name="Young Grub")

    await restart_with(site, refused_words=["grub"])
    mo = await site.guest(token=mo.token)
    (found,) = (await mo.ask("find_players", text="grub"))["rows"]
    assert (found["player"]["name"], found["withheld_name"]) == (f"Renamed player {grub.id}", "Young Grub")
    await mo.ask("rename_player", player=grub.id, name="Bob")
    assert (await mo.ask("find_players", text="grub"))["rows"] == []
    assert (await mo.ask("moderation_log"))["rows"][0]["old_name"] == "Young Grub"


async def test_while_nothing_happens_and_no_moderator_is_here_moderation_asks_the_database_little(lite):
    mo, ann, asked = await appoint(lite), await lite.guest(), []
    await ann.ask("report", player=mo.id, about="name")
    await lite.hang_up(mo)
    for _ in range(2):
        await lite.advance(60)

    def note(connection, cursor, statement, *_):
        asked.extend(table for table in ("moderators", "cases", "screened") if f"FROM {table}" in statement)

    event.listen(Engine, "before_cursor_execute", note)
    try:
        for _ in range(30):
            await lite.advance(1)
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert asked == ["screened"] * 3


async def test_the_sdk_reports_and_moderates_and_pages_through_the_log(lite):
    mo = await appoint(lite)
    async with (
        Client(lite.url, "Ann") as ann,
        Client(lite.url, "Bob") as bob,
        Client(lite.url, token=mo.token) as staff,
    ):
        await bob.join_room((await ann.create_room("klondike-1")).code)
        await bob.say("Spam")
        await ann.until(lambda: ann.chat)
        assert await ann.report(bob.player.id, message=ann.chat[0])
        (case,) = (await staff.moderation.cases()).rows
        assert [line.text for line in case.chat] == ["Spam"]
        await staff.moderation.dismiss(case.id)
        for number in range(20):
            await staff.moderation.rename(bob.player.id, f"Bob {number}")
        newest = await staff.moderation.log()
        oldest = await staff.moderation.log(cursor=newest.next)
        assert (len(newest.rows), [row.deed for row in oldest.rows], oldest.next) == (20, ["dismiss", "promote"], None)
