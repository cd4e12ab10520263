"""Practice rivals: the fair player, with a person's pace and lapses."""

from collections.abc import Iterator
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from samedeal.bots.player import noisy_choice, options
from samedeal.engine import Cards, Game, find_rules
from samedeal.engine.notation import DRAW, FINISH

Level: TypeAlias = Literal["easy", "medium", "hard"]


class Temperament(NamedTuple):
    noise: float
    """How far its choices stray from the best that the fair player knows."""
    draw: int
    """Typical milliseconds to turn the stock."""
    move: int
    """Typical milliseconds for an obvious move."""
    thought: int
    """Typical milliseconds added when there is a real choice."""


LEVELS: dict[Level, Temperament] = {
    "easy": Temperament(noise=2.5, draw=1100, move=2600, thought=2600),
    "medium": Temperament(noise=1.0, draw=700, move=1500, thought=1500),
    "hard": Temperament(noise=0.2, draw=380, move=800, thought=700),
}
_FORCED = 300
"""Milliseconds for a card that must go up, which clients play unasked."""


def rival_run(game_id: str, deck: Cards, level: Level, seed: int | str) -> list[tuple[int, str]]:
    """A rival's whole attempt: each move with its time in milliseconds from the start. It ends won or given up."""
    game = Game(find_rules(game_id), tuple(deck))
    temperament = LEVELS[level]
    random = Random(f"{level}:{seed}")
    form = random.lognormvariate(0, 0.1)  # some days are quicker than others
    clock = temperament.thought  # a first look at the table
    log = []
    for move, typical in _moves(game, temperament, random):
        clock += round(typical * form * random.lognormvariate(0, 0.35))
        log.append((clock, game.play(move)))
    return log


def _moves(game: Game, temperament: Temperament, random: Random) -> Iterator[tuple[str, int]]:
    """Each move with its typical duration. The caller plays one before it asks for the next."""
    choose = noisy_choice(game.rules, temperament.noise, random)
    while choices := options(game.rules, game.view()):
        thought = temperament.thought if len(choices) > 1 else 0
        for move in choose(choices).moves:
            if game.can_finish:
                yield FINISH, temperament.move
                return
            if move == DRAW:
                yield move, temperament.draw
            elif game.forced_move():
                yield move, _FORCED
            else:
                yield move, temperament.move + thought
                thought = 0
