"""What the engine refuses. Every message is written for a player."""


class EngineError(ValueError):
    """Base of every refusal."""


class UnknownGame(EngineError):
    """No game has this name."""


class BadDeck(EngineError):
    """The text is not a card, or not the 52 cards once each."""


class MalformedMove(EngineError):
    """The text is not a move in any position."""


class IllegalMove(EngineError):
    """The move is well formed, but the rules forbid it in this position."""
