"""The page's hands on a simulated board. A tap cannot say which pieces it means, so these do what a person would."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Annotated

from pydantic import Field

from hw.board import Board
from magmaboard.errors import Refused
from magmaboard.model.actions import Text, Who, action
from magmaboard.simulated_board.pace import PacedBench
from magmaboard.simulated_board.pieces import Pieces
from magmaboard.simulated_board.rig import PacedRig
from magmaboard.table import Table, is_ring, site_of
from magmaboard.tracker import Touch

_Site = Annotated[Text, Field(alias="site")]
_Source = Annotated[Text | None, Field(alias="from")]


class PageHands:
    """Lifts, places and enrols the true pieces for the page, with an eye on what the game expects."""

    def __init__(self, bench: PacedBench, table: Table) -> None:
        self.bench, self.pieces, self._table = bench, Pieces(bench, table), table
        self._tidied, self._placed = False, ""
        self.set_out_at: object = None
        """The line of the game whose pieces were set out when it was resumed, until one has been touched."""
        self._as_lit = ""
        """Where these hands last chose a piece for the player, who may go on to choose another."""

    def open_rig(self, board: Board, on_drawn: Callable[[], None]) -> PacedRig:
        """Open the real drivers of a board file on these pieces' bench."""
        return PacedRig(self.bench, board, on_drawn)

    def _expected(self) -> Mapping[str, list[str]]:
        if (play := self._table.play) is None or self._table.borrower:
            return {}
        return play.already_placed() if play.borrower else play.scenes.expected()

    def _surplus(self, place: str) -> int:
        """Return how many pieces a stack has more than belong there."""
        place = self._table.activity.box.pooled.get(place, place)
        return max(0, len(self._true().get(place, ())) - len(self._expected().get(place, ())))

    def _true(self) -> dict[str, list[str]]:
        kinds: dict[str, list[str]] = {}
        for place, stack in self.pieces.on.items():
            kinds.setdefault(self._table.activity.box.pooled.get(place, place), []).extend(one.kind for one in stack)
        return kinds

    def mistaken(self) -> list[str]:
        """Return the places where the game is mistaken about the pieces, in a way that the sensors cannot see."""
        expected, true = self._expected(), self._true()
        unseen = expected.keys() & true.keys() | (expected.keys() ^ true.keys()) & {*self._table.activity.box.pooled}
        return sorted(place for place in unseen if sorted(true.get(place, ())) != sorted(expected.get(place, ())))

    def overfull(self) -> list[str]:
        """Return the places that have more pieces than belong there."""
        return [place for place in self.pieces.on if self._surplus(place)]

    def out_of_their_sort(self) -> list[str]:
        """Return the places for stacks that have another sort of piece on them, which a switch takes for their own."""
        box = self._table.activity.box
        return [one for one, stack in self.pieces.on.items() if one in box.stacking and stack[-1].kind != box.stacked]

    def owed(self) -> dict[str, str]:
        """Return the kind for each place that the game takes a piece in the hand to have reached unseen."""
        held, true = {handful.pieces[-1].kind for handful in self.pieces.hands}, self._true()
        short = {place: Counter(self._expected().get(place)) - Counter(true.get(place)) for place in self.mistaken()}
        return {place: kind for place in short for kind in short[place] if kind in held and not self._surplus(place)}

    def tidy(self) -> None:
        """Set aside what is still in the hands once the game has no use for it, such as a row that was taken."""
        if self._table.scene.status not in ("ready", "over"):
            return
        place, self._as_lit = self._as_lit, ""
        if place and self.mistaken() == [place] and self.pieces.tray[kind := self._expected()[place][-1]]:
            self.pieces.lift(place)
            self.pieces.place(place, kind=kind)
        if self.pieces.hands and self._true() == self._expected():
            while self.pieces.hands:
                self.pieces.away()
            self._tidied = True

    @action("set-out", Who.ON_TURN, physical=True)
    def _set_out(self, lay: bool = True) -> None:
        self.pieces.set_out(lay=lay)

    def to_pour(self) -> list[str]:
        """Return the squares that a deal from the bag has still to fill, if the sensors will see what comes."""
        activity = self._table.busy_with
        is_pouring = self.bench.board.field and activity is self._table.activity.borrower and not self.pieces.hands
        return [touch.place for touch in activity.asked() if touch.landed and is_pouring]

    @action("pour", Who.ON_TURN, physical=True)
    def pour(self, site: Text | None = None) -> None:
        """Draw blind from the tray for one square of a deal, or for all that are left."""
        if not (places := [place for place in self.to_pour() if place not in self.pieces.on and site in (None, place)]):
            raise Refused("No deal is waiting to be poured. Deal from the bag on a board that sees colours.")
        bag = sorted(self.pieces.tray.elements())
        for place, kind in zip(places, self._table.context.rng.sample(bag, len(bag)), strict=False):
            self.pieces.place(place, kind=kind)

    @action("set-as-entered", Who.ON_TURN, physical=True)
    def _set_as_entered(self) -> None:
        self.pieces.resume_set_up()

    @action("lift", Who.ON_TURN, physical=True)
    def _lift(self, place: _Site) -> None:
        """Lift what is on a place. Of a stack with too many, the rest stay unless the lights ask for them too."""
        surplus, standing = self._surplus(place), len(self.pieces.on.get(place, ()))
        self._tidied = False
        play = self._table.play
        if play and play.reader.draws_pieces and not play.game.takebacks and place == self._placed:
            self.bench.begin("take-up")
        self.pieces.lift(place, surplus if 0 < surplus < standing else None)
        if place in self.pieces.on and Touch(place, False) in self._table.busy_with.asked():
            self.pieces.lift(place)

    @action("place", Who.ON_TURN, physical=True)
    def _place(self, place: _Site, source: _Source = None, kind: Text | None = None, as_lit: bool = False) -> None:
        """Put a piece down. ``as_lit`` finds the one that belongs there, in the hands, the tray or a wrong stack."""
        self._placed = place
        wanted = (self.owed().get(place) or self._table.busy_with.wanted().get(place)) if as_lit else None
        if wanted:
            self.place_wanted(place, wanted)
            return
        held = [handful.pieces[-1].kind for handful in self.pieces.hands if source in (None, handful.source)]
        box, kinds = self._table.activity.box, {*(held[-1:] if kind is None else [kind])}
        kinds |= {piece.kind for piece in self.pieces.on.get(place, ())}
        # No sensor would see a piece there, so nothing would say where one of another sort had gone.
        if place in box.stacking and (place in self.pieces.on or place in box.pooled) and kinds - {box.stacked}:
            raise Refused(f"That piece cannot go on {place} now. Put it somewhere else.")
        self.pieces.place(place, source, kind)

    def place_wanted(self, place: str, wanted: str) -> None:
        """Give a place the pieces of a kind that it lacks."""
        pieces, lacking = self.pieces, max(1, len(self._expected().get(place, ())) - len(self._true().get(place, ())))
        held = [handful for handful in pieces.hands if handful.pieces[-1].kind == wanted]
        astray = {*self.overfull(), *self.mistaken()} - {place}
        overfull = [one for one, stack in pieces.on.items() if stack[-1].kind == wanted and one in astray]
        if held:
            pieces.put_down(min(reversed(held), key=lambda one: len(one.pieces) != lacking), place, lacking)
        elif pieces.tray[wanted] and not (overfull and self._table.scene.status != "setup"):
            self._as_lit = "" if self._table.activity.box.stacking else place
            for _ in range(min(lacking, pieces.tray[wanted])):
                pieces.place(place, kind=wanted)
        elif overfull:
            source = max(overfull, key=lambda one: len(pieces.on[one]))
            self.bench.begin("lift")
            pieces.lift(source, min(lacking, self._surplus(source) or 1))
            self.bench.begin("place")
            pieces.place(place)
        elif pieces.hands:
            pieces.place(place)
        else:
            raise Refused("The piece for that place is elsewhere on the board. The menu can set the pieces right.")

    def tile_to_turn(self) -> tuple[str, str] | None:
        """Return how a tile lies and how it should, if the lights ask for it to be turned. No tap can say that."""
        tracker = self._table.busy_with.tracker
        step = tracker.guide.step if tracker and tracker.guide else None
        return (
            (step.take[0], step.put[0]) if step and step.take and step.put and is_ring(site_of(step.put[0])) else None
        )

    @action("turn-tile", Who.ON_TURN, physical=True)
    def _turn_tile(self) -> None:
        if (places := self.tile_to_turn()) is None or places[0] not in self.pieces.on:
            raise Refused("The lights ask for no tile to be turned.")
        self.pieces.lift(places[0])
        self.bench.begin("place")
        self.pieces.place(places[1], places[0])

    @action("away", Who.ANYONE, physical=True)
    def _away(self, source: _Source = None) -> None:
        if self.pieces.hands or not self._tidied:
            self.pieces.away(source)

    @action("tap", Who.ON_TURN, physical=True)
    def _tap(self, kind: Text | None = None) -> None:
        self.pieces.tap(kind)

    @action("show-tag", Who.OWNER, physical=True)
    def _show_tag(self, spare: bool = False) -> None:
        """Show the board the next piece of the kind being enrolled, or one that has been given a spare tag."""
        if (enrolled := self._table.busy_with.enrols) is None:
            raise Refused("No tags are being enrolled. Choose a kind of piece under Tags first.")
        tag, board = self.pieces.fit_spare(enrolled) if spare else self.pieces.next_tag(enrolled), self.bench.board
        if board.has_pad:
            self.pieces.hold_to_pad(tag)
        elif place := next((one for one, stack in self.pieces.on.items() if stack[-1].tag == tag), None):
            self.pieces.lift(place)
            self.bench.begin("replace")
            self.pieces.place(place, place)
        elif empty := sorted(board.tagged - self.pieces.on.keys()):
            self.bench.put(empty[0], tag)
            self.bench.begin("withdraw")
            self.bench.remove(empty[0])
        else:
            raise Refused("Every reader has a piece on it. Lift one first.")
