"""What stands on the board, going by the sensors that can be trusted and by the players' word for the rest."""

from collections.abc import Callable, Mapping
from math import inf
from typing import NamedTuple

from hw.events import Reading
from magmaboard.tracker import NO_SOURCES, STRANGER, Sources


class Touch(NamedTuple):
    """A lift or a landing. ``kind`` is what the piece's tag is enrolled as."""

    place: str
    landed: bool
    kind: str | None = None
    at: float = inf
    """When it was sensed. A touch that a player entered has no time."""
    sources: Sources = NO_SOURCES
    """For a landing: the places that the piece may have slid from. Their lifts are still to come."""

    def sliding_from(self, possible: Callable[[str], bool]) -> "Touch":
        """Return the same touch, with only these of its sources."""
        sources = {source: at_once for source, at_once in self.sources.items() if possible(source)}
        return self._replace(sources=sources) if self.sources else self


Restore = Callable[[], None]
"""Puts something back as it was at a checkpoint. It may be called more than once."""


def turned_place(ring: str, sides: int) -> str:
    """Return the place of a piece that lies turned on a ring of switches. A ring has six places."""
    return f"{ring}={sides}"


def is_ring(site: str) -> bool:
    """Whether a site is a ring of switches, which reads how a piece is turned."""
    return site.endswith(".turn")


def site_of(place: str) -> str:
    """Return the site whose sensor reads a place."""
    return place.partition("=")[0]


class Occupancy:
    """Turns readings into lifts and landings."""

    def __init__(self, tags: Mapping[str, str]) -> None:
        self._tags = tags
        self._occupied: dict[str, tuple[str, str | None]] = {}
        """For each occupied site, the place that is filled and the tag there."""

    @property
    def standing(self) -> dict[str, str | None]:
        """Each filled place, with what its tag is enrolled as."""
        return {place: self.kind(tag) for place, tag in self._occupied.values()}

    def tag(self, place: str) -> str | None:
        """Return the UID of the tag on a filled place."""
        return self._occupied[site_of(place)][1]

    def kind(self, tag: str | None) -> str | None:
        """Return what a tag is enrolled as."""
        return tag and self._tags.get(tag, STRANGER)

    def read(self, site: str, reading: Reading) -> list[Touch]:
        """Take in a new reading, and return the touches that explain it."""
        was = self._occupied.get(site)
        if not reading.occupied:
            return [Touch(self._occupied.pop(site)[0], False)] if was else []
        place = site if reading.turned is None else turned_place(site, reading.turned)
        if was and was[0] == place and reading.tag in (None, was[1]):
            return []
        self._occupied[site] = place, reading.tag
        landing = Touch(place, True, self.kind(reading.tag))
        return [Touch(was[0], False), landing] if was else [landing]

    def checkpoint(self) -> Restore:
        """Return a way back to what stands on the board now."""
        occupied = dict(self._occupied)

        def restore() -> None:
            self._occupied = dict(occupied)

        return restore

    def enter(self, place: str, *, occupied: bool) -> list[Touch]:
        """Take a player's word about a place, and return the touches that explain it."""
        turned = place.partition("=")[2]
        return self.read(site_of(place), Reading(occupied, turned=int(turned) if turned else None))
