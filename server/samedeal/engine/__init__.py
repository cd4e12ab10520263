"""The rules of every game. Standard library only, with no I/O and no clock.

>>> game = new_game("klondike-3", seed="friday")
>>> game.play("d")
'd'
>>> game.won
False
"""

from samedeal.engine.cards import (
    CARDS,
    RANK,
    RED,
    Card,
    Cards,
    card_name,
    commitment,
    parse_card,
    parse_deck,
    random_seed,
    shuffled,
)
from samedeal.engine.catalogue import GAMES, find_rules
from samedeal.engine.errors import BadDeck, EngineError, IllegalMove, MalformedMove, UnknownGame
from samedeal.engine.game import Game, Step, new_game
from samedeal.engine.klondike import Klondike
from samedeal.engine.notation import Move, parse_move, split_moves
from samedeal.engine.pace import is_too_fast
from samedeal.engine.position import Pile, Position, View
from samedeal.engine.ranking import Finish, Score, Scorekeeper, places, ranks, score
from samedeal.engine.rules import Rules
from samedeal.engine.sir_tommy import SirTommy

__all__ = [
    "CARDS",
    "GAMES",
    "RANK",
    "RED",
    "BadDeck",
    "Card",
    "Cards",
    "EngineError",
    "Finish",
    "Game",
    "IllegalMove",
    "Klondike",
    "MalformedMove",
    "Move",
    "Pile",
    "Position",
    "Rules",
    "Score",
    "Scorekeeper",
    "SirTommy",
    "Step",
    "UnknownGame",
    "View",
    "card_name",
    "commitment",
    "find_rules",
    "is_too_fast",
    "new_game",
    "parse_card",
    "parse_deck",
    "parse_move",
    "places",
    "random_seed",
    "ranks",
    "score",
    "shuffled",
    "split_moves",
]
