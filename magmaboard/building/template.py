"""The full-size template: one drawing, and the same cut into pages that fit both A4 and Letter paper."""

from collections.abc import Iterator
from itertools import pairwise, product
from math import ceil

from hw.board import Board
from hw.sites import ring_of
from magmaboard.building.chips import sensor_labels
from magmaboard.building.circuits import COLOURS
from magmaboard.building.layout import RING, TILE_MAGNETS, Layout, lay_out, towards
from magmaboard.store.svg import FAINT, INK, PAPER, Point, box, circle, document, element, line, moved, plain, text

PAGE_WIDTH, PAGE_HEIGHT = 186, 256
"""Millimetres: A4's width and Letter's height, less a printer's margins."""
_HEAD, _OVERLAP, _RULER = 24, 10, 100
_WINDOW = PAGE_HEIGHT - _HEAD
_SENSOR, _LED = COLOURS["chain"], COLOURS["leds"]

Mark = tuple[list[Point], str]
"""Shapes, after the points that they lie about."""


class Template:
    """Draws a board at full size. ``pitch`` takes the place of the board file's."""

    def __init__(self, board: Board, pitch: float | None = None) -> None:
        self._board = board
        self.layout = lay_out(board, pitch)
        self._marks = [*_cells(self.layout), *_leds(board, self.layout), *_sensors(board, self.layout)]

    def whole(self) -> str:
        """Draw it as one SVG, for a plotter, a laser cutter or a copy shop."""
        shapes = [*self._heading("whole"), moved(0, _HEAD, (shape for _, shape in self._marks))]
        width, height = max(ceil(self.layout.width), PAGE_WIDTH), ceil(self.layout.height) + _HEAD
        return document(width, height, "mm", f"Template of {self._board.name}", shapes)

    def pages(self) -> list[str]:
        """Cut it into SVGs that overlap by 10 mm, row by row. A page with nothing on it is left out."""
        rows, columns = _count(self.layout.height, _WINDOW), _count(self.layout.width, PAGE_WIDTH)
        pages: list[str] = []
        for row, column in product(range(rows), range(columns)):
            left, top = column * (PAGE_WIDTH - _OVERLAP), row * (_WINDOW - _OVERLAP)
            if not (shapes := [shape for points, shape in self._marks if _shows(points, left, top)]):
                continue
            where = f"row {row + 1} of {rows}, column {column + 1} of {columns}" if rows * columns > 1 else "one page"
            view = f"{left} {top} {PAGE_WIDTH} {_WINDOW}"
            window = element("svg", "\n".join(shapes), y=_HEAD, width=PAGE_WIDTH, height=_WINDOW, viewBox=view)
            sheet = [*self._heading(where), window, *_joins(row < rows - 1, column < columns - 1, rows * columns > 1)]
            pages.append(document(PAGE_WIDTH, PAGE_HEIGHT, "mm", f"Template of {self._board.name}, {where}", sheet))
        return pages

    def printable(self) -> str:
        """Return every page in one HTML file, to print from a browser in one go."""
        style = "@page { margin: 10mm } body { margin: 0 } body > svg { display: block; break-inside: avoid }"
        head = f'<!doctype html>\n<meta charset="utf-8">\n<title>Template of {plain(self._board.name)}</title>'
        return "\n".join([head, f"<style>{style}</style>", "<body>", *self.pages()])

    def _heading(self, where: str) -> list[str]:
        title = f"{self._board.name[:30]}, from above, {self.layout.pitch:g} mm pitch: {where}"
        ticks = [line([(1 + mm, 13), (1 + mm, 10.5 - (mm % 50 == 0))], INK, 0.25) for mm in range(0, _RULER + 1, 10)]
        wired = "2Y4 is output Y4 of decoder 2" if self._board.readers else "2E is input E of chip 2"
        return [
            text(1, 3.5, title, 4, bold=True),
            element("line", id="scale", x1=1, y1=13, x2=1 + _RULER, y2=13, stroke=INK, stroke_width=0.35),
            *ticks,
            text(1, 16, f"Print at 100%, not “fit to page”. This line must measure {_RULER} mm.", 2.8),
            *_cross((110, 10.5), 1.6),
            text(114, 10.5, "sensor" + f": {wired}" * bool(self._board.readers or self._board.chain), 2.8, ink=_SENSOR),
            circle(110, 16, 2, PAPER, _LED, 0.3),
            text(114, 16, "LED, numbered from the data end", 2.8, ink=_LED),
        ]


def _count(length: float, window: float) -> int:
    return max(1, ceil((length - _OVERLAP) / (window - _OVERLAP)))


def _shows(points: list[Point], left: float, top: float) -> bool:
    xs, ys = [x for x, _ in points], [y for _, y in points]
    reach = 20
    return (
        left - reach < max(xs)
        and min(xs) < left + PAGE_WIDTH + reach
        and top - reach < max(ys)
        and min(ys) < top + _WINDOW + reach
    )


def _joins(below: bool, beside: bool, several: bool) -> list[str]:
    if not several:
        return []
    words = "Cut along the frame's top and left, and lay those edges on the dashed lines of the neighbouring pages."
    shapes = [box(0.1, _HEAD, PAGE_WIDTH - 0.2, _WINDOW - 0.1, "none", INK, 0.2), text(1, 21, words, 2.8)]
    x, y = PAGE_WIDTH - _OVERLAP, PAGE_HEIGHT - _OVERLAP
    shapes += [line([(x, _HEAD), (x, PAGE_HEIGHT)], INK, 0.2, "3 2")] * beside
    return shapes + [line([(0, y), (PAGE_WIDTH, y)], INK, 0.2, "3 2")] * below


def _cells(layout: Layout) -> Iterator[Mark]:
    size = min(4.5, layout.pitch / 8)
    for name, outline in layout.cells.items():
        x, y = centre = layout.centres[name]
        shapes = [line([*outline, outline[0]], INK, 0.3), text(x, y - size * 1.5, name, size, "middle", bold=True)]
        if name == "tile":
            shapes += [circle(*towards(centre, at, layout.pitch * RING), 2.5, FAINT) for at in TILE_MAGNETS]
            shapes += [
                text(x, y + 4 + 4 * at, words, 2.8, "middle")
                for at, words in enumerate(("magnets of every tile,", "seen from its face"))
            ]
            shapes.append(text(x, y - layout.pitch * 0.44, "north", 2.8, "middle"))
        yield outline, "".join(shapes)
    for site, (x, y) in layout.loose.items():
        yield [(x, y)], text(x, y - 4.2, site, 2.6, "middle")


def _leds(board: Board, layout: Layout) -> Iterator[Mark]:
    # The string is traced only from cell to cell: across the borders and the loose lights it would hide the rest.
    for first, second in pairwise(layout.leds):
        if first in layout.cells and second in layout.cells:
            ends = [layout.leds[first], layout.leds[second]]
            yield ends, line(ends, _LED, 0.2, "1 1")
    for site, number in (board.leds.index if board.leds else {}).items():
        x, y = layout.leds[site]
        shapes = circle(x, y, 2, PAPER, _LED, 0.3) + text(
            x, y, str(number), 2.4 if number < 100 else 1.9, "middle", _LED
        )
        yield [(x, y)], element("g", shapes, data_led=site)


def _sensors(board: Board, layout: Layout) -> Iterator[Mark]:
    size = min(3.2, layout.pitch / 10)
    for site, label in sensor_labels(board).items():
        x, y = place = layout.sensors[site]
        module = site in board.tagged and site in layout.cells
        shapes = [box(x - 18, y - 12.5, 36, 25, "none", _SENSOR, 0.15)] if module else []
        shapes += _cross(place, 1.6)
        if site in layout.loose:
            shapes.append(text(x + 2.5, y, label, 2.2, ink=_SENSOR))
        else:
            detail = site.rpartition(".")[2] if ring_of(site) or site.startswith(("mat.", "spinner.")) else ""
            words = f"{'turn.' * bool(ring_of(site))}{detail}: {label}" if detail else label
            if "." in site:
                shapes.append(box(x - len(words) * 0.7, y + 2.4, len(words) * 1.4, 3, PAPER, "none"))
            shapes.append(text(x, y + 3.9, words, min(size, 2.6) if "." in site else size, "middle", _SENSOR))
        yield [place], element("g", "".join(shapes), data_sensor=site)


def _cross(centre: Point, radius: float) -> list[str]:
    x, y = centre
    arms = [[(x - radius, y), (x + radius, y)], [(x, y - radius), (x, y + radius)]]
    return [circle(x, y, radius, PAPER, _SENSOR, 0.25), *(line(arm, _SENSOR, 0.25) for arm in arms)]
