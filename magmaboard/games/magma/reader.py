"""How Magma stands on the table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from magmaboard.games.simple.game import Outcome
from magmaboard.games.simple.reader import SimpleReader
from magmaboard.model import Box, Line
from magmaboard.tracker import STRANGER
from magmaboard.tracker.routes import Route
from rules.magma import GAP, SQUARES, Magma
from rules.pyramids import COLOURS


@lru_cache(maxsize=64)
def layout(position: str) -> dict[str, str]:
    """Return the colour on each occupied square."""
    return {square: colour for square, colour in zip(SQUARES, position, strict=True) if colour != GAP}


def new_layer(line: Line[Magma]) -> bool:
    """Whether the last flow ended Level-Up's first layer, so that the pieces must be dealt again."""
    return line.state.mode == "level-up" and line.before is not None and line.before.state.player != line.state.player


def outcomes(state: Magma) -> Iterator[Outcome]:
    """Yield what each legal flow does to the pieces."""
    colours = layout(state.position)
    for flow in state.legal_moves():
        source, middle, gap = flow.source, flow.middle, flow.gap
        stepped_back = {source: colours[middle]} if colours[source] != colours[middle] else {}
        yield flow, {middle: None, gap: colours[source], **stepped_back}, {source: gap, middle: source}


def piece_name(colour: str) -> str:
    """Name a medium by its colour and its letter."""
    return f"{COLOURS[colour]} piece ({colour})"


def medium_colour(enrolled: str) -> str:
    """Return the colour of a tagged piece. Smalls count too, for those who play Level-Up's second layer with them."""
    return enrolled[0] if enrolled[0] in COLOURS and enrolled[1:] in ("1", "2") else STRANGER


class MagmaReader(SimpleReader[Magma]):
    """Adds Level-Up's second deal, and the mediums' tags."""

    def begins_afresh(self, line: Line[Magma]) -> bool:
        return new_layer(line)

    def routes(self, line: Line[Magma]) -> Sequence[Route]:
        return () if line.state.player != self._game.state.player and new_layer(line) else super().routes(line)

    def kind_of_tag(self, enrolled: str) -> str:
        return medium_colour(enrolled)

    def box(self, start: Magma) -> Box:
        return replace(super().box(start), tag_of="{}2".format)
