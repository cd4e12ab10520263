"""Runs as a viewer needs them, who knows no rules. It replays whole games, so call it in a worker process."""

from collections.abc import Iterable

from samedeal.engine import GAMES, Cards, Game
from samedeal.protocol.base import Player
from samedeal.protocol.replays import Footage, Frame, Run
from samedeal.storage.races.entry import PackedRun, timed_moves, unpack


def run_message(code: str, player: Player, game_id: str, deck: Cards, packed: PackedRun) -> bytes:
    return Run(code=code, player=player, **vars(footage_of(game_id, deck, (), timed_moves(unpack(packed))))).encode()


def footage_of(game_id: str, deck: Cards, before: Iterable[str], shown: Iterable[tuple[int, str]]) -> Footage:
    """The table after some moves, and what each of the timed moves that follow does to it."""
    game, frames = Game(GAMES[game_id], deck, free_undo=True), []  # the moves were checked when they were made
    for move in before:
        game.play(move)
    piles = game.piles()
    for at, move in shown:
        position = game.position
        game.play(move)
        frames.append(Frame(at=at, move=move, cards=game.cards, changed=game.position.changes_since(position)))
    return Footage(piles=piles, frames=frames)
