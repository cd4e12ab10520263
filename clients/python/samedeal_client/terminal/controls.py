"""From keys and clicks to moves. It knows no rules: it only chooses among the server's legal moves."""

from samedeal.engine import Move, parse_move
from samedeal.engine.notation import DRAW, FOUNDATION, STOCK, WASTE
from samedeal.protocol.session import GameInfo
from samedeal_client import Table
from samedeal_client.terminal.layout import Spot


class Controls:
    """Each gesture returns the move to send, if it makes one. A wrong one is sent too, for the server to say why."""

    def __init__(self, game: GameInfo, table: Table) -> None:
        self.game = game
        self.see(table)

    def see(self, table: Table) -> None:
        self.table = table
        self._legal = [parse_move(move) for move in table.legal if move != DRAW]
        self.rest()

    def rest(self) -> None:
        """A card in hand starts out picked up, so that one key places it."""
        in_hand = self.game.waste == "hand" and self._moves_from(Spot(WASTE))
        self.held: Spot | None = Spot(WASTE) if in_hand else None
        self.choosing = False
        """Several cards can go up, and the player is to say which."""

    def put_down(self) -> None:
        self.held, self.choosing = None, False

    def press(self, pile: str) -> str | None:
        """A pile's key picks it up, the next pile's puts it there, and its own again sends it to the best place."""
        if pile == STOCK:
            return DRAW
        if self.choosing:
            return f"{pile}>{FOUNDATION}"
        if pile == FOUNDATION:
            return self._send_up()
        if self.held:
            return self.drop(self.held, pile)
        self.pick(Spot(pile))
        return None

    def pick(self, spot: Spot) -> None:
        """Even a card with nowhere to go, so that the key typed after it is never taken for a new beginning."""
        self.held, self.choosing = spot if self._is_there(spot) else None, False

    def click(self, spot: Spot) -> str | None:
        """Sends a card to its best place, or else puts what is held on the pile."""
        if spot.pile == STOCK:
            return DRAW
        if self.held and not (self.holds_hand and spot.card and self._moves_from(spot)):
            return self.drop(self.held, spot.pile)
        return self._best(spot) if spot.card else None

    def drop(self, spot: Spot, pile: str) -> str | None:
        if pile == spot.pile:
            return self._best(spot)
        if pile in (STOCK, WASTE) or not self._is_there(spot):
            self.rest()
            return None
        target = FOUNDATION if pile in self.game.foundations else pile
        fitting = (move for move in self._moves_from(spot) if move.target == target)
        return str(next(fitting, Move(spot.pile, target, self._size(spot))))

    @property
    def holds_hand(self) -> bool:
        return self.game.waste == "hand" and self.held == Spot(WASTE)

    @property
    def targets(self) -> set[str]:
        """The piles that the next key could well name."""
        if self.choosing:
            return {move.source for move in self._going_up}
        return {move.target for move in self._moves_from(self.held)} if self.held else set()

    @property
    def lifted(self) -> set[str]:
        """The cards that are held."""
        if not (self.held and self._is_there(self.held)):
            return set()
        size = max((move.size for move in self._moves_from(self.held)), default=self._size(self.held))
        return set(self.table.piles[self.held.pile].cards[-size:])

    @property
    def _going_up(self) -> list[Move]:
        return [move for move in self._legal if move.target == FOUNDATION]

    def _send_up(self) -> str | None:
        going_up = self._going_up
        if self.held and (not self.holds_hand or not going_up or FOUNDATION in self.targets):
            return self.drop(self.held, FOUNDATION)
        if len(going_up) == 1:
            return str(going_up[0])
        self.held, self.choosing = None, bool(going_up)
        return None

    def _best(self, spot: Spot) -> str | None:
        if not self._is_there(spot):
            return None
        return str(next(iter(self._moves_from(spot)), Move(spot.pile, "", self._size(spot))))

    def _moves_from(self, spot: Spot) -> list[Move]:
        if not self._is_there(spot):
            return []
        size = self._size(spot)
        return [move for move in self._legal if move.source == spot.pile and (not spot.card or move.size == size)]

    def _is_there(self, spot: Spot) -> bool:
        """A click can wait behind a move that takes its card away."""
        pile = self.table.piles.get(spot.pile)
        return bool(pile and pile.cards and (spot.card is None or spot.card in pile.cards))

    def _size(self, spot: Spot) -> int:
        cards = self.table.piles[spot.pile].cards
        return len(cards) - cards.index(spot.card) if spot.card else 1
