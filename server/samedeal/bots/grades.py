"""How hard a deal is for someone who cannot see the hidden cards."""

from random import Random
from typing import Literal, NamedTuple, TypeAlias

from samedeal.bots.player import Trials, noisy_choice
from samedeal.engine import Cards, Rules

Grade: TypeAlias = Literal["easy", "medium", "hard"]
GRADES: tuple[Grade, ...] = ("easy", "medium", "hard")

TRIES = 10
"""How often the fair player plays a deal to grade it."""


class Scale(NamedTuple):
    noise: float
    medium: int
    """The fewest wins in `TRIES` that make a deal medium. One win makes it hard."""
    easy: int


SCALES = {
    "klondike-1": Scale(noise=3, medium=6, easy=10),
    "klondike-3": Scale(noise=2.5, medium=3, easy=6),
    "klondike-3-unlimited": Scale(noise=1.5, medium=3, easy=6),
    "sir-tommy": Scale(noise=2, medium=3, easy=6),
    "auld-lang-syne": Scale(noise=2, medium=4, easy=7),
    "colonel": Scale(noise=3, medium=5, easy=8),
    "sir-tommy-classic": Scale(noise=2, medium=3, easy=6),
    "lady-betty-classic": Scale(noise=2, medium=3, easy=7),
    "strategy-classic": Scale(noise=4, medium=7, easy=9),
}
"""The graded games. The fair player almost never wins the others."""


class Grading(NamedTuple):
    grade: Grade
    line: list[str]
    """The moves of one win."""


def grade_deal(rules: Rules, deck: Cards) -> Grading | None:
    """Grade a deal of a game in `SCALES`, the same way every time. None if the fair player never wins it."""
    scale = SCALES[rules.id]
    choose = noisy_choice(rules, scale.noise, Random(" ".join(deck)))
    trials = Trials(rules, deck)
    outcomes = [trials.play(choose) for _ in range(TRIES)]
    wins = [outcome.moves for outcome in outcomes if outcome.won]
    if not wins:
        return None
    grade: Grade = "easy" if len(wins) >= scale.easy else "medium" if len(wins) >= scale.medium else "hard"
    return Grading(grade, wins[0])
