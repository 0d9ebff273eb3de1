"""Leads the hands from any arrangement of pieces to a wanted one, a step at a time.

Set-up, undo, repair and resume are all this one job. A piece that the sensors cannot name is taken off, and the
player is trusted to put down the kind that the lights then ask for.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from magmaboard.tracker.placing import STRANGER, Layout, Standing
from magmaboard.tracker.plausibility import MUDDLE
from magmaboard.tracker.reader import MoveReader
from magmaboard.tracker.touch import Touch


@dataclass(frozen=True, slots=True)
class Mend:
    """The next thing to do. With only ``take`` the pieces leave the board; with only ``put`` they come onto it."""

    kind: str | None
    take: tuple[str, ...] = ()
    put: tuple[str, ...] = ()
    holding: str | None = None
    """A piece in the hand that is waiting for the site of ``take``."""
    count: int = 0
    """How many pieces go together, in a step of a plan."""
    unseen: str | None = None
    """The other end of such a step, if it is a stack that stays, so that no sensor notices."""

    @property
    def places(self) -> tuple[str, ...]:
        """Where the sensors will see it done."""
        return *self.take, *self.put


@dataclass(frozen=True, eq=False)
class Guide:
    """The shortest way from what is known to stand on each site to what should. It is immutable."""

    _reader: MoveReader[Any]
    target: Layout
    board: Standing
    _began: Standing
    held: tuple[str, ...] = ()
    touches: int = 0
    plan: tuple[Mend, ...] = ()
    """Steps that come first, because they keep count of stacks. They are given up when the hands do otherwise."""
    singly: bool = False
    """Whether pieces of one kind are asked for one site at a time, because they may be stacks."""
    _was_tapped: bool = False

    @staticmethod
    def towards(reader: MoveReader[Any], target: Layout, board: Standing, held: Iterable[str] = ()) -> "Guide":
        """Return a guide to a layout, from these pieces on the board and these kinds in the hands."""
        board = {site: kind or reader.sole_kind(site) for site, kind in board.items()}
        guide = Guide(reader, target, board, board)
        for kind in held:
            guide = guide._holding(kind)
        return guide

    @property
    def done(self) -> bool:
        """Whether every piece is in its place."""
        return self.board == self.target and not self.plan

    @property
    def misplaced(self) -> list[str]:
        """The sites whose piece is not known to be the right one."""
        return [site for site, kind in self.board.items() if kind is None or kind != self.target.get(site)]

    @property
    def strayed(self) -> list[str]:
        """The sites on which a piece was put that neither was nor should be there."""
        return [site for site in self.misplaced if self.board[site] != self._began.get(site, "")]

    def after(self, touch: Touch) -> tuple["Guide", bool]:
        """Return the guide after a touch, and whether the lights had asked for that."""
        plan, family = self.plan, self._reader.family
        touched = next((step for step in plan if touch.place in (*step.places, step.unseen)), None)
        on_stack = touched is not None and touched.unseen == touch.place
        if touched and not (on_stack or self.held):  # The steps may come in any order that their places allow.
            plan = (touched, *(step for step in plan if step is not touched))
        guide, obeyed = (self if plan is self.plan else replace(self, plan=plan))._moved(touch)
        if not plan or guide.board is self.board or family(touch.place) != family(plan[0].places[0]):
            return guide, obeyed
        if on_stack:
            return guide.planning(plan), obeyed
        rest = [replace(plan[0], take=())] * (bool(plan[0].put) and not touch.landed)
        return guide.planning((*rest, *plan[1:]) if obeyed else ()), obeyed

    def planning(self, plan: tuple[Mend, ...]) -> "Guide":
        """Return the guide with this plan, or with none if the pieces do not allow its first step."""
        sites, occupied = (plan[0].take or plan[0].put, bool(plan[0].take)) if plan else ((), False)
        return replace(self, plan=plan if all((site in self.board) == occupied for site in sites) else ())

    def _moved(self, touch: Touch) -> tuple["Guide", bool]:
        site, guide = touch.place, self
        if not touch.landed:
            # A piece that slid has left already, and it was the landing that obeyed the lights or did not.
            return self._lifted(site), site not in self.board or site in self.step.take
        if touch.blink and site in self.board:
            if touch.together or not self._held_for(site):
                return self, False
            guide = self._lifted(site)
        source = guide._slid_from(touch.sources, site)
        return (guide._lifted(source) if source else guide)._landed(site, touch.kind)

    def tapped(self, kind: str) -> "Guide":
        """Take it that the piece in the hand is of this kind."""
        return replace(self, _was_tapped=True, held=(kind,) if self._lacking()[kind] else ())

    def _lifted(self, site: str) -> "Guide":
        board = dict(self.board)
        kind, guide = board.pop(site, None), replace(self, board=board, touches=self.touches + (site in self.board))
        return guide._holding(kind) if kind else guide

    def _held_for(self, site: str) -> list[str]:
        """Return the kinds in the hands that could come down on a site."""
        family = self._reader.family
        kinds = {kind for place, kind in self.target.items() if kind in self.held and family(place) == family(site)}
        return [kind for kind in self.held if kind in kinds]

    def _slid_from(self, sources: Iterable[str], site: str) -> str | None:
        """Return the source, if any, whose piece explains a landing better than a piece from the hand or the box."""
        standing = [source for source in sources if source in self.board]
        if not standing or self.target.get(site) in self.held:
            return None
        fitting = (source for source in standing if self.board[source] == self.target.get(site, ""))
        awaited = self._held_for(site) or (site in self.step.put and not self.step.take)
        return next(fitting, None if awaited else standing[0])

    def _landed(self, site: str, kind: str | None) -> tuple["Guide", bool]:
        asked, could_be, held = self.step, self._held_for(site), list(self.held)
        obeyed = site in asked.put and kind in (None, asked.kind)
        if kind is None:
            if self.target.get(site) in could_be:
                kind = self.target[site]
            elif len(set(could_be)) == 1:
                kind = could_be[0]
            elif obeyed and not asked.take:
                kind = asked.kind
        if kind in held:
            held.remove(kind)
        elif kind is None:  # It may be any of them, so those still in the hand are unknown too.
            held = [its for its in held if its not in could_be]
        board = self._with_the_rest_named({**self.board, site: kind})
        return replace(self, board=board, held=tuple(held), touches=self.touches + 1), obeyed and kind == asked.kind

    @cached_property
    def step(self) -> Mend:
        """What to do next."""
        for step in self.plan[:1]:
            missing = {*self.target, *(site for later in self.plan for site in later.take)}.difference(self.board)
            return replace(step, unseen=None) if step.put and step.unseen in missing else step
        empty: dict[str, list[str]] = {}
        for site, kind in self.target.items():
            if site not in self.board and not (self.singly and kind in empty):
                empty.setdefault(kind, []).append(site)
        misplaced = self.misplaced
        if strangers := tuple(site for site in misplaced if self.board[site] == STRANGER):
            return Mend(STRANGER, take=strangers)
        # A piece that is not wanted at all may be the very one that the hands are thought to hold.
        spares = (site for site in misplaced if self.board[site] and not self.wants(self.board[site]))
        if self.held and (spare := next(spares, None)):
            return Mend(self.board[spare], take=(spare,))
        return self._for_held(empty, misplaced) or self._for_misplaced(empty, misplaced) or self._for_empty(empty)

    def _for_held(self, empty: dict[str, list[str]], misplaced: list[str]) -> Mend | None:
        puts = (Mend(kind, put=tuple(empty[kind])) for kind in self.held if kind in empty)
        makings_of_room = (
            Mend(self.board[site], take=(site,), holding=kind)
            for kind in self.held
            for site in misplaced
            if self.target.get(site) == kind
        )
        return next(puts, None) or next(makings_of_room, None)

    def _for_misplaced(self, empty: dict[str, list[str]], misplaced: list[str]) -> Mend | None:
        if unknown := tuple(site for site in misplaced if self.board[site] is None):
            return Mend(None, take=unknown)
        for site in misplaced:
            if (kind := self.board[site]) in empty:
                return Mend(kind, take=(site,), put=(empty[kind][0],))
        if not misplaced:
            return None
        # A piece that is not wanted at all goes first, since its site may open a ring of misplaced ones.
        site = min(misplaced, key=lambda site: self.wants(self.board[site]))
        return Mend(self.board[site], take=(site,))

    def _for_empty(self, empty: dict[str, list[str]]) -> Mend:
        kind = next((kind for kind in self.target.values() if kind in empty), None)
        return Mend(kind, put=tuple(empty[kind])) if kind else Mend(None)

    def wants(self, kind: str | None) -> bool:
        """Whether some site still lacks a piece of this kind."""
        return any(its == kind != self.board.get(site) for site, its in self.target.items())

    def _lacking(self) -> Counter[str]:
        return Counter(kind for site, kind in self.target.items() if self.board.get(site) != kind)

    def _holding(self, kind: str) -> "Guide":
        held = self.held + (kind,) * (self._lacking()[kind] > self.held.count(kind))
        return replace(self, held=held if len(set(map(self._reader.colour, held))) < MUDDLE else ())

    def _with_the_rest_named(self, board: Standing) -> Standing:
        """Name the unknown pieces, once taps have named all but those of one kind."""
        unknown = [site for site, kind in board.items() if kind is None]
        if self._was_tapped and unknown and len(board) == len(self.target):
            rest = Counter(self.target.values()) - Counter(filter(None, board.values()))
            if len(rest) == 1 and rest.total() == len(unknown):
                return {**board, **dict.fromkeys(unknown, next(iter(rest)))}
        return board
