"""Fills a database with made-up results, in SQL, because closing a million rooms one by one would take an hour.

A tenth of the results are today's daily, one for each player. The rest are this week's two-player races. Players 1
and 2 are the heavy ones: by default each has a hundredth of all results.
"""

from datetime import date

from sqlalchemy import Connection, Date, bindparam, text

from samedeal.community.boards import board_key
from samedeal.community.guests import issue_token
from samedeal.community.recounts import recount
from samedeal.storage.community import players

GAME = "klondike-1"
HEAVY = 1, 2
GROUP_SIZE = 200

_NUMBERS = "WITH RECURSIVE numbers(n) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n < {})"
_STEPS = """
{each_player} INSERT INTO players (name, created_at) SELECT 'Player ' || n, {long_ago} FROM numbers;

{each_room} INSERT INTO rooms (code, public_code, kind, game, day, countdown, time_limit, undo, hints, deal, seed,
    changed_at, starts_at, ends_at, closed_at)
SELECT 'R' || n, 'P' || n, CASE WHEN n > {races} THEN 'daily' ELSE 'race' END, '{game}',
    CASE WHEN n > {races} THEN :day END,
    0, 600, 'fair', false, 'proven', 'seed', {long_ago} + n, {long_ago} + n, {long_ago} + n, {long_ago} + n
FROM numbers;

{each_result}, seat AS (
    SELECT n, CASE WHEN n > 2 * {races} THEN n - {races} ELSE (n + 1) / 2 END AS room, n > 2 * {races} AS daily,
        n * 2654435761 % 1000003 AS luck
    FROM numbers
)
INSERT INTO attempts (room_id, player_id, game, day, ending, cards, time, moves, closed_at, rank, ranked,
    rating_before, rating_after)
SELECT room,
    CASE WHEN daily THEN n - 2 * {races} WHEN n % {heavy_every} IN (1, 4) THEN 1 + n % {heavy_every} / 4
        ELSE 3 + n * 7919 % ({players} - 2) END,
    '{game}', CASE WHEN daily THEN :day END,
    CASE WHEN luck % 2 = 0 THEN 'won' ELSE 'resigned' END, CASE WHEN luck % 2 = 0 THEN 52 ELSE luck % 41 END,
    60000 + luck % 540001, 100, {long_ago} + room, CASE WHEN daily THEN 1 ELSE 1 + n % 2 END, true,
    CASE WHEN NOT daily THEN 1500 END, CASE WHEN NOT daily THEN 1200 + luck % 601 END
FROM seat ORDER BY n;

INSERT INTO results (attempt_id, player_id, game, day, win_time, allowance, established, sigma_before, sigma_after)
SELECT id, player_id, game, :day, CASE WHEN cards = 52 THEN time END,
    CASE WHEN cards = 52 AND day IS NULL AND id % 52 = 0 THEN id END, true,
    CASE WHEN day IS NULL THEN 100 END, CASE WHEN day IS NULL THEN 100 END
FROM attempts ORDER BY id;

INSERT INTO screened SELECT 1, max(id) FROM results;

INSERT INTO careers
SELECT player_id, game, count(*), count(win_time), count(win_time), min(win_time), 0, 1, :day, 1, 1,
    count(sigma_after), {long_ago}, 1200 + player_id * 7919 % 601, 100
FROM results GROUP BY player_id, game;

INSERT INTO meetings
SELECT one.player_id, other.player_id, count(*), 0, 0
FROM attempts one JOIN attempts other ON other.room_id = one.room_id AND other.player_id > one.player_id GROUP BY 1, 2;

INSERT INTO board_rows (player_id, board, score, group_score, code)
SELECT player_id, '{daily}', {daily_score}, {daily_score}, 'R' || room_id FROM attempts WHERE day IS NOT NULL;

INSERT INTO board_bands
SELECT board, score - score % CASE WHEN score < 1000000000 THEN 10000 ELSE 1000000000 END, count(*)
FROM board_rows GROUP BY 1, 2;

{periods} INSERT INTO board_rows (player_id, board, score, group_score)
SELECT player_id, '{rating}', -rating, -rating FROM careers
UNION ALL SELECT player_id, wins, -won, -won FROM careers, periods WHERE won > 0
UNION ALL SELECT player_id, fastest, best_time, best_time FROM careers, periods WHERE won > 0;

INSERT INTO groups (name, owner_id, invite, changed_at) VALUES ('Club', 1, 'club', {long_ago});

INSERT INTO members (group_id, player_id) SELECT 1, id FROM players WHERE id <= {group_size}
"""


def fill(connection: Connection, now: int, results: int, today: date, heavy_every: int) -> None:
    """Each heavy player has one in `heavy_every` of the races' results."""
    people, races = results // 10, results * 9 // 20
    periods = [
        f"('{board_key('wins', GAME, period, today)}', '{board_key('fastest', GAME, period, today)}')"
        for period in ("week", "month", "all")
    ]
    steps = _STEPS.format(
        each_player=_NUMBERS.format(people),
        each_room=_NUMBERS.format(races + people),
        each_result=_NUMBERS.format(results),
        periods=f"WITH periods(wins, fastest) AS (VALUES {', '.join(periods)})",
        players=people,
        races=races,
        heavy_every=heavy_every,
        game=GAME,
        long_ago=now - 10**9,
        daily=board_key("daily", GAME, day=today),
        daily_score="CAST(52 - cards AS BIGINT) * 1000000000 + time",
        rating=board_key("rating", GAME),
        group_size=GROUP_SIZE,
    )
    for step in steps.split(";"):
        connection.execute(text(step).bindparams(*[bindparam("day", today, Date)] * (":day" in step)))
    for player in players.lock_each(connection, HEAVY):
        recount(connection, now, player.id, at_once=results)


def last_on(connection: Connection, now: int, board: str) -> str:
    """A token for the player at the foot of a board, whose rank costs the most to find."""
    query = text("SELECT player_id FROM board_rows WHERE board = :board ORDER BY score DESC, player_id DESC LIMIT 1")
    return issue_token(connection, now, connection.scalars(query, {"board": board}).one())
