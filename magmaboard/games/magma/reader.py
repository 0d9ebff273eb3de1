"""How Magma stands on the table, and which handlings of the pieces are flows."""

from collections.abc import Iterator
from functools import lru_cache

from magmaboard.model.line import Line
from magmaboard.tracker.routes import Route
from rules.magma import GAP, SQUARES, Flow, Magma

FURTHEST_BACK = 30
"""How many flows may be taken back in one go, by putting the pieces as they stood."""


@lru_cache(maxsize=64)
def layout(position: str) -> dict[str, str]:
    """The colour on each occupied square."""
    return {square: colour for square, colour in zip(SQUARES, position, strict=True) if colour != GAP}


def new_layer(line: Line[Magma]) -> bool:
    """Whether the last flow ended Level-Up's first layer, so that the pieces must be dealt again."""
    return line.state.mode == "level-up" and line.before is not None and line.before.state.player != line.state.player


@lru_cache(maxsize=16)
def routes(position: str, flows: tuple[Flow, ...], last: Flow | None) -> list[Route]:
    """The ways to make one of ``flows``, and to take ``last`` back.

    Where both pieces of a flow have one colour, sliding one of them ends the same. That counts, but only if no
    plainer reading does, and going on counts before going back.
    """
    colours, found = layout(position), []
    for flow in flows:
        source, middle, gap = flow.source, flow.middle, flow.gap
        found.append(Route({source: gap, middle: source}, flow))
        if colours[source] == colours[middle]:
            found.append(Route({middle: gap}, flow, cost=1.3, unfinished_cost=1.3))
    if last:
        source, middle, gap = last.source, last.middle, last.gap
        found.append(Route({source: middle, gap: source}, None, cost=0.5, unfinished_cost=1.35))
        if colours[source] == colours[gap]:
            found.append(Route({gap: middle}, None, cost=1.45, unfinished_cost=1.45))
    return found


def earlier(line: Line[Magma]) -> Iterator[Line[Magma]]:
    """The positions of this layer that the hands may go back to, the latest first."""
    for _ in range(FURTHEST_BACK):
        if line.before is None or new_layer(line):
            return
        line = line.before
        yield line
