"""Ratings by OpenSkill, and the ceiling that makes it useless to farm them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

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


class Entrant(NamedTuple):
    rank: int
    rating: int
    sigma: float
    established: bool


def rate(race: Sequence[Result]) -> None:
    """Fill in each result's rating after the race from its rating before, or clear both where the race does not count.

    People are rated as if the runs that were too fast were not there, unless beating one pays more.
    Such a run can only lose.
    """
    fair = [result for result in race if not result.too_fast]
    among_fair = _rate_field(fair)
    as_played = _rate_field(race) if len(fair) < len(race) else among_fair
    for result in race:
        outcome, played = among_fair.get(result.player_id), as_played.get(result.player_id)
        if played and result.too_fast:
            has_lost = played[0] < (result.rating_before or 0) and any(_beats(rival, result) for rival in fair)
            outcome = played if has_lost else None
        elif played and any(rival.too_fast and _beats(result, rival) for rival in race):
            outcome = played if played[0] >= (outcome[0] if outcome else result.rating_before or 0) else outcome
        if outcome:
            result.rating_after, result.sigma_after = outcome
        else:
            unrate(result)


def unrate(result: Result) -> Result:
    result.rating_before = result.rating_after = result.sigma_before = result.sigma_after = None
    return result


def _beats(result: Result, rival: Result) -> bool:
    return ranks([result.score, rival.score]) == [1, 2]


def _rate_field(race: Sequence[Result]) -> dict[int, tuple[int, float]]:
    """By player. It takes two."""
    field = []
    for result, rank in zip(race, ranks([result.score for result in race]), strict=True):
        assert result.rating_before is not None and result.sigma_before is not None
        field.append(Entrant(rank, result.rating_before, result.sigma_before, result.established))
    return dict(zip((result.player_id for result in race), ratings_after(field), strict=True)) if len(race) > 1 else {}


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
