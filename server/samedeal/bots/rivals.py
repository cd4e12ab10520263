"""Practice rivals: the fair player, with a person's pace and lapses."""

from collections.abc import Iterator
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from samedeal.bots.options import Option
from samedeal.bots.player import merit, noisy_choice, options, tuned_weights
from samedeal.engine import Cards, Game, Rules, find_rules
from samedeal.engine.notation import DRAW, FINISH

Level: TypeAlias = Literal["easy", "medium", "hard"]


class Temperament(NamedTuple):
    noise: float
    """How far its choices stray from the best that the fair player knows."""
    lapse: float
    """The chance that it forgets a card it saw in the stock. With nothing else to do, it then gives up."""
    draw: int
    """Typical milliseconds to turn the stock."""
    move: int
    """Typical milliseconds for an obvious move."""
    thought: int
    """Typical milliseconds added for a choice between equals."""


LEVELS: dict[Level, Temperament] = {
    "easy": Temperament(noise=4, lapse=0.45, draw=1400, move=3300, thought=5500),
    "medium": Temperament(noise=1.5, lapse=0.04, draw=750, move=1700, thought=2800),
    "hard": Temperament(noise=0.2, lapse=0, draw=380, move=850, thought=1300),
}
_FORCED = 300
"""Milliseconds for a card that must go up, which clients play unasked."""


def rival_run(game_id: str, deck: Cards, level: Level, seed: int | str) -> list[tuple[int, str]]:
    """A rival's whole attempt: each move with its time in milliseconds from the start. It ends won or given up."""
    game = Game(find_rules(game_id), deck)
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
    while choices := _noticed(options(game.rules, game.view()), temperament.lapse, random):
        thought = round(temperament.thought * _doubt(game.rules, choices))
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


def _noticed(choices: list[Option], lapse: float, random: Random) -> list[Option]:
    return [each for each in choices if not (each.card and each.moves[0] == DRAW and random.random() < lapse)]


def _doubt(rules: Rules, choices: list[Option]) -> float:
    """From 0 where there is nothing to choose, to 1 where the two best options look alike."""
    if len(choices) == 1:
        return 0
    *_, second, best = sorted(merit(option, tuned_weights(rules.id)) for option in choices)
    return 1 / (1 + (best - second) / 4)
