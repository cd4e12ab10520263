"""Every request behind the moderators' page. They are found in the code, so a new one cannot be left out."""

import inspect
import json
import re

from sqlalchemy import select

from samedeal.community import moderation
from samedeal.protocol import moderation as messages
from samedeal.protocol.base import Request, Watchable
from samedeal.protocol.wire import message_types
from samedeal.resources import SITE
from samedeal.storage.schema import metadata, races
from samedeal.transport.handlers import HANDLERS
from tests.community.racing import DAY, visiting
from tests.oversight.staff import appoint, deeds, summary, waiting, win_daily
from tests.support.wire import start_race

REQUESTS = message_types(Request)
GUARDED = {kind: model for kind, model in REQUESTS.items() if model.__module__ == messages.__name__}
WATCHED = [kind for kind, model in GUARDED.items() if issubclass(model, Watchable)]


def filled(kind, values):
    """The request's required fields. One that `values` lacks fails the test, until it is given a value."""
    return {name: values[name] for name, field in GUARDED[kind].model_fields.items() if field.is_required()}


async def busy_site(site):
    """Bob has a finished race with a lobby after it, a race under way, and a copied win at a daily that is sealed."""
    mo, (ann, bob, cy) = await appoint(site), await site.guests("Ann", "Bob", "Cy")
    line = await site.stock()
    await win_daily(site, ann, line)
    daily = (await win_daily(site, bob, line))["code"]
    await ann.ask("report", player=bob.id, about="result", code=daily)
    await site.stock(skip=1)
    await start_race(cy, bob)
    await bob.play("d")
    code = await start_race(ann, bob, seed="over")
    for guest in ann, bob:
        await guest.ask("resign")
    await ann.ask("rematch")
    lobby, invite = ann.room["code"], (await bob.ask("create_group", name="Club"))["invite"]
    await bob.ask("chat", text=f"Come to {lobby[:3].lower()} {lobby[3:]}, or https://x.example/r/{code} /g/{invite}")
    await ann.ask("report", player=bob.id, about="result", code=code, note=f"We are in {lobby}.")
    cases = await waiting(site, mo)
    assert summary(cases) == [("result", "Bob"), ("result", "Bob"), ("copied", "Bob")]
    return mo, ann, {"player": bob.id, "code": daily, "case": cases[0]["id"], "name": "Robert", "text": "bob"}, invite


async def everything_stored(site):
    tables = [table for table in metadata.sorted_tables if table is not races.server_time]
    return await site.database.read(lambda db: {table.name: db.execute(select(table)).all() for table in tables})


def test_the_page_and_the_moderators_powers_are_reached_by_these_requests_alone():
    scripts = "".join(path.read_text() for path in SITE.glob("desk/*.js"))
    assert set(re.findall(r'\btype: "(\w+)"', scripts)) == GUARDED.keys()
    powers = re.compile(r"\b(moderation|desk|desk_topics)\.\w")
    assert {kind for kind, model in REQUESTS.items() if powers.search(source_of(model))} == GUARDED.keys()


def source_of(model):
    return inspect.getsource(HANDLERS[model]) if model in HANDLERS else ""


async def test_each_is_refused_to_a_visitor_a_player_and_a_demoted_moderator_and_changes_nothing(site):
    mo, ann, values, _ = await busy_site(site)
    visitor, banned = await visiting(site), await appoint(site, "Bea")
    await site.database.write(moderation.demote, "Mo")
    await site.database.write(moderation.ban, "Bea")  # and neither socket has been told yet
    returned, before = await site.guest(token=mo.token), await everything_stored(site)
    for kind in GUARDED:
        for fields in filled(kind, values), filled(kind, values | {"player": 999, "case": 999, "code": "none"}):
            assert (await visitor.refusal(kind, **fields))["code"] == "hello_first", kind
            for asker in ann, mo, returned:
                assert (await asker.refusal(kind, **fields))["code"] == "not_allowed", kind
            await banned.send(kind, ref=0, **fields)
            while (answer := await banned.receive()).get("ref") != 0:
                pass
            assert answer["code"] in ("not_allowed", "hello_first"), kind
    assert await everything_stored(site) == before
    await visitor.close()


async def test_a_moderator_who_is_demoted_while_watching_hears_no_more(site):
    mo, ann, values, _ = await busy_site(site)
    await site.advance(60)  # so that nothing but the demotion is news
    await site.advance()
    for kind in WATCHED:
        await mo.ask(kind, watch=True, **filled(kind, values))
    assert mo.latest["duty"] == {"type": "duty", "moderator": True, "waiting": 3}
    mo.heard.clear()

    await site.database.write(moderation.demote, "Mo")
    await site.advance()
    await ann.ask("report", player=values["player"], about="name")
    await site.database.write(moderation.rename, "Bob", "Robert")
    await site.advance()
    await mo.catch_up()
    ended = [(each["request"], each["code"]) for each in mo.heard if each["type"] == "unwatched"]
    assert sorted(ended) == [(kind, "not_allowed") for kind in sorted(WATCHED)]
    assert {each["type"] for each in mo.heard} == {"unwatched", "duty", "pong"}
    assert mo.latest["duty"] == {"type": "duty", "moderator": False, "waiting": 0}
    assert "duty" not in ann.latest


async def test_none_shows_a_live_seed_a_card_a_move_or_a_way_into_a_room(site):
    mo, _, values, invite = await busy_site(site)
    for kind in [*GUARDED, *(kind for kind, model in GUARDED.items() if model.only_reads)]:
        await mo.ask(kind, **filled(kind, values))
    assert len(await deeds(mo)) == 1 + sum(not model.only_reads for model in GUARDED.values()) - 1  # the ban dismissed
    heard = json.dumps([each for each in mo.heard if each["type"] != "welcome"])

    rooms = (await everything_stored(site))["rooms"]
    live = [room.seed for room in rooms if room.seed and (room.round_id or not room.closed_at)]
    assert len(set(live)) == 2 and "Come to [hidden], or" in heard
    letters = re.sub(r"[\s-]", "", heard).upper()
    assert [secret for secret in (*live, invite, *(room.code for room in rooms)) if secret.upper() in letters] == []
    assert re.findall(r'"(?:seed|deck|moves|piles)"|\b[2-9TJQKA][CDHS]\b|\w>[tf]', heard) == []

    sealed = mo.latest["player_file"]["rows"][-1]
    assert sealed["sealed"] and (await mo.refusal("replay", code=sealed["code"]))["code"] == "sealed"
    assert (await mo.refusal("join_room", code=sealed["code"]))["code"] == "no_such_room"
    await mo.ask("player_file", player=values["player"], watch=True)
    await site.advance(DAY)
    await site.until(mo, "player_file", lambda file: not any(row["sealed"] for row in file["rows"]))
    await mo.ask("replay", code=sealed["code"])
