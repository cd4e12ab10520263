"""From moves to journal entries."""

from samedeal.bots import is_dead_end, rival_run
from samedeal.engine import CARDS, GAMES, Cards, Game, Step
from samedeal.protocol.base import Level
from samedeal.protocol.rooms import Ending
from samedeal.storage.races.entry import Entry


def entry_for(seat_id: int, game: Game, step: Step, at: int) -> Entry:
    """For a move that the game has checked and not yet made."""
    position = step.position
    ending: Ending | None = None
    if not (step.legal or step.undos):
        ending = "won" if position.home == len(CARDS) else "stuck"
    return Entry(seat_id, len(game.moves) + 1, at, step.move, position.home, game.rules.buried(position), ending)


def bot_run(game_id: str, deck: Cards, level: Level, seed: str, limit: int) -> list[Entry]:
    """A bot's whole run, cut at the time limit, with its ending and no seat yet. For a worker process."""
    game, planned, run = Game(GAMES[game_id], deck), rival_run(game_id, deck, level, seed), list[Entry]()
    for at, move in planned:
        if at <= limit:
            step = game.check(move)
            run.append(entry_for(0, game, step, at))
            game.advance(step)
    if run and run[-1].ending:
        return run
    end = Entry(0, len(run) + 1, limit, None, game.cards, game.rules.buried(game.position), "timeout")
    if len(run) == len(planned):
        ending: Ending = "stuck" if is_dead_end(game.rules, game.view()) else "resigned"
        end = end._replace(at=run[-1].at if run else 0, ending=ending)
    return [*run, end]
