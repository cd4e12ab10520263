"""The fair player: it lists its options from a `View` alone, and takes the one that its weights like best."""

import json
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from math import log
from random import Random
from typing import NamedTuple, TypeAlias

from samedeal.bots import klondike, sir_tommy
from samedeal.bots.options import Option, imagine
from samedeal.engine import CARDS, Cards, Klondike, Position, Rules, SirTommy, View, parse_move

Weights: TypeAlias = defaultdict[str, float]
Chooser: TypeAlias = Callable[[list[Option]], Option]


class Outcome(NamedTuple):
    moves: list[str]
    position: Position

    @property
    def won(self) -> bool:
        return self.position.home == len(CARDS)


@cache
def tuned_weights(game_id: str) -> Weights:
    """What `scripts/tune_bots.py` learnt for the game."""
    return defaultdict(float, json.loads((files(__package__) / "weights" / f"{game_id}.json").read_bytes()))


def options(rules: Rules, view: View) -> list[Option]:
    """Everything that the player would consider. Empty when it sees nothing useful."""
    position = imagine(rules, view)
    if position.home == len(CARDS):
        return []
    if isinstance(rules, SirTommy):
        return sir_tommy.options(rules, position)
    assert isinstance(rules, Klondike)
    if line := rules.finishing_line(position):
        return [Option(line, None, "Every card is known, and sending them up in turn wins.", {})]
    return klondike.options(rules, position)


def merit(option: Option, weights: Weights) -> float:
    return sum([weights[name] * value for name, value in option.features.items() if value])


def best_choice(rules: Rules) -> Chooser:
    weights = tuned_weights(rules.id)
    return lambda choices: max(choices, key=lambda option: merit(option, weights))


def noisy_choice(rules: Rules, noise: float, random: Random) -> Chooser:
    """Picks each option with a chance in proportion to `exp(merit / noise)`."""
    weights = tuned_weights(rules.id)
    return lambda choices: max(choices, key=lambda option: merit(option, weights) - noise * log(random.expovariate(1)))


class Trials:
    """One deal, to be played any number of times. Tries often meet, so each position's options are worked out once."""

    def __init__(self, rules: Rules, deck: Cards) -> None:
        self._rules = rules
        self._start = rules.deal(deck)
        self._known: dict[tuple[object, ...], list[Option]] = {}

    def play(self, choose: Chooser) -> Outcome:
        """Play until the deal is won or nothing useful is left."""
        position = self._start
        moves: list[str] = []
        while choices := self._options(position.view()):
            line = (choose(choices) if len(choices) > 1 else choices[0]).moves
            for move in line:
                position = self._rules.apply(position, parse_move(move))
            moves += line
        return Outcome(moves, position)

    def _options(self, view: View) -> list[Option]:
        key = (*view.up.values(), *view.hidden.values(), view.stock, view.turnovers)
        choices = self._known.get(key)
        if choices is None:
            choices = self._known[key] = options(self._rules, view)
        return choices
