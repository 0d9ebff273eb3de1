"""The thinking players: ``normal`` judges each move, and ``strong`` plays the best ones on through the open pieces."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from rules.alchemy.advisor.judge import WIN, Coming, Judge, Towers
from rules.alchemy.advisor.outlook import Outlook
from rules.alchemy.moves import Place
from rules.alchemy.squares import EVERY, SQUARES, indices
from rules.alchemy.view import View

# How often normal forgets to look at the open pieces that will be played next.
FORGETS = 0.6
# How many moves strong plays on, and how far it trusts the outcome over its first judgement.
FOLLOWED = 6
TRUST = 0.6
# A win one turn away is not in hand, since the rivals may not reply as we expect.
LIKELY_WIN = 1.5


class Line(NamedTuple):
    """A move and where it leads. ``gain`` counts the tower taken, and ``value`` adds what is still to come."""

    move: Place
    outlook: Outlook
    towers: Towers
    gain: float
    value: float


def normal(view: View, rng: Random) -> Place:
    """Play the move that is judged best, often without a glance at the other open pieces."""
    coming = () if rng.random() < FORGETS else _coming(view)
    return _ranked(view, Judge(view), coming, rng)[0].move


def strong(view: View, rng: Random, keep_going: Callable[[], bool]) -> Place:
    """Follow the most promising moves through the rivals' replies and our own next piece."""
    judge, coming = Judge(view), _coming(view)
    ranked = _ranked(view, judge, coming, rng)
    best, best_value = ranked[0], -WIN
    if best.gain >= WIN:
        return best.move
    for line in ranked[:FOLLOWED]:
        if not keep_going():
            break
        if (value := _followed(view, judge, line, coming)) > best_value:
            best, best_value = line, value
    return best.move


def regret(view: View, move: Place) -> tuple[Place, float]:
    """The move that ``strong`` prefers to this legal one, and by how much, in units of one winning tower."""
    judge, coming = Judge(view), _coming(view)
    ranked = _ranked(view, judge, coming, Random(0))
    played = next(line for line in ranked if line.move == move)
    values = {line.move: _followed(view, judge, line, coming) for line in (played, *ranked[:FOLLOWED])}
    best = max(values, key=values.__getitem__)
    return best, values[best] - values[move]


def _followed(view: View, judge: Judge, line: Line, coming: Coming) -> float:
    """The value of a move, once the open pieces have been played after it."""
    if line.gain >= WIN:
        return WIN
    outcome = line.gain + _played_on(view, judge, line.outlook, line.towers, coming)
    return TRUST * outcome + (1 - TRUST) * line.value


def _coming(view: View) -> Coming:
    """The turns after this one whose pieces are already open: each rival's, and then our own."""
    rivals = (*range(view.seat + 1, len(view.hands) + 1), *range(1, view.seat))
    theirs = [(seat, piece) for seat in rivals for piece in view.hands[seat - 1]]
    return (*theirs, *((view.seat, piece) for piece in view.hands[view.seat - 1][1:]))


def _ranked(view: View, judge: Judge, coming: Coming, rng: Random) -> list[Line]:
    """Every legal move, the best first, with ties in random order."""
    turns = ((view.seat, view.hands[view.seat - 1][0]), *coming)
    lines = list(_lines(judge, Outlook.of(view.board, view.colours), view.towers, turns, EVERY))
    rng.shuffle(lines)
    return sorted(lines, key=lambda line: (line.gain >= WIN, line.value), reverse=True)


def _lines(judge: Judge, outlook: Outlook, towers: Towers, turns: Coming, among: int) -> Iterator[Line]:
    """Each way to play the first of the turns on one of a set of squares."""
    (seat, piece), later = turns[0], turns[1:]
    chances = outlook.board.chances(piece)
    for index in indices(among & ~outlook.board.occupied):
        square = SQUARES[index]
        after = outlook.after(index, piece, None)
        yield Line(Place(square), after, towers, 0.0, judge.value(after, towers, later))
        for row in chances.get(square, ()):
            after, gain = outlook.after(index, piece, row), judge.gain(seat, row.colour, towers)
            taller = (*towers[: seat - 1], (*towers[seat - 1], row.colour), *towers[seat:])
            yield Line(Place(square, row.ends), after, taller, gain, gain + judge.value(after, taller, later))


def _played_on(view: View, judge: Judge, outlook: Outlook, towers: Towers, turns: Coming) -> float:
    """The value once the known turns are played, each in the way that is judged best for its side."""
    if not turns or outlook.board.full:
        return judge.value(outlook, towers, turns)
    (seat, piece), later = turns[0], turns[1:]
    if seat == view.seat:
        lines = _lines(judge, outlook, towers, turns, outlook.lively(piece[0]))
        return min(LIKELY_WIN, max([judge.value(outlook, towers, later), *(line.value for line in lines)]))
    # A lone rival does whatever hurts us most. One of several has others to fear, so we expect only its takes.
    among = outlook.lively(piece[0]) if len(towers) == 2 else outlook.takes(piece)
    reply = min(_lines(judge, outlook, towers, turns, among), key=lambda line: line.value, default=None)
    if reply is None:
        return _played_on(view, judge, outlook, towers, later)
    return reply.gain + _played_on(view, judge, reply.outlook, reply.towers, later)
