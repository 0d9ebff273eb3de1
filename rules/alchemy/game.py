"""One moment of a game of Alchemy ICE, whether the companion deals or the players draw from a real bag."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations_with_replacement
from typing import Any, Literal, Self, TypeVar

from rules.alchemy.bag import BAG_SIZE, COPIES, OBJECTIVE_SIZE, describe, kinds, read_bag
from rules.alchemy.board import CONNECTIONS, Board, Pin, Row
from rules.alchemy.moves import Claim, Draw, Move, NoClaim, Place, parse
from rules.alchemy.refusals import listed, why_not
from rules.alchemy.view import View, Waiting, lacking, placements
from rules.errors import IllegalMove
from rules.pyramids import COLOURS
from rules.setup import Setup, choice, number, only_keys

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Alchemy:
    """A game in progress; start one with ``from_setup``. Seats count from 1, and tuples of seats from seat 1."""

    colours: str
    board: Board
    hands: tuple[tuple[str, ...], ...]
    """Each seat's open pieces, the older first. The seat on turn has two once it has drawn."""
    towers: tuple[tuple[str, ...], ...]
    turn: int = 1
    """The seat that places next."""
    drawn: tuple[str, ...] = ()
    """Every open piece so far, in the order drawn."""
    winner: int | None = None
    _closing: Claim | NoClaim | None = field(default=None, repr=False)
    _order: tuple[str, ...] = field(default=(), repr=False)

    @classmethod
    def from_setup(cls, setup: Setup) -> Self:
        """The start of the game that a record's keys describe, ``game`` and ``moves`` apart."""
        only_keys(setup, ("players", "bag", "colours", "min_pips", "connection"))
        seats = ((),) * number(setup, "players", 2, 6)
        board = Board(number(setup, "min_pips", 6, 7, 7), choice(setup, "connection", CONNECTIONS, "neighbour"))
        colours, order = read_bag(setup)
        return cls(colours, board, seats, seats, _order=order)._dealt_on()

    @property
    def players(self) -> int:
        """How many seats there are."""
        return len(self.hands)

    @property
    def dealt(self) -> bool:
        """Whether the companion deals. If not, the players draw from a real bag."""
        return bool(self._order)

    @property
    def in_bag(self) -> int:
        """How many pieces are left to draw."""
        return BAG_SIZE - OBJECTIVE_SIZE * self.players - len(self.drawn)

    @property
    def waiting(self) -> Waiting | None:
        """What must come next: a draw by ``drawer``, a placement by ``turn``, or nothing once the game is over.

        It is ``claim`` when play from a real bag has stopped, and only the players know whether one of them has won.
        """
        if self.winner or self._closing:
            return None
        hand = self.hands[self.turn - 1]
        if self.board.full or not (hand or self.in_bag):
            return "claim" if self.claimants() else None
        return "draw" if self.in_bag and len(hand) < 2 else "place"

    @property
    def over(self) -> bool:
        """Whether the game is won or drawn."""
        return self.waiting is None

    @property
    def ending(self) -> Literal["won", "board full", "out of pieces"] | None:
        """Why the game is over, if it is."""
        if not self.over:
            return None
        return "won" if self.winner else "board full" if self.board.full else "out of pieces"

    @property
    def drawer(self) -> int | None:
        """The seat whose draw is awaited, if one is."""
        return self._next_to_draw if self.waiting == "draw" else None

    @property
    def held(self) -> str | None:
        """The piece that the seat on turn is to place, once it is known and while play goes on."""
        hand = self.hands[self.turn - 1]
        return hand[0] if hand and self.waiting in ("draw", "place") else None

    def unseen(self) -> dict[str, int]:
        """How many of each piece are in the bag or in an objective, which is all that everyone knows of the bag."""
        seen = Counter(self.drawn)
        return {piece: COPIES - seen[piece] for piece in kinds(self.colours)}

    def chances(self) -> dict[str, tuple[Row, ...]]:
        """Each square where the held piece would make or free a removable row, with those rows."""
        return self.board.chances(piece) if (piece := self.held) else {}

    def offers(self, square: str) -> tuple[Row, ...]:
        """The rows that may be taken after the held piece is put on a square."""
        return self.board.offers(square, piece) if (piece := self.held) else ()

    def pins(self, square: str | None = None) -> tuple[Pin, ...]:
        """The rows that the connection rule holds: now, or after the held piece is put on an empty square."""
        if square and (piece := self.held) and not self.board[square]:
            return self.board.placed(square, piece).pins()
        return self.board.pins()

    def claimants(self) -> tuple[int, ...]:
        """The seats whose towers could meet an objective from the real bag, and who may therefore claim."""
        if self.dealt or self.winner or self._closing:
            return ()
        unseen = Counter(piece[0] for piece, left in self.unseen().items() for _ in range(left))
        usable = ((Counter(towers) & unseen).total() for towers in self.towers)
        return tuple(seat for seat, count in enumerate(usable, 1) if count >= OBJECTIVE_SIZE)

    def seen_by(self, seat: int) -> View:
        """All that one seat may know, its own objective included."""
        if not 1 <= seat <= self.players:
            raise ValueError(f"There is no seat {seat}. Use 1 to {self.players}.")
        objective = self._objective(seat)
        unseen = tuple((Counter(self.unseen()) - Counter(objective)).elements())
        return View(
            seat,
            self.turn,
            self.waiting,
            self.colours,
            self.board,
            self.hands,
            self.towers,
            objective,
            unseen,
            self.in_bag,
        )

    def summary(self) -> dict[str, Any]:
        """What everyone may know. ``objectives`` is None until the game is over."""
        waiting = self.waiting
        objectives = (self._objective(seat) for seat in range(1, self.players + 1))
        return {
            "board": self.board.pieces(),
            "towers": [list(towers) for towers in self.towers],
            "winner": self.winner,
            "ending": self.ending,
            "turn": self.turn if waiting in ("draw", "place") else None,
            "waiting": waiting,
            "drawer": self.drawer,
            "hands": [list(hand) for hand in self.hands],
            "unseen": self.unseen(),
            "in_bag": self.in_bag,
            "objectives": None if waiting else [list(pieces) if pieces else None for pieces in objectives],
            "players": self.players,
            "colours": self.colours,
            "dealt": self.dealt,
            "min_pips": self.board.min_pips,
            "connection": self.board.connection,
        }

    def legal_moves(self) -> list[Move]:
        """Every entry that may come next. With a real bag, that includes each claim that could be true."""
        moves: list[Move] = []
        if self.waiting == "place":
            moves += placements(self.board, self.hands[self.turn - 1][0])
        elif self.waiting == "draw":
            moves += (Draw(piece) for piece, left in self.unseen().items() if left)
        elif self.waiting == "claim":
            moves.append(NoClaim())
        return moves + [claim for seat in range(1, self.players + 1) for claim in self._claims(seat)]

    def parse(self, text: str) -> Move:
        """Read a move as people type it, or raise ``MalformedMove``."""
        return parse(text)

    def play(self, move: Move | str) -> Self:
        """The state after a move. Raises ``IllegalMove`` or ``MalformedMove``."""
        move = parse(str(move))  # An object built by hand gets the same checks as text.
        if self.over:
            result = f"player {self.winner} has won" if self.winner else f"it is drawn ({self.ending})"
            raise IllegalMove(f"The game is over: {result}. No move may follow.")
        if isinstance(move, Place):
            return self._place(move)
        if self.dealt:
            raise IllegalMove(f"'{move}' belongs to a game with a real bag. Here the companion deals: place a piece.")
        if isinstance(move, Draw):
            return self._draw(move.piece)
        if isinstance(move, Claim):
            return self._claim(move)
        if self.waiting != "claim":
            raise IllegalMove(f"A game is drawn only when the board is full or the pieces run out. {self._expected}")
        return replace(self, _closing=move)

    def _place(self, move: Place) -> Self:
        if self.waiting != "place":
            raise IllegalMove(f"No piece may be placed now. {self._expected}")
        if there := self.board[move.square]:
            raise IllegalMove(f"{move.square} already holds a {describe(there)}: a piece goes on an empty square.")
        seat = self.turn
        hand, towers = self.hands[seat - 1], self.towers[seat - 1]
        board, winner = self.board.placed(move.square, hand[0]), None
        if move.take:
            row = next((row for row in self.board.offers(move.square, hand[0]) if row.ends == move.take), None)
            if row is None:
                raise IllegalMove(why_not(board, move.take))
            board, towers = board.without(row), (*towers, row.colour)
            if (objective := self._objective(seat)) and not lacking(objective, towers):
                winner = seat
        return replace(
            self,
            board=board,
            hands=_with(self.hands, seat, hand[1:]),
            towers=_with(self.towers, seat, towers),
            turn=seat % self.players + 1,
            winner=winner,
        )._dealt_on()

    def _draw(self, piece: str) -> Self:
        if self.waiting != "draw":
            cause = "No draw is due" if self.in_bag else "The bag is empty"
            raise IllegalMove(f"{cause}. {self._expected}")
        self._check_unseen((piece,))
        return self._handed(piece)

    def _claim(self, claim: Claim) -> Self:
        if not 1 <= claim.seat <= self.players:
            raise IllegalMove(f"There is no player {claim.seat} to claim the win. Use 1 to {self.players}.")
        self._check_unseen(claim.pieces)
        if missing := Counter(lacking(claim.pieces, self.towers[claim.seat - 1])):
            towers = listed([f"{n} more {COLOURS[colour]} tower{'s' * (n > 1)}" for colour, n in missing.items()])
            raise IllegalMove(
                f"Player {claim.seat} has not won: each secret piece needs a tower, which takes {towers}."
            )
        return replace(self, winner=claim.seat, _closing=claim)

    def _check_unseen(self, pieces: tuple[str, ...]) -> None:
        unseen = self.unseen()
        for piece, count in Counter(pieces).items():
            if piece not in unseen:
                colours = listed([COLOURS[colour] for colour in self.colours])
                raise IllegalMove(f"The bag has no {describe(piece)} ({piece}): this game's colours are {colours}.")
            if count > unseen[piece]:
                raise IllegalMove(
                    f"The bag had {COPIES} of the {describe(piece)} ({piece}) and {COPIES - unseen[piece]} have been "
                    f"drawn openly, so there cannot be {count} more. Check this entry and the earlier draws."
                )

    def _claims(self, seat: int) -> Iterator[Claim]:
        towers = self.towers[seat - 1]
        if self.dealt or self.winner or self._closing or len(towers) < OBJECTIVE_SIZE:
            return
        unseen = {piece: left for piece, left in self.unseen().items() if left and piece[0] in towers}
        for pieces in combinations_with_replacement(unseen, OBJECTIVE_SIZE):
            if all(pieces.count(piece) <= unseen[piece] for piece in pieces) and not lacking(pieces, towers):
                yield Claim(seat, pieces)

    def _objective(self, seat: int) -> tuple[str, ...] | None:
        if isinstance(self._closing, Claim) and self._closing.seat == seat:
            return self._closing.pieces
        first = self.players + OBJECTIVE_SIZE * (seat - 1)
        return self._order[first : first + OBJECTIVE_SIZE] or None

    @property
    def _next_to_draw(self) -> int:
        return len(self.drawn) + 1 if len(self.drawn) < self.players else self.turn

    @property
    def _expected(self) -> str:
        if self.waiting == "draw":
            return f"Player {self.drawer} must first draw an open piece: enter it, such as 'draw {self.colours[0]}3'."
        if self.waiting == "place":
            return f"Player {self.turn} must now place the {describe(self.hands[self.turn - 1][0])}."
        return "Play has stopped: claim the win, or enter 'no claim' for a drawn game."

    def _handed(self, piece: str) -> Self:
        seat = self._next_to_draw
        return replace(self, hands=_with(self.hands, seat, (*self.hands[seat - 1], piece)), drawn=(*self.drawn, piece))

    def _dealt_on(self) -> Self:
        """Make the draws that are due from the companion's bag, where the objectives follow the first open pieces."""
        state = self
        while state.dealt and state.waiting == "draw":
            count = len(state.drawn)
            state = state._handed(self._order[count if count < self.players else BAG_SIZE - state.in_bag])
        return state


def _with(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*by_seat[: seat - 1], value, *by_seat[seat:])
