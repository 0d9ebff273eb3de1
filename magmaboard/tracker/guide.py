"""Leads the hands from any arrangement of pieces to a wanted one, a step at a time.

Set-up, undo, repair and resume are all this one job. A piece that the sensors cannot name is taken off, and the
player is trusted to put down the kind that the lights then ask for.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass
from typing import Any

from magmaboard.tracker.placing import STRANGER, Layout
from magmaboard.tracker.possibilities import MUDDLE
from magmaboard.tracker.reader import MoveReader


@dataclass(frozen=True, slots=True)
class Mend:
    """The next thing to do. With only ``take`` the pieces leave the board; with only ``put`` they come onto it."""

    kind: str | None
    take: tuple[str, ...] = ()
    put: tuple[str, ...] = ()
    holding: str | None = None
    """A piece in the hand that is waiting for the site of ``take``."""


class Guide:
    """Finds the shortest way from what is known to stand on each site to what should."""

    def __init__(
        self, reader: MoveReader[Any], target: Layout, board: Mapping[str, str | None], held: Iterable[str] = ()
    ) -> None:
        self._reader = reader
        self.target = target
        self.board = {site: kind or reader.sole_kind(site) for site, kind in board.items()}
        """The kind on each occupied site, or ``None`` where it is not known."""
        self._began = dict(self.board)
        self._families = {kind: reader.family(site) for site, kind in target.items()}
        self._tapped = False
        self.touches = 0
        self.held: list[str] = []
        for kind in held:
            self._hold(kind)

    def copy(self) -> "Guide":
        """Return a copy that later touches do not change."""
        twin = copy(self)
        twin.board, twin.held = dict(self.board), list(self.held)
        return twin

    @property
    def done(self) -> bool:
        """Whether every piece is in its place."""
        return self.board == self.target

    @property
    def misplaced(self) -> list[str]:
        """The sites whose piece is not known to be the right one."""
        return [site for site, kind in self.board.items() if kind is None or kind != self.target.get(site)]

    @property
    def strayed(self) -> list[str]:
        """The sites on which a piece was put that neither was nor should be there."""
        return [site for site in self.misplaced if self.board[site] != self._began.get(site, "")]

    def lift(self, site: str) -> bool:
        """Follow a lift, and return whether the lights had asked for it."""
        obeyed = site in self.step.take
        self.touches += 1
        kind = self.board.pop(site)
        if kind is not None:
            self._hold(kind)
        return obeyed

    def slid_from(self, sources: Iterable[str], site: str) -> str | None:
        """Return the source, if any, whose piece explains a landing better than a piece from the hand or the box."""
        standing = [source for source in sources if source in self.board]
        if not standing or self.target.get(site) in self.held:
            return None
        fitting = (source for source in standing if self.board[source] == self.target.get(site, ""))
        held = any(self._families[kind] == self._reader.family(site) for kind in self.held)
        awaited = held or (site in self.step.put and not self.step.take)
        return next(fitting, None if awaited else standing[0])

    def tap(self, kind: str) -> None:
        """Take it that the piece in the hand is of this kind."""
        self._tapped = True
        self.held = [kind] if self._lacking()[kind] else []

    def land(self, site: str, kind: str | None) -> bool:
        """Follow a landing, whose ``kind`` a tag may give, and return whether the lights had asked for it."""
        self.touches += 1
        asked = self.step
        obeyed = site in asked.put and kind in (None, asked.kind)
        held = [kind for kind in self.held if self._families[kind] == self._reader.family(site)]
        if kind is None:
            if self.target.get(site) in held:
                kind = self.target[site]
            elif len(set(held)) == 1:
                kind = held[0]
            elif obeyed and not asked.take:
                kind = asked.kind
        if kind in self.held:
            self.held.remove(kind)
        elif kind is None:  # It may be any of them, so those still in the hand are unknown too.
            self.held = [kind for kind in self.held if kind not in held]
        self.board[site] = kind
        self._name_the_rest()
        return obeyed and kind == asked.kind

    @property
    def step(self) -> Mend:
        """What to do next."""
        empty: dict[str, list[str]] = {}
        for site, kind in self.target.items():
            if site not in self.board:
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
        kind = next((kind for kind in self._families if kind in empty), None)
        return Mend(kind, put=tuple(empty[kind])) if kind else Mend(None)

    def wants(self, kind: str | None) -> bool:
        """Whether some site still lacks a piece of this kind."""
        return any(its == kind != self.board.get(site) for site, its in self.target.items())

    def _lacking(self) -> Counter[str]:
        return Counter(kind for site, kind in self.target.items() if self.board.get(site) != kind)

    def _hold(self, kind: str) -> None:
        if self._lacking()[kind] > self.held.count(kind):
            self.held.append(kind)
        if len({self._reader.colour(kind) for kind in self.held}) >= MUDDLE:
            self.held.clear()

    def _name_the_rest(self) -> None:
        """Name the unknown pieces, once taps have named all but those of one kind."""
        unknown = [site for site, kind in self.board.items() if kind is None]
        if self._tapped and unknown and len(self.board) == len(self.target):
            rest = Counter(self.target.values()) - Counter(filter(None, self.board.values()))
            if len(rest) == 1 and rest.total() == len(unknown):
                self.board.update(dict.fromkeys(unknown, next(iter(rest))))
