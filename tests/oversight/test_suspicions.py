import asyncio

from sqlalchemy import text

from samedeal.bots import hint, rival_run
from samedeal.community.oversight import lines, suspicions
from samedeal.engine import new_game, shuffled
from tests.community.racing import DAY, board, race
from tests.oversight.staff import appoint, play, program, summary, waiting, win_daily
from tests.support.deals import winnable
from tests.support.site import Site
from tests.support.wire import start_race


def dealt():
    return new_game("klondike-1", seed=winnable("klondike-1")[0])


def by_the_hints():
    game, line = dealt(), []
    while not game.won:
        line.append(game.play(hint(game.rules, game.view()).move))
    return line


def disguised(line):
    """With a whole extra turn through the stock, and a move that is taken back."""
    game, moves = dealt(), []
    for move in line:
        if move == "d" and moves.count("d") == 5:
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
    assert case["result"]["sealed"] and "reporter" not in case and not case["obvious"]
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
    played = [tuple(lines.line_of(move for _, move in run)) for run in runs]
    assert len(set(played)) == len(played) > len({line[:2] for line in played})


async def test_an_obvious_line_raises_one_suspicion_in_a_daily_and_none_in_a_race(lite):
    mo, people = await appoint(lite), await lite.guests("Ann", "Bob", "Cy", "Di")
    line, robot = by_the_hints(), await program(lite, "Robot")
    await lite.stock()
    for player in people[0], robot, *people[1:]:
        await win_daily(lite, player, line)
    await lite.stock()
    code = await start_race(*people[:2], time_limit=3600)
    for player in people[:2]:
        await play(lite, player, line, 0.5)
    await people[0].until_room(code=code, phase="finished")
    (case,) = await waiting(lite, mo)
    assert (summary([case]), case["obvious"]) == ([("copied", "Bob")], True)
    await robot.close()


def test_a_game_that_leaves_no_choice_has_no_line_to_copy():
    deck = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]
    game = new_game("auld-lang-syne", deck=deck)
    start, line = game.copy(), []
    while not game.won:
        line.append(game.play(game.legal_moves()[0]))
    assert lines.character(start, line) == "forced" and len(lines.line_of(line)) > 40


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


async def test_the_best_player_on_a_small_site_is_not_raised_again_every_day(lite):
    mo, (flash, *field) = await appoint(lite), await lite.guests("Flash", *"ABCDEFGHI")

    async def raised_after(days):
        await lite.advance(days * DAY)
        for player in flash, *field:
            await race(lite, {player: (52, 100_000 if player is flash else 400_000)}, kind="daily")
        return await waiting(lite, mo)

    (case,) = await raised_after(0)
    assert [each["id"] for each in await raised_after(1)] == [case["id"]]
    await mo.ask("dismiss_case", case=case["id"])
    assert await raised_after(29) == []
    assert summary(await raised_after(1)) == [("outlier", "Flash")]
