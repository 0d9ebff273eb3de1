"""How good a position is for one seat, given the open pieces that will be played next."""

from collections import Counter
from math import sqrt

from rules.alchemy.advisor.outlook import Outlook
from rules.alchemy.advisor.stakes import Stake, stake
from rules.alchemy.bag import kinds
from rules.alchemy.squares import SQUARES
from rules.alchemy.view import View

WIN = 10.0
# Any take clears squares, which keeps the board from filling before someone wins.
CLEARING = 0.02
# How often a rival takes a row that it does not need.
SPITE = 0.3
# The chance that a row waiting for our open piece outlasts one rival's turn: with one square to play on, and with more.
OUTLASTS = (0.6, 0.85)
# The share of a tower that a row waiting for an unseen piece is worth, to us and to the rivals, again by squares.
# A rival's draw is open for a turn before it is placed, so a single square can be blocked in time.
OUR_SHARE = (0.45, 0.6)
THEIR_SHARE = (0.2, 0.45)
# The odds of drawing a fitting piece at which a waiting row has half its worth.
EVEN_ODDS = 0.12
# The same for room to start rows, and the amount of room that has half its worth.
OUR_ROOM = 0.6
THEIR_ROOM = 0.3
EVEN_ROOM = 8.0

Towers = tuple[tuple[str, ...], ...]
# The seat and piece of each known turn ahead.
Coming = tuple[tuple[int, str], ...]


class Judge:
    """Values positions for the seat of a view, in units of one winning tower."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._rivals = len(view.hands) - 1
        self._stakes: dict[tuple[int, tuple[str, ...]], Stake] = {}
        unseen = Counter(view.unseen)
        total = len(view.unseen) or 1
        self._odds = {
            colour: [(piece, unseen[piece] / total if view.in_bag else 0.0) for piece in kinds(colour)]
            for colour in view.colours
        }
        self._supply = {
            colour: min(1.0, len(view.colours) * sum(odds for _, odds in pieces))
            for colour, pieces in self._odds.items()
        }

    def stake(self, seat: int, towers: Towers) -> Stake:
        """A seat's interest in each colour when the towers stand so."""
        key = seat, towers[seat - 1]
        if key not in self._stakes:
            self._stakes[key] = stake(self._view, *key)
        return self._stakes[key]

    def gain(self, seat: int, colour: str, towers: Towers) -> float:
        """What it is worth to us that a seat adds a tower to these."""
        worth = self.stake(seat, towers).worth[colour]
        if seat != self._view.seat:
            return -worth / self._rivals
        return WIN if worth >= 1 else worth + CLEARING

    def value(self, outlook: Outlook, towers: Towers, coming: Coming) -> float:
        """The worth of the towers still to be taken."""
        stakes = [self.stake(seat, towers) for seat in range(1, len(towers) + 1)]
        openings, releases = outlook.openings(), outlook.releases()
        coming = coming[: len(SQUARES) - outlook.board.occupied.bit_count()]
        value = 0.0
        for colour, room in outlook.room.items():
            soon, untaken = self._soon(colour, stakes, coming, openings, releases.get(colour, 0))
            # Taking a row uses up some of a colour's prospects, but not all.
            value += soon + self._later(colour, stakes, openings, room) * (1 + untaken) / 2
        return value

    def _soon(
        self, colour: str, stakes: list[Stake], coming: Coming, openings: dict[str, int], freeing: int
    ) -> tuple[float, float]:
        """What the open pieces will take of a colour, and the chance that none of them does."""
        value, untaken = 0.0, 1.0
        for wait, (seat, piece) in enumerate(coming):
            squares = freeing | (openings.get(piece, 0) if colour in piece else 0)
            if not squares:
                continue
            need, worth = stakes[seat - 1].need[colour], stakes[seat - 1].worth[colour]
            if seat == self._view.seat:
                # Each of several rivals is less keen to spend its turn on a block than a lone one.
                chance = OUTLASTS[squares.bit_count() > 1] ** sqrt(wait)
                value += untaken * chance * worth
                untaken *= 1 - chance * need
            else:
                value -= untaken * worth / self._rivals
                untaken *= (1 - need) * (1 - SPITE)
        return value, untaken

    def _later(self, colour: str, stakes: list[Stake], openings: dict[str, int], room: float) -> float:
        """What a colour promises for pieces not yet drawn, which may fall to any seat."""
        ours = stakes[self._view.seat - 1].worth[colour]
        theirs = (sum([each.worth[colour] for each in stakes]) - ours) / self._rivals
        odds = share = 0.0
        for piece, chance in self._odds[colour]:
            if squares := openings.get(piece, 0):
                several = squares.bit_count() > 1
                odds += chance
                share += chance * (ours * OUR_SHARE[several] - theirs * THEIR_SHARE[several])
        building = self._supply[colour] * room / (room + EVEN_ROOM) * (ours * OUR_ROOM - theirs * THEIR_ROOM)
        return (share / (odds + EVEN_ODDS) + building) / self._rivals
