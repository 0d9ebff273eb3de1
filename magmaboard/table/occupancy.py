"""What stands on the board, going by the sensors that can be trusted and by the players' word for the rest."""

from collections.abc import Mapping

from hw.events import Reading
from magmaboard.tracker import STRANGER, Touch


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
        self.filled: Mapping[str, tuple[str, str | None]] = {}
        """For each occupied site, the place that is filled and the tag there. It is replaced, and never changed."""

    @property
    def standing(self) -> dict[str, str | None]:
        """Each filled place, with what its tag is enrolled as."""
        return {place: self.kind(tag) for place, tag in self.filled.values()}

    def tag(self, place: str) -> str | None:
        """Return the UID of the tag on a filled place."""
        return self.filled[site_of(place)][1]

    def kind(self, tag: str | None) -> str | None:
        """Return what a tag is enrolled as."""
        return tag and self._tags.get(tag, STRANGER)

    def read(self, site: str, reading: Reading) -> list[Touch]:
        """Take in a new reading, and return the touches that explain it."""
        was = self.filled.get(site)
        lift = [Touch(was[0], False, self.kind(was[1]))] if was else []
        if not reading.occupied:
            self.filled = rest = dict(self.filled)
            rest.pop(site, None)
            return lift
        place = site if reading.turned is None else turned_place(site, reading.turned)
        if was and was[0] == place and reading.tag in (None, was[1]):
            return []
        self.filled = {**self.filled, site: (place, reading.tag)}
        return [*lift, Touch(place, True, self.kind(reading.tag))]

    def enter(self, place: str, *, occupied: bool) -> list[Touch]:
        """Take a player's word about a place, and return the touches that explain it."""
        turned = place.partition("=")[2]
        return self.read(site_of(place), Reading(occupied, turned=int(turned) if turned else None))
