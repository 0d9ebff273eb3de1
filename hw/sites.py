"""The names of the places that a board can sense or light."""

import re
from collections.abc import Iterable
from functools import cache
from string import ascii_lowercase

UNUSED = "-"
"""Stands in a list of sites for an input or LED that serves none."""

SQUARE_SHAPES = {"volcano": 5, "chess": 8}
"""How many squares lie along a side of each shape of square board. A hex board's outline is its own."""
SIDES = ("n", "ne", "se", "s", "sw", "nw")
RING_CODES = ((1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 1, 1), (0, 0, 1), (1, 0, 1))
"""Which of a ring's three switches are on when its tile is turned 0 to 5 sides clockwise."""

_SIDE = "(?:n|ne|se|s|sw|nw)"
_HEX = "[a-z][1-9][0-9]?"
_HEX_SITES = rf"{_HEX}(?:\.{_SIDE})?|(?:mat|spinner)\.{_SIDE}"
_HEX_SITES_IN_WORDS = "a hex such as c3, a border such as c3.ne, mat.SIDE, spinner.SIDE"
_ANY_SHAPE = r"gauge\.[1-3]|(?:die|seat)\.[1-6]|tally\.(?:[1-9]|[12][0-9]|30)|status|(?:channel|led)\.[0-9]{1,4}"


def squares_of(shape: str) -> list[str]:
    """Return a shape's squares, file by file from a1. A hex board has none."""
    size = SQUARE_SHAPES.get(shape, 0)
    return [f"{file}{rank}" for file in ascii_lowercase[:size] for rank in range(1, size + 1)]


def is_site(name: str, shape: str) -> bool:
    """Whether a board of this shape can have a switch, a reader or an LED of this name."""
    return re.fullmatch(f"{_cells(shape)}|{_ANY_SHAPE}", name) is not None


@cache
def _cells(shape: str) -> str:
    return "|".join(squares_of(shape)) or _HEX_SITES


def sites_in_words(shape: str) -> str:
    cells = f"a square from a1 to {squares[-1]}" if (squares := squares_of(shape)) else _HEX_SITES_IN_WORDS
    return f"{cells}, gauge.1 to 3, die.1 to 6, seat.1 to 6, tally.1 to 30 or status"


def centre_of(site: str, pitch: float) -> tuple[float, float] | None:
    """Where a square's centre is, from a1's: to the right and away from the player. ``None`` for any other site."""
    return (pitch * (ord(site[0]) - ord("a")), pitch * (int(site[1]) - 1)) if site[1:].isdecimal() else None


def ring_of(channel: str) -> str | None:
    """The ring (``c3.turn``) that a switch (``c3.turn.2``) is part of, if it is part of one."""
    return channel[:-2] if re.fullmatch(rf"{_HEX}\.turn\.[1-3]", channel) else None


def ring_switches(ring: str) -> tuple[str, str, str]:
    return f"{ring}.1", f"{ring}.2", f"{ring}.3"


def other_name(border: str) -> str | None:
    """A border as the hex beyond it names it: ``c3.n`` is ``c4.s``. ``None`` for any other site, or no such hex."""
    if not re.fullmatch(rf"{_HEX}\.{_SIDE}", border):
        return None
    cell, side = border.split(".")
    column, row, turn = ord(cell[0]) - ord("a"), int(cell[1:]), SIDES.index(side)
    # Columns b, d, f… sit half a hex higher than the others.
    up = column % 2
    across, rise = ((0, 1), (1, up), (1, up - 1), (0, -1), (-1, up - 1), (-1, up))[turn]
    if not (0 <= column + across < 26 and 1 <= row + rise < 100):
        return None
    return f"{chr(ord('a') + column + across)}{row + rise}.{SIDES[(turn + 3) % 6]}"


def spellings(sites: Iterable[str]) -> dict[str, str]:
    """Every name that these sites go by, with the site that it means."""
    return {name: site for site in sites for name in (site, other_name(site)) if name}
