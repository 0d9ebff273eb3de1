"""A board file, checked: which site is on which sensor channel and LED, and every pin and limit."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, islice
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field

from hw.kinds.base import BoardError, Part, Sensors
from hw.kinds.chain import Chain
from hw.kinds.field import CALIBRATION, FieldSensors
from hw.kinds.readers import Pad, Readers
from hw.parts import Bridge, Buttons, Buzzer, Display, Encoder, Leds
from hw.pins import check_pins
from hw.registry import SENSORS
from hw.sites import UNUSED, centre_of, is_site, other_name, ring_of, ring_switches, sites_in_words
from hw.tables import known_keys, read_table, shown
from hw.values import Number, Word, number_in

__all__ = ["FORMAT", "Board", "BoardError", "parse_board"]

FORMAT = 1
MOST_INPUTS = 512
MOST_LEDS_ON_BRIDGE = 256
MOST_LEDS_ON_PI = 1024

Shape = Literal["volcano", "hex", "chess"]
P = TypeVar("P", bound=Part)

_TABLES: Mapping[str, type[Part]] = {
    "bridge": Bridge,
    **{table: kind.table for table, kind in SENSORS.items()},
    "pad": Pad,
    "leds": Leds,
    "buttons": Buttons,
    "encoder": Encoder,
    "buzzer": Buzzer,
    "display": Display,
}


class _Top(Part):
    """The keys that stand above the first table."""

    name: Annotated[str, Field(min_length=1)] = "board"
    about: str = ""
    shape: Annotated[Shape, Word]
    pitch_mm: Annotated[float, Field(ge=10, le=300), Number] | None = None
    gpiochip: Annotated[int, Field(ge=0, le=255), Number] | None = None


@dataclass(frozen=True)
class Board:
    """What ``parse_board`` makes of a board file. A part that the board lacks is ``None``."""

    name: str
    about: str
    shape: Shape
    pitch_mm: float | None
    gpiochip: int | None
    parts: Mapping[str, Part]
    """Every table of the file, by its name."""

    def __hash__(self) -> int:
        return hash((self.name, self.shape, frozenset(self.parts.items())))

    def _part(self, table: str, kind: type[P]) -> P | None:
        part = self.parts.get(table)
        return part if isinstance(part, kind) else None

    @property
    def bridge(self) -> Bridge | None:
        return self._part("bridge", Bridge)

    @property
    def chain(self) -> Chain | None:
        return self._part("chain", Chain)

    @property
    def readers(self) -> Readers | None:
        return self._part("readers", Readers)

    @property
    def field(self) -> FieldSensors | None:
        return self._part("field", FieldSensors)

    @property
    def pad(self) -> Pad | None:
        return self._part("pad", Pad)

    @property
    def leds(self) -> Leds | None:
        return self._part("leds", Leds)

    @property
    def button_wiring(self) -> Buttons | None:
        return self._part("buttons", Buttons)

    @property
    def encoder(self) -> Encoder | None:
        return self._part("encoder", Encoder)

    @property
    def buzzer(self) -> Buzzer | None:
        return self._part("buzzer", Buzzer)

    @property
    def display(self) -> Display | None:
        return self._part("display", Display)

    @property
    def sensors(self) -> dict[str, Sensors]:
        return {table: part for table, part in self.parts.items() if isinstance(part, Sensors)}

    @cached_property
    def sensed(self) -> frozenset[str]:
        """A ring's three switches are one site, ``c3.turn``. A border has the name that the file gives it."""
        return frozenset(ring_of(name) or name for part in self.sensors.values() for name in part.sites) - {UNUSED}

    @cached_property
    def tagged(self) -> frozenset[str]:
        """The sites that have a reader."""
        return frozenset(name for part in self.sensors.values() if part.reads_tags for name in part.sites) - {UNUSED}

    @cached_property
    def identified(self) -> frozenset[str]:
        """The sites whose sensors say which piece stands there, by its tag or by its magnet."""
        return self.sensed if self.field else self.tagged

    @cached_property
    def lit(self) -> frozenset[str]:
        return frozenset(self.leds.index if self.leds else ())

    @cached_property
    def buttons(self) -> tuple[str, ...]:
        return tuple(name for name, _ in self.button_wiring.wires()) if self.button_wiring else ()

    @property
    def has_encoder(self) -> bool:
        return self.encoder is not None

    @property
    def has_pad(self) -> bool:
        return self.pad is not None

    @property
    def has_buzzer(self) -> bool:
        return self.buzzer is not None

    @property
    def has_display(self) -> bool:
        """Whether the file lists one. ``Rig.has_display`` says whether one is really there."""
        return self.display is not None

    @property
    def bridged(self) -> bool:
        return self.bridge is not None

    def probe(self) -> "Board":
        """The same pins, with every sensor channel named ``channel.N`` and every LED ``led.N``, each from 0.

        Channels are numbered on through the tables of ``sensors``, in that order. One that cannot be used is left out.
        """
        parts = dict(self.parts)
        names = (f"channel.{number}" for number in count())
        for table, part in self.sensors.items():
            own = enumerate(islice(names, part.channels))
            parts[table] = part.renamed([name if part.usable(channel) else UNUSED for channel, name in own])
        if self.field:
            parts["field"] = parts["field"].model_copy(update=dict.fromkeys(CALIBRATION))
        if self.leds:
            strip = tuple(f"led.{number}" for number in range(len(self.leds.sites)))
            parts["leds"] = self.leds.model_copy(update={"sites": strip})
        return replace(self, parts=parts)

    def as_data(self) -> dict[str, Any]:
        """Plain data that can be written as TOML and parses to this board. Sites come in rows of eight."""
        top = {key: value for key in _Top.model_fields if (value := getattr(self, key)) is not None}
        return {"format": FORMAT, **top, **{table: part.as_data() for table, part in self.parts.items()}}


def parse_board(data: Mapping[str, Any]) -> Board:
    """Check the contents of a board file, or raise ``BoardError``."""
    _check_format(data)
    keys = known_keys("", data, ["format", *_Top.model_fields, *_TABLES])
    top = read_table("", {key: keys[key] for key in _Top.model_fields if key in keys}, _Top)
    bridged = "bridge" in keys
    parts = {table: read_table(table, keys[table], kind, bridged) for table, kind in _TABLES.items() if table in keys}
    board = Board(top.name, top.about, top.shape, top.pitch_mm, top.gpiochip, parts)
    _check_host(board)
    check_pins(parts, board.bridged)
    _check_sensor_sites(board)
    if board.field:
        _check_field(board, board.field)
    if board.leds:
        _check_count("leds", len(board.leds.sites), MOST_LEDS_ON_BRIDGE if board.bridged else MOST_LEDS_ON_PI)
        _check_names(board.shape, "leds", "LED", _first_of_each(board.leds.sites), {}, rings=False)
    return board


def _check_format(data: Mapping[str, Any]) -> None:
    """This comes first, since a later format's keys would all look like mistakes."""
    for key, value in data.items():
        version = number_in(value)
        if str(key).lower() == "format" and (isinstance(version, bool) or version != FORMAT):
            newer = type(version) is int and version > FORMAT
            remedy = "update magmaboard to read it" if newer else f"write format = {FORMAT}"
            raise BoardError("format", f"{shown(value)} is not a format that this version knows; {remedy}")


def _check_host(board: Board) -> None:
    if not board.sensors:
        tables = ", ".join(f"[{table}]" for table in SENSORS)
        raise BoardError("chain", f"the board has no sensors; add one of {tables}")
    if board.field and not board.bridged:
        raise BoardError("field", "a Pi is too slow for these sensors; wire them to a Pico, and add [bridge]")
    if not board.bridged:
        return
    if board.gpiochip is not None:
        raise BoardError("gpiochip", f"{board.gpiochip} names a chip of the Pi, but this board has a bridge; remove it")
    for table, part in board.sensors.items():
        if not part.bridgeable:
            raise BoardError(table, f"the bridge cannot read [{table}]; use [chain], or remove [bridge] and use a Pi")
    if len(board.sensors) > 1 and sum(-(-part.channels // 8) * 8 for part in board.sensors.values()) > MOST_INPUTS:
        raise BoardError("bridge", f"it reads {MOST_INPUTS} inputs in all, and these tables have more; remove some")


def _check_field(board: Board, field: FieldSensors) -> None:
    if board.shape != "volcano" or len(board.sensors) > 1:
        raise BoardError("field", 'it reads a whole Volcano board; write shape = "volcano", and no other sensors')
    if board.pitch_mm is None:
        raise BoardError("pitch_mm", "[field] needs the distance between squares; write pitch_mm = 32, or your own")
    for site in () if field.probing else field.sites:
        if site != UNUSED and not centre_of(site, board.pitch_mm):
            raise BoardError("field.sites", f'"{site}" is no square; name one from a1 to e5, or write "{UNUSED}"')


def _check_count(table: str, given: int, most: int) -> None:
    if not 1 <= given <= most:
        raise BoardError(f"{table}.sites", f"{given} sites are listed; list from 1 to {most}")


def _check_sensor_sites(board: Board) -> None:
    seen: dict[str, str] = {}
    for table, part in board.sensors.items():
        _check_count(table, len(part.sites), MOST_INPUTS)
        _check_names(board.shape, table, "channel", part.sites, seen, rings=not part.reads_tags)
        for name, missing in _half_rings(part.sites):
            raise BoardError(f"{table}.sites", f'"{name}" is one of a ring of three; add "{missing}" to this list')


def _first_of_each(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name if names.index(name) == number else UNUSED for number, name in enumerate(names))


def _half_rings(names: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    for name in names:
        if ring := ring_of(name):
            yield from ((name, switch) for switch in ring_switches(ring) if switch not in names)


def _check_names(shape: str, table: str, unit: str, names: tuple[str, ...], seen: dict[str, str], rings: bool) -> None:
    place, rings = f"{table}.sites", rings and shape == "hex"
    for number, name in enumerate(names):
        if name == UNUSED:
            continue
        this = f"{shown(name)} ({unit} {number})"
        if rings and ring_of(f"{name}.1"):
            raise BoardError(place, f"{this} has three switches; list each: {' '.join(ring_switches(name))}")
        if not (is_site(name, shape) or (rings and ring_of(name))):
            remedy = f'name {sites_in_words(shape)}, or write "{UNUSED}" for none'
            raise BoardError(place, f"{this} is not a site for [{table}] on a {shape} board; {remedy}")
        if name in seen:
            raise BoardError(place, f'{this} is already {seen[name]}; correct one, or write "{UNUSED}" in its place')
        seen[name] = f"{unit} {number} of [{table}]"
        if other := other_name(name):
            seen[other] = f'{seen[name]}, as "{name}"'
