"""Decides, touch by touch, whether the hands are playing or need leading."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from math import inf
from typing import Generic, Literal

from magmaboard.model import Line, S
from magmaboard.tracker.beam import Beam, Possibility
from magmaboard.tracker.guide import Guide, Mend
from magmaboard.tracker.handling import Handling
from magmaboard.tracker.placing import Layout, Placing, Standing, kind_of
from magmaboard.tracker.plausibility import GRACE_MS, HANDS, MUDDLE, READING_MS
from magmaboard.tracker.reader import MoveReader, Partly, Wrong
from magmaboard.tracker.touch import Touch, distance

Errand = Literal["setup", "undo", "redo", "changed", "unsure", "out-of-turn"]
"""Why the lights lead with play suspended: a deal, a takeback or its reverse, an unseen change, a muddle, or a move
for somebody else's seat."""
ASKED_FOR = ("setup", "undo", "redo")
"""The errands that are no mistake."""
_NO_TOUCH = Touch("", False, at=-inf)


@dataclass(frozen=True, eq=False, slots=True)
class Tracker(Generic[S]):
    """All that touches change in a game. It is immutable: each method returns the tracker that follows.

    Play is followed through a ``Beam``. When nothing in it fits, a ``Guide`` shows the way back while the beam goes on
    listening, so that a player may mend things in any other way too. On an ``errand`` the guide alone listens.
    """

    reader: MoveReader[S]
    _beam: Beam[S]
    guide: Guide | None = None
    errand: Errand | None = None
    to_check: tuple[str, ...] = ()
    """The places whose pieces the sensors cannot vouch for."""
    handling: Handling = Handling()  # noqa: RUF009
    _touched_at: float = -inf
    moved_by: Touch = _NO_TOUCH
    """The touch that made the last move, if a touch did."""
    touches: int = 0
    """How many touches there have been in play, as against on errands."""
    _lights_seen: bool = False
    """Whether the guide has been lit for the players to obey."""

    @staticmethod
    def at(reader: MoveReader[S], line: Line[S], to_check: Iterable[str] = ()) -> "Tracker[S]":
        """Return a tracker whose pieces stand just as this line has them."""
        return Tracker(reader, Beam(reader, (Possibility(line, Placing()),)), to_check=tuple(sorted(to_check)))

    # What is believed

    @property
    def line(self) -> Line[S]:
        """The game so far."""
        return self._beam.open[0].line

    @property
    def layout(self) -> Layout:
        """How the game's position stands on the table."""
        return self.reader.layout(self.line.state)

    @property
    def placing(self) -> Placing:
        """How the pieces differ from that."""
        return self._beam.open[0].placing

    @property
    def partly(self) -> Partly | None:
        """The move that is under way."""
        return verdict if isinstance(verdict := self._beam.open[0].verdict, Partly) else None

    @property
    def wrong(self) -> Wrong | None:
        """The mistake, if no move explains the pieces."""
        return verdict if isinstance(verdict := self._beam.open[0].verdict, Wrong) else None

    @property
    def at_rest(self) -> bool:
        """Whether the board matches the game, with nothing in the air."""
        return self.guide is None and not self.placing.where

    @property
    def asks_for_check(self) -> bool:
        return bool(self.to_check) and not (self.guide or self.line.state.over)

    @property
    def had_mishap(self) -> bool:
        """Whether a piece has gone astray since the board was last at rest."""
        return self.handling.mishap

    @property
    def may_have_moved_on(self) -> bool:
        """Whether another reading fits, in which a piece has been put down for the next move."""
        rivals = (one for one in self._beam.open if one.fits and one.line is not self.line and not one.placing.held)
        return any(one.line.length + bool(one.placing.moved) > self.line.length for one in rivals)

    @property
    def stray(self) -> str | None:
        """Where the only piece stands that came from nowhere, if there is just one and no move brings it there."""
        strays = [*self.placing.newcomers]
        return strays[0] if len(strays) == 1 and not (self.partly and strays[0] in self.partly.pieces) else None

    def standing(self) -> dict[str, str | None]:
        """Return what is believed to stand on each occupied site."""
        return dict(self.guide.board) if self.guide else self.placing.standing(self.layout)

    def held(self) -> list[str]:
        """Return the kinds believed to be in the hands."""
        return list(self.guide.held) if self.guide else [self.layout[piece] for piece in self.placing.held]

    def kind_on(self, site: str) -> str | None:
        """Return the kind believed to stand on a site, if that is known."""
        if self.guide:
            return self.guide.board.get(site)
        piece = self.placing.piece_on(site, layout := self.layout)
        return piece and kind_of(piece, layout)

    def source_of_stray(self, among: Iterable[str]) -> str | None:
        """Return the one site, among these, whose missed lift would explain the piece that came from nowhere."""
        reader, layout, sources = self.reader, self.layout, []
        if reader.draws_pieces or self.errand or not (stray := self.stray):
            return None
        for site in among:
            alike = reader.family(site) == reader.family(stray) and self.kind_on(stray) in (None, layout.get(site))
            if alike and site in layout and site not in self.placing.where:
                best = self._come_from(site, stray, asked=layout[site]).best
                sources += [(best.rank, site)] * best.fits
        sources.sort()
        return sources[0][1] if len(sources) == 1 or (sources and sources[0][0] < sources[1][0]) else None

    # What touches do

    def after(self, touch: Touch) -> "Tracker[S]":
        """Follow a touch."""
        reader, guide, beam, place = self.reader, self.guide, self._beam, touch.place
        if touch.blink and self._is_jolt(touch):
            return self
        touch, quiet = self._as_read(touch) if touch.landed else touch, touch.at - self._touched_at
        seen = guide is not None and (self._lights_seen or quiet >= GRACE_MS)
        guide, obeyed = guide.after(touch) if guide else (None, False)
        stray = None if touch.landed or not touch.kind or reader.draws_pieces or reader.sole_kind(place) else self.stray
        if stray and stray != place and self.kind_on(stray) == (self.kind_on(place) or ""):
            # Where sensors name the pieces, a landing may be seen before its lift.
            beam, guide = self._come_from(place, stray), None
        elif not self.errand:
            beam = beam.after(touch, quiet, guide.board[place] if guide and obeyed and touch.landed else None)
        moved_by = self.moved_by if beam.best.line is self.line else touch
        touches = self.touches + (not (self.errand or touch.blink))
        new = Tracker(reader, beam, guide, self.errand, self.to_check, self.handling, touch.at, moved_by, touches, seen)
        if reader.is_loose(place):
            too_soon = touch.landed and quiet < READING_MS and self.wrong
            # Nothing else has seen the new tracker yet, and a copy would keep the lights waiting.
            object.__setattr__(new, "handling", new._handling_after(touch, self, led=seen and obeyed and not too_soon))
        return new._guided(obeyed=obeyed or (touch.blink and guide is self.guide))._checked(self)

    def after_unfollowed(self, touch: Touch) -> "Tracker[S]":
        """Note a touch on a place where pieces lie that are out of play."""
        return replace(self, handling=self.handling._replace(unfollowed=not touch.landed))

    def _is_jolt(self, blink: Touch) -> bool:
        """Whether no other piece could have replaced one that blinked."""
        others = blink.sources or self.placing.held or self.held() or blink.place in self._beam.late_lifts
        return not others and blink.place in self.standing()

    def _as_read(self, touch: Touch) -> Touch:
        """Return a landing with its kind in this game, and only the sources that its piece could have slid from."""
        reader, place = self.reader, touch.place
        kind = (touch.kind and reader.kind_of_tag(touch.kind)) or reader.sole_kind(place)
        slide = touch._replace(kind=kind).sliding_from(lambda source: reader.family(source) == reader.family(place))
        # A piece that is under way, or one from the next square, is a likelier arrival than one from beyond.
        near = slide.sliding_from(lambda source: distance(source, place) <= 1)
        return near if near.sources or not slide.sources or reader.draws_pieces or self.held() else slide

    def _come_from(self, site: str, stray: str, asked: str | None = None) -> Beam[S]:
        """Return the beam if the piece that came to ``stray`` from nowhere was the one on this site."""
        kind, beam = self.kind_on(site), self._beam
        return beam.after(Touch(stray, False)).after(Touch(site, False)).after(Touch(stray, True, kind), asked=asked)

    def _handling_after(self, touch: Touch, before: "Tracker[S]", *, led: bool) -> Handling:
        reader, handling, place, family = self.reader, self.handling, touch.place, self.reader.family(touch.place)
        held = reader.carried(self.line.state, self.placing.held)
        if family:
            held = [piece for piece in held if reader.family(piece) == family]
        if self._lights_seen and before.guide and (self.errand not in ASKED_FOR or before.guide.strayed):
            handling = handling._replace(mishap=True)
        if before.guide and before.guide.plan and self.guide and not (self.guide.plan or led):
            handling = handling.mixed_up(place)
        if touch.blink and (touch.together or len(held) != 1):
            return handling  # No hand was free to have made it, or else the table was bumped.
        if touch.blink or not touch.landed:
            handling = handling.lift(touch, family, before.kind_on(place), led=led)
        if touch.sources and before.placing.held and self._beam.near_mistakes() and not self.wrong:
            handling = handling.doubting(family)  # Only a slide makes this legal, and the held piece could have landed.
        elif before.guide and reader.draws_pieces and before.wrong and not (touch.landed or self.wrong or led):
            # A lift elsewhere has made a move of a landing, which seemed to be of a piece from the board.
            astray = {*before.placing.moved.values()} - before.placing.newcomers.keys()
            handling = handling.doubting(family, astray) if astray and place not in astray else handling
        if touch.landed:
            handling = handling.land(touch, family, self.kind_on(place), led=led, astray=before.guide is not None)
        held = [*held, place] if touch.blink and place not in held else held
        if len(held) >= HANDS:
            handling = handling.holding(held, self.partly or Partly(None))
        # In a game that draws pieces, a landing that looks wrong is often the next turn, made by the other hand.
        # A piece of a known kind can still be taken for another in the air, which may be a stack.
        fits = not self.wrong or bool(touch.kind and not held)
        return handling if reader.draws_pieces else handling.touched(touch, fits=fits)

    def _guided(self, *, obeyed: bool = False, afresh: bool = False) -> "Tracker[S]":
        """Start, keep or dismiss the guide."""
        guide, wrong = self.guide, self.wrong
        if guide and guide.done and (self.errand or (wrong and guide.target == self.layout)):
            return self._afresh(self.line)
        if self.errand or not (guide or wrong):
            return self
        if not wrong:
            return self if guide and obeyed and self._on_their_way_home(guide) else replace(self, guide=None)
        target = self.layout if wrong.target is None else wrong.target
        if guide and not (afresh or guide.done) and guide.target == target:
            return self
        board, held = self._beam.agreed()
        singly = bool(self.reader.uncounted(self.line.state, target))
        guide = replace(Guide.towards(self.reader, target, board, held), singly=singly)
        muddled = self._colours([site for site, kind in board.items() if not kind]) >= MUDDLE
        return replace(self, guide=guide).leading("unsure") if guide.done or muddled else replace(self, guide=guide)

    def _on_their_way_home(self, guide: Guide) -> bool:
        """Whether the held pieces were lifted for a repair, though they may look like the start of a move.

        A guide only one touch old may have come of a brushed square, and must not hold up two-handed play.
        """
        held, leads_home = self.placing.held, guide.target == self.layout and not self.placing.moved
        return leads_home and bool(held) and (len(held) == 1 or guide.touches > 1)

    def _checked(self, before: "Tracker[S]") -> "Tracker[S]":
        """End the last check if the game has moved on, and begin one if the board has come to rest in doubt."""
        new = self
        if self.line is not before.line:
            changed = {place for place, _ in before.layout.items() ^ self.layout.items()}
            changed |= before.placing.where.keys() - self.placing.held
            new = replace(self, to_check=(), handling=self.handling.played(changed))
        if not new.at_rest:
            return new
        handling, layout, doubted = new.handling, self.layout, set[str]()
        if handling.went_wrong:
            guessed = handling.guessed.intersection(layout)
            if handling.overloaded and self._colours(guessed) >= MUDDLE:
                return new.leading("unsure", standing={**layout, **dict.fromkeys(guessed)})
            doubted = {*guessed, *self.reader.uncounted(self.line.state, handling.crossed)}
        to_check = tuple(sorted(doubted.union(new.to_check, new._beam.disputed())))
        # After a mishap the words say what stands there, so no other account of it may come back.
        return replace(new._afresh(self.line) if doubted else new, to_check=to_check, handling=Handling())

    def _colours(self, sites: Collection[str]) -> int:
        return len({self.reader.colour(self.layout[site]) for site in sites if site in self.layout})

    def _afresh(self, line: Line[S]) -> "Tracker[S]":
        """Take it that the pieces stand as this line has them. Pieces that were laid out by name leave no doubt."""
        handling = Handling() if self.errand in ("setup", "unsure") else self.handling
        return replace(self, _beam=Tracker.at(self.reader, line)._beam, guide=None, errand=None, handling=handling)

    # What else changes it

    def tapped(self, kind: str) -> "Tracker[S]":
        """Take it that the piece in the hand is of this kind."""
        return replace(self, guide=self.guide and self.guide.tapped(kind))

    def reread(self, signal: str | None = None) -> "Tracker[S]":
        """Ask the game again, after a button, an entry or an answer that it takes into account."""
        if self.errand:
            return self
        return replace(self, _beam=self._beam.reread(signal))._guided(afresh=True)._checked(self)

    def closed(self) -> "Tracker[S]":
        """Close the moves so far to amendment, because a hand has made an entry, and so held no piece."""
        overloaded = self.handling.overloaded or len(self._beam.in_hands(self._beam.best)) >= HANDS
        return replace(self, _beam=self._beam.closed(), handling=self.handling._replace(overloaded=overloaded))

    def checked(self) -> "Tracker[S]":
        """Take the player's word that the pieces stand as the check says."""
        return replace(self.closed(), to_check=())

    def settled(self, line: Line[S], to_check: tuple[str, ...] = ()) -> "Tracker[S]":
        """Take the player's word that the pieces stand just as this line has them."""
        return replace(self._afresh(line), to_check=to_check, handling=Handling())

    def leading(
        self, errand: Errand, line: Line[S] | None = None, standing: Standing | None = None, plan: Iterable[Mend] = ()
    ) -> "Tracker[S]":
        """Suspend play and lead the hands to a line's position, from these pieces or from those believed.

        A ``plan`` is given up if the pieces do not allow it, or if they were being repaired.
        """
        new, steps = self.suspended(errand, line, standing), tuple(plan)
        if steps and new.guide:
            guide = new.guide.planning(() if self.guide and self.errand not in ("undo", "redo") else steps)
            handling = new.handling if guide.plan else new.handling.mixed_up(steps[0].places[0])
            new = replace(new, guide=guide, handling=handling)
        return new._guided()._checked(self)

    def suspended(self, errand: Errand, line: Line[S] | None = None, standing: Standing | None = None) -> "Tracker[S]":
        """Do as ``leading`` does, even if the pieces are in place, so that the next touch makes no move."""
        board, held = (self.standing(), self.held()) if self.guide else self._beam.agreed()
        new = replace(self._afresh(line), moved_by=_NO_TOUCH) if line else self._afresh(self.line)
        guide = Guide.towards(self.reader, new.layout, *((board, held) if standing is None else (standing,)))
        to_check = () if errand == "setup" else self.to_check
        return replace(new, guide=guide, errand=errand, to_check=to_check, _lights_seen=errand in ASKED_FOR)

    def caught_up(self, sensed: Standing) -> "Tracker[S]":
        """Compare the game with a board that may have changed unseen. Only a move that was seen to begin may end."""
        believed = self.standing()
        gone = [site for site, kind in believed.items() if site not in sensed or sensed[site] not in (None, kind)]
        come = [site for site in sensed if site not in believed or site in gone]
        if not gone and not come:
            return self
        if self.guide is None and (beam := self._carried_on(gone, come, sensed)):
            return replace(self, _beam=beam)._checked(self)
        board = {site: sensed[site] if site in come else believed[site] for site in sensed}
        if other := next(iter(self.reader.neighbours(self.line, sensed.keys())), None):
            # A whole move made unseen also shifts pieces between sites that look untouched.
            layout = self.reader.layout(other.state)
            board.update({site: sensed[site] for site in sensed if layout[site] != board[site]})
        return self.leading(self.errand or "changed", standing=board)

    def _carried_on(self, gone: list[str], come: list[str], sensed: Standing) -> Beam[S] | None:
        """Return the beam after these changes, if they only carry on, finish or abandon what the hands had begun."""
        begun, beam = {*self.placing.where, *(self.partly.pieces if self.partly else ())}, self._beam.closed()
        if not (self.placing.where or self.partly) or not begun.union(self.placing.moved.values()).issuperset(gone):
            return None
        landings = (Touch(site, True, sensed[site] or self.reader.sole_kind(site)) for site in come)
        for touch in (*(Touch(site, False) for site in gone), *landings):
            beam = beam.after(touch)
        best = beam.best
        finished = best.line.before is self.line and not best.placing.where
        unfinished = best.line is self.line and begun.issuperset(best.placing.where)
        return beam if best.fits and (finished or unfinished) else None
