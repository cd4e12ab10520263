"""From moves to journal entries."""

from collections.abc import Iterable

from samedeal.engine import CARDS, Game, Step
from samedeal.protocol.rooms import Ending
from samedeal.storage.races.journal import Entry


def entry_for(attempt_id: int, game: Game, step: Step, at: int) -> Entry:
    """For a move that the game has checked and not yet made."""
    position = step.position
    ending: Ending | None = None
    if not (step.legal or step.undos):
        ending = "won" if position.home == len(CARDS) else "stuck"
    return Entry(attempt_id, len(game.moves) + 1, at, step.move, position.home, game.rules.buried(position), ending)


def scripted(attempt_id: int, game: Game, timed_moves: Iterable[tuple[int, str]]) -> list[Entry]:
    """Play moves that are known in advance."""
    entries = []
    for at, move in timed_moves:
        step = game.check(move)
        entries.append(entry_for(attempt_id, game, step, at))
        game.advance(step)
    return entries


def bot_entries(attempt_id: int, game: Game, run: list[tuple[int, str]], limit: int) -> list[Entry]:
    """A bot's whole journal, cut at the time limit, and with its ending."""
    entries = scripted(attempt_id, game, (timed for timed in run if timed[0] <= limit))
    if not (entries and entries[-1].ending):
        cut = len(entries) < len(run)
        at = limit if cut else run[-1][0] if run else 0
        counts = game.cards, game.rules.buried(game.position)
        entries.append(Entry(attempt_id, len(entries) + 1, at, None, *counts, "timeout" if cut else "resigned"))
    return entries
