"""The review of a game of one's own, by the same search that gives its hints."""

from collections.abc import Iterator

from magmaboard.games.own.advisor import advise, prospects
from magmaboard.games.own.rules import load
from magmaboard.games.own.sources import Source
from magmaboard.games.review import Loss, Review
from magmaboard.table import KeepGoing

SMALLEST_LOSS = 0.1
"""Random playouts differ by nearly this much of a win from chance alone."""


def review(keep_going: KeepGoing, source: Source, deal: str, moves: tuple[str, ...]) -> Iterator[Review]:
    """Judge each move of a finished game by the chance of winning that it leaves, beside the advised move's."""
    position, losses = load(source).start(deal), []
    for number, move in enumerate(moves, 1):
        before, position = position, position.play(move)
        if not keep_going():
            return
        if (preferred := advise(before, "strong", 0, keep_going).line[0]) != move:
            best, left = (prospects(one, before.player, keep_going) for one in (before.play(preferred), position))
            if (loss := best - left) >= SMALLEST_LOSS:
                words = "Let a win go" if loss == 1 else f"Cost about {loss:.0%} of a win"
                losses.append(Loss(number, preferred, loss, words))
    yield Review(losses)
