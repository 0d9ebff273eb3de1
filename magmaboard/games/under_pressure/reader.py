"""Which handlings of the counters, blocks, spinner and tiles are turns."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from magmaboard.games.under_pressure import tiles
from magmaboard.games.under_pressure.counters import ends_unseen
from magmaboard.games.under_pressure.kinds import BLOCK, COUNTER, SPINNER, TILE, block_kind, tile_kind
from magmaboard.games.under_pressure.notes import UnderPressureNotes
from magmaboard.games.under_pressure.piles import piles_of
from magmaboard.games.under_pressure.places import Places, hex_of, side_of, sort_of
from magmaboard.games.under_pressure.progress import Progress, TurnReading
from magmaboard.model import Box, Line
from magmaboard.table import OpenGame
from magmaboard.tracker import STRANGER, Layout, Made, MoveReader, Partly, Placing, Standing, Verdict, Wrong
from magmaboard.tracker.plausibility import CLOSED, ENDED, HAIR, PASSED
from rules.under_pressure import SIDES, UnderPressure
from rules.under_pressure.maps import COUNTERS


class UnderPressureReader(MoveReader[UnderPressure]):
    """Reads counters, blocks, the spinner's pointer and tiles as pieces, each on places of its own family."""

    most_held, put_back_cost, passing_cost = COUNTERS + 1, 0, PASSED

    def __init__(self, game: OpenGame[UnderPressure], places: Places, notes: UnderPressureNotes) -> None:
        self._game, self.places, self._notes = game, places, notes
        self._last_progress: tuple[object, Progress] | None = None

    def progress(self, placing: Placing) -> Progress:
        """Return how far the turn now in play has got. A scene asks several times, so the last answer is kept."""
        line, entries = self._game.line, self._notes.entries(self._game.line)
        about = line, entries, self.places.rings, [*placing.where.items()]
        if self._last_progress is None or self._last_progress[0] != about:
            self._last_progress = about, TurnReading(self.places, line, placing).progress(entries)
        return self._last_progress[1]

    def layout(self, state: UnderPressure) -> Layout:
        return self.places.layout(state)

    def family(self, site: str) -> str:
        return tile_kind(hex_of(site)) if sort_of(site) == TILE else sort_of(site)

    def sole_kind(self, site: str) -> str | None:
        return None if sort_of(site) == BLOCK else self.family(site)

    def colour(self, kind: str) -> str:
        return ""  # A handful of blocks is no muddle: the place that each comes down on says which it is.

    def read(self, line: Line[UnderPressure], placing: Placing, signal: str | None) -> Iterator[Verdict]:
        entries = self._notes.entries(line)
        if not (placing.where or entries.die or entries.tile):
            return
        reading = TurnReading(self.places, line, placing)
        if self._game.line.before is line and reading.counters.issubset(self._game.state.chambers):
            yield from self._closed(line, placing)
            return
        progress = reading.progress(entries)
        if progress.wrong:
            yield progress.wrong
            return
        if progress.move and (signal == "ok" or not progress.needs_ok):
            if not self._game.seen_board:
                yield Wrong()  # A turn that ended while the power was off may be pieces that were cleared away.
                return
            yield Made(line.after(progress.move), dict(placing.where), ENDED)
        if entries.die or progress.rotation:
            movable = [place for place in self.layout(line.state) if sort_of(place) != TILE] if entries.die else []
            steps = progress.way.steps if progress.way else ()
            # The plain readings must stay among the few that the tracker remembers.
            swapped = sum(placing.where.get(step.source) not in (None, step.target) for step in steps)
            unseen = [step.source for step in steps if ends_unseen(step, steps)]
            swapped += progress.way.held_behind_unseen if progress.way else 0
            yield Partly(None, {*movable, *placing.where}, HAIR * swapped, unseen)

    def _closed(self, line: Line[UnderPressure], placing: Placing) -> Iterator[Verdict]:
        """Read a turn that has ended. Only a counter that comes back reopens it, and until then it keeps pace."""
        standing, layout = placing.standing(self.layout(line.state)), self.layout(self._game.state)
        if any(place not in layout or kind not in (None, layout[place]) for place, kind in standing.items()):
            yield Wrong()
            return
        if len(standing) == len(layout):
            yield Made(self._game.line, dict(placing.where), ENDED)
        yield Partly(None, cost=CLOSED)

    def is_loose(self, place: str) -> bool:
        return sort_of(place) != SPINNER

    def too_many(self, sites: Collection[str], held: Collection[str], sources: Collection[str]) -> bool:
        return super().too_many([site for site in sites if self.places.follows(site)], held, sources)

    def uncounted(self, state: UnderPressure, crossed: Collection[str]) -> Collection[str]:
        # A switch cannot count, so once counters share a chamber, any chamber may hold one too many or too few.
        if len(state.counters) == COUNTERS or not any(sort_of(place) == COUNTER for place in crossed):
            return ()
        return [*state.counters, *state.map.main[: len(state.chambers) < COUNTERS]]

    def evident_kind(self, place: str, enrolled: str | None) -> str | None:
        """Return what a place and its tag say of a piece. Until a counter is enrolled, any tag will do for one."""
        if enrolled not in (None, COUNTER) and COUNTER in self._game.context.tags.values():
            return STRANGER
        return block_kind(side_of(place)) if hex_of(place) == "mat" else self.sole_kind(place)

    def sensed(self, standing: Standing, believed: Collection[str]) -> dict[str, str | None]:
        followed = [place for place in standing if self.places.follows(place) or place in believed]
        return {place: self.evident_kind(place, standing[place]) for place in followed}

    def arrangement(self, state: UnderPressure) -> Mapping[str, list[str]]:
        return {**super().arrangement(state), **{place: [COUNTER] * count for place, count in piles_of(state).items()}}

    def box(self, start: UnderPressure) -> Box:
        places, map_ = self.places, start.map
        tags = {tile_kind(tile): tiles.tag_kind(start.tunnels(tile)) for tile in map_.tiles if places.senses_tiles}
        blocks = [block_kind(token) for token in SIDES if places.senses_blocks]
        counts = Counter([*[COUNTER] * COUNTERS, *blocks, *[SPINNER] * places.senses_spinner, *tags])
        tag_of, main = (tags | {COUNTER: COUNTER}).get, map_.main[0]
        return Box(counts, tag_of, map_.exits, {"main": main}, stacked=COUNTER, pooled=dict.fromkeys(map_.main, main))
