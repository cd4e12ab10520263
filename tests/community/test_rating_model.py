"""What a place pays, whatever the ties."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from samedeal.community.ratings import REACH, START, START_SIGMA, Entrant, ratings_after
from samedeal.protocol.rooms import SEATS

RATINGS, SIGMAS = st.integers(600, 2800), st.floats(30, START_SIGMA)
# With few values to draw from there are large ties, and with many there are small ones.
RANKS = st.tuples(st.integers(2, SEATS), st.integers(1, 2 * SEATS)).flatmap(
    lambda sizes: st.lists(st.integers(1, sizes[1]), min_size=sizes[0], max_size=sizes[0])
)


@st.composite
def fields(draw):
    """Some players are alike, as newcomers are."""
    kinds = draw(st.lists(st.tuples(RATINGS, SIGMAS, st.booleans()), min_size=1, max_size=SEATS))
    return [Entrant(rank, *draw(st.sampled_from(kinds))) for rank in draw(RANKS)]


def paid(field):
    return [rating - entrant.rating for entrant, (rating, _) in zip(field, ratings_after(field), strict=True)]


@given(RANKS, RATINGS, SIGMAS, st.booleans())
@example([*range(1, 15), 14, *range(16, 21)], START, START_SIGMA, False)
@example([1] * 31 + [32], START, START_SIGMA, False)
def test_from_equal_ratings_a_better_place_never_pays_less(ranks, rating, sigma, established):
    pay = paid([Entrant(rank, rating, sigma, established) for rank in ranks])
    assert len(set(zip(ranks, pay, strict=True))) == len(set(ranks))
    best_first = [points for _, points in sorted(zip(ranks, pay, strict=True))]
    assert best_first == sorted(pay, reverse=True)


@given(RANKS)
def test_among_newcomers_no_points_are_made_or_lost_but_by_rounding(ranks):
    assert abs(sum(paid([Entrant(rank, START, START_SIGMA, False) for rank in ranks]))) <= len(ranks) / 2


@settings(max_examples=60)
@given(fields(), st.integers(1, 6))
def test_moving_up_never_costs(field, steps):
    """Ranks are doubled, so that a step leads into the tie above or to a place of one's own."""
    me, *rivals = (entrant._replace(rank=2 * entrant.rank) for entrant in field)
    assert paid([me._replace(rank=me.rank - steps), *rivals])[0] >= paid([me, *rivals])[0]


@given(fields())
def test_the_order_of_the_seats_plays_no_part_and_the_ceiling_holds(field):
    assert paid(field) == paid(field[::-1])[::-1]
    for me, (after, _) in zip(field, ratings_after(field), strict=True):
        beaten = [rival.rating for rival in field if rival.established and rival.rank > me.rank]
        assert after <= max(me.rating, max([START, *beaten]) + REACH)


def test_a_duel_pays_69_between_newcomers_and_a_draw_pays_half_of_a_win_and_a_loss():
    def duel(ratings, ranks):
        return paid([Entrant(*each, START_SIGMA, True) for each in zip(ranks, ratings, strict=True)])

    assert duel((START, START), (1, 2)) == [69, -69]
    win, draw, loss = (duel((1300, 1600), ranks)[0] for ranks in ((1, 2), (1, 1), (2, 1)))
    assert draw > 0 and abs(draw - (win + loss) / 2) <= 1
