"""Which handlings of the pyramids are turns. docs/alchemy.md gives the same readings in words."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from magmaboard.games.alchemy import words
from magmaboard.games.alchemy.open_turn import OpenTurn, closed, layout, opened, whole
from magmaboard.model import Box, Line
from magmaboard.table import Hints
from magmaboard.tracker import (
    STRANGER,
    Layout,
    Made,
    MoveReader,
    Partly,
    Placing,
    Touch,
    Verdict,
    Wrong,
    is_newcomer,
    kind_of,
)
from magmaboard.tracker.plausibility import CROSSED, HANDS, LIFTED_LATE, NONSENSE, PASSED, STRAIGHTENED, UNLIKELY
from rules.alchemy import Alchemy, Place
from rules.alchemy.bag import COPIES, kinds
from rules.errors import IllegalMove

OK = "ok"
"""The signal that closes an open turn."""
PLACED = "placed"
"""The signal that a piece on a square of the row just taken is the next placement.

Any other signal is an entry for the real bag, which also closes an open turn.
"""
_STAYS = "A pyramid stays where it was put."


class AlchemyReader(MoveReader[Alchemy]):
    """Reads placements and takes. In the companion's seat only its own move counts."""

    draws_pieces, passing_cost = True, PASSED
    most_held = 8  # A whole file may be lifted as a row, and is then told why it may not be.

    def __init__(self, hints: Hints[Alchemy]) -> None:
        self._hints, self._game, self._seats = hints, hints.game, hints.game.seats

    def layout(self, state: Alchemy) -> Layout:
        return layout(state.board)

    def colour(self, kind: str) -> str:
        return kind[0]

    def kind_of_tag(self, enrolled: str) -> str:
        return enrolled if enrolled in kinds(self._game.state.colours) else STRANGER

    def carried(self, state: Alchemy, held: list[str]) -> list[str]:
        taken = state.being_taken(held) if isinstance(state, OpenTurn) else ()
        return [square for square in held if square not in taken]

    def may_be_drawn(self, line: Line[Alchemy], placing: Placing, landing: Touch) -> bool:
        """While a pyramid is in the air or sliding it is that one which lands, unless a row is being taken."""
        state, held, square = line.state, placing.held, landing.place
        if isinstance(state, OpenTurn) and held:
            taken = state.being_taken(held)
            is_vacated = square in taken and state.row_of(taken) is not None
            return is_vacated or (not state.board[square] and bool(taken))
        rows = () if isinstance(state, OpenTurn) or state.board[square] or not state.held else state.offers(square)
        slid = (source for source, at_once in landing.sources.items() if at_once and state.board[source])
        return not held and all(any(source in row.squares for row in rows) for source in slid)

    def too_many(self, sites: Collection[str], held: Collection[str], sources: Collection[str]) -> bool:
        return sum(site not in held for site in sites) > 1 + len(sources)

    def box(self, start: Alchemy) -> Box:
        """Return all 75 pieces, so that the simulated tray says nothing of the bag or the objectives."""
        return Box(Counter(dict.fromkeys(kinds(start.colours), COPIES)))

    def read(self, line: Line[Alchemy], placing: Placing, signal: str | None) -> list[Verdict]:
        if not (placing.where or signal):
            return []
        state = line.state
        if state.over:
            # Once the game has ended, the pieces may go anywhere. A rival that would have ended it has no such excuse.
            free = [Partly(None, cost=NONSENSE * bool(placing.moved))] * (line is self._game.line)
            return [*(_slid(line, placing) if self.amendable else ()), *free]
        verdicts: list[Verdict] = [*_crossed(line, placing)]
        if isinstance(state, OpenTurn):
            verdicts += self._taking(line, state, placing, signal)
        else:
            verdicts += self._placing(line, placing, signal)
        if placing.moved and all(isinstance(verdict, Wrong) for verdict in verdicts):
            # With no verdict the tracker tries again with twins exchanged.
            return verdicts if placing.relabelled(layout(state.board)) is placing else []
        return verdicts

    def ending(self, line: Line[Alchemy], lifted: Collection[str]) -> Line[Alchemy] | None:
        """Return the line if the turn were closed with these pyramids off the board, or None if it cannot be yet."""
        state = line.state
        if not isinstance(state, OpenTurn):
            return line
        if row := state.row_of(lifted):
            return closed(line, row)
        if state.square in lifted or state.being_taken(lifted) or self._seats[state.turn - 1].computer:
            return None
        return closed(line, None)

    def _placing(self, line: Line[Alchemy], placing: Placing, signal: str | None) -> Iterator[Verdict]:
        state, moved = line.state, placing.moved
        yield from _entered(line, {}, signal)
        if len(placing.held) > HANDS and not moved:
            yield Wrong(words.no_row(state.board, placing.held))
        elif not moved:
            yield from [Partly(None, cost=_straightening(placing.held))] * bool(placing.held)
        elif len(moved) > len(placing.newcomers):
            yield Wrong(_STAYS)
        elif len(moved) > 1:
            yield Wrong("One pyramid is placed in a turn.")
        else:
            [(piece, square)] = moved.items()
            yield self._placed(line, piece, square, placing.held)

    def _placed(self, line: Line[Alchemy], piece: str, square: str, lifted: Collection[str]) -> Verdict:
        state = line.state
        seat, held, kind = self._seats[state.turn - 1], state.held, kind_of(piece, {})
        if there := state.board[square]:
            return Wrong(f"{square} is the place of the {words.piece(there)}.")
        if held is None:
            return Wrong("Nobody has a piece to place now.")
        if kind not in (None, held):
            return Wrong("" if kind == STRANGER else f"{seat.name} has the {words.piece(held)} to place.")
        if state.waiting == "draw":
            return Partly(square, cost=_straightening(lifted))
        rows = state.offers(square)
        if seat.computer:
            plan = self._hints.companions_move(line)
            if plan is None or plan.square != square:
                return Wrong(f"{seat.name} {f'plays on {plan.square}' if plan else 'has not chosen a square yet'}.")
            rows = tuple(row for row in rows if row.ends == plan.take)
        return Made(opened(line, square, rows) if rows else line.after(Place(square)), {piece: square})

    def _taking(self, line: Line[Alchemy], state: OpenTurn, placing: Placing, signal: str | None) -> Iterator[Verdict]:
        held, moved = placing.held, placing.moved
        taken = state.being_taken(held)
        strays = [square for square in held if square not in taken]
        pieces = {square for row in state.rows_with(taken) for square in row.squares}

        def wrong(why: str) -> Wrong:
            return Wrong(why, {square: kind for square, kind in layout(state.board).items() if square not in taken})

        yield from _slid(line, placing)
        if len(moved) > len(placing.newcomers):
            yield wrong(_STAYS)
        elif strays and (taken or len(strays) > HANDS):
            yield wrong(words.not_on_offer(state, strays))
        elif not moved and (signal == PLACED or not (signal or self._seats[state.turn - 1].computer)):
            yield Partly(None, pieces, 2 * UNLIKELY * bool(signal and taken) + _straightening(strays))
        elif (end := self.ending(line, held)) is None:
            if moved and not _is_early(state, placing, taken):
                yield wrong("Take the whole row or none of it first.")
            else:
                yield Partly(None, pieces, 2 * UNLIKELY * bool(moved))
        else:
            carried = dict.fromkeys(taken)
            # A piece that lands where the row stood is more likely a pyramid going back than the next placement.
            cost = UNLIKELY * (not taken.isdisjoint(moved.values()))
            yield from _entered(end, carried, signal)
            yield Made(end, carried, cost + LIFTED_LATE * _was_late(placing, taken))
            if not moved:
                yield Partly(None, taken, UNLIKELY)
            elif taken and not signal and _is_early(state, placing, taken):
                yield Partly(None, pieces, 2 * UNLIKELY)
            else:
                after = self.read(end, placing.rebased(carried), None)
                yield wrong(next((verdict.why for verdict in after if isinstance(verdict, Wrong)), ""))


def _is_early(state: OpenTurn, placing: Placing, taken: Collection[str]) -> bool:
    """Whether one piece has landed beside a take that one more lift would finish, as the next player's fairly may."""
    held, landed = placing.held, [*placing.moved.values()]
    one_is_left = any(len(row.squares) == len(held) + 1 for row in state.rows_with(held))
    return one_is_left and len(landed) == 1 and landed[0] not in taken


def _straightening(lifted: Collection[str]) -> float:
    """Return the cost of pyramids that are off the board for no move."""
    return STRAIGHTENED + CROSSED * (len(lifted) - 1) if lifted else 0


def _was_late(placing: Placing, taken: Collection[str]) -> bool:
    """Whether a row's last pyramid was lifted after the next piece had landed."""
    return bool(placing.moved) and [*placing.where][-1] in taken


def _entered(line: Line[Alchemy], carried: Mapping[str, None], signal: str | None) -> Iterator[Made]:
    if signal not in (None, OK, PLACED):
        with suppress(IllegalMove):  # It was checked against the best reading only.
            yield Made(line.after(signal), carried)


def _slid(line: Line[Alchemy], placing: Placing) -> Iterator[Made]:
    """Read the turn again from before its piece landed, if that piece has gone on to another square."""
    move = line.move
    if (
        line.before
        and isinstance(move, Place)
        and not move.take
        and [*placing.where] == [*placing.moved] == [move.square]
    ):
        yield Made(whole(line.before), {move.square: None})


def _crossed(line: Line[Alchemy], placing: Placing) -> Iterator[Made]:
    """Read a pyramid that seems to have moved, and whose square was filled, as one held up during a placement."""
    moved = placing.moved
    if len(moved) == len(placing.where) == HANDS:
        (old, _), (new, square) = moved.items()
        if square == old and is_newcomer(new) and kind_of(new, {}) is None:
            yield Made(line, {old: None, new: old}, CROSSED - NONSENSE)  # The first landing made sense after all.
