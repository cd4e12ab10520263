"""`table.view()` is the server's `game.view()`, whatever has happened."""

import random
from itertools import pairwise

import pytest

from samedeal.bots import hint
from samedeal.engine import GAMES, new_game
from samedeal_client import Client
from tests.client.helpers import eventually, journal_length, race, refused


def wander(game, steps):
    """Random moves with many draws. Every other turning of the waste is undone."""
    chance = random.Random(game.rules.id)
    turnings = 0
    for _ in range(steps):
        legal, turnovers = game.legal_moves(), game.position.turnovers
        choices = ["d"] * 12 * ("d" in legal) + legal[:3] + ["undo"] * 3 * game.can_undo
        if choices:
            yield game.play(chance.choice(choices))
        turnings += game.position.turnovers > turnovers
        if game.position.turnovers > turnovers and turnings % 2:
            yield game.play("undo")


@pytest.mark.parametrize("undo", ["fair", "free"])
@pytest.mark.parametrize("name", GAMES)
async def test_the_view_follows_every_move_and_undo(connect, name, undo):
    robo, game = await connect("Robo", program=True), new_game(name, seed="view", free_undo=undo == "free")
    await race(robo, game=name, seed="view", undo=undo)
    first, views = robo.table, [game.view()]
    for move in wander(game, 150 if name.startswith("klondike") else 15):
        views.append(game.view())
        assert (await robo.play(move)).view() == views[-1], game.moves
    assert first.view() == views[0]
    if name.startswith("klondike"):
        assert any(view.turnovers > later.turnovers for view, later in pairwise(views))


@pytest.mark.parametrize("name", ["klondike-1", "klondike-3"])
async def test_the_view_outlasts_a_dropped_line_and_a_new_client(lite, relay, connect, name):
    robo, game = await connect("Robo", relay.url, program=True), new_game(name, seed="view")
    code = await race(robo, game=name, seed="view")
    moves = wander(game, 100)
    for _ in range(4):
        relay.lose_answers()
        answers = [robo.send_move(next(moves)) for _ in range(10)]
        await eventually(lambda: journal_length(lite) == len(game.moves))
        relay.cut()
        await answers[-1]
        assert robo.table.view() == game.view()
        await robo.close()
        robo = await connect(url=relay.url, token=robo.token)
        await robo.join_room(code)
        assert robo.table.view() == game.view()
        assert (await robo.play(*(next(moves) for _ in range(10)))).view() == game.view()
    assert game.view().turnovers


async def test_the_view_counts_the_passes_that_finish_makes(connect):
    for seed in map(str, range(100)):
        game = new_game("klondike-1", seed=seed)
        while not game.can_finish and (advice := hint(game.rules, game.view())):
            game.play(advice.move)
        if game.can_finish and game.check("finish").position.turnovers > game.position.turnovers:
            break
    robo = await connect("Robo", program=True)
    await race(robo, seed=seed)
    game.play("finish")
    assert (await robo.play(*game.moves)).view() == game.view()


async def test_the_sdk_refuses_to_pass_a_program_off_as_a_person(lite, connect):
    ann = await connect("Ann")
    await ann.set_password("correct horse")
    with refused("not_allowed"):
        await Client(lite.url, token=ann.token, program=True).open()
    robo = await connect(program=True)
    with refused("not_allowed"):
        await robo.sign_in("Ann", "correct horse")
    assert (await robo.hello("Robo")).program and not ann.player.program
