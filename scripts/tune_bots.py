"""Tune the fair player's weights by policy gradient, and write them into the package.

    python scripts/tune_bots.py [GAME ...]

The player plays each deal a few times, choosing at random by its weights. Choices made in the better games of a deal
gain weight over those made in the worse. Every run is seeded, so it writes the same files.
"""

import argparse
import json
from collections import defaultdict
from math import exp, sqrt
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

from samedeal import bots
from samedeal.bots.options import Option
from samedeal.bots.player import Outcome, Trials, Weights, merit, tuned_weights
from samedeal.engine import CARDS, Cards, Rules, find_rules, shuffled

WEIGHTS = Path(bots.__file__).with_name("weights")
DEALS_PER_STEP = 10
PLAYS_PER_DEAL = 4


class Course(NamedTuple):
    steps: int
    rate: float
    """How far a weight moves in a step, at first. Too high a rate learns the luck of the deals."""
    start: str | None = None
    """The game whose weights it starts from, which comes earlier in `COURSES`."""


COURSES = {
    "klondike-1": Course(400, 0.1),
    "klondike-3": Course(800, 0.08),
    "klondike-3-unlimited": Course(600, 0.1),
    "sir-tommy": Course(500, 0.3),
    "auld-lang-syne": Course(40, 0.1, "sir-tommy"),
    "sir-tommy-classic": Course(40, 0.1, "sir-tommy"),
    "colonel": Course(100, 0.2, "sir-tommy"),
    "auld-lang-syne-classic": Course(200, 0.2, "sir-tommy"),
    "lady-betty-classic": Course(150, 0.3, "sir-tommy"),
    "strategy-classic": Course(80, 0.3, "lady-betty-classic"),
    "strategy": Course(40, 0.2, "lady-betty-classic"),
}


class Learner:
    """Plays one game, and keeps the direction in which the weights would make its choices likelier."""

    def __init__(self, weights: Weights, random: Random) -> None:
        self.weights, self.random = weights, random
        self.direction: Weights = defaultdict(float)

    def choose(self, choices: list[Option]) -> Option:
        merits = [merit(option, self.weights) for option in choices]
        best = max(merits)
        odds = [exp(each - best) for each in merits]
        [chosen] = self.random.choices(choices, odds)
        total = sum(odds)
        for option, odd in zip(choices, odds, strict=True):
            surprise = (option is chosen) - odd / total
            if abs(surprise) > 0.002:
                for name, value in option.features.items():
                    self.direction[name] += surprise * value
        return chosen


def reward(outcome: Outcome) -> float:
    """Cards sent up and cards turned up count too: they show the way where wins are rare."""
    return outcome.won + (outcome.position.home - 2 * outcome.position.unseen) / len(CARDS)


def learn_from(rules: Rules, deck: Cards, weights: Weights, gradient: Weights, random: Random) -> float:
    """Add one deal's lesson to the gradient, and return the share of its plays that won."""
    learners = [Learner(weights, random) for _ in range(PLAYS_PER_DEAL)]
    trials = Trials(rules, deck)
    outcomes = [trials.play(learner.choose) for learner in learners]
    usual = fmean(map(reward, outcomes))
    for learner, outcome in zip(learners, outcomes, strict=True):
        advantage = reward(outcome) - usual
        for name, value in learner.direction.items():
            gradient[name] += advantage * value
    return fmean(outcome.won for outcome in outcomes)


def tune(rules: Rules) -> Weights:
    random = Random(rules.id)
    steps, first_rate, start = COURSES[rules.id]
    weights: Weights = tuned_weights(start).copy() if start else defaultdict(float)
    squares: Weights = defaultdict(float)
    won: list[float] = []
    for step in range(1, steps + 1):
        gradient: Weights = defaultdict(float)
        for deal in range(DEALS_PER_STEP):
            won.append(learn_from(rules, shuffled(f"tuning {step} {deal}"), weights, gradient, random))
        rate = first_rate * (1.05 - step / steps)
        for name, slope in gradient.items():
            # Each weight moves by its slope over the slope's usual size (RMSProp), so rare features learn too.
            squares[name] += (slope * slope - squares[name]) * max(0.02, 1 / step)
            weights[name] += rate * slope / (sqrt(squares[name]) + 0.05)
        if step % (steps // 5) == 0:
            print(f"{rules.id}: step {step} of {steps}, winning {fmean(won):.1%}", flush=True)
            won.clear()
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", nargs="*", metavar="GAME", default=list(COURSES))
    for game_id in parser.parse_args().games:
        weights = tune(find_rules(game_id))
        rounded = {name: round(weight, 2) for name, weight in sorted(weights.items()) if round(weight, 2)}
        (WEIGHTS / f"{game_id}.json").write_text(json.dumps(rounded, indent=2) + "\n")


if __name__ == "__main__":
    main()
