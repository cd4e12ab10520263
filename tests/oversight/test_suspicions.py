import asyncio

from sqlalchemy import text

from samedeal.bots import rival_run
from samedeal.community.oversight import suspicions
from samedeal.engine import new_game, shuffled
from tests.community.racing import DAY, board, race
from tests.oversight.staff import appoint, play, program, summary, waiting, win_daily
from tests.support.deals import winnable
from tests.support.site import Site
from tests.support.wire import start_race


def dealt():
    return new_game("klondike-1", seed=winnable("klondike-1")[0])


def disguised(line):
    """With a whole extra turn through the stock, and a move that is taken back."""
    game, moves = dealt(), []
    for move in line:
        if moves == line[: len(moves)] and len(moves) > 20 and move == "d":
            table = game.piles()
            moves.append(game.play("d"))
            while game.piles() != table:
                moves.append(game.play("d"))
        moves.append(game.play(move))
        if game.can_undo and move.endswith("f") and not game.won and "undo" not in moves:
            moves += [game.play("undo"), game.play(move)]
    assert game.won and "undo" in moves and moves.count("d") > line.count("d")
    return moves


def with_another_ending(line):
    """The same until the last few moves, of which two change places."""
    for at in reversed(range(len(line) - 1)):
        other, game = [*line[:at], line[at + 1], line[at], *line[at + 2 :]], dealt()
        if all(move in game.legal_moves() and game.play(move) for move in other) and line[at] != line[at + 1] != "d":
            return other
    raise AssertionError("the line has no two moves that can change places")


async def test_a_copied_line_goes_to_the_moderators_and_changes_nothing(site):
    mo, (ann, bob, cy) = await appoint(site), await site.guests("Ann", "Bob", "Cy")
    line = await site.stock()
    await win_daily(site, ann, line)
    await win_daily(site, cy, with_another_ending(line))
    await site.restart()
    mo, bob = await site.guest(token=mo.token), await site.guest(token=bob.token)
    await win_daily(site, bob, disguised(line), 1)
    before = await board(bob, "daily", "time")

    (case,) = await waiting(site, mo)
    assert summary([case]) == [("copied", "Bob")] and case["original_player"]["name"] == "Ann"
    assert case["result"]["sealed"] and "reporter" not in case
    assert await board(bob, "daily", "time") == before and len(before) == 3

    await site.advance(3 * DAY)
    await race(site, {bob: (0, 1000)})
    await waiting(site, mo)
    assert await site.database.read(lambda db: db.scalar(text("SELECT count(*) FROM winning_lines"))) == 0


async def test_programs_and_runs_that_are_too_fast_are_not_suspects_but_copying_them_is_noticed(sqlite_url):
    async with Site(sqlite_url, fair_play=True) as site:
        mo, (ann, bob, cy) = await appoint(site), await site.guests("Ann", "Bob", "Cy")
        line, robot = await site.stock(), await program(site, "Robot")
        for hasty in ann, bob:
            await win_daily(site, hasty, line, 0.001)
        await win_daily(site, robot, line)
        await win_daily(site, cy, line)
        (case,) = await waiting(site, mo)
        assert summary([case]) == [("copied", "Cy")] and case["original"]["too_fast"]
        await robot.close()


async def test_in_a_race_the_later_of_two_equal_lines_is_the_suspect_unless_the_deal_was_chosen(lite):
    mo, (ann, bob) = await appoint(lite), await lite.guests("Ann", "Bob")
    line = await lite.stock()
    for options in {}, {"seed": winnable("klondike-1")[0]}:
        await start_race(ann, bob, time_limit=3600, **options)
        for player in bob, ann:
            await play(lite, player, line, 0.5)
        await ann.until_room(phase="finished")
    assert summary(await waiting(lite, mo)) == [("copied", "Ann")]


def test_rivals_who_share_an_opening_do_not_share_a_line():
    runs = [rival_run("klondike-1", shuffled(winnable("klondike-1")[0]), "medium", seed) for seed in range(4)]
    lines = [tuple(suspicions.line_of(move for _, move in run)) for run in runs]
    assert len(set(lines)) == len(lines) > len({line[:2] for line in lines})


async def test_a_time_far_beyond_the_field_is_raised_once_there_is_a_field_and_only_once(site):
    mo, (flash, quick, *field) = await appoint(site), await site.guests("Flash", "Quick", *"ABCDEFGHIJ")
    await race(site, {flash: (52, 59_000)}, kind="daily")
    await race(site, {quick: (52, 61_000)}, kind="daily")
    await race(site, {field.pop(): (51, 500_000)}, kind="daily")
    for player in field[:7]:
        await race(site, {player: (52, 180_000)}, kind="daily")
    assert await waiting(site, mo) == []

    await race(site, {field[7]: (52, 180_000)}, kind="daily")
    site.clock.instant += suspicions.SETTLING
    await asyncio.gather(*(suspicions.sweep(site.database) for _ in range(3)))  # as several processes do
    (case,) = await waiting(site, mo)
    assert (summary([case]), case["field_time"], case["result"]["time"]) == ([("outlier", "Flash")], 180_000, 59_000)
    await mo.ask("dismiss_case", case=case["id"])
    await race(site, {field[8]: (52, 180_000)}, kind="daily")
    assert await waiting(site, mo) == []

    await race(site, {quick: (52, 20_000), flash: (52, 100_000)} | dict.fromkeys(field, (52, 200_000)))
    assert summary(await waiting(site, mo)) == [("outlier", "Quick")]
