"""Requests are answered in order, and a refusal changes nothing."""

from samedeal.transport.session import BACKLOG
from tests.support.deals import RISING
from tests.support.site import Site
from tests.support.wire import gather_room, start_race


async def answers(guest, count):
    """The refs and seqs of the next answers, in the order in which they come."""
    found = []
    while len(found) < count:
        message = await guest.receive()
        if "ref" in message or message["type"] in ("moved", "error"):
            found.append(message.get("ref", message.get("seq")))
    return found


async def test_a_request_that_cannot_be_read_waits_its_turn(lite):
    ann = await lite.guest()
    await ann.send("create_room", game="strategy", ref=1)
    await ann.send("create_room", game="whist", ref=2)
    await ann.connection.send("{")
    await ann.send("ping", ref=3)
    assert await answers(ann, 4) == [1, 2, None, 3]


async def test_a_request_that_finds_the_backlog_full_waits_its_turn(lite):
    ann = await lite.guest()
    for ref in range(BACKLOG + 20):
        await ann.send("dailies", ref=ref)
    assert await answers(ann, BACKLOG + 20) == list(range(BACKLOG + 20))
    assert ann.latest["error"]["code"] == "rate_limited"


async def test_a_request_is_answered_after_the_moves_before_it(lite):
    ann = await lite.guest()
    await start_race(ann, game="sir-tommy", deck=RISING)
    for seq in 1, 2, 3:
        await ann.send("move", seq=seq, move="w>f")
    await ann.send("ping", ref=100)
    await ann.send("move", seq=4, move="w>f")
    await ann.send("nonsense", ref=101)
    assert await answers(ann, 6) == [1, 2, 3, 100, 4, 101]


async def test_the_board_that_a_start_causes_comes_before_its_answer(site):
    ann = await site.guest()
    await gather_room(ann, deal="random")
    await ann.ask("start")
    assert ann.board["code"] == ann.room["code"]


async def test_a_refusal_leaves_a_player_where_they_were(database_url):
    async with Site(database_url, rate_limits=True, rooms_per_player=1) as site:
        ann, bob = await site.guests("Ann", "Bob")
        await start_race(ann, seed="friday")
        other = await gather_room(bob)
        for kind, fields in [
            ("quick_match", {"game": "strategy"}),
            ("create_room", {"game": "strategy"}),
            ("join_room", {"code": other}),
        ]:
            assert (await ann.refusal(kind, **fields))["code"] == "limit_reached"
            await ann.play("d")

        await ann.ask("resign")
        await gather_room(await site.guest(token=ann.token))
        assert (await ann.refusal("rematch"))["code"] == "limit_reached"
        assert (await ann.ask("peek_room", code=ann.room["code"]))["phase"] == "finished"
