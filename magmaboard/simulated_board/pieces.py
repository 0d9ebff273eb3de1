"""The true whereabouts of a simulated board's pieces. The companion knows only what its sensors make of them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from hw.sim import Bench
from magmaboard.errors import Refused
from magmaboard.lights.scene import Scene
from magmaboard.simulated_board.tags import PieceTags
from magmaboard.table import Activity, Table, TableContext, is_ring, site_of

USUAL_ALIKE = 5
"""How many pieces of a kind there are to enrol, where no open game says."""


class Piece(NamedTuple):
    """One piece, with the UID of its tag if it has one."""

    kind: str
    tag: str | None


@dataclass(frozen=True, slots=True)
class Handful:
    """What one lift took up."""

    pieces: list[Piece]
    source: str | None


class _SettingOut(Activity):
    """Has the board until the sensors have seen what was done."""

    def __init__(self, context: TableContext, bench: Bench) -> None:
        super().__init__(context)
        self._bench = bench

    def scene(self) -> Scene:
        return Scene("setup", "One moment…")

    @property
    def done(self) -> bool:
        return self._bench.settled


class Pieces:
    """Keeps each piece on a place, in a hand, or in the tray. Whatever no hand could do raises ``Refused``."""

    def __init__(self, bench: Bench, table: Table) -> None:
        self.bench, self._table = bench, table
        self.on: dict[str, list[Piece]] = {}
        self.hands: list[Handful] = []
        self._aside: list[Handful] = []
        self._tags, self._taps = PieceTags(table), 0
        self._on_pad = ""

    def follow(self, table: Table) -> None:
        """Stay as they are, at a table that has been started afresh."""
        self._table = self._tags.table = table

    @property
    def tray(self) -> Counter[str]:
        """The pieces of the game that are neither on the board nor in a hand."""
        return self._table.activity.box.counts - Counter(piece.kind for piece in self._out())

    @property
    def being_set_out(self) -> bool:
        """Whether the game is looking away, until the sensors have seen every piece that was laid."""
        return isinstance(self._table.borrower, _SettingOut)

    def clear(self) -> None:
        """Sweep everything into the tray."""
        for place in list(self.on):
            self.lift(place)
        self.hands, self._aside = [], []

    def lay(self, arrangement: Mapping[str, list[str]] | None = None) -> None:
        """Set every piece where the game has it, or else just these."""
        self.clear()
        for place, kinds in (self._table.activity.arrangement() if arrangement is None else arrangement).items():
            for kind in kinds:
                self._put(place, [self._new(kind)])

    def set_out(self, *, lay: bool = True) -> None:
        """Lay the pieces, or else clear them, all at once, while the game looks away."""
        self._lay_unseen(None if lay else {})
        if lay and self._table.play:
            self._table.play.settle()

    def resume_set_up(self) -> None:
        """Lay the pieces that a set-up had got as far as, and no others, while the game looks away."""
        self._lay_unseen(self._table.activity.already_placed())

    def _lay_unseen(self, arrangement: Mapping[str, list[str]] | None) -> None:
        self.lay(arrangement)
        self._table.borrower = self._table.rig_borrower or _SettingOut(self._table.context, self.bench)

    def where(self, kind: str) -> str | None:
        """Return a place that has a piece of this kind."""
        return next((place for place, pieces in self.on.items() if pieces[-1].kind == kind), None)

    def lift(self, place: str, count: int | None = None) -> None:
        """Pick up whatever is on a place, or only so many pieces from the top."""
        if place not in self.on:
            raise Refused(f"Nothing stands on {place[:20]}, so nothing can be lifted there.")
        stack = self.on.pop(place)
        staying = stack[:-count] if count else []
        self.hands.append(Handful(stack[len(staying) :], place))
        ring, turned, _ = place.partition(".turn=")
        if turned:
            self.bench.turn_tile(ring, None)
        else:
            self.bench.remove(place)
        if staying:
            self._put(place, staying)  # Within one instant, so no sensor sees the place empty.

    def place(self, place: str, source: str | None = None, kind: str | None = None) -> None:
        """Put down what was lifted last, or what came from ``source``, or a piece of a ``kind`` from the tray."""
        self._check_room(place)
        if kind is None:
            self._put(place, self._take(source).pieces)
        elif self.tray[kind]:
            self._put(place, [self._new(kind)])
        else:
            raise Refused("No piece of that kind is left in the tray.")

    def put_down(self, handful: Handful, place: str, most: int) -> None:
        """Put down at most so many pieces of a handful, and keep the rest in the hand."""
        self._check_room(place)
        rest = [Handful(handful.pieces[most:], handful.source)] if handful.pieces[most:] else []
        self.hands = [*(other for other in self.hands if other is not handful), *rest]
        self._put(place, handful.pieces[:most])

    def away(self, source: str | None = None) -> None:
        """Set what was lifted last, or what came from ``source``, beside the board."""
        if not self.hands:
            raise Refused("The hands are empty. Lift a piece first.")
        handful = self._take(source)
        self._aside = [*(other for other in self._aside if other.source != handful.source), handful]

    def tap(self, kind: str | None = None) -> None:
        """Hold the piece in the hand, or one of a ``kind``, to the scan pad, until it is placed or another comes."""
        box = self._table.activity.box
        held = [piece for handful in self.hands for piece in handful.pieces if kind in (None, piece.kind)]
        known = (box.tag_of(one) for one in box.counts if kind in (one, box.tag_of(one)))
        if not self.bench.board.has_pad:
            raise Refused(f"{self.bench.board.name} has no scan pad.")
        if held:
            self.hold_to_pad(held[-1].tag)
        elif kind and (enrolled := next(known, kind if kind == self._table.busy_with.enrols else None)):
            self.hold_to_pad(self.next_tag(enrolled))
        else:
            raise Refused("There is no such piece to tap. Lift one, or name one of this game.")

    def next_tag(self, enrolled: str) -> str:
        """Return the tag of each piece in turn that is enrolled as this, or should be."""
        box = self._table.activity.box
        self._taps += 1
        alike = sum(box.tag_of(kind) == enrolled for kind in box.counts.elements()) or USUAL_ALIKE
        return self._tags.of(enrolled, self._taps % alike)

    def fit_spare(self, enrolled: str) -> str:
        """Give one piece a spare tag in place of its own, wherever it is, and return the new tag."""
        old, new = self._tags.fit_spare(enrolled)
        for pieces in (*self.on.values(), *(handful.pieces for handful in (*self.hands, *self._aside))):
            pieces[:] = [piece._replace(tag=new) if piece.tag == old else piece for piece in pieces]
        for place in [place for place, pieces in self.on.items() if new in (piece.tag for piece in pieces)]:
            self.lift(place)
            self.place(place)
        return new

    def hold_to_pad(self, tag: str | None) -> None:
        self._on_pad = tag or ""
        self.bench.hold_to_pad(tag)

    def _check_room(self, place: str) -> None:
        if place in self._table.activity.box.stacking:
            return
        site, turned, sides = place.partition("=")
        known = site in self.bench.board.sensed or site in self._table.context.health.blind
        if not known or (sides not in tuple("012345") if is_ring(site) else turned):
            raise Refused(f"{place[:20]!r} is not a sensed place on {self.bench.board.name}.")
        if turned and any(site_of(other) == site for other in self.on):
            raise Refused(f"A tile lies on {place.partition('.')[0]} already. Lift it first.")
        if place in self.on:
            raise Refused(f"A piece stands on {place} already. Lift it first.")

    def _out(self) -> list[Piece]:
        return [
            piece for pieces in (*self.on.values(), *(handful.pieces for handful in self.hands)) for piece in pieces
        ]

    def _take(self, source: str | None) -> Handful:
        for handfuls in (self.hands, self._aside):
            for index in reversed(range(len(handfuls))):
                if source in (None, handfuls[index].source):
                    return handfuls.pop(index)
        raise Refused(f"No piece has been lifted{f' from {source[:20]}' if source else ''}. Lift one first.")

    def _put(self, place: str, pieces: list[Piece]) -> None:
        self.on.setdefault(place, []).extend(pieces)
        if self._on_pad in (piece.tag for piece in pieces):
            self.hold_to_pad(None)
        ring, turned, sides = place.partition(".turn=")
        if turned:
            self.bench.turn_tile(ring, int(sides))
        for piece in () if turned else pieces:
            self.bench.put(place, piece.tag, self._table.activity.box.tag_of(piece.kind))

    def _new(self, kind: str) -> Piece:
        out = {piece.tag for piece in self._out()}
        tags = (self._tag(kind, number) for number in range(len(out) + 1))
        piece = Piece(kind, next(tag for tag in tags if tag is None or tag not in out))
        self._aside = [handful for handful in self._aside if piece not in handful.pieces]
        return piece

    def _tag(self, kind: str, number: int) -> str | None:
        enrolled = self._table.activity.box.tag_of(kind)
        return enrolled and self._tags.of(enrolled, number)
