"""Where each switch, reader and LED lies, in millimetres from the top left corner, seen from above."""

import re
from dataclasses import dataclass, field
from math import cos, radians, sin, sqrt

from hw.board import Board
from hw.sites import SIDES, UNUSED, ring_of
from magmaboard.store.svg import Point

USUAL_PITCH = {"volcano": 32, "chess": 40, "hex": 60}
RING = 0.3
"""The radius of a tile's ring, in pitches: about as far from the centre switch as from the borders' switches."""
RING_SWITCHES = (30, 150, 270)
TILE_MAGNETS = (-30, 30, 90)
"""Degrees clockwise from north: of a ring's three switches, and of the magnets of a tile that is not turned."""
_EDGE, _LOOSE_STEP, _LEAST_WIDTH = 8, 15, 150


@dataclass
class Layout:
    """Where everything lies. ``cells`` are outlines by name, and one named ``tile`` is the magnets' stencil."""

    pitch: float
    cells: dict[str, list[Point]] = field(default_factory=dict)
    centres: dict[str, Point] = field(default_factory=dict)
    sensors: dict[str, Point] = field(default_factory=dict)
    leds: dict[str, Point] = field(default_factory=dict)
    loose: dict[str, Point] = field(default_factory=dict)
    """Sites with no place of their own, such as the status light, which stand in rows under the board."""
    width: float = 0
    height: float = 0


def towards(centre: Point, degrees: float, distance: float) -> Point:
    """Return the point in this direction, clockwise from north."""
    return centre[0] + distance * sin(radians(degrees)), centre[1] - distance * cos(radians(degrees))


def lay_out(board: Board, pitch: float | None = None) -> Layout:
    """Place a board's parts, with row 1 nearest the player."""
    layout = Layout(pitch or board.pitch_mm or USUAL_PITCH[board.shape])
    sensors = [site for part in board.sensors.values() for site in part.sites if site != UNUSED]
    leds = list(board.leds.index) if board.leds else []
    owners = list(dict.fromkeys(site.partition(".")[0] for site in sensors + leds))
    _add_cells(layout, board.shape, [name for name in owners if re.fullmatch(r"[a-z]\d+", name)])
    extras = [name for name in ("mat", "spinner") if name in owners] + ["tile"] * any(map(ring_of, sensors))
    top = layout.height
    for at, name in enumerate(extras):
        _add_cell(layout, "hex", name, (_EDGE + layout.pitch * (0.7 + 1.6 * at), top + layout.pitch * 0.65))
    _add_loose(layout, [site for site in dict.fromkeys(leds + sensors) if site.partition(".")[0] not in layout.cells])
    layout.sensors = {site: _place(layout, board.shape, site, led=False) for site in sensors}
    layout.leds = {site: _place(layout, board.shape, site, led=True) for site in leds}
    return layout


def _add_cells(layout: Layout, shape: str, names: list[str]) -> None:
    across = sqrt(3) / 2 if shape == "hex" else 1
    steps = {}
    for name in names:
        column = ord(name[0]) - ord("a")
        steps[name] = column * across, -int(name[1:]) - (column % 2 / 2 if shape == "hex" else 0)
    left, top = (min((step[axis] for step in steps.values()), default=0) for axis in (0, 1))
    for name, (x, y) in steps.items():
        centre = _EDGE + (x - left + 0.5 / across) * layout.pitch, _EDGE + (y - top + 0.5) * layout.pitch
        _add_cell(layout, shape, name, centre)


def _add_cell(layout: Layout, shape: str, name: str, centre: Point) -> None:
    corners, radius = (range(30, 390, 60), sqrt(3)) if shape == "hex" else (range(45, 405, 90), sqrt(2))
    outline = [towards(centre, degrees, layout.pitch / radius) for degrees in corners]
    layout.cells[name], layout.centres[name] = outline, centre
    layout.width = max(layout.width, *(x + _EDGE for x, _ in outline))
    layout.height = max(layout.height, *(y + _EDGE for _, y in outline))


def _add_loose(layout: Layout, sites: list[str]) -> None:
    if not sites:
        return
    across = int(max(layout.width - _EDGE, _LEAST_WIDTH) // _LOOSE_STEP)
    for at, site in enumerate(sites):
        row, column = divmod(at, across)
        layout.loose[site] = _EDGE + 4 + column * _LOOSE_STEP, layout.height + 5 + row * _LOOSE_STEP
    layout.width = max(layout.width, *(x + _EDGE for x, _ in layout.loose.values()))
    layout.height = max(y for _, y in layout.loose.values()) + 12


def _place(layout: Layout, shape: str, site: str, led: bool) -> Point:
    if site in layout.loose:
        x, y = layout.loose[site]
        return x, y + (0 if led else 5)
    cell, _, detail = site.partition(".")
    centre, pitch = layout.centres[cell], layout.pitch
    if detail in SIDES:
        degrees = 60 * SIDES.index(detail)
        middle = towards(centre, degrees, pitch / 2)
        if led and cell in ("mat", "spinner"):
            return towards(centre, degrees, pitch * 0.32)
        # The same way along a border, whichever of its two hexes names it.
        return towards(middle, degrees % 180 + 90, pitch * 0.19) if led else middle
    if detail:
        return towards(centre, RING_SWITCHES[int(detail[-1]) - 1], pitch * RING)
    if not led:
        return centre
    return towards(centre, 210, pitch * 0.33) if shape == "hex" else towards(centre, 135, (pitch / 2 - 3) * sqrt(2))
