"""Ratings by OpenSkill, and the ceiling that makes it useless to farm them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

from samedeal.clock import HOUR
from samedeal.storage.community.careers import Career, Result

START = 1500
START_SIGMA = 250.0
PROVISIONAL_RACES = 5
NEWCOMER_TIME = 24 * HOUR
REACH = 200
"""How far a race can lift a player above the start, or above the best established rival that they beat in it."""
_MODEL = PlackettLuce(mu=START, sigma=START_SIGMA, beta=200, tau=5)


def rating_of(career: Career) -> int:
    return START if career.rating is None else career.rating


def is_provisional(career: Career) -> bool:
    return career.races < PROVISIONAL_RACES


def is_established(career: Career, now: int) -> bool:
    return not is_provisional(career) and now - (career.first_race_at or now) >= NEWCOMER_TIME


class Entrant(NamedTuple):
    rank: int
    rating: int
    sigma: float
    established: bool


def rate(race: Sequence[Result]) -> None:
    """Fill in each result's rating after the race, from its rating before."""
    field = []
    for result in race:
        assert result.rating_before is not None and result.sigma_before is not None
        field.append(Entrant(result.rank, result.rating_before, result.sigma_before, result.established))
    for result, after in zip(race, ratings_after(field), strict=True):
        result.rating_after, result.sigma_after = after


def ratings_after(field: Sequence[Entrant]) -> list[tuple[int, float]]:
    """Each entrant's new rating and sigma. Entrants who are alike in every way get the same."""
    outcomes = defaultdict(list)
    for entrant, outcome in _outcomes(field):
        outcomes[entrant].append(outcome)
    return [
        (
            min(round(fmean(outcome.mu for outcome in outcomes[entrant])), _ceiling(entrant, field)),
            fmean(outcome.sigma for outcome in outcomes[entrant]),
        )
        for entrant in field
    ]


def _outcomes(field: Sequence[Entrant]) -> Iterator[tuple[Entrant, PlackettLuceRating]]:
    """What each entrant would get in each of the places that their tie spans.

    OpenSkill is never shown a tie: it divides the reward among those tied but charges each in full, so that they can
    lose more than someone behind them. Each tie starts strongest first, which is the order that pays those behind it
    least. Catching up with a tie therefore never costs.
    """
    order = sorted(field, key=lambda entrant: (entrant.rank, -entrant.rating, entrant))
    yield from _rate_in_order(order)
    for rank in {entrant.rank for entrant in order}:
        tie = [entrant for entrant in order if entrant.rank == rank]
        places = slice(order.index(tie[0]), order.index(tie[0]) + len(tie))
        for turn in range(1, len(tie)):
            turned = order.copy()
            turned[places] = tie[turn:] + tie[:turn]
            yield from _rate_in_order(turned)[places]


def _rate_in_order(order: list[Entrant]) -> list[tuple[Entrant, PlackettLuceRating]]:
    teams = _MODEL.rate([[_MODEL.rating(entrant.rating, entrant.sigma)] for entrant in order])
    return [(entrant, outcome) for entrant, (outcome,) in zip(order, teams, strict=True)]


def _ceiling(entrant: Entrant, field: Sequence[Entrant]) -> int:
    beaten = [rival.rating for rival in field if rival.rank > entrant.rank and rival.established]
    return max(entrant.rating, max([START, *beaten]) + REACH)
