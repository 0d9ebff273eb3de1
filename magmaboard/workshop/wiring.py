"""What the wizard learns of a board, and how that stands to a board file."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import count, islice
from typing import Self

from hw.board import MOST_LEDS_ON_BRIDGE, Board, BoardError, parse_board
from hw.kinds.base import Scanned
from hw.pins import check_pins
from hw.rig import Colour
from hw.sites import UNUSED, ring_of, ring_switches
from magmaboard.workshop.calibration import Calibration
from magmaboard.workshop.knob import rewired
from magmaboard.workshop.places import seats

_BYTES: tuple[Colour, ...] = ((255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255))


def probe(board: Board, wiring: "Wiring | None" = None, *, counting_knob: bool = False) -> Board:
    """Return the board as the workshop opens it: bytes go to the strip as given, and past the end that is known.

    Two things that have been learnt change how it must be driven: the bytes to an LED, and the way that diodes point.
    """
    wiring, probe = wiring or Wiring.of(board), board.probe()
    parts = dict(probe.parts)
    for table in wiring.inverted:
        if isinstance(part := parts[table], Scanned) and part.one_way:
            parts[table] = _reversed(part)
    if board.encoder and counting_knob:
        parts["encoder"] = rewired(board.encoder, 1)
    if probe.leds:
        strip = tuple(f"led.{number}" for number in range(reach_of(board)))
        parts["leds"] = probe.leds.model_copy(update={"order": "rgbw"[: len(wiring.order)], "sites": strip})
    return replace(probe, parts=parts)


def byte_colour(number: int) -> Colour:
    """Return the colour that makes the probe send only this byte of an LED."""
    return _BYTES[number]


def reach_of(board: Board) -> int:
    """Return how many LEDs the workshop can light."""
    # Each listed LED is charged to the current budget, of which half is kept for light.
    return max(len(board.leds.sites), min(MOST_LEDS_ON_BRIDGE, board.leds.budget_ma // 2)) if board.leds else 0


def reversible(board: Board, table: str) -> bool:
    """Whether a table's pins would allow it the other polarity."""
    if not isinstance(part := board.parts[table], Scanned):
        return False
    try:
        check_pins({table: _reversed(part)}, board.bridged)
    except BoardError:
        return False
    return True


def _reversed(part: Scanned) -> Scanned:
    return part.model_copy(update={"active": "high" if part.active == "low" else "low"})


@dataclass(frozen=True)
class Wiring:
    """Which channel and LED each site has, numbered as on the probe. A ring's three switches are three sites."""

    sensors: Mapping[str, int] = field(default_factory=dict)
    leds: Mapping[str, int] = field(default_factory=dict)
    """Each site's first LED."""
    order: str = "rgb"
    inverted: frozenset[str] = frozenset()
    """The tables whose switches read the other way round from what the file says."""
    unheard: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """Sites that should have a sensor and have none: dead, or with the channel that another site has."""
    echoes: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """Further channels that answer to a site's piece."""
    dark: frozenset[int] = frozenset()
    """The LEDs that were not seen to light."""
    further: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """The other LEDs of the sites that have several."""
    seats: tuple[str, ...] = ()
    """Each side that the player has been moved to, as it was called at the time."""
    calibration: Calibration = field(default_factory=Calibration)
    knob: int = 0
    """The knob's changes to a click, negative if its pins are swapped, or 0 if it is taken to be as the file says."""

    @classmethod
    def of(cls, board: Board) -> Self:
        """Return what a board file says."""
        names = [
            name
            for part in board.sensors.values()
            for name in (*part.sites, *[UNUSED] * (part.channels - len(part.sites)))
        ]
        sensors = {name: number for number, name in enumerate(names) if name != UNUSED}
        wiring = cls(sensors, calibration=Calibration.of(board.field))
        if board.leds is None:
            return wiring
        strip = {led: site for led, site in enumerate(board.leds.sites) if site != UNUSED}
        return replace(wiring, order=board.leds.order).with_strip(strip)

    @property
    def sites(self) -> set[str]:
        """Every site that something is known of."""
        return {*self.sensors, *self.leds, *self.unheard}

    def site_on(self, channel: int) -> str | None:
        """Return the site that has this channel."""
        return next((site for site, its in self.sensors.items() if its == channel), None)

    def leds_of(self, site: str) -> tuple[int, ...]:
        return (self.leds[site], *self.further.get(site, ())) if site in self.leds else ()

    @property
    def strip(self) -> dict[int, str]:
        """The site of each LED that has one."""
        return {led: site for site in self.leds for led in self.leds_of(site)}

    def without_sensor(self, site: str) -> Self:
        """Return the wiring with nothing known of a site's sensor."""
        sensors, unheard, echoes = dict(self.sensors), dict(self.unheard), dict(self.echoes)
        for known in (sensors, unheard, echoes):
            known.pop(site, None)
        return replace(self, sensors=sensors, unheard=unheard, echoes=echoes)

    def with_led(self, site: str, led: int | None) -> Self:
        """Return the wiring with this LED, or none, on a site. If that is news, the site's other LEDs are dropped."""
        kept = {its: other for its, other in self.strip.items() if other != site or led in self.leds_of(site)}
        return replace(self, dark=self.dark - {led}).with_strip(kept if led is None else kept | {led: site})

    def with_strip(self, strip: Mapping[int, str]) -> Self:
        """Return the wiring with these sites under these LEDs, and none under any other."""
        leds: dict[str, list[int]] = {}
        for led in sorted(strip):
            leds.setdefault(strip[led], []).append(led)
        further = {site: tuple(its[1:]) for site, its in leds.items() if its[1:]}
        return replace(self, leds={site: its[0] for site, its in leds.items()}, further=further)

    def seen_from(self, seat: str, board: Board) -> Self:
        """Return the same wires, with every site named from another side of the table, if the board has that side."""
        if (names := seats(board, self.sites).get(seat)) is None:
            return self
        return replace(
            self,
            seats=(*self.seats, seat),
            sensors={names[site]: its for site, its in self.sensors.items()},
            leds={names[site]: its for site, its in self.leds.items()},
            further={names[site]: its for site, its in self.further.items()},
            unheard={names[site]: its for site, its in self.unheard.items()},
            echoes={names[site]: its for site, its in self.echoes.items()},
        )

    def sent(self, colour: Colour) -> Colour:
        """Return what the probe must send for the strip to show red, green, blue or white."""
        if len(self.order) == 4:
            return byte_colour(self.order.index("rgbw"[_BYTES.index(colour)]))
        first, second, third = (colour["rgb".index(letter)] for letter in self.order)
        return first, second, third

    def applied(self, board: Board) -> Board:
        """Return the board with this wiring, less any ring that lacks a switch. Raises ``BoardError``."""
        data, numbers = board.as_data(), count()
        names = {channel: site for site, channel in self.sensors.items()}
        for table, part in board.sensors.items():
            sites = [names.get(channel, UNUSED) for channel in islice(numbers, part.channels)]
            data[table]["sites"] = [site if _whole(site, sites) else UNUSED for site in sites]
            if table in self.inverted:
                data[table]["active"] = "high" if data[table]["active"] == "low" else "low"
        if board.field:
            data["field"] |= self.calibration.as_keys(board.field.channels)
        if board.encoder and self.knob not in (0, board.encoder.changes_a_click):
            data["encoder"] = rewired(board.encoder, self.knob).as_data()
        if board.leds:
            strip = self.strip
            sites = [strip.get(led, UNUSED) for led in range(max(strip, default=0) + 1)]
            data["leds"] |= {"order": self.order, "sites": sites}
        return parse_board(data)


def _whole(site: str, sites: list[str]) -> bool:
    ring = ring_of(site)
    return ring is None or all(switch in sites for switch in ring_switches(ring))
