"""Alchemy's searches. Each is handed views and never a state, so none can use what its seat may not know."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from magmaboard.games.review import Loss, Review
from magmaboard.model import Line
from magmaboard.table import KeepGoing
from rules.alchemy import Alchemy, Claim, Draw, NoClaim, Place, View
from rules.alchemy.bag import OBJECTIVE_SIZE
from rules.alchemy.view import lacking

SMALLEST_LOSS = 0.02
"""A review passes over anything less, as a share of a winning tower."""


def onlookers(state: Alchemy) -> View:
    """Return the position of the seat on turn as anyone at the table sees it, without that seat's objective."""
    return replace(state.seen_by(state.turn), objective=None, unseen=tuple(Counter(state.unseen()).elements()))


def plan(keep_going: KeepGoing, view: View, level: str, seed: int) -> Iterator[Place]:
    """Choose a move at this level, from what a view shows."""
    from rules.alchemy.advisor import choose

    yield choose(view, level, seed)


def review(keep_going: KeepGoing, turns: Sequence[tuple[int, View, Place]]) -> Iterator[Review]:
    """Judge each numbered placement of a finished game by what its player could know."""
    from rules.alchemy.advisor.judge import WIN
    from rules.alchemy.advisor.search import regret

    losses = []
    for number, view, move in turns:
        if not keep_going():
            return
        preferred, loss = regret(view, move)
        if loss >= SMALLEST_LOSS:
            words = "Missed the win" if loss > WIN / 2 else f"Cost about {loss:.0%} of a winning tower"
            losses.append(Loss(number, str(preferred), loss, words))
    yield Review(losses)


def play_out(line: Line[Alchemy], levels: Sequence[str], seed: int) -> Line[Alchemy]:
    """Finish a game. A real bag is stood in for by a shuffle of the unseen pieces, objectives first."""
    from rules.alchemy.advisor import choose

    bag = list(Counter(line.state.unseen()).elements())
    Random(seed).shuffle(bag)
    objectives = [tuple(bag.pop() for _ in range(OBJECTIVE_SIZE)) for _ in range(line.state.players)]
    while not (state := line.state).over:
        view = state.seen_by(state.turn)
        if not state.dealt:
            own = objectives[state.turn - 1]
            view = replace(view, objective=own, unseen=tuple((Counter(view.unseen) - Counter(own)).elements()))
        met = [seat for seat, pieces in enumerate(objectives, 1) if not lacking(pieces, state.towers[seat - 1])]
        if met and not state.dealt:
            line = line.after(str(Claim(met[0], objectives[met[0] - 1])))
        elif state.waiting == "place":
            line = line.after(choose(view, levels[(state.turn - 1) % len(levels)], seed))
        else:
            line = line.after(Draw(bag.pop()) if state.waiting == "draw" else NoClaim())
    return line
