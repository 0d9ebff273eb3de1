"""``[matrix]``: reed switches in rows and columns, a diode on each."""

from collections.abc import Iterator

from hw.kinds.matrix import Matrix
from hw.sites import UNUSED
from magmaboard.building.panels import SHADE, SIZE, Panel, block, dots
from magmaboard.building.rows import PartRow, Row, Table
from magmaboard.building.sensors.base import Wiring, grouped
from magmaboard.drawing.svg import INK, box, line, polygon, text

_COLUMN, _TALL = "#1565c0", 58


class MatrixWiring(Wiring[Matrix]):
    title = "Matrix"
    colour = "#4527a0"
    legend = "R2C4 is row 2, column 4"

    def signal(self, key: str, pin: int) -> str:
        return f"{key.removesuffix('s')} {getattr(self.part, key).index(pin) + 1}"

    def label(self, channel: int) -> str:
        row, column = divmod(channel, len(self.part.columns))
        return f"R{row + 1}C{column + 1}"

    def parts(self) -> Iterator[PartRow]:
        yield PartRow(self.count, "Reed switch", "normally open")
        yield PartRow(self.count, "1N4148 diode", f"one at each switch, with its band to the {self._band}")

    def table(self) -> Table:
        columns = [f"Column {n} ({self.host.gpio(pin).name})" for n, pin in enumerate(self.part.columns, 1)]
        rows: list[Row] = [
            (f"{n} ({self.host.gpio(pin).name})", *sites)
            for n, (pin, sites) in enumerate(zip(self.part.rows, self._rows(), strict=True), 1)
        ]
        return Table("The matrix", ("Row", *columns), rows)

    def panels(self) -> Iterator[Panel]:
        yield self._grid()
        yield self._reed()

    @property
    def _band(self) -> str:
        return "row" if self.part.active == "low" else "column"

    def _rows(self) -> list[list[str]]:
        sites = self.part.sites + (UNUSED,) * (self.part.channels - len(self.part.sites))
        return [list(row.values()) for row in grouped(sites, [*map(str, self.part.columns)], UNUSED)]

    def _grid(self) -> Panel:
        step = min(116, 900 / len(self.part.columns))
        left, bottom, size, shapes = 140, 40 + _TALL * len(self.part.rows), min(13, step / 5), []
        for at, pin in enumerate(self.part.columns):
            x = left + step * at
            shapes += [line([(x, 38), (x, bottom + 10)], _COLUMN, 2.5)]
            shapes += [text(x, 8, f"column {at + 1}", size, "middle", _COLUMN)]
            shapes += [text(x, 26, self.host.gpio(pin).name, size, "middle", _COLUMN, bold=True)]
        for row, (pin, sites) in enumerate(zip(self.part.rows, self._rows(), strict=True)):
            y = 40 + _TALL * (row + 1)
            shapes += [line([(left - 20, y), (left + step * (len(sites) - 0.3), y)], self.colour, 2.5)]
            name = f"row {row + 1}, {self.host.gpio(pin).name}"
            shapes += [text(left - 28, y, name, 13, "end", self.colour, bold=True)]
            for at, site in enumerate(sites):
                if site != UNUSED:
                    x, middle = left + step * at, left + step * (at + 0.55)
                    shapes += [line([(x, y - 30), (middle, y - 30), (middle, y)], INK, 1.5)]
                    shapes += [box(middle - step * 0.32, y - 42, step * 0.64, 24, SHADE)]
                    shapes += [text(middle, y - 30, site, size, "middle", bold=True), *dots((x, y - 30), (middle, y))]
        note = "Each box is a switch and its diode. Wires join only at dots: a row must not touch a column."
        return Panel("The matrix", [note], bottom + 15, shapes)

    def _reed(self) -> Panel:
        shapes = [
            line([(100, 45), (420, 45)], self.colour, 2.5),
            line([(420, 45), (640, 45)], _COLUMN, 2.5),
            text(90, 45, "its row", SIZE, "end", self.colour),
            text(650, 45, "its column", SIZE, ink=_COLUMN),
            *block(200, 20, 160, 50, "Reed switch", "either way round"),
            *_diode(500, 45, -1 if self._band == "row" else 1),
        ]
        note = f'The diode\'s band points to the {self._band}, because active = "{self.part.active}".'
        return Panel("Each switch", [f"{note} No resistor is needed."], 85, shapes)


def _diode(x: float, y: float, way: int) -> list[str]:
    """Draw a diode whose band is to the right if ``way`` is 1, and to the left if it is -1."""
    band, back = x + 11 * way, x - 11 * way
    return [
        polygon([(back, y - 11), (back, y + 11), (band, y)], INK),
        line([(band, y - 12), (band, y + 12)], INK, 4),
        text(x, y - 26, "1N4148", SIZE, "middle"),
        text(band, y + 25, "band", 12, "middle"),
    ]


WIRING = MatrixWiring
