"""A player's figures, and their history."""

from datetime import date

from sqlalchemy import Connection

from samedeal.community.boards import board_key, daily_rank, daily_score
from samedeal.community.cursors import read_cursor, write_cursor
from samedeal.community.dailies import streak
from samedeal.community.ratings import is_provisional
from samedeal.kinds import is_sealed
from samedeal.protocol.community import GameRecord, HeadToHead, History, PastAttempt, Profile, Streak
from samedeal.protocol.errors import Refused
from samedeal.protocol.rooms import RatingChange
from samedeal.storage.community import boards, careers, history, players
from samedeal.storage.community.careers import Career
from samedeal.storage.community.history import Past
from samedeal.storage.community.players import PlayerRow

CHART_RACES = 100


def listed_player(connection: Connection, player_id: int) -> PlayerRow:
    player = players.by_id(connection, player_id)
    if player is None or not player.listed:
        raise Refused("not_found", "there is no such player, or they have left")
    return player


def profile(connection: Connection, player_id: int, asker: int | None, today: date) -> Profile:
    player = listed_player(connection, player_id)
    by_game, playing = careers.of_player(connection, player_id), history.open_dailies(connection, player_id)
    most_played = sorted(by_game.values(), key=lambda career: (-career.played, career.game))
    games = [_record(connection, career, streak(career, today, playing.get(career.game))) for career in most_played]
    reply = Profile(player=player.public, since=player.created_at, games=games)
    if asker is not None and asker != player_id:
        reply.head_to_head = _head_to_head(connection, asker, player_id)
    return reply


def _record(connection: Connection, career: Career, daily_streak: Streak) -> GameRecord:
    return GameRecord(
        game=career.game,
        played=career.played,
        won=career.won,
        best_time=career.best_time,
        median_time=_median_time(connection, career) if career.timed_wins else None,
        win_streak=career.win_streak,
        best_win_streak=career.best_win_streak,
        daily_streak=daily_streak,
        rating=career.rating,
        provisional=career.rating is not None and is_provisional(career),
        ratings=careers.latest_ratings(connection, career.player_id, career.game, CHART_RACES) if career.races else [],
    )


def _median_time(connection: Connection, career: Career) -> int:
    count = career.timed_wins
    middle = careers.win_times(connection, career.player_id, career.game, (count - 1) // 2, 2 - count % 2)
    return sum(middle) // len(middle)


def _head_to_head(connection: Connection, asker: int, rival: int) -> HeadToHead:
    met = careers.meetings_of(connection, min(asker, rival), max(asker, rival))
    ahead, behind = (met.ahead, met.behind) if asker < rival else (met.behind, met.ahead)
    return HeadToHead(ahead=ahead, behind=behind, tied=met.tied)


def history_page(connection: Connection, player_id: int, asker: int | None, cursor: str | None, limit: int) -> History:
    listed_player(connection, player_id)
    found = attempts_after(connection, player_id, cursor, limit + 1)
    shown = (past if asker == player_id else past._replace(code=past.public_code) for past in found[:limit])
    rows = [describe(connection, past) for past in shown]
    return History(rows=rows, next=cursor_after(player_id, found[limit - 1]) if len(found) > limit else None)


def attempts_after(connection: Connection, player_id: int, cursor: str | None, limit: int) -> list[Past]:
    closed_at, attempt_id = read_cursor(f"history {player_id}", cursor, 2) if cursor else history.NEWEST
    return history.before(connection, player_id, closed_at, attempt_id, limit)


def cursor_after(player_id: int, past: Past) -> str:
    return write_cursor(f"history {player_id}", past.closed_at, past.id)


def describe(connection: Connection, past: Past) -> PastAttempt:
    row = PastAttempt(**past._asdict(), at=past.closed_at, players=past.seats, won=past.ending == "won")
    row.too_fast = past.too_fast or None
    row.sealed = is_sealed(past.kind, closed_at=past.closed_at, round_id=past.round_id, unsealed_at=past.unsealed_at)
    if past.rating_before is not None and past.rating_after is not None:
        row.rating = RatingChange(
            before=past.rating_before, after=past.rating_after, provisional=bool(past.provisional)
        )
    if past.kind == "daily" and past.day and past.ranked:
        board = board_key("daily", past.game, day=past.day, programs=past.program)
        row.rank = daily_rank(connection, board, daily_score(past.cards, past.time))
        row.players = boards.sizes(connection, [board])[board]
    return row
