"""What every table of a board file has, and what every table of sensors has."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, Field

from hw.values import Debounce, Level, Number, Sites


class BoardError(ValueError):
    """A board file that cannot be used. ``problem`` gives the value and the remedy."""

    def __init__(self, place: str, problem: str) -> None:
        super().__init__(place, problem)
        self.place = place
        self.problem = problem

    def __str__(self) -> str:
        return f"{self.place}: {self.problem}"


@dataclass(frozen=True, slots=True)
class Bus:
    """How a part uses hardware SPI. A part without a ``select`` pin cannot share its bus."""

    clock: int
    miso: int
    mosi: int | None = None
    select: int | None = None


class Part(BaseModel):
    """One table of a board file."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True, allow_inf_nan=False, defer_build=True)

    def wires(self) -> Iterator[tuple[str, int]]:
        """Each pin that the part takes, after the key that names it."""
        return iter(())

    def pulled_down(self) -> Iterator[tuple[str, int]]:
        """Those of its wires that must rest low."""
        return iter(())

    @property
    def bus(self) -> Bus | None:
        return None

    @property
    def i2c(self) -> tuple[int, int] | None:
        """Its ``sda`` and ``scl`` pins, if it is on hardware I2C."""
        return None

    def check(self, table: str) -> None:
        """Raise ``BoardError`` if the table's keys contradict each other."""

    def as_data(self) -> dict[str, Any]:
        return self.model_dump(exclude_none=True)

    def _keyed(self, *keys: str) -> Iterator[tuple[str, int]]:
        return ((key, pin) for key in keys if (pin := getattr(self, key)) is not None)


class Sensors(Part):
    """A table of sensors. ``sites`` names its channels in order, with ``-`` for one that is not used."""

    reads_tags: ClassVar[bool] = False
    reads_colours: ClassVar[bool] = False
    bridgeable: ClassVar[bool] = False

    sites: Sites

    @property
    def notices_cable(self) -> bool:
        """Whether a loose cable can be told from an empty board."""
        return True

    @property
    def channels(self) -> int:
        """How many channels the hardware has, named or not."""
        return len(self.sites)

    def usable(self, channel: int) -> bool:
        """Whether a sensor can be wired to this channel."""
        return True

    def label(self, channel: int) -> str:
        """Say where a builder finds this channel."""
        return f"channel {channel}"

    @property
    def row_length(self) -> int:
        """How many channels belong together, and so make one line of a board file."""
        return 8

    def renamed(self, sites: Sequence[str]) -> Self:
        return self.model_copy(update={"sites": tuple(sites)})


class Scanned(Sensors):
    """On/off sensors that are read over and over, and debounced."""

    one_way: ClassVar[bool] = False
    """Whether the wrong ``active`` makes it read nothing at all, and not the opposite of the truth."""
    needs_debounce: ClassVar[bool] = False
    """Whether its scanner relies on the debounce to find its own errors, so that play may not shorten it."""

    active: Level = "low"
    debounce_ms: Debounce = 10
    scan_ms: Annotated[float, Field(ge=1, le=100), Number] = 8

    @property
    def corrected(self) -> bool:
        """Whether the debounce is so short that whoever listens must be taking false readings back."""
        return self.debounce_ms <= 1

    def setting(self) -> list[int]:
        """Return the numbers that set these sensors up on a bridge, as in docs/bridge-protocol.md."""
        raise NotImplementedError

    def problem(self, details: Sequence[int]) -> str:
        """Give the cause and the remedy of scans that cannot be believed, from what the scanner said of them."""
        return "The sensors cannot be read. Check their power and cables."
