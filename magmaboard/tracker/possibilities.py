"""Every likely account of what the hands have done, with the legal ones first.

On/off sensors cannot say which of two held pieces has landed, so both stay possible. Each possibility is put to
the game after every touch. One that makes no sense grows dearer with each touch until it is dropped, which lets a
brushed square or a move amended at once be read rightly without a timer.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Generic, NamedTuple

from magmaboard.model import Line, S
from magmaboard.tracker.placing import NO_SOURCES, Placing, Sources, newcomer
from magmaboard.tracker.reader import FAR_FETCHED, Made, MoveReader, Partly, Verdict, Wrong

NONSENSE = 1.5
"""The cost of each touch that leaves a possibility wrong."""
TWINS = 0.4
"""The cost of taking two pieces of one kind for each other."""
SLID, SLID_SLOWLY = 0.2, 1.6
"""The cost of a piece that slid to a site, when one in the hand could have landed there.

If the old site was slow to let go, a landing and a lift are as possible, and any legal reading of those comes first.
"""
HOPELESS = 5.0
"""A wrong possibility that trails the best by more than this is dropped."""
MOST_PASSED = 1
"""Only the last move is amendable: a rival game is dropped when the believed one changes a second time."""
MOST_KEPT = 12
MOST_HELD = 4
"""With more pieces off the board than this they are all in doubt, and trying each would only waste time."""
MOST_MOVES_AT_ONCE = 4
MUDDLE = 3
"""This many colours off the board at once are more than two hands explain."""


class Possibility(NamedTuple, Generic[S]):
    """A game so far, where the pieces are, and what the game makes of that."""

    line: Line[S]
    placing: Placing
    cost: float = 0
    verdict: Partly | Wrong | None = None
    """``None`` when every piece on the board is in its place."""
    passed: int = 0
    """How often the believed game has changed while this one stayed a rival."""

    @property
    def fits(self) -> bool:
        """Whether legal play explains it, or may yet."""
        return not isinstance(self.verdict, Wrong) and not (self.placing.doubted and not self.placing.held)

    @property
    def unexplained(self) -> frozenset[str]:
        """The doubted pieces that the move under way does not account for."""
        return self.placing.doubted.difference(self.verdict.pieces if isinstance(self.verdict, Partly) else ())

    @property
    def matches(self) -> bool:
        """Whether the board stands just as the game does."""
        return not self.placing.where and self.fits

    @property
    def rank(self) -> tuple[bool, float, int]:
        """The key to sort possibilities by. The least is believed."""
        unfinished = self.verdict.cost if isinstance(self.verdict, Partly) else 0
        return not self.fits, self.cost + unfinished, len(self.placing.moved)


class Possibilities(Generic[S]):
    """Keeps the possibilities that are still open, best first."""

    def __init__(self, reader: MoveReader[S], line: Line[S]) -> None:
        self._reader = reader
        self.open: list[Possibility[S]] = [Possibility(line, Placing())]
        self.plain_only = False
        """While the lights lead a repair, a coincidence on the way back must not pass for a move."""
        self._last_landed = ""
        self._letting_go: frozenset[str] = frozenset()
        """The sites whose lifts are still to come, though some possibilities have their pieces elsewhere already."""

    @property
    def best(self) -> Possibility[S]:
        return self.open[0]

    def copy(self) -> "Possibilities[S]":
        """Return a copy that later touches do not change. ``open`` is only ever replaced, so it can be shared."""
        twin = Possibilities.__new__(Possibilities)
        twin.__dict__.update(self.__dict__)
        return twin

    def lift(self, site: str, *, identified: bool) -> None:
        """Follow a lift. An ``identified`` piece will be known again when it lands."""
        self._leave_rest(site)
        lifted = []
        for one in self.open:
            # Where the piece is taken to have slid away, it has left already.
            placing = one.placing.lift(site) if self._piece_on(one, site) else one.placing
            lifted.append((one, placing if identified else self._muddled(one.line, placing), 0.0))
        self._letting_go -= {site}
        self._judge(lifted)

    def land(
        self,
        site: str,
        kind: str | None,
        likely: str | None = None,
        sources: Sources = NO_SOURCES,
        may_be_new: bool = True,
    ) -> None:
        """Follow a landing, or a slide from ``sources``. A tag says ``kind``; the lights asked for ``likely``."""
        self._letting_go = self._letting_go.union(sources)
        self._leave_rest(site)
        self._last_landed = site
        landed = [
            (one, one.placing.land(piece, site), self._reader.put_back_cost * (piece == site))
            for one in self.open
            for piece in self._could_land(one, site, kind, likely, may_be_new)
        ]
        slid = [
            (one, one.placing.slide(piece, source, site), self._slide_cost(one, site, at_once=at_once))
            for one in self.open
            for source, at_once in sources.items()
            if (piece := self._piece_on(one, source))
        ]
        self._judge(slid + landed)

    def reread(self, signal: str | None) -> None:
        """Put the same pieces to the game again, because something that no sensor sees has changed."""
        self._judge([(one, one.placing, 0) for one in self.open], signal)

    def keep_best(self) -> None:
        """Close the matter: nothing that happens later can change the game so far."""
        self.open = [one for one in self.open if one.line is self.best.line]

    def muddle_has_landed(self) -> bool:
        """Whether the pieces in doubt are all back, apart from any that a move under way accounts for."""
        best = self.best
        mixed = best.unexplained
        return not best.placing.held or (mixed.isdisjoint(best.placing.held) and self._colours(best.line, mixed) > 1)

    def _leave_rest(self, site: str) -> None:
        """Drop the rivals of a board at rest, unless the piece that landed last is lifted again, as after a brush."""
        if len(self.open) > 1 and self.best.matches and site != self._last_landed and not self._letting_go:
            best, *rivals = self.open
            self.open = [best, *(one for one in rivals if one.fits and self._stands_beside(one, best))]

    def _piece_on(self, one: Possibility[S], site: str) -> str | None:
        return one.placing.piece_on(site, self._reader.layout(one.line.state))

    def _slide_cost(self, one: Possibility[S], site: str, *, at_once: bool) -> float:
        family, unseen = self._reader.family, one.verdict.unseen if isinstance(one.verdict, Partly) else ()
        rivals = any(family(piece) == family(site) and piece not in unseen for piece in one.placing.held)
        return (SLID if at_once else SLID_SLOWLY) * rivals

    def _muddled(self, line: Line[S], placing: Placing) -> Placing:
        if len(placing.where) < MUDDLE and not placing.doubted:
            return placing
        held = [piece for piece in placing.held if not self._reader.sole_kind(piece)]
        if not placing.doubted.isdisjoint(held) or (len(held) >= MUDDLE and self._colours(line, held) >= MUDDLE):
            return placing.doubting(placing.doubted.union(held))
        return placing

    def _colours(self, line: Line[S], pieces: Iterable[str]) -> int:
        layout = self._reader.layout(line.state)
        return len({self._reader.colour(layout[piece]) for piece in pieces})

    def _could_land(self, one: Possibility[S], site: str, kind: str | None, likely: str | None, new: bool) -> list[str]:
        reader, layout = self._reader, self._reader.layout(one.line.state)
        family = reader.family(site)
        held = [piece for piece in one.placing.held if reader.family(piece) == family]
        if kind is not None:
            held = [piece for piece in held if layout[piece] == kind]
        elif likely is not None:
            held = [piece for piece in held if layout[piece] == likely] or held
        if len(held) > MOST_HELD and one.placing.doubted:
            held = [site] if site in held else held[-1:]
        return [*held, newcomer(site, kind)] if (new and reader.draws_pieces) or not held else held

    def _judge(self, placings: list[tuple[Possibility[S], Placing, float]], signal: str | None = None) -> None:
        """Read each new placing, given with the possibility that it grew from and what that step cost."""
        was = self.best.line
        found = [
            new._replace(passed=one.passed) if one.passed else new
            for one, placing, cost in placings
            for new in self._read(one.line, placing, one.cost + cost, signal)
        ]
        if len(found) == 1 and (only := found[0]).line is was and only.fits:
            self.open = [Possibility(was, only.placing, 0, only.verdict)]
            return
        if not self.plain_only and not any(one.fits for one in found):
            found.extend([*self._by_sight(found)])
        found.sort(key=lambda one: one.rank)
        best = found[0]
        changed = 0 if best.line is was else max(1, best.line.length - was.length)
        kept: dict[object, Possibility[S]] = {}
        for one in found:
            passed = 0 if one.line is best.line else one.passed + (1 if one.line is was else changed)
            # Two games that both match the board would never be told apart, so only the better one stays.
            key = (one.line, frozenset(one.placing.where.items()), one.placing.been) if one.placing.where else None
            if key not in kept and len(kept) < MOST_KEPT and passed <= MOST_PASSED and self._rivals(one, best):
                kept[key] = Possibility(one.line, one.placing, one.cost - best.cost, one.verdict, passed)
        self.open = list(kept.values())
        if changed and not self._reader.amendable:
            self.keep_best()

    def _rivals(self, one: Possibility[S], best: Possibility[S]) -> bool:
        if one is best:
            return True
        # Once a move has brought the board to rest, another idea of which piece went where could only lose that move.
        return one.cost - best.cost <= HOPELESS and (
            not best.matches or bool(self._letting_go) or one.line is best.line or self._stands_beside(one, best)
        )

    def _stands_beside(self, one: Possibility[S], best: Possibility[S]) -> bool:
        """Whether a rival outlasts a rest: it sees the same pieces, or it trails only because it is unfinished."""
        return (one.fits and one.cost < best.cost) or self._standing(one) == self._standing(best)

    def _standing(self, one: Possibility[S]) -> dict[str, str | None]:
        return one.placing.standing(self._reader.layout(one.line.state))

    def _read(
        self, line: Line[S], placing: Placing, cost: float, signal: str | None, moves: int = 0
    ) -> Iterator[Possibility[S]]:
        verdicts = self._verdicts(line, placing, signal)
        if not verdicts and placing.moved and not placing.doubted:
            twins = placing.relabelled(self._reader.layout(line.state))
            if twins is not placing:
                yield from (one for one in self._read(line, twins, cost + TWINS, signal, moves) if one.fits)
        stays: Partly | Wrong | None = None
        for verdict in verdicts:
            if isinstance(verdict, Made):
                if moves < MOST_MOVES_AT_ONCE:
                    yield from self._after(verdict, placing, cost, moves)
            elif not isinstance(stays, Partly) or (isinstance(verdict, Partly) and verdict.cost < stays.cost):
                stays = verdict
        if stays is None and placing.moved:
            stays = Wrong()
        yield Possibility(line, placing, cost + NONSENSE * isinstance(stays, Wrong), stays)

    def _verdicts(self, line: Line[S], placing: Placing, signal: str | None) -> list[Verdict]:
        verdicts = list(self._reader.read(line, placing, signal))
        if self.plain_only:
            return [verdict for verdict in verdicts if isinstance(verdict, Wrong) or verdict.cost < FAR_FETCHED]
        return verdicts

    def _after(self, made: Made, placing: Placing, cost: float, moves: int) -> Iterator[Possibility[S]]:
        """Yield what follows from a move, provided that it accounts for the muddle, if there was one."""
        placing = placing.rebased(made.carried)
        if placing.doubted and self._colours(made.line, placing.doubted) < 2:
            placing = placing.doubting(())
        for one in self._read(made.line, placing, cost + made.cost, None, moves + 1):
            if one.fits and not (placing.doubted and self._colours(one.line, one.unexplained) > 1):
                yield one

    def _by_sight(self, found: list[Possibility[S]]) -> Iterator[Possibility[S]]:
        """Yield the games whose position the pieces have reached by some other way than their moves."""
        at_rest = (one for one in found if not one.placing.held and not one.placing.doubted)
        for one in islice(sorted(at_rest, key=lambda one: one.rank), 2):
            standing = self._standing(one)
            for line in self._reader.neighbours(one.line):
                if self._reader.layout(line.state) == standing:
                    yield Possibility(line, Placing(), one.cost, None, one.passed)
                    break

    def agreed(self) -> tuple[dict[str, str | None], list[str]]:
        """Return the kind on each occupied site (``None`` where the possibilities differ), and the kinds held."""
        sights: list[tuple[dict[str, str | None], list[str]]] = []
        for one in self.open:
            layout = self._reader.layout(one.line.state)
            held = [layout[piece] for piece in one.placing.held if piece not in one.placing.doubted]
            sights.append((one.placing.standing(layout), held))
        board, held = sights[0]
        for other, other_held in sights[1:]:
            board = {site: kind if other.get(site) == kind else None for site, kind in board.items()}
            held = held if sorted(held) == sorted(other_held) else []
        return board, held
