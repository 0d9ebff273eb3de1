"""Who may see each seat's objective. Every look leaves a mark that the whole table can see."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from magmaboard.errors import Refused
from magmaboard.model import Seat, Viewer


@dataclass(frozen=True, slots=True)
class Chair:
    """Who has one seat, and how often its objective has been looked at."""

    holder: str = ""
    """A digest of the key that has the seat, so that a backup or a trace gives nobody the key."""
    takers: int = 0
    """How often the seat has been taken."""
    peeks: int = 0
    invited: str = ""
    """A digest of the secret in the link that moves the seat, until that link has been used."""
    used: str = ""
    """The digest of the last such secret that was used."""


class Seating:
    """Gives seats to browsers, changing ``chairs`` in place. Seats count from 1. What is not allowed is ``Refused``."""

    def __init__(self, seats: Sequence[Seat], chairs: list[Chair]) -> None:
        self._seats, self.chairs = seats, chairs
        if len(chairs) != len(seats):
            chairs[:] = [Chair()] * len(seats)

    def seat_of(self, viewer: Viewer) -> int | None:
        """Return the seat that this viewer has taken."""
        digest = _digest(viewer.key)
        return next((seat for seat, chair in enumerate(self.chairs, 1) if chair.holder == digest), None)

    def barred(self, viewer: Viewer) -> frozenset[int]:
        """Return the seats that a viewer may not play. Anyone may move for the companion."""
        chairs = zip(self._seats, self.chairs, strict=True)
        people = {number: chair for number, (seat, chair) in enumerate(chairs, 1) if not seat.computer}
        taken = frozenset(number for number, chair in people.items() if chair.holder)
        if own := taken and self.seat_of(viewer):
            return frozenset(people.keys() - {own})
        # The owner's screen, if it has no seat, is the board that everybody plays on.
        return frozenset() if viewer.owner else taken

    def take(self, viewer: Viewer, seat: int) -> None:
        """Give a seat to a viewer, who alone sees its objective from now on."""
        if not viewer.key:
            raise Refused("This browser keeps no key, so it cannot hold a seat. Allow cookies, and reload the page.")
        if self.invitation(viewer) == seat:
            self.leave(viewer)
            chair = self.chairs[seat - 1]
            self.chairs[seat - 1] = replace(chair, holder=_digest(viewer.key), invited="", used=chair.invited)
        elif self.seat_of(viewer) != seat:
            chair = self._open_chair(viewer, seat)
            self.chairs[seat - 1] = replace(chair, holder=_digest(viewer.key), takers=chair.takers + 1, invited="")

    def invite(self, viewer: Viewer, key: str) -> None:
        """Let the first browser that brings this secret take the viewer's seat over. Until then it stays here."""
        if (seat := self.seat_of(viewer)) is None:
            raise Refused("This device has no seat to move. Take one first.")
        self.chairs[seat - 1] = replace(self.chairs[seat - 1], invited=_digest(key))

    def invitation(self, viewer: Viewer) -> int | None:
        """Return the seat that this viewer may take over."""
        digest = _digest(viewer.invitation)
        return next((seat for seat, chair in enumerate(self.chairs, 1) if chair.invited == digest), None)

    def came_too_late(self, viewer: Viewer) -> bool:
        """Whether this viewer has opened a seat's link that another browser had used."""
        link, key = _digest(viewer.invitation), _digest(viewer.key)
        return any(chair.used == link and chair.holder not in ("", key) for chair in self.chairs)

    def peek(self, viewer: Viewer, seat: int, *, in_public: bool) -> None:
        """Count one look at the objective of a seat that nobody has taken. A taken one is never shown ``in_public``."""
        if in_public or self.seat_of(viewer) != seat:
            chair = self._open_chair(viewer, seat)
            self.chairs[seat - 1] = replace(chair, peeks=chair.peeks + 1)

    def free(self, viewer: Viewer, seat: int) -> None:
        """Give a seat up. The owner may do it for a phone that is lost, and sees nothing by doing so."""
        if not (viewer.owner or self.seat_of(viewer) == seat):
            raise Refused("Only the device that has this seat, or the board's owner, can free it.")
        self.chairs[seat - 1] = replace(self.chairs[seat - 1], holder="", invited="")

    def leave(self, viewer: Viewer) -> None:
        """Give up whichever seat a viewer has. If it is on its way to another key, it still arrives."""
        if seat := self.seat_of(viewer):
            self.chairs[seat - 1] = replace(self.chairs[seat - 1], holder="")

    def _open_chair(self, viewer: Viewer, seat: int) -> Chair:
        name = self._seats[seat - 1].name
        if self._seats[seat - 1].computer:
            raise Refused(f"{name} keeps its objective to itself until the game is over.")
        if self.chairs[seat - 1].holder:
            raise Refused(f"{name}'s seat is on another device. If that is lost, the board's owner can free the seat.")
        if own := self.seat_of(viewer):
            raise Refused(f"This device has {self._seats[own - 1].name}'s seat, so it sees no other objective.")
        return self.chairs[seat - 1]


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()[:32]
