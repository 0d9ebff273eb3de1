"""Which pieces the sensors cannot vouch for after a mishap."""

from collections.abc import Collection
from typing import NamedTuple

from magmaboard.tracker.plausibility import HANDS, OVERLAP_MS
from magmaboard.tracker.reader import Partly
from magmaboard.tracker.touch import Touch

_NONE: frozenset[str] = frozenset()


class Handling(NamedTuple):
    """What the hands have done since the board was last at rest.

    Switches have to guess which piece landed whenever two kinds were in the air, or one came from off the board. In a
    move the rules make that guess safe, and in a repair the lights do. In a mishap nothing does.
    """

    in_air: tuple[tuple[str, str | None], ...] = ()
    """The family and the kind of each piece that is off the board. One that was only a guess has no kind."""
    guessed: frozenset[str] = _NONE
    """The places on which the kind of piece is a guess."""
    trusted: frozenset[str] = _NONE
    """The places on which it would be, had the lights not asked for it."""
    crossed: frozenset[str] = _NONE
    """The places of landings that the lights did not lead, and that may have been another piece of the same kind."""
    idle: frozenset[str] = _NONE
    """The pieces that were in the air with another, for no move so far. They may have been exchanged."""
    misplaced: Touch | None = None
    """The last landing, if it fits no move. It is a mishap, unless its piece goes straight on."""
    unfollowed: bool = False
    """Whether a piece that is out of play has been picked up, so that it could be the one that lands."""
    mishap: bool = False
    overloaded: bool = False
    """Whether more pieces were off the board than hands can hold."""

    def lift(self, touch: Touch, family: str, kind: str | None, *, led: bool) -> "Handling":
        """Note that a piece left a place. ``kind`` is what it is believed to be, if anything."""
        place, in_air, guessed, trusted, idle = touch.place, self.in_air, self.guessed, self.trusted, self.idle
        if kind:
            in_air += ((family, None if place in guessed else kind),)
        if guessed or trusted:
            guessed, trusted = (guessed - {place}, trusted - {place}) if led else ((guessed | trusted) - {place}, _NONE)
        if touch.together and not touch.blink:  # Two hands may lift at the same instant, but then they make a move.
            idle |= {place, *touch.together}
        return self._replace(in_air=in_air, guessed=guessed, trusted=trusted, idle=idle)

    def land(self, touch: Touch, family: str, kind: str | None, *, led: bool, astray: bool) -> "Handling":
        """Note a landing that is believed to be of this kind: ``led`` by the lights, or with others ``astray``."""
        place, in_air = touch.place, list(self.in_air)
        kinds = [its for its_family, its in in_air if its_family == family]
        if kinds:
            in_air.remove((family, kind if kind in kinds else kinds[0]))
        guessed, trusted = self.guessed, self.trusted
        if not (touch.kind or (len(set(kinds)) == 1 and None not in kinds and not trusted)):
            if led and None not in kinds:
                trusted |= {place}
            else:
                # A player who ignores the lights may have obeyed them before only by chance.
                guessed, trusted = guessed.union(trusted, [place]), _NONE
                in_air = [(its_family, None if its_family == family else its) for its_family, its in in_air]
        crossed = self.crossed if led or (len(kinds) == 1 and not astray) else self.crossed | {place}
        landed = self._replace(in_air=tuple(in_air), guessed=guessed, trusted=trusted, crossed=crossed)
        return landed.mixed_up(place) if self.unfollowed else landed

    def doubting(self, family: str, places: Collection[str] = ()) -> "Handling":
        """Note a mishap that leaves it open which piece of a family is in the air, and which are on these places."""
        return self._replace(mishap=True, guessed=self.guessed.union(places), in_air=(*self.in_air, (family, None)))

    def mixed_up(self, place: str) -> "Handling":
        """Note a mishap that may have left the wrong number of pieces on a place."""
        return self._replace(mishap=True, crossed=self.crossed | {place})

    def holding(self, lifted: Collection[str], partly: Partly) -> "Handling":
        """Note the pieces that are in the air together, and whether the move under way accounts for them all."""
        held = {piece for piece in lifted if piece not in partly.unseen}
        idle = self.idle if len(held) < HANDS or held.issubset(partly.pieces) else self.idle.union(held)
        return self._replace(idle=idle, overloaded=self.overloaded or len(held) > HANDS)

    def touched(self, touch: Touch, *, fits: bool) -> "Handling":
        """Note whether a touch left the pieces as some move does."""
        last = self.misplaced
        if fits and last is None:
            return self
        stayed = last is not None and not touch.at - last.at < OVERLAP_MS
        if stayed or (last and last.place in (touch.place, *touch.sources)):
            last = None
        astray = touch if touch.landed and not fits else None
        return self._replace(misplaced=astray or last, mishap=self.mishap or stayed or bool(astray and last))

    def played(self, pieces: Collection[str]) -> "Handling":
        """Note a move or a takeback, which accounts for these pieces."""
        return self._replace(idle=self.idle.difference(pieces))

    @property
    def went_wrong(self) -> bool:
        """Whether the pieces were handled in a way that no move explains."""
        return self.mishap or self.overloaded or bool(self.idle)
