"""What the pieces on the board make of a turn: part of one, a whole one, or a mistake and the way back."""

from dataclasses import dataclass, field
from functools import lru_cache

from magmaboard.games.under_pressure import mistakes
from magmaboard.games.under_pressure.counters import CounterMoves, match_counters, steps_of
from magmaboard.games.under_pressure.kinds import BLOCK, COUNTER, SPINNER, TILE, block_kind
from magmaboard.games.under_pressure.notes import Entries
from magmaboard.games.under_pressure.places import Places, hex_of, ring_reading, side_of, sort_of
from magmaboard.model import Line
from magmaboard.tracker import STRANGER, Placing, Wrong, kind_of
from rules.under_pressure import SIDES, Block, Move, Roll, Rotate, UnderPressure


@dataclass(slots=True)
class Progress:
    """How far a turn has got."""

    gone: list[str]
    """The places that have lost their piece."""
    ways: list[CounterMoves] = field(default_factory=list)
    """After a roll: one for each direction that is still open."""
    pointing: str | None = None
    """Where the spinner points, unless it is between two directions."""
    block: Block | None = None
    rotation: Rotate | None = None
    loose: list[str] = field(default_factory=list)
    """The places of the pieces that are off the board, apart from those that the ways follow."""
    move: Move | None = None
    """The turn, once nothing is left to do but perhaps to press OK."""
    wrong: Wrong | None = None

    @property
    def begun(self) -> bool:
        """Whether a counter has been lifted."""
        return any(way.arrived or way.held for way in self.ways)

    @property
    def way(self) -> CounterMoves | None:
        """The counters' way, once the direction is settled."""
        return self.ways[0] if len(self.ways) == 1 else None

    @property
    def needs_ok(self) -> bool:
        """Whether the turn is complete, and of a kind whose end no sensor sees."""
        return self.move is not None and (self.way is None or self.way.still)


@lru_cache(maxsize=8)
def legal_blocks(state: UnderPressure) -> list[Block]:
    """Return the legal blocks, first those on their own side: a border between two counters can be read both ways."""
    return sorted(state.legal_blocks(), key=lambda block: block.side != block.token)


class TurnReading:
    """Works out the progress of a turn from how the pieces differ from a line's position."""

    def __init__(self, places: Places, line: Line[UnderPressure], placing: Placing) -> None:
        self._places, self._line, self._state, self._placing = places, line, line.state, placing
        self._layout = layout = places.layout(line.state)
        filled = {place: kind_of(piece, layout) for piece, place in placing.moved.items()}
        self._come = {place: kind for place, kind in filled.items() if layout.get(place, "") != kind}
        self._gone = [place for place in placing.where if place in layout and filled.get(place) != layout[place]]
        self._faults: list[str] = []
        self._kept: dict[str, str | None] = {}
        """The changes that may stand while a mistake is mended. ``None`` is a place that stays empty."""

    @property
    def counters(self) -> set[str]:
        """The chambers that hold counters."""
        come = [place for place in self._come_of(COUNTER) if self._come[place] != STRANGER]
        return set(self._state.chambers).difference(self._gone).union(come)

    def progress(self, entries: Entries) -> Progress:
        """Return the turn so far, given what has been entered of it."""
        progress = Progress(self._gone, pointing=entries.direction or self._state.spinner)
        if self._places.senses_spinner:
            progress.pointing = side_of(on[0]) if len(on := self._spinner()) == 1 else None
        if STRANGER in self._come.values():
            self._faults.append("That is not one of the counters.")
        if entries.die:
            self._after_roll(progress, entries, entries.die)
        else:
            self._before_roll(progress, entries)
        if self._faults:
            target = {place: kind for place, kind in {**self._layout, **self._kept}.items() if kind}
            progress.move, progress.wrong = None, Wrong(self._faults[0], target)
        return progress

    def _come_of(self, sort: str) -> list[str]:
        return [place for place in self._come if sort_of(place) == sort]

    def _gone_of(self, sort: str) -> list[str]:
        return [place for place in self._gone if sort_of(place) == sort]

    def _spinner(self) -> list[str]:
        was = f"spinner.{self._state.spinner}"
        return self._come_of(SPINNER) + ([] if was in self._gone else [was])

    def _origin(self, place: str) -> str | None:
        return next((piece for piece, at in self._placing.where.items() if at == place and piece in self._layout), None)

    def _before_roll(self, progress: Progress, entries: Entries) -> None:
        progress.loose = list(self._gone)
        if entries.tile:
            progress.rotation = Rotate(entries.tile, entries.steps)
        for place in self._come:
            if sort_of(place) != TILE:
                self._faults.append(mistakes.before_roll(self._line, place, self._origin(place)))
            elif progress.rotation:
                self._faults.append(mistakes.second_tile(progress.rotation.tile))
            else:
                was = self._places.tile_place(self._state, hex_of(place))
                progress.rotation = Rotate(hex_of(place), (ring_reading(place) - ring_reading(was)) % 6)
                progress.loose = [other for other in self._gone if other != was]
                self._kept |= {was: None, place: self._layout[was]}
        if not progress.loose:
            progress.move = progress.rotation

    def _after_roll(self, progress: Progress, entries: Entries, die: int) -> None:
        state, allowed = self._state, self._state.directions(die)
        if self._come_of(TILE):
            self._faults.append(mistakes.TILE_AFTER_ROLL)
        progress.loose = self._gone_of(TILE)
        progress.block = self._read_block(progress) if self._places.senses_blocks else entries.block
        pointing, counters = progress.pointing, self.counters
        ways = [
            match_counters(direction, steps_of(state, direction, progress.block), counters, self._placing)
            for direction in ([pointing] if pointing and pointing in allowed else allowed)
        ]
        fewest = min(len(one.strays) for one in ways)
        progress.ways = [one for one in ways if len(one.strays) == fewest]
        if self._come_of(SPINNER):
            self._read_spinner(progress, die)
        self._read_counters(progress, die)
        settled = progress.way
        spun = settled and (pointing == settled.direction or not self._places.senses_spinner)
        if settled and spun and settled.finished and not progress.loose:
            progress.move = Roll(die, allowed[settled.direction], progress.block)

    def _read_block(self, progress: Progress) -> Block | None:
        block, gone = None, self._gone_of(BLOCK)
        for place in self._come_of(BLOCK):
            # A quick hand may be seen to land a block before it is seen to lift it.
            kind = self._come[place] or (self._layout[gone[0]] if len(gone) == 1 else None)
            if block:
                self._faults.append(mistakes.SECOND_BLOCK)
            elif block := self._legal_block(place, kind):
                kind = block_kind(block.token)
                self._kept |= {was: None for was in gone if self._layout[was] == kind} | {place: kind}
                gone = [was for was in gone if self._layout[was] != kind]
            else:
                self._faults.append(mistakes.block_refused(self._state, place, kind))
        progress.loose += gone
        return block

    def _legal_block(self, place: str, kind: str | None) -> Block | None:
        # Without sensors on the mat, a block that comes from nowhere is taken to be the one that may go there.
        from_mat = () if kind or self._places.senses_mat else set(SIDES).difference(self._state.blocks)
        for block in legal_blocks(self._state):
            if (block_kind(block.token) == kind or block.token in from_mat) and self._places.block_place(
                block
            ) == place:
                return block
        return None

    def _read_spinner(self, progress: Progress, die: int) -> None:
        shown = side_of(self._come_of(SPINNER)[0])
        if progress.pointing is None:
            self._faults.append("The spinner reads two directions at once.")
        elif shown not in self._state.directions(die):
            self._faults.append(mistakes.spinner_astray(self._state, die, shown))
        nearest = min((one.direction for one in progress.ways), key=lambda side: _apart(side, shown))
        self._kept |= {f"spinner.{self._state.spinner}": None}
        self._kept[f"spinner.{nearest}"] = SPINNER

    def _read_counters(self, progress: Progress, die: int) -> None:
        one = progress.ways[0]
        for stray in sorted(one.strays):
            self._faults.append(mistakes.counter_astray(self._state, die, progress.ways, stray, self._origin(stray)))
        if not self._faults or (progress.way is None and one.strays):
            return
        standing = self.counters - one.strays
        for step in one.held:
            onward = progress.way is not None and step.target not in standing
            standing.add(step.target if onward else step.source)
        self._kept |= dict.fromkeys(self._state.chambers) | dict.fromkeys(sorted(standing), COUNTER)


def _apart(side: str, other: str) -> int:
    steps = (SIDES.index(side) - SIDES.index(other)) % 6
    return min(steps, 6 - steps)
