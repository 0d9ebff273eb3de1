"""``[matrix]``: switches in rows and columns."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import ClassVar

from hw.kinds.base import BoardError, Scanned
from hw.sites import UNUSED
from hw.values import Pins

_MOST_NAMED = 7


class Matrix(Scanned):
    """Switches in rows and columns, a diode on each. One row at a time is driven to the ``active`` level."""

    bridgeable: ClassVar[bool] = True
    one_way: ClassVar[bool] = True
    needs_debounce: ClassVar[bool] = True  # A ghost can take three scans to show itself.

    rows: Pins
    columns: Pins

    @property
    def notices_cable(self) -> bool:
        return False

    @property
    def channels(self) -> int:
        return len(self.rows) * len(self.columns)

    @property
    def row_length(self) -> int:
        return len(self.columns)

    def wires(self) -> Iterator[tuple[str, int]]:
        yield from (("rows", pin) for pin in self.rows)
        yield from (("columns", pin) for pin in self.columns)

    def pulled_down(self) -> Iterator[tuple[str, int]]:
        return self.wires() if self.active == "high" else iter(())

    def check(self, table: str) -> None:
        for key in ("rows", "columns"):
            if not getattr(self, key):
                raise BoardError(f"{table}.{key}", f"there are no {key}; list their pins, such as [5, 6, 13]")
        if len(self.sites) > self.channels:
            size = f"{len(self.rows)} rows of {len(self.columns)}"
            raise BoardError(f"{table}.sites", f"{len(self.sites)} sites do not fit {size}; list every pin")

    def label(self, channel: int) -> str:
        row, column = divmod(channel, len(self.columns))
        return f"row {row + 1} column {column + 1}"

    def setting(self) -> list[int]:
        return [ceil(self.debounce_ms), int(self.active == "high"), len(self.rows), *self.rows, *self.columns]

    def problem(self, details: Sequence[int]) -> str:
        row, *suspects = details or [0]
        names = [*map(self._name, suspects[:_MOST_NAMED]), *["another"] * (len(suspects) > _MOST_NAMED)]
        ghost = f"{' or '.join(names)} may be a ghost, which reads as occupied through other pieces' switches. "
        return (
            f"{ghost * bool(names)}A diode of the matrix is missing or shorted, in row {row + 1} at least. "
            "Lift the piece that was put down last, and fit a diode to every switch."
        )

    def _name(self, channel: int) -> str:
        site = self.sites[channel] if channel < len(self.sites) else UNUSED
        return self.label(channel) if site == UNUSED or site.startswith("channel.") else site
