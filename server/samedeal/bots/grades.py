"""How hard a deal is for someone who cannot see the hidden cards."""

from random import Random
from typing import Literal, NamedTuple, TypeAlias

from samedeal.bots.player import noisy_choice, play
from samedeal.engine import Cards, Rules

Grade: TypeAlias = Literal["easy", "medium", "hard"]
GRADES: tuple[Grade, ...] = ("easy", "medium", "hard")

TRIES = 6
"""How often the fair player plays a deal to grade it."""


class Scale(NamedTuple):
    noise: float
    medium: int
    """The fewest wins in `TRIES` that make a deal medium. One win makes it hard."""
    easy: int


SCALES = {
    "klondike-1": Scale(1, 3, 6),
    "klondike-3": Scale(1, 2, 4),
    "klondike-3-unlimited": Scale(1, 2, 4),
    "sir-tommy": Scale(1, 2, 4),
    "auld-lang-syne": Scale(1, 2, 4),
    "colonel": Scale(1, 2, 4),
    "sir-tommy-classic": Scale(1, 2, 4),
    "lady-betty-classic": Scale(1, 2, 4),
    "strategy-classic": Scale(1, 2, 4),
}
"""The graded games. The fair player almost never wins the others."""


class Grading(NamedTuple):
    grade: Grade
    wins: int
    line: list[str]
    """The moves of one win."""


def grade_deal(rules: Rules, deck: Cards) -> Grading | None:
    """Grade a deal of a game in `SCALES`, the same way every time. None if the fair player never wins it."""
    scale = SCALES[rules.id]
    choose = noisy_choice(rules, scale.noise, Random(" ".join(deck)))
    outcomes = [play(rules, deck, choose) for _ in range(TRIES)]
    wins = [outcome.moves for outcome in outcomes if outcome.won]
    if not wins:
        return None
    grade: Grade = "easy" if len(wins) >= scale.easy else "medium" if len(wins) >= scale.medium else "hard"
    return Grading(grade, len(wins), wins[0])
