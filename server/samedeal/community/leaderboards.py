"""Reading a page of a leaderboard."""

from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple, Self

from sqlalchemy import Connection

from samedeal.community.boards import board_key, daily_rank, from_daily_score
from samedeal.community.cursors import read_cursor, write_cursor
from samedeal.protocol.community import AskLeaderboard, BoardKind, BoardRow, Leaderboard, Period
from samedeal.storage.community.boards import Listing, Place, View
from samedeal.storage.races import seals


@dataclass(frozen=True, slots=True)
class Page:
    """Everything that decides a page, so that all who ask for equal ones can share an answer."""

    kind: BoardKind
    game: str
    period: Period
    day: date | None
    """None for a page that moves on to the new day, week or month at midnight."""
    group: int | None
    programs: bool
    cursor: str | None
    around: int | None
    limit: int

    @classmethod
    def asked_for(cls, ask: AskLeaderboard, today: date, asker: int | None) -> Self:
        period = ask.period if ask.board in ("wins", "fastest") else "all"
        day = (ask.day if ask.board == "daily" else None) or (today if ask.cursor else None)
        around = asker if ask.around_me and not ask.cursor else None
        return cls(ask.board, ask.game, period, day, ask.group, ask.programs, ask.cursor, around, ask.limit)


class _Mark(NamedTuple):
    """The row above a page. It carries its rank, so that no page need count the rows before it."""

    score: int
    player_id: int
    rank: int
    position: int


_TOP = _Mark(-(2**62), 0, 0, 0)


def read_page(connection: Connection, page: Page, today: date) -> Leaderboard:
    day = page.day or today
    view = View(connection, board_key(page.kind, page.game, page.period, day, programs=page.programs), page.group)
    reply = Leaderboard(
        board=page.kind,
        game=page.game,
        period=page.period,
        day=day if page.kind == "daily" else None,
        group=page.group,
        programs=page.programs or None,
        rows=[],
    )
    if not (mark := _start(connection, view, page)):
        return reply
    found = view.after(Place(mark.score, mark.player_id), page.limit + 1)
    listings = [listing for listing in found if _is_shown(page, listing.score)]
    sealed = _sealed(connection, page, [listing.code for listing in listings if listing.code])
    for listing in listings[: page.limit]:
        position = mark.position + 1
        mark = _Mark(listing.score, listing.player_id, mark.rank if listing.score == mark.score else position, position)
        figures, is_sealed = _figures(page.kind, listing), listing.code in sealed or None
        reply.rows.append(BoardRow(rank=mark.rank, player=listing.player, sealed=is_sealed, **figures))
    if len(listings) > page.limit:
        reply.next = write_cursor(view.name, *mark)
    return reply


def _sealed(connection: Connection, page: Page, codes: list[str]) -> set[str]:
    if page.kind == "daily":  # its runs are all of one round, so the first speaks for the rest
        return set(codes) if seals.sealed_among(connection, codes[:1]) else set()
    return seals.sealed_among(connection, codes)


def _is_shown(page: Page, score: int) -> bool:
    """Someone whose wins count only among friends has a row, at the very end, but no place on the public board."""
    return page.kind != "wins" or score < 0


def _start(connection: Connection, view: View, page: Page) -> _Mark | None:
    if page.cursor:
        return _Mark(*read_cursor(view.name, page.cursor, len(_Mark._fields)))
    if page.around is None:
        return _TOP
    mine = view.place_of(page.around)
    if mine is None or not _is_shown(page, mine.score):
        return None
    neighbours = (page.limit - 1) // 2
    above = view.before(mine, neighbours + 1)
    if len(above) <= neighbours:
        return _TOP
    last = above[-1]
    has_bands = page.kind == "daily" and page.group is None
    rank = daily_rank(connection, view.board, last.score) if has_bands else view.count_better(last.score) + 1
    return _Mark(*last, rank, rank - 1 + view.count_tied(last))


def _figures(kind: BoardKind, listing: Listing) -> dict[str, Any]:
    match kind:
        case "wins":
            return {"wins": -listing.score}
        case "rating":
            return {"rating": -listing.score, "provisional": listing.provisional}
        case "fastest":
            return {"time": listing.score, "code": listing.code}
        case "daily":
            score = from_daily_score(listing.score)
            return {"cards": score.cards, "time": score.time, "won": score.won, "code": listing.code}
