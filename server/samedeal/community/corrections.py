"""Changing what a closed race counts for, after a void or a new judgement."""

from dataclasses import replace

from sqlalchemy import Connection

from samedeal.community import ratings, recounts
from samedeal.community.results import count_meetings
from samedeal.storage.community import careers, players, shifts
from samedeal.storage.community.careers import Result
from samedeal.storage.races import rooms


def lock_race(connection: Connection, now: int, room_id: int) -> list[Result]:
    """Lock the room and its players, and return the results that stand."""
    rooms.lock(connection, now, room_id)
    locked = players.lock_each(connection, [each.player_id for each in careers.results_in_room(connection, room_id)])
    people = {player.id for player in locked if player.deleted_at is None}
    # Read again, now that nothing else can move these ratings.
    return [result for result in careers.results_in_room(connection, room_id) if result.player_id in people]


def restate(connection: Connection, now: int, room_id: int, before: list[Result]) -> None:
    """Carry a change that has been made to the results of `lock_race` into meetings, ratings, careers and boards.

    Each player's rating moves by the difference. Later races are not played over, since they involve others.
    """
    was = {result.id: result for result in before}
    after = [result for result in careers.results_in_room(connection, room_id) if result.id in was]
    count_meetings(connection, before, -1)
    count_meetings(connection, after)
    rated = [result for result in after if result.rating_after is not None and result.contends]
    ratings.rate(rated)
    corrected, share = {result.id: result for result in rated}, max(recounts.BATCH // max(len(before), 1), 1)
    for old in before:
        if old.rating_after is not None:
            _correct_rating(connection, old, corrected.get(old.id) or ratings.unrate(replace(old)), share)
        players.touch(connection, now, old.player_id)
        recounts.recount(connection, now, old.player_id, at_once=share)


def _correct_rating(connection: Connection, old: Result, new: Result, at_once: int) -> None:
    careers.correct_rating(connection, new)
    if shift := shifts.queue(connection, new.player_id, new.game, new.id, _gain(new) - _gain(old)):
        shifts.advance(connection, shift.id, at_once)
    # This part of a career cannot wait for the recount, because the player's next race is rated from it.
    (career,) = careers.in_game(connection, [new.player_id], new.game).values()
    first, last = careers.first_and_last_rated(connection, new.player_id, new.game)
    career.races += new.builds_rating - old.builds_rating
    career.first_race_at = first.closed_at if first else None
    career.rating, career.sigma = (last.rating_after, last.sigma_after) if last else (None, None)
    careers.save(connection, [career])


def _gain(result: Result) -> int:
    return (result.rating_after or 0) - (result.rating_before or 0)
