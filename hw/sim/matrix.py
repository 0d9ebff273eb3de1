"""A model of switches in rows and columns, with or without their diodes."""

from collections.abc import Sequence

from hw.kinds.matrix import Matrix
from hw.sim.chain import switch_settle_ms
from hw.sim.wires import Wires

SETTLE_US = 50
"""The wires keep their old levels until the host has waited this long: a hall switch's slowest start."""


class MatrixModel:
    """A driven row's level spreads through every closed switch that conducts that way, to columns and other rows."""

    def __init__(self, table: Matrix, wires: Wires) -> None:
        self.settle_ms = switch_settle_ms(table)
        self.without_diode: set[int] = set()
        """The channels whose switches conduct both ways."""
        self.shorted = False
        """Whether the host has ever driven two joined rows to opposite levels."""
        self._forward = table.active == "high"
        self._rows, self._columns = [wires[pin] for pin in table.rows], [wires[pin] for pin in table.columns]
        self._closed: list[set[int]] = [set() for _ in table.rows]
        self._connected = True
        wires.on_pause.append(self._settle)

    def sense(self, channel: int, pieces: Sequence[str | None], forced: bool | None) -> None:
        row, column = divmod(channel, len(self._columns))
        on = bool(pieces) if forced is None else forced
        (self._closed[row].add if on else self._closed[row].discard)(column)

    def connect(self, connected: bool) -> None:
        self._connected = connected

    def _settle(self, microseconds: int) -> None:
        if microseconds < SETTLE_US:
            return
        rows: dict[int, bool] = {}
        columns: dict[int, bool] = {}
        for number, wire in enumerate(self._rows):
            if wire.driven is not None and self._connected:
                self._spread(number, wire.driven, rows, columns)
        for wires, levels in ((self._rows, rows), (self._columns, columns)):
            for number, wire in enumerate(wires):
                wire.hold(levels.get(number))

    def _spread(self, row: int, level: bool, rows: dict[int, bool], columns: dict[int, bool]) -> None:
        rows[row] = level
        self.shorted |= self._rows[row].driven == (not level)
        for column in self._closed[row]:
            if column not in columns and (level == self._forward or self._is_bare(row, column)):
                columns[column] = level
                for other, closed in enumerate(self._closed if self.without_diode else ()):
                    backwards = level != self._forward or self._is_bare(other, column)
                    if other not in rows and column in closed and backwards:
                        self._spread(other, level, rows, columns)

    def _is_bare(self, row: int, column: int) -> bool:
        return row * len(self._columns) + column in self.without_diode
