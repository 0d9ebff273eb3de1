"""Decides, touch by touch, whether the hands are playing or need leading."""

from collections.abc import Iterable
from typing import Generic, Literal

from magmaboard.model import Line, S
from magmaboard.tracker.guide import Guide
from magmaboard.tracker.placing import NO_SOURCES, Layout, Sources, Standing, kind_of
from magmaboard.tracker.possibilities import MUDDLE, Possibilities, Possibility
from magmaboard.tracker.reader import MoveReader, Partly, Wrong

Errand = Literal["setup", "undo", "redo", "changed", "unsure", "out-of-turn"]
"""Why the lights lead with play suspended: a deal, a takeback or its reverse, an unseen change, a muddle, or a move
for somebody else's seat."""


class Tracker(Generic[S]):
    """Turns lifts and landings into a game. It never looks at a clock.

    Play is followed through ``Possibilities``. When none fits, a ``Guide`` shows the way back while they go on
    listening, so that a player may mend things in any other way too. On an ``errand`` the guide alone listens.
    """

    def __init__(self, reader: MoveReader[S], line: Line[S]) -> None:
        self._reader = reader
        self.guide: Guide | None = None
        self.errand: Errand | None = None
        self._possibilities = Possibilities(reader, line)

    @property
    def best(self) -> Possibility[S]:
        """What is believed."""
        return self._possibilities.best

    @property
    def line(self) -> Line[S]:
        """The game so far."""
        return self._possibilities.best.line

    @property
    def layout(self) -> Layout:
        """How the game's position stands on the table."""
        return self._reader.layout(self.line.state)

    @property
    def at_rest(self) -> bool:
        """Whether the board matches the game, with nothing in the air."""
        return self.guide is None and not self.best.placing.where

    def standing(self) -> dict[str, str | None]:
        """Return what is believed to stand on each occupied site."""
        return dict(self.guide.board) if self.guide else self.best.placing.standing(self.layout)

    def held(self) -> list[str]:
        """Return the kinds believed to be in the hands."""
        return list(self.guide.held) if self.guide else [self.layout[piece] for piece in self.best.placing.held]

    def kind_on(self, site: str) -> str | None:
        """Return the kind believed to stand on a site, if that is known."""
        if self.guide:
            return self.guide.board.get(site)
        layout = self.layout
        piece = self.best.placing.piece_on(site, layout)
        return piece and kind_of(piece, layout)

    def lift(self, site: str, *, tagged: bool = False) -> None:
        """Follow a lift from a site, which has a reader if ``tagged``."""
        # A piece that slid has left already, and it was the landing that obeyed the lights or did not.
        obeyed = self.guide is not None and (site not in self.guide.board or self.guide.lift(site))
        if not self.errand:
            self._possibilities.lift(site, identified=tagged)
        self._review(obeyed=obeyed)

    def lift_to(self, site: str, stray: str) -> None:
        """Follow a lift, and take the piece for one of its kind that has already come to ``stray`` from nowhere."""
        kind = self.kind_on(site)
        for lifted in (stray, site):
            self._possibilities.lift(lifted, identified=True)
        self._possibilities.land(stray, kind)
        self._review(afresh=True)

    def land(
        self, site: str, kind: str | None = None, sources: Sources = NO_SOURCES, *, may_be_new: bool = True
    ) -> None:
        """Follow a landing, whose ``kind`` a tag may give. The piece may have slid from one of ``sources``."""
        kind = kind or self._reader.sole_kind(site)
        if self.guide and (source := self.guide.slid_from(sources, site)):
            self.guide.lift(source)
        obeyed = self.guide is not None and self.guide.land(site, kind)
        if not self.errand:
            self._possibilities.plain_only = obeyed
            likely = self.guide.board[site] if self.guide and obeyed else None
            self._possibilities.land(site, kind, likely, sources, may_be_new)
        self._review(obeyed=obeyed)

    def tap(self, kind: str) -> None:
        """Take it that the piece in the hand is of this kind."""
        if self.guide is None and self.best.placing.doubted:
            self.lead("unsure")
        if self.guide:
            self.guide.tap(kind)

    def reread(self, signal: str | None = None) -> None:
        """Ask the game again, after a button or an entry that it takes into account."""
        if not self.errand:
            self._possibilities.reread(signal)
            self._review(afresh=True)

    def keep(self) -> None:
        """Close the moves so far to amendment."""
        self._possibilities.keep_best()

    def settle(self, line: Line[S] | None = None) -> None:
        """Take it that the pieces stand just as this line, or the present one, has them."""
        self._possibilities = Possibilities(self._reader, line or self.line)
        self.guide = self.errand = None

    def lead(self, errand: Errand, line: Line[S] | None = None, standing: Standing | None = None) -> None:
        """Suspend play and lead the hands to a line's position, from these pieces or from those believed."""
        self.suspend(errand, line, standing)
        self._review()

    def suspend(self, errand: Errand, line: Line[S] | None = None, standing: Standing | None = None) -> None:
        """Do as ``lead`` does, even if the pieces are in place, so that the next touch makes no move."""
        if standing is not None:
            board, held = dict(standing), []
        elif self.guide:
            board, held = self.guide.board, self.guide.held
        else:
            board, held = self._possibilities.agreed()
        self.settle(line)
        self.guide, self.errand = Guide(self._reader, self.layout, board, held), errand

    def copy(self) -> "Tracker[S]":
        """Return a copy that later touches do not change."""
        twin = Tracker.__new__(Tracker)
        twin._reader, twin._possibilities = self._reader, self._possibilities.copy()
        twin.guide, twin.errand = self.guide and self.guide.copy(), self.errand
        return twin

    def source_of(self, stray: str, among: Iterable[str]) -> str | None:
        """Return the one site, among these, whose piece would explain a stray if its sensor had missed the lift."""
        sources = []
        for site in among:
            alike = self._reader.family(site) == self._reader.family(stray)
            alike &= self.kind_on(stray) in (None, self.layout.get(site))
            if alike and site in self.layout and site not in self.best.placing.where:
                trial = self._possibilities.copy()
                trial.plain_only = True
                trial.lift(stray, identified=True)
                trial.lift(site, identified=True)
                trial.land(stray, self.layout[site])
                if trial.best.fits:
                    sources.append((trial.best.rank, site))
        sources.sort()
        return sources[0][1] if len(sources) == 1 or (sources and sources[0][0] < sources[1][0]) else None

    def catch_up(self, sensed: Standing) -> None:
        """Compare the game with a board that may have changed unseen. Only a move that was seen to begin may end."""
        believed = self.standing()
        gone = [site for site, kind in believed.items() if site not in sensed or sensed[site] not in (None, kind)]
        come = [site for site in sensed if site not in believed or site in gone]
        if not gone and not come:
            return
        if self.guide is None and self._carried_on(gone, come, sensed):
            return
        board = {site: sensed[site] if site in come else believed[site] for site in sensed}
        for other in self._reader.neighbours(self.line):
            # A whole move made unseen also shifts pieces between sites that look untouched.
            layout = self._reader.layout(other.state)
            if layout.keys() == sensed.keys():
                board.update({site: sensed[site] for site in sensed if layout[site] != board[site]})
                break
        self.lead(self.errand or "changed", standing=board)

    def _carried_on(self, gone: list[str], come: list[str], sensed: Standing) -> bool:
        """Accept the changes if they do no more than carry on, finish or abandon what the hands had begun."""
        before = self.best
        begun = {*before.placing.where, *(before.verdict.pieces if isinstance(before.verdict, Partly) else ())}
        if not before.placing.where and not isinstance(before.verdict, Partly):
            return False
        trial = self._possibilities.copy()
        trial.keep_best()
        for site in gone:
            trial.lift(site, identified=sensed.get(site) is not None)
        for site in come:
            trial.land(site, sensed[site] or self._reader.sole_kind(site))
        after = trial.best
        finished = after.line.before is before.line and not after.placing.where
        unfinished = after.line is before.line and begun.issuperset(after.placing.where)
        if not (
            after.fits and begun.union(before.placing.moved.values()).issuperset(gone) and (finished or unfinished)
        ):
            return False
        self._possibilities = trial
        return True

    def _review(self, *, obeyed: bool = False, afresh: bool = False) -> None:
        """Start, keep or dismiss the guide."""
        best, guide = self.best, self.guide
        if guide and guide.done and (self.errand or (guide.target == self.layout and not best.fits)):
            self.settle()
        elif self.errand:
            return
        elif best.placing.doubted:
            # While a muddle is still being put back, a piece that happens to land on a lit site proves nothing.
            if guide or self._possibilities.muddle_has_landed():
                self.lead("unsure")
        elif best.fits:
            self.guide = guide if guide and obeyed and self._on_their_way_home(guide) else None
        elif guide is None or afresh or guide.done or guide.target != self._target():
            self._guide_back()

    def _on_their_way_home(self, guide: Guide) -> bool:
        """Whether the held pieces were lifted for a repair, though they may look like the start of a move.

        A guide only one touch old may have come of a brushed square, and must not hold up two-handed play.
        """
        held = self.best.placing.held
        leads_home = guide.target == self.layout and not self.best.placing.moved
        return leads_home and bool(held) and (len(held) == 1 or guide.touches > 1)

    def _target(self) -> Layout:
        verdict = self.best.verdict
        return self.layout if not isinstance(verdict, Wrong) or verdict.target is None else verdict.target

    def _guide_back(self) -> None:
        board, held = self._possibilities.agreed()
        self.guide = Guide(self._reader, self._target(), board, held)
        disputed = {self._reader.colour(self.layout[s]) for s, kind in board.items() if not kind and s in self.layout}
        if self.guide.done or len(disputed) >= MUDDLE:
            self.lead("unsure")
