"""Ratings by OpenSkill, and the ceiling that makes it useless to farm them."""

from collections.abc import Sequence

from openskill.models import PlackettLuce

from samedeal.clock import HOUR
from samedeal.engine import ranks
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


def rate(race: Sequence[Result]) -> None:
    """Fill in each result's rating after the race, from its rating before."""
    places = ranks([result.score for result in race])
    teams = [[_MODEL.rating(result.rating_before, result.sigma_before)] for result in race]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    for result, place, (after,) in zip(race, places, rated, strict=True):
        beaten = [rival for rival, theirs in zip(race, places, strict=True) if theirs > place and rival.established]
        ceiling = max([START, *(rival.rating_before or 0 for rival in beaten)]) + REACH
        result.rating_after = min(round(after.mu), max(ceiling, result.rating_before or 0))
        result.sigma_after = after.sigma
