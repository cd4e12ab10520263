"""A player's report of another, and the chat that is kept with it."""

import re
import unicodedata
from collections.abc import Sequence

from sqlalchemy import Connection

from samedeal.clock import HOUR, MINUTE
from samedeal.protocol.errors import Refused
from samedeal.protocol.reports import Report, Reported
from samedeal.protocol.rooms import Chat
from samedeal.protocol.typed import PASS, plain_key
from samedeal.storage.community import careers, players
from samedeal.storage.database import Database
from samedeal.storage.oversight import cases, moderators
from samedeal.storage.oversight.cases import CaseRow, Said
from samedeal.storage.races import rooms

DAY = 24 * HOUR
KEPT_FOR = 30 * DAY
LINES_BEFORE, LINES_AFTER = 8, 3
REPEATS_WITHIN = 10 * MINUTE
LONGEST_KEPT = 500
"""Keeps a page of cases inside a socket's write buffer."""
HIDDEN = "[hidden]"
_LETTER = f"[{rooms.CODE_LETTERS}]"
_INVITING_LINK = re.compile(rf"(?<=/[rg]/)\S+|{PASS}", re.IGNORECASE)
_MAYBE_A_CODE = re.compile(rf"(?=\b({_LETTER}(?:[\W_]{{0,3}}{_LETTER}){{{rooms.CODE_LENGTH - 1}}}\w*))", re.IGNORECASE)


def report(
    connection: Connection, now: int, reporter: int, request: Report, chat: Sequence[Chat], limit: int, site_key: str
) -> Reported:
    """`chat` is what the reporter could hear in their series, and `limit` is how many reports they may make a day."""
    if request.player == reporter:
        raise Refused("not_allowed", "you cannot report yourself")
    nearby = _nearby(chat, request)
    # Locked, so that a repeat waits for the first, and so that nothing is kept of an account that is being deleted.
    locked = players.lock_each(connection, {reporter, request.player, *(said.player.id for said in nearby)})
    here = {player.id: player for player in locked if player.deleted_at is None}
    if reporter not in here:
        raise Refused("signed_out", "this account has been deleted")
    if request.player not in here or not here[request.player].listed:
        raise Refused("not_found", "there is no such player, or they have left or been banned already")
    case = CaseRow(
        kind=request.about,
        player_id=request.player,
        name=here[request.player].name,
        reporter_id=reporter,
        said_at=request.at,
        attempt_id=None if request.code is None else _attempt_id(connection, request.code, request.player),
        opened_at=now,
        expires_at=now + KEPT_FOR,
    )
    earlier = cases.made_by(connection, reporter)
    if not any(_repeats(case, each) for each in earlier):
        if sum(each.opened_at > now - DAY for each in earlier) >= limit:
            raise Refused("limit_reached", f"you have made {limit} reports in 24 hours, which is the most allowed")
        if request.about == "message" and not nearby:
            raise Refused("not_found", "the server no longer holds that message: report a later one, from its room")
        case.note = _without_invitations(connection, request.note, site_key) or None
        kept = [
            Said(said.player.id, said.at, _without_invitations(connection, said.text, site_key))
            for said in nearby
            if said.player.id in here
        ]
        cases.add(connection, case, kept)
    return Reported(attended=bool(moderators.serving(connection) - {request.player}))


def _nearby(chat: Sequence[Chat], request: Report) -> Sequence[Chat]:
    """The lines around the message or, in a report about something else, around the player's last."""
    theirs = [n for n, said in enumerate(chat) if said.player.id == request.player and request.at in (None, said.at)]
    return chat[max(theirs[-1] - LINES_BEFORE, 0) : theirs[-1] + 1 + LINES_AFTER] if theirs else ()


def _attempt_id(connection: Connection, code: str, player_id: int) -> int:
    room = rooms.by_code(connection, code, or_public=True)
    for result in careers.results_in_room(connection, room.id) if room else ():
        if result.player_id == player_id:
            return result.attempt_id
    raise Refused("not_found", "that player has no result in such a race: it may not be over yet, or be void already")


def _repeats(new: CaseRow, old: CaseRow) -> bool:
    """A name can be reported again once its case is closed, since the player may have changed it."""
    if (new.kind, new.player_id, new.said_at, new.attempt_id) != (old.kind, old.player_id, old.said_at, old.attempt_id):
        return False
    return new.kind != "name" or old.closed_at is None or new.opened_at - old.opened_at < REPEATS_WITHIN


def _without_invitations(connection: Connection, text: str, site_key: str) -> str:
    """People paste links, codes, passes and the key into chat, and a report must not hand them to a moderator."""
    text = _INVITING_LINK.sub(HIDDEN, unicodedata.normalize("NFKC", text))
    typed = {each: re.sub(r"[\W_]", "", each).upper() for each in _MAYBE_A_CODE.findall(text)}
    real = rooms.codes_among(connection, typed.values()) if typed else ()
    for each, code in typed.items():
        text = text.replace(each, HIDDEN) if code in real else text
    return (_without_key(text, site_key) if site_key else text)[:LONGEST_KEPT]


def _without_key(text: str, key: str) -> str:
    """Finds the key in any spelling that the door would take."""
    letters = [(at, letter) for at, typed in enumerate(text) for letter in plain_key(typed)]
    for found in reversed(list(re.finditer(re.escape(key), "".join(letter for _, letter in letters)))):
        first, last = letters[found.start()][0], letters[found.end() - 1][0]
        text = text[:first] + HIDDEN + text[last + 1 :]
    return text


async def expire(database: Database) -> int:
    """Returns when the next report can be due: one that is made from now on has all its days before it."""
    now = database.clock.now()
    while (due := await database.read(cases.next_expiry)) is not None and due <= now:
        await database.write(cases.remove_expired)
    return due or now + KEPT_FOR
