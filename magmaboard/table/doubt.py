"""Which pieces the sensors cannot vouch for after a mishap."""

from collections.abc import Collection
from dataclasses import dataclass
from math import inf

from magmaboard.table.changes import BOUNCE_MS, HANDS, LONGEST_BOUNCE_MS, OVERLAP_MS
from magmaboard.table.occupancy import Touch


@dataclass
class Handling:
    """What the hands have done since the board was last at rest.

    Switches have to guess which piece landed whenever two kinds were in the air, or one came from off the board. In a
    move the rules make that guess safe. In a mishap they do not.
    """

    touched: frozenset[str] = frozenset()
    mishap: bool = False
    """Set by an alarm, a knock, a piece left on a wrong place, or more pieces in the air than hands can hold."""
    _played: bool = False
    _strayed: bool = False
    """Some touch was no part of any move."""
    _misplaced: Touch | None = None
    """The last touch, if it was a landing that fits no move."""
    _in_air: tuple[tuple[str, str | None], ...] = ()
    _landed: tuple[tuple[str, str], ...] = ()
    _mixed: frozenset[str] = frozenset()
    """The families of which the piece that lands is a guess."""
    _idle: frozenset[frozenset[str]] = frozenset()
    """Groups of pieces that may have been exchanged, unless a move turns out to involve one of them."""
    _knocked: frozenset[str] = frozenset()
    _last_lift: tuple[float, str] = (-inf, "")
    _before_lift: tuple[bool, bool, frozenset[frozenset[str]]] | None = None

    def copy(self) -> "Handling":
        """Return a copy that later touches do not change."""
        twin = Handling.__new__(Handling)
        twin.__dict__.update(self.__dict__)
        return twin

    def lift(self, touch: Touch, family: str, kind: str | None) -> None:
        """Note that a piece left a place. ``kind`` is what it is believed to be."""
        self._before_lift = self.mishap, self._strayed, self._idle
        self.touched |= {touch.place}
        if kind is None or (self._in_air and any(its == family and other != kind for its, other in self._in_air)):
            self._mixed |= {family}
        self._in_air += ((family, kind),)
        then, last_place = self._last_lift
        if abs(touch.at - then) < BOUNCE_MS and touch.place != last_place:
            self._knocked |= {last_place, touch.place}
        self._last_lift = touch.at, touch.place

    def land(self, touch: Touch, family: str, *, identified: bool) -> None:
        """Note that a piece came down. It is ``identified`` by a tag, or by a place that takes one kind only."""
        place, (then, lifted) = touch.place, self._last_lift
        if self._before_lift and place == lifted and abs(touch.at - then) < LONGEST_BOUNCE_MS:
            # The piece may only have been jolted.
            self.mishap, self._strayed, self._idle = self._before_lift
        self.touched |= {place}
        self._landed += () if identified else ((family, place),)
        if index := next((index for index, (its, _) in enumerate(self._in_air, 1) if its == family), 0):
            self._in_air = self._in_air[: index - 1] + self._in_air[index:]
        else:
            self._mixed |= {family}
        # Two hands may lift at the same instant too, but then they go on to make a move.
        self.mishap |= self._knocked == {place}
        self._knocked -= {place}

    def judged(self, touch: Touch, held: Collection[str], idle: Collection[str], *, fits: bool) -> None:
        """Note what the game makes of the pieces. ``idle`` are those ``held`` that no move under way accounts for."""
        self._strayed |= not fits or (bool(idle) and len(held) > 1)
        if last := self._misplaced:
            self.mishap |= not (touch.place == last.place and abs(touch.at - last.at) < OVERLAP_MS)
        self._misplaced = None
        self.mishap |= bool(idle) and len(held) > HANDS
        if len(idle) == HANDS:
            self._idle |= {frozenset(idle)}

    def misplaced(self, landing: Touch) -> None:
        """Note a landing that fits no move. It is a mishap, unless the piece turns out to be only passing."""
        self._misplaced = landing

    def slid_past(self, held: Collection[str]) -> None:
        """Note that a landing was taken for a slide, though any of these pieces could have made it."""
        self._idle |= {frozenset([piece]) for piece in held}

    def played(self, changed: Collection[str]) -> None:
        """Note a move or a takeback, which changed what stands on these places."""
        self._played, self._knocked, self._before_lift = True, frozenset(), None
        self._idle = frozenset(group for group in self._idle if group.isdisjoint(changed))

    @property
    def went_wrong(self) -> bool:
        """Whether the pieces were handled in a way that no move explains."""
        return self.mishap or bool(self._idle) or (self._strayed and not self._played)

    def guessed(self) -> set[str]:
        """Return the places on which an unknown piece came down."""
        return {place for family, place in self._landed if family in self._mixed}
