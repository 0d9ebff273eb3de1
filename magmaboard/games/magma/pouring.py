"""A deal on a board that sees colours: the pieces are poured from the bag on to the squares, in any order."""

from collections import Counter
from collections.abc import Collection, Sequence

from magmaboard.games.magma.dealing import CENTRE, DEALT_SQUARES, Drawing, bag_of
from magmaboard.games.magma.reader import medium_colour, piece_name
from magmaboard.lights.scene import Scene
from magmaboard.model import Json, Viewer, count, listed
from magmaboard.table.scenes import stranger_words
from magmaboard.tracker import STRANGER, Touch
from rules.magma import GAP, SQUARES
from rules.magma.board import solved_position


class Pouring(Drawing):
    """Takes the deal from whatever stands on the board. Only a piece on a failed sensor has its colour entered."""

    def _seen(self) -> dict[str, str]:
        """Return the colour on each dealt square whose sensor gives one."""
        standing = self.context.occupancy.standing
        return {square: medium_colour(kind) for square, kind in standing.items() if kind and square != CENTRE}

    def _surplus(self) -> tuple[list[str], str] | None:
        """Return the squares of the first pieces that cannot be part of a deal, and what to do about them."""
        seen, bag = self._seen(), bag_of(self._design)
        if strangers := sorted(square for square, colour in seen.items() if colour == STRANGER):
            return strangers, stranger_words(self.context.board, listed(strangers), several=len(strangers) > 1)
        if extra := Counter(seen.values()) - bag:
            colour = min(extra)
            squares, name = sorted(square for square in seen if seen[square] == colour), piece_name(colour)
            if not bag[colour]:
                return squares, f"This design has no {name}. Take it off {listed(squares)}."
            dealt = count(bag[colour], "piece")
            return squares, f"The deal has {dealt} like the {name}. Take {extra[colour]} of the lit ones off."
        if "".join(seen.get(square, GAP) for square in SQUARES) == solved_position(self._design):
            return sorted(seen), "That is the design itself. Put the pieces back in the bag, and pour them again."
        return None

    @property
    def is_poured(self) -> bool:
        """Whether a whole deal stands on the board, and nothing else."""
        return len(self._seen()) == len(self.context.occupancy.standing) == len(DEALT_SQUARES) and not self._surplus()

    @property
    def _is_seen_whole(self) -> bool:
        """Whether the sensors give every colour so far, and the board is ready for more."""
        standing = self.context.occupancy.standing
        return not self._notes.clearing and CENTRE not in standing and standing.keys() <= self._named().keys()

    def _named(self) -> dict[str, str]:
        standing = self.context.occupancy.standing
        return {square: colour for square, colour in self._notes.drawn.items() if square in standing} | self._seen()

    @property
    def _empty(self) -> list[str]:
        return [square for square in DEALT_SQUARES if square not in self.context.occupancy.standing]

    @property
    def uses_knob(self) -> bool:
        return self.entering is not None

    @property
    def entering(self) -> Json | None:
        return None if self._is_seen_whole else super().entering

    def asked(self) -> list[Touch]:
        if not self._is_seen_whole:
            return super().asked()
        if surplus := self._surplus():
            return [Touch(square, False) for square in surplus[0]]
        return [Touch(square, True) for square in self._empty]

    def unseen(self, sites: Collection[str]) -> Touch | None:
        """The pieces go down in any order, so OK stands for one on a blind square only once the rest are down."""
        return super().unseen(sites) if set(self._empty) <= set(sites) or self._notes.clearing else None

    def scene(self) -> Scene:
        if not self._is_seen_whole:
            return super().scene()
        if surplus := self._surplus():
            return Scene("setup", surplus[1]).cue("take", surplus[0])
        words = f"Pour the pieces on to the lit squares, in any order: {len(self._empty)} to go."
        if not self._notes.drawn and self._play.game.state.player == 1:
            words = f"Set one {piece_name(self._design[12])} aside, and put the other 24 in the bag. {words}"
        return Scene("setup", words).cue("put", self._empty)

    def touch(self, touch: Touch) -> None:
        if self._play.borrower is self:
            self._look()
        else:
            self._play.touch(touch)

    def catch_up(self, missed: Sequence[Touch] = ()) -> None:
        self._play.catch_up(missed)
        self._look()

    def _look(self) -> None:
        notes, standing = self._notes, self.context.occupancy.standing
        notes.clearing &= bool(standing)
        if notes.clearing:
            return
        named, left, notes.drawn = self._named(), bag_of(self._design), {}
        for square, colour in named.items():
            if left[colour]:
                notes.drawn[square], left[colour] = colour, left[colour] - 1
        if not self._left and (CENTRE in standing or self._surplus()):
            notes.drawn.popitem()  # A saved draw is never a whole one.
        elif not self._left:
            self._finish()

    def offers(self, viewer: Viewer) -> list[Json]:
        return []
