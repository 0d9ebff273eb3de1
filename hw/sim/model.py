"""What the bench asks of the model of a table of sensors."""

from collections.abc import Sequence
from typing import Protocol


class SensorModel(Protocol):
    """It is made with ``(table, wires)``, and hangs its chips on those wires."""

    settle_ms: float
    """The longest that the Pi's driver may take to report a change."""

    def sense(self, channel: int, pieces: Sequence[str | None], forced: bool | None) -> None:
        """These pieces, each a tag or ``None``, stand over the sensor. A fault may force what it reads."""

    def connect(self, connected: bool) -> None:
        """Restore or pull the cable between these sensors and the host."""
