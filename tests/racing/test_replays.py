import json

import pytest
from sqlalchemy import func, select

from samedeal.engine import commitment, new_game
from samedeal.storage.schema.races import journal
from tests.support.deals import RISING, winnable
from tests.support.wire import fetch, start_race

# After the first two, every card comes in order. In Strategy, the king of clubs on its own 2 loses at once.
TRAP = "2C KC " + RISING.replace("2C ", "").replace("KC ", "")
TRAP_WIN = ["w>t1", "w>t2", "w>f", "t1>f", *["w>f"] * 43, "t2>f", *["w>f"] * 6]


@pytest.fixture
async def raced(site):
    """Ann wins at 20 seconds. Bob loses with his second move."""
    ann, bob = await site.guests("Ann", "Bob")
    code = await start_race(ann, bob, game="strategy", deck=TRAP)
    await site.advance(10)
    await ann.play(*TRAP_WIN[:10])
    await bob.play("w>t1", "w>t1", "w>f", "w>f")
    await site.advance(10)
    await ann.play(*TRAP_WIN[10:])
    await bob.ask("resign")
    return code, ann, bob


async def test_a_record_holds_all_that_is_needed_to_check_the_race(site):
    ann, bob = await site.guests("Ann", "Bob")
    line = await site.stock()
    code = await start_race(ann, bob)
    await site.advance(7)
    await ann.play(*line)
    await bob.ask("resign")
    response = await fetch(f"{site.url}/races/{code.lower()}/record")
    first, second = map(json.loads, response.body.splitlines())
    assert (first["seed"], first["commitment"]) == (winnable()[0], commitment(winnable()[0]))
    assert (first["moves"].split(), set(first["times"]), first["won"], first["cards"]) == (line, {7000}, True, 52)
    assert (second["player"], second["moves"], second["rank"], second["won"]) == ("Bob", "", 2, False)
    assert (await fetch(f"{site.url}/races/NOSUCH/record")).status == 404


async def test_a_replay_gives_everyones_progress_and_each_run_move_by_move(raced):
    code, ann, bob = raced
    first, second = (await bob.ask("replay", code=code))["runners"]
    assert (first["timeline"][0], first["timeline"][-1], first["duration"]) == ([0, 0], [20_000, 52], 20_000)
    assert second["timeline"] == [[0, 0], [10_000, 1], [10_000, 2]]
    run, game = await ann.ask("run", code=code, player=bob.id), new_game("strategy", deck=TRAP)
    piles = run["piles"]
    for frame in run["frames"]:
        game.play(frame["move"])
        piles |= frame["changed"]
        assert {name: tuple(pile["cards"]) for name, pile in piles.items()} == game.view().up
    assert len(game.moves) == 4


async def test_a_ghost_runs_on_the_clock_and_both_see_the_comparison(site, raced):
    code, ann, _ = raced
    cat = await site.guest("Cat")
    await cat.ask("race_ghost", code=code, player=ann.id)
    ghost = cat.room["players"][0]
    assert (ghost["name"], ghost["kind"], ghost["cards"], cat.room["ranked"]) == ("Ann", "ghost", 0, False)
    await site.advance(3)
    assert (await cat.expect("board"))["piles"] == ann.board["piles"]
    await site.advance(10)
    await site.until(cat, "progress", lambda news: (-1, 8) in [(p["id"], p["cards"]) for p in news["players"]], step=0)
    await cat.play(*TRAP_WIN)
    standings = (await cat.until_room(phase="finished"))["standings"]
    assert [(each["player"]["name"], each["time"]) for each in standings] == [("Cat", 10_000), ("Ann", 20_000)]
    (seen,) = (await ann.ask("challenges"))["rows"]
    assert [seen["challenger"], seen["ghost"]] == standings
    assert (await cat.ask("challenges", code=code, player=ann.id))["rows"] == [seen]


async def test_a_review_finds_the_losing_move_is_kept_and_can_be_played_on(site, raced):
    code, ann, bob = raced
    assert (await bob.ask("review", code=code))["progress"] < 1
    review = await bob.expect("review", progress=1)
    assert (review["finding"], review["winnable_after"], review["losing_move"]) == ("turning_point", 1, "w>t1")
    assert review["parting"] == {
        "winner": ann.latest["welcome"]["player"],
        "after": 1,
        "mine": "w>t1",
        "theirs": "w>t2",
    }
    await site.restart()
    bob = await site.guest(token=bob.token)
    assert (await bob.ask("review", code=code)).items() >= review.items()
    await bob.ask("play_on", code=code, after=1)
    board = bob.board
    assert (board["seq"], board["piles"], bob.room["ranked"]) == (1, review["line"]["piles"], False)
    assert (await bob.play(*(frame["move"] for frame in review["line"]["frames"])))["cards"] == 52


async def test_only_ones_own_run_is_reviewed(site, raced):
    code, ann, _ = raced
    assert (await ann.ask("review", code=code))["finding"] == "won"
    assert (await (await site.guest("Cat")).refusal("review", code=code))["code"] == "not_found"
    assert (await ann.refusal("play_on", code=code, after=len(TRAP_WIN)))["code"] == "bad_message"


async def test_ghosts_and_practice_refer_to_a_run_and_still_read_as_whole_games(site, raced):
    code, ann, bob = raced

    async def stored():
        return await site.database.read(lambda connection: connection.scalar(select(func.count()).select_from(journal)))

    before = await stored()
    await bob.ask("race_ghost", code=code, player=ann.id)
    for after, more in (30, 5), (33, 2), (31, 1), (1, 2), (3, 0):
        await ann.ask("play_on", code=code, after=after)
        assert ann.board["seq"] == after
        await site.advance(1)
        if more:
            await ann.play(*TRAP_WIN[after : after + more])
        await ann.ask("resign")
        code = ann.room["code"]
        record = json.loads((await fetch(f"{site.url}/races/{code}/record")).body)
        assert (record["moves"].split(), record["times"]) == (TRAP_WIN[: after + more], [0] * after + [1000] * more)
    assert await stored() == before + 5 * 2 + 10  # each has its last opening move, its own moves, and its ending

    await bob.ask("race_ghost", code=code, player=ann.id)
    assert (await site.until(bob, "board", code=bob.room["code"]))["seq"] == 3
    await bob.play(*TRAP_WIN[3:])
    assert [row["moves"] for row in (await bob.until_room(phase="finished"))["standings"]] == [len(TRAP_WIN), 3]
