"""Every likely account of what the hands have done, with the legal ones first.

A switch cannot say which of two held pieces has landed, whether a piece slid or only passed, or whether a blink was a
jolt. So each of those stays a possibility, at its cost, and is put to the game after every touch.
"""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import Generic, NamedTuple

from magmaboard.model import Line, S
from magmaboard.tracker import plausibility as odds
from magmaboard.tracker.placing import Placing, newcomer
from magmaboard.tracker.reader import SWEPT, Made, MoveReader, Partly, Wrong
from magmaboard.tracker.touch import Touch

MOST_KEPT = 12
MOST_MOVES_AT_ONCE = 4
_TOO_OLD = 2
"""The age from which a rival is kept for nothing but the check. Only the last move may be amended."""


class Possibility(NamedTuple, Generic[S]):
    """A game so far, where the pieces are, and what the game makes of that."""

    line: Line[S]
    placing: Placing
    cost: float = 0
    verdict: Partly | Wrong | None = None
    """``None`` when every piece on the board is in its place."""
    age: int = 0
    """How many moves the believed game has made while this one stayed a rival."""

    @property
    def fits(self) -> bool:
        """Whether legal play explains it, or may yet."""
        return not isinstance(self.verdict, Wrong)

    @property
    def matches(self) -> bool:
        """Whether the board stands just as the game does."""
        return not self.placing.where and self.fits

    @property
    def pieces(self) -> Collection[str]:
        """The pieces that the move under way accounts for."""
        return self.verdict.pieces if isinstance(self.verdict, Partly) else ()

    @property
    def unseen(self) -> Collection[str]:
        """The pieces that may have come down already, where no sensor would notice."""
        return self.verdict.unseen if isinstance(self.verdict, Partly) else ()

    @property
    def rank(self) -> tuple[bool, float, int]:
        """The key to sort possibilities by. The least is believed."""
        unfinished = self.verdict.cost if isinstance(self.verdict, Partly) else 0
        return not self.fits, self.cost + unfinished, len(self.placing.moved)

    def then(self, placing: Placing, cost: float = 0) -> "Possibility[S]":
        """Return the same game with the pieces so, which has yet to be read."""
        return Possibility(self.line, placing, self.cost + cost, self.verdict, self.age)


class _Landing(NamedTuple, Generic[S]):
    """The last landing, for as long as its piece may yet go on to another site."""

    touch: Touch
    without: list[Possibility[S]]
    """The possibilities in which it never happened."""
    earlier: "_Landing[S] | None"
    lifted: tuple[str, ...] = ()
    """The other pieces that have been lifted since, and not put back. ``without`` knows nothing of them."""


class Beam(NamedTuple, Generic[S]):
    """The possibilities that are still open, best first."""

    reader: MoveReader[S]
    open: tuple[Possibility[S], ...]
    landing: _Landing[S] | None = None
    late_lifts: frozenset[str] = frozenset()
    """The sites that have yet to let go of a piece which some possibilities have slid elsewhere already."""

    @property
    def best(self) -> Possibility[S]:
        return self.open[0]

    def after(self, touch: Touch, quiet: float = 0, asked: str | None = None) -> "Beam[S]":
        """Follow a touch that came after ``quiet`` ms. ``asked`` is the kind that the lights wanted there, if any."""
        rivals, passed = self._outlasting(touch, quiet), self._passed(touch, self.landing) if self.landing else []
        before, plain = [*rivals, *passed], asked is not None
        found: list[Possibility[S]] = []
        for step in self._landed(before, touch, asked) if touch.landed else self._lifted(before, touch):
            found += self._read(step, None, plain=plain)
        late_lifts = self.late_lifts
        if late_lifts or touch.sources:
            late_lifts = late_lifts.union(touch.sources).difference([touch.place])
        kept, cost = self._ranked(found, plain=plain, settled=not late_lifts)
        return Beam(self.reader, kept, self._landing_after(touch, rivals, passed, kept[0], cost), late_lifts)

    def reread(self, signal: str | None) -> "Beam[S]":
        """Put the same pieces to the game again, because something that no sensor sees has changed."""
        # A signal answers the game that is shown, so from then on older rivals can only raise a check.
        before = self._aged() if signal else self
        found = [new for one in before.open for new in self._read(one, signal, plain=False)]
        beam = before._replace(open=self._ranked(found, plain=False, settled=not self.late_lifts)[0])
        return beam._aged() if signal and beam.best.line is not self.best.line else beam

    def _aged(self) -> "Beam[S]":
        shown = self.best.line.length
        aged = (one._replace(age=_TOO_OLD) if one.age and one.line.length <= shown else one for one in self.open)
        return self._replace(open=tuple(aged), landing=None)

    def closed(self) -> "Beam[S]":
        """Return it without the rival games, so that nothing later can change the moves so far."""
        return self._replace(open=tuple(one for one in self.open if one.line is self.best.line), landing=None)

    def near_mistakes(self) -> list[Possibility[S]]:
        """Return the rivals that no legal play explains, and that are nearly as likely as the best."""
        return [one for one in self.open[1:] if one.cost <= odds.NEAR_MISTAKE and not one.fits]

    def disputed(self) -> set[str]:
        """Return the sites where another game that fits nearly as well, or a mistake, has other pieces."""
        layout = self.reader.layout(self.best.line.state)
        rivals = [*(one for one in self.open[1:] if one.matches), *self.near_mistakes()]
        boards = () if self.late_lifts else map(self._standing, rivals)
        return {site for board in boards for site, kind in layout.items() if board.get(site) not in (None, kind)}

    def agreed(self) -> tuple[dict[str, str | None], list[str]]:
        """Return the kind on each occupied site (``None`` where the possibilities differ), and the kinds held."""
        recent = (one for one in self.open[1:] if not one.age or (one.age < _TOO_OLD and one.cost <= odds.UNLIKELY))
        likely = (one for one in recent if one.fits == self.best.fits or one.cost <= odds.NEAR_MISTAKE)
        board, held = self._standing(self.best), self._held(self.best)
        for one in likely:
            # The piece that the last move brought has no kind in a rival that lacks that move.
            other = {site: kind or (board.get(site) if one.age else None) for site, kind in self._standing(one).items()}
            board = {site: kind if other.get(site) == kind else None for site, kind in board.items()}
            held = held if sorted(held) == sorted(self._held(one)) else []
        return board, held

    def in_hands(self, one: Possibility[S]) -> list[str]:
        """Return the pieces that are off the board and still to come down."""
        return [piece for piece in self.reader.carried(one.line.state, one.placing.held) if piece not in one.unseen]

    # What a touch may have been

    def _passed(self, touch: Touch, landing: _Landing[S]) -> list[Possibility[S]]:
        """Return the possibilities in which the last landing does not count, if this touch takes its piece on."""
        reader = self.reader
        if landing.lifted or touch.together:
            return []
        site, stood = landing.touch.place, touch.at - landing.touch.at
        if site not in (touch.sources if touch.landed else reader.carried(self.best.line.state, [touch.place])):
            return []
        if stood < (odds.PASSING_MS if reader.draws_pieces else odds.OVERLAP_MS):
            # A new piece that goes straight on, or that made no move, is likelier to have passed than to have stood.
            passes = reader.draws_pieces and (touch.landed or site in self.best.placing.moved.values())
            cost = -odds.HAIR if passes else reader.passing_cost
        elif reader.draws_pieces and reader.amendable:
            cost = odds.TAKEN_UP
        else:
            return []
        return [one.then(one.placing, cost) for one in landing.without]

    def _landing_after(
        self,
        touch: Touch,
        rivals: Iterable[Possibility[S]],
        passed: list[Possibility[S]],
        best: Possibility[S],
        cost: float,
    ) -> _Landing[S] | None:
        """Return the landing that may yet be taken back. Setting another piece straight leaves a placement so."""
        last = self.landing if self.landing and self.landing.touch.place != touch.place else None
        stayed = best.line is self.best.line
        if touch.blink and touch.together:
            return self.landing
        if touch.landed and last and last.lifted == (touch.place,) and stayed and best.matches:
            return last._replace(lifted=())
        if touch.landed:
            without = [one for one in rivals if one.line is self.best.line or not one.placing.held] + passed
            without = [one.then(one.placing, -cost) for one in without]
            return _Landing(touch, without, last and last._replace(earlier=None))
        if not last and (earlier := self.landing and self.landing.earlier) and best.matches:
            # One piece that is slid to and fro can look like a second that comes and goes.
            return earlier if touch.at - earlier.touch.at < odds.PASSING_MS else None
        if last and touch.place in self.late_lifts:
            return last._replace(without=self._lifted(last.without, touch))
        keeps = stayed and self.reader.draws_pieces
        return last._replace(lifted=(*last.lifted, touch.place)) if last and keeps else None

    def _outlasting(self, touch: Touch, quiet: float) -> tuple[Possibility[S], ...]:
        """Return the possibilities that outlast a rest. An unfinished one does if this touch carries its move on."""
        best, *rivals = self.open
        if best.verdict is SWEPT and quiet >= odds.GRACE_MS:  # The lights lead them back now, however few are left.
            return tuple(one.then(one.placing.as_swept()) for one in self.open)
        if self.reader.draws_pieces and not (touch.landed or self.late_lifts):
            # Too many pieces leave for the hands. That neither makes a passing piece stand nor takes the last one up.
            if len(touch.together) >= odds.HANDS:
                return self.closed().open
            if len(self.in_hands(best)) >= odds.HANDS:
                return tuple(one for one in self.open if one.line is not best.line.before or not self.in_hands(one))
        if not (rivals and best.matches) or self.late_lifts or touch.sources:
            return self.open
        late, lasting = odds.LIFTED_LATE * (self.reader.draws_pieces and quiet >= odds.NOTICE_MS), [best]
        for one in rivals:
            if self._outlasts_rest(one, touch, quiet):
                lasting.append(one.then(one.placing, late * (touch.place in one.pieces)))
        return tuple(lasting)

    def _outlasts_rest(self, rival: Possibility[S], touch: Touch, quiet: float) -> bool:
        if rival.cost < 0 and rival.fits and quiet >= odds.NOTICE_MS and not self.reader.draws_pieces:
            # It trails only for being unfinished, as a slow takeback does, so it must not gain by being given up.
            return touch.place not in rival.placing.moved.values()
        if rival.fits and rival.cost <= odds.NEAR_TIE and (touch.place in rival.pieces or quiet < odds.NOTICE_MS):
            return True
        if rival.matches:
            return False
        # The piece that landed last may only have brushed its site, or been put down for a moment.
        if self.landing and self.landing.touch.place == touch.place:
            return True
        return self._look_alike(rival, self.best) if rival.fits else self.reader.draws_pieces and quiet < odds.NOTICE_MS

    def _lifted(self, before: Iterable[Possibility[S]], touch: Touch) -> list[Possibility[S]]:
        reader, steps = self.reader, []
        # Sensors that name the pieces are slow to, so a bump can look like a sweep to them for a while.
        unnamed = touch.kind is None or reader.sole_kind(touch.place) is not None
        for one in before:
            # Where the piece is taken to have slid away, it has left already.
            piece = self._piece_on(one, touch.place)
            placing = one.placing.lift(piece, touch.place) if piece else one.placing
            if unnamed and (touch.together or len(placing.where) > reader.most_held):
                at_once = reader.carried(one.line.state, [touch.place, *touch.together])
                if len(at_once) > odds.HANDS or len(reader.carried(one.line.state, placing.held)) > reader.most_held:
                    placing = placing.as_swept()
            idle = reader.draws_pieces and touch.place in self.late_lifts and placing is not one.placing
            idle = idle and bool(reader.carried(one.line.state, [touch.place]))
            steps.append(one.then(placing, odds.NEIGHBOUR_LIFTED * idle))
        return steps

    def _landed(self, before: list[Possibility[S]], touch: Touch, asked: str | None) -> list[Possibility[S]]:
        site, steps = touch.place, []
        for one in before:
            if not (touch.sources or touch.blink or all(self._piece_on(one, source) for source in self.late_lifts)):
                one = one.then(one.placing, odds.UNLIKELY)  # Another piece has landed in the middle of a slide.
            jolted = self._piece_on(one, site) if touch.blink else None
            if jolted:
                steps.append(one.then(one.placing, 0 if touch.together else odds.PUT_BACK))
                # Where pieces stay as they are put, one in the hand never takes a jolted one's place.
                if (self.reader.draws_pieces and touch.together) or len(self.in_hands(one)) >= odds.HANDS:
                    continue
                one = one.then(one.placing.lift(jolted, site), odds.EXCHANGED_IN_BUMP * bool(touch.together))
            for source in touch.sources:
                if piece := self._piece_on(one, source):
                    steps.append(one.then(one.placing.slide(piece, source, site), self._slide_cost(one, touch, source)))
            for piece in self._could_land(one, touch, asked):
                if not jolted or (piece != jolted and piece in one.placing.where):
                    put_back = piece == site and (not self.reader.draws_pieces or site in self.in_hands(one))
                    steps.append(one.then(one.placing.land(piece, site), self.reader.put_back_cost * put_back))
        return steps

    def _slide_cost(self, one: Possibility[S], touch: Touch, source: str) -> float:
        family = self.reader.family
        held = any(family(piece) == family(source) for piece in self.in_hands(one))
        if touch.sources[source]:
            return odds.SLID * held
        return odds.SLID_SLOWLY * (held or any(touch.sources.values()))

    def _could_land(self, one: Possibility[S], touch: Touch, asked: str | None) -> list[str]:
        reader, site, layout = self.reader, touch.place, self.reader.layout(one.line.state)
        held = [piece for piece in one.placing.held if reader.family(piece) == reader.family(site)]
        if touch.kind is not None:
            held = [piece for piece in held if layout[piece] == touch.kind]
        elif asked is not None:
            held = [piece for piece in held if layout[piece] == asked] or held
        if held and one.placing.swept:  # Any may have landed, and trying each would only waste time.
            return [site if site in held else held[-1]]
        slides = any(self._piece_on(one, source) for source in touch.sources)
        is_new = not (held or (slides and reader.draws_pieces)) or reader.may_be_drawn(one.line, one.placing, touch)
        return [*held, newcomer(site, touch.kind)] if is_new else held

    # What the game makes of it

    def _read(self, one: Possibility[S], signal: str | None, *, plain: bool, moves: int = 0) -> list[Possibility[S]]:
        """Return what a possibility may be. With ``plain``, a coincidence on the way back is no move."""
        line, placing, cost, _, age = one
        found: list[Possibility[S]] = []
        stays: Partly | Wrong | None = None
        any_verdict = False
        for verdict in (SWEPT,) if placing.swept else self.reader.read(line, placing, signal):
            if plain and not isinstance(verdict, Wrong) and verdict.cost >= odds.FAR_FETCHED:
                continue
            any_verdict = True
            if not isinstance(verdict, Made):
                # The cheapest move under way counts, or else the last mistake.
                if not isinstance(stays, Partly) or (isinstance(verdict, Partly) and verdict.cost < stays.cost):
                    stays = verdict
            elif moves < MOST_MOVES_AT_ONCE:
                onward = Possibility(verdict.line, placing.rebased(verdict.carried), cost + verdict.cost, None, age)
                found += [new for new in self._read(onward, None, plain=plain, moves=moves + 1) if new.fits]
        if placing.moved and stays is None:
            stays = Wrong()
            if not any_verdict and (twins := placing.relabelled(self.reader.layout(line.state))) is not placing:
                found += [
                    new for new in self._read(one.then(twins, odds.TWINS), signal, plain=plain, moves=moves) if new.fits
                ]
        found.append(Possibility(line, placing, cost + odds.NONSENSE * isinstance(stays, Wrong), stays, age))
        return found

    def _ranked(
        self, found: list[Possibility[S]], *, plain: bool, settled: bool
    ) -> tuple[tuple[Possibility[S], ...], float]:
        """Return the possibilities worth keeping, with their costs counted from the best's, and what that one cost."""
        was, oldest = self.best.line, int(self.reader.amendable)
        if len(found) == 1:
            return (Possibility(found[0].line, found[0].placing, 0, found[0].verdict),), found[0].cost
        if not plain and not any(one.fits for one in found):
            found += [*self._reached_otherwise(found)]
        found.sort(key=lambda one: (one.age > oldest, one.rank))
        # Where pieces are drawn, the next landing may yet make sense of this one.
        near_mistake = odds.NONSENSE + odds.NEAR_TIE if self.reader.draws_pieces else odds.NEAR_MISTAKE
        best = found[0]
        kept: dict[object, Possibility[S]] = {}
        made = 0 if best.line is was or best.line.length < was.length else max(1, best.line.length - was.length)
        for one in found:
            cost = one.cost - best.cost
            age = 0 if one.line is best.line else one.age + (min(1, made) if one.line is was else made)
            if not settled:  # Moves that rest on a slide are as new as the lift that is still to bear it out.
                age = min(age, max(1, one.age))
            if best.placing.swept and one.line is not best.line:
                continue
            if one is not best and cost > (odds.NEAR_TIE if one.fits else near_mistake):
                # Once a move has brought the board to rest, another idea of which piece went where could only lose it.
                differs = settled and best.matches and one.line is not best.line and not self._look_alike(one, best)
                if differs or age > oldest or cost > odds.HOPELESS:
                    continue
            if len(kept) < MOST_KEPT:
                kept.setdefault(self._key(one), Possibility(one.line, one.placing, cost, one.verdict, age))
        return tuple(kept.values()), best.cost

    def _key(self, one: Possibility[S]) -> object:
        """Return what a possibility shares with those that no later touch could tell from it."""
        if one.placing.where:
            return one.line, frozenset(one.placing.where.items()), self.reader.reads_visits and one.placing.visited
        return frozenset(self.reader.layout(one.line.state).items())

    def _reached_otherwise(self, found: list[Possibility[S]]) -> Iterator[Possibility[S]]:
        """Yield the games whose position the pieces have reached by some other way than their moves."""
        at_rest = (one for one in found if not one.placing.held and not one.placing.swept)
        for one in islice(sorted(at_rest, key=lambda one: one.rank), 2):
            standing = self._standing(one)
            for line in self.reader.neighbours(one.line, standing.keys()):
                if self.reader.layout(line.state) == standing:
                    yield Possibility(line, Placing(), one.cost, None, one.age)
                    break

    def _look_alike(self, one: Possibility[S], other: Possibility[S]) -> bool:
        return self._standing(one) == self._standing(other)

    def _standing(self, one: Possibility[S]) -> dict[str, str | None]:
        return one.placing.standing(self.reader.layout(one.line.state))

    def _held(self, one: Possibility[S]) -> list[str]:
        return [self.reader.layout(one.line.state)[piece] for piece in one.placing.held]

    def _piece_on(self, one: Possibility[S], site: str) -> str | None:
        return one.placing.piece_on(site, self.reader.layout(one.line.state))
