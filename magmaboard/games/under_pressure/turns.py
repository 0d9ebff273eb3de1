"""The half of a sitting that follows the hands: which places count, and what the tracker is told of a turn."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from math import inf
from operator import is_
from typing import TYPE_CHECKING

from magmaboard.games.inherited import InheritedPlay
from magmaboard.games.under_pressure import tiles, words
from magmaboard.games.under_pressure.counters import ends_unseen
from magmaboard.games.under_pressure.entries import Entries
from magmaboard.games.under_pressure.places import (
    BLOCK,
    COUNTER,
    SPINNER,
    TILE,
    Kit,
    block_kind,
    hex_of,
    named_by,
    side_of,
    sort_of,
    tile_kind,
)
from magmaboard.games.under_pressure.progress import Progress, Reading
from magmaboard.lights.scene import Scene
from magmaboard.model.line import Line
from magmaboard.model.record import SavedGame
from magmaboard.table.changes import OVERLAP_MS
from magmaboard.table.context import TableContext
from magmaboard.table.doubt import Handling
from magmaboard.table.occupancy import Restore, Touch
from magmaboard.tracker import Layout, Made, Mend, Partly, Placing, Verdict, Wrong
from magmaboard.tracker.placing import STRANGER
from rules.under_pressure import SIDES, UnderPressure
from rules.under_pressure.maps import COUNTERS

if TYPE_CHECKING:
    from magmaboard.games.game import Game

ENDED = -0.1
"""The cost of a finished turn. Below zero, so that a later slip never favours the reading in which it is open."""
SWAPPED = 0.01
"""The cost of a counter on another's goal. It keeps the plain readings among the few that the tracker remembers."""
CLOSED = 0.49
"""The cost of that reading while no counter has come back: as dear as can be without being far-fetched."""
READER_PASSING_MS = 2 * OVERLAP_MS
"""How long a counter that only passes can seem to stay on a reader, which is slow to see it go."""
_NO_LANDING: tuple[Touch, Restore] = Touch("", True), lambda: None


class Turns(InheritedPlay[UnderPressure]):
    """Counters, blocks, the spinner's pointer and tiles are all pieces, each on places of its own family."""

    put_back_cost = 0

    def __init__(self, context: TableContext, game: "Game[UnderPressure]", saved: SavedGame) -> None:
        super().__init__(context, game, saved)
        self.kit = self.new_kit()
        self.entries = Entries.from_note(self.notes.get("turn", {}))
        self._awake = False
        self._progress: tuple[tuple[object, ...], Progress] | None = None
        self._last_landing = _NO_LANDING
        self.ended_by_lift: tuple[object, float] = None, inf
        """The last turn whose final counter came down out of the sensors' sight, and when it was lifted."""

    def new_kit(self) -> Kit:
        """The places for this map, with the rings as the notes have them."""
        return Kit(self.context.board, self.game.start(self.record.setup), self.notes.get("rings", {}))

    @property
    def turn_entries(self) -> Entries:
        """What has been entered of the turn now in play."""
        return self._entries_at(self.line)

    def progress(self) -> Progress:
        """How far that turn has got."""
        # A scene asks several times.
        placing, entries = self.tracker.best.placing, self.turn_entries
        about = self.kit, self.line, placing, entries
        if not (self._progress and all(map(is_, about[:3], self._progress[0])) and entries == self._progress[0][3]):
            self._progress = about, Reading(self.kit, self.line, placing).progress(entries)
        return self._progress[1]

    def _entries_at(self, line: Line[UnderPressure]) -> Entries:
        return self.entries if self.entries.at == line.length else Entries()

    # The tracker's questions

    def layout(self, state: UnderPressure) -> Layout:
        return self.kit.layout(state)

    def family(self, site: str) -> str:
        return tile_kind(hex_of(site)) if sort_of(site) == TILE else sort_of(site)

    def sole_kind(self, site: str) -> str | None:
        return None if sort_of(site) == BLOCK else self.family(site)

    def colour(self, kind: str) -> str:
        return ""  # A handful of blocks is no muddle: the place that each comes down on says which it is.

    def read(self, line: Line[UnderPressure], placing: Placing, signal: str | None) -> Iterator[Verdict]:
        entries = self._entries_at(line)
        if not (placing.where or entries.die or entries.tile):
            return
        reading = Reading(self.kit, line, placing)
        if self.line.before is line and reading.counters.issubset(self.state.chambers):
            yield from self._closed(line, placing)
            return
        progress = reading.progress(entries)
        if progress.wrong:
            yield progress.wrong
            return
        if progress.move and (signal == "ok" or not progress.needs_ok):
            if not self._awake:
                yield Wrong()  # A turn that ended while the power was off may be pieces that were cleared away.
                return
            yield Made(line.after(progress.move), dict(placing.where), ENDED)
        if entries.die or progress.rotation:
            movable = [place for place in self.layout(line.state) if sort_of(place) != TILE] if entries.die else []
            steps = progress.march.steps if progress.march else ()
            swapped = sum(placing.where.get(step.source) not in (None, step.target) for step in steps)
            unseen = [step.source for step in steps if ends_unseen(step, steps)]
            yield Partly(None, {*movable, *placing.where}, SWAPPED * swapped, unseen)

    def _closed(self, line: Line[UnderPressure], placing: Placing) -> Iterator[Verdict]:
        """Only a counter that comes back reopens a turn. Until then, the open reading just keeps pace with the game."""
        standing, layout = placing.standing(self.layout(line.state)), self.layout(self.state)
        if any(place not in layout or kind not in (None, layout[place]) for place, kind in standing.items()):
            yield Wrong()
            return
        if len(standing) == len(layout):
            yield Made(self.line, dict(placing.where), ENDED)
        yield Partly(None, cost=CLOSED)

    # The sensors

    def touch(self, touch: Touch) -> None:
        place, (landing, before_landing) = touch.place, self._last_landing
        self._last_landing = _NO_LANDING
        before, passing_ms = self.line, READER_PASSING_MS if place in self.context.board.tagged else OVERLAP_MS
        if not touch.landed and place == landing.place and abs(touch.at - landing.at) < passing_ms:
            # No counter moves twice in a turn, so this one only passed. It must not count as one put back.
            before_landing()
        else:
            self._follow_touch(touch)
        if self.line.before is before and not touch.landed:
            self.ended_by_lift = self.line, touch.at

    def _follow_touch(self, touch: Touch) -> None:
        place = touch.place
        if touch.landed and sort_of(place) == COUNTER and not touch.sources:
            self._last_landing = touch, self.checkpoint()
        if self.kit.follows(place) or (place in self.kit.map.main and self._trespasses(touch)):
            # A block that no hand was seen to lift is taken to be the one whose place it comes to.
            carried = hex_of(place) == "mat" and any(kind.startswith(BLOCK) for kind in self.tracker.held())
            kind = None if carried else self._evident(place, touch.kind)
            super().touch(touch._replace(kind=kind).sliding_from(self.kit.follows))

    def is_loose(self, place: str) -> bool:
        return sort_of(place) != SPINNER

    def checkpoint(self) -> Restore:
        restore_play, last_landing = super().checkpoint(), self._last_landing

        def restore() -> None:
            restore_play()
            self._last_landing = last_landing

        return restore

    def follow(self) -> None:
        self._last_landing = _NO_LANDING
        super().follow()

    def too_many(self, sites: Collection[str], sources: Collection[str]) -> bool:
        return super().too_many([site for site in sites if self.kit.follows(site)], sources)

    def unvouched(self, handling: Handling) -> Collection[str]:
        """A switch cannot count, so once counters share a chamber, any chamber may hold one too many or too few."""
        chambers = self.state.counters
        if len(chambers) == COUNTERS or not any(sort_of(place) == COUNTER for place in handling.touched):
            return super().unvouched(handling)
        return [*super().unvouched(handling), *chambers, *self.kit.map.main[: self._in_main > 0]]

    @property
    def _in_main(self) -> int:
        return COUNTERS - len(self.state.chambers)

    def _trespasses(self, touch: Touch) -> bool:
        """While no counter has any business in the Main Chamber, its sensor can catch one there."""
        if not touch.landed:
            return touch.place in self.tracker.standing()
        if self.tracker.errand or len(self.state.chambers) < COUNTERS or COUNTER not in self.tracker.held():
            return False
        return not any(step.enters for march in self.progress().marches for step in march.steps)

    def _evident(self, place: str, enrolled: str | None) -> str | None:
        """What the place and its tag say of a piece. Until a counter is enrolled, any tag will do for one."""
        if enrolled not in (None, COUNTER) and COUNTER in self.context.tags.values():
            return STRANGER
        return block_kind(side_of(place)) if hex_of(place) == "mat" else self.sole_kind(place)

    def sensed(self) -> dict[str, str | None]:
        believed = self.tracker.standing()
        return {
            place: self._evident(place, enrolled)
            for place, enrolled in self.context.occupancy.standing.items()
            if self.kit.follows(place) or place in believed
        }

    def catch_up(self, missed: Sequence[Touch] = ()) -> None:
        if self.turn_entries.die and not self.tracker.guide:
            self.tracker.reread()  # The roll began a turn, so the tracker may carry that turn on.
        followed = [touch._replace(kind=None) for touch in missed if self.kit.follows(touch.place)]
        super().catch_up(followed)
        self._awake = True

    def asked(self) -> list[Touch]:
        if self.tracker.guide:
            return super().asked()
        progress = self.progress()
        asked = [Touch(place, True) for place in progress.loose]
        if march := progress.march:
            waiting = [step.source for step in march.waiting]
            asked += [Touch(step.target, True) for step in march.held if step.target not in waiting]
            if self.kit.senses_spinner and progress.pointing != march.direction:
                asked.append(Touch(f"spinner.{progress.pointing or march.direction}", progress.pointing is None))
            return asked or [Touch(source, False) for source in waiting]
        return asked

    def unseen(self, sites: Collection[str]) -> Touch | None:
        touch = super().unseen(sites)
        if touch or self.tracker.guide or not self.kit.senses_spinner:
            return touch
        # While two directions are open the lights ask for neither, but a spinner that fails must still be turned.
        progress = self.progress()
        unseen = [place for march in progress.marches if (place := f"spinner.{march.direction}") in sites]
        if progress.pointing is None:
            return Touch(unseen[0], True) if unseen else None
        pointer = f"spinner.{progress.pointing}"
        stale = progress.pointing not in [march.direction for march in progress.marches]
        return Touch(pointer, False) if unseen and stale and pointer in sites else None

    def watched(self, scene: Scene) -> Collection[str]:
        steps = [step for march in self.progress().marches for step in march.steps]
        asked = [touch.place for touch in self.asked()]
        return {*self.state.chambers, *(step.target for step in steps), *asked, *super().watched(scene)}

    # Names

    def name(self, kind: str) -> str:
        return words.piece(kind)

    def place_name(self, place: str) -> str:
        return words.MAIN if place in self.kit.map.main else words.place(place)

    def belongs_on(self, place: str) -> str:
        if place in self.kit.map.main:
            return f"{words.count(self._in_main, 'counter')} in {words.MAIN}"
        if sort_of(place) == COUNTER:
            return f"{words.count(self.state.counters[place], 'counter')} on {place}"
        return super().belongs_on(place)

    def light(self, place: str) -> str:
        return self.kit.light(place)

    def mend_words(self, step: Mend) -> str | None:
        return words.mend(
            step, self.state, after_mishap=self.handling.mishap or self.tracker.errand not in ("setup", "undo")
        )

    def aliases(self) -> Mapping[str, str]:
        return {"main": self.kit.map.main[0]}

    # The simulated board

    def arrangement(self) -> Mapping[str, list[str]]:
        counters = Counter(self.state.chambers) + Counter({self.kit.map.main[0]: COUNTERS - len(self.state.chambers)})
        return {**super().arrangement(), **{place: [COUNTER] * count for place, count in counters.items()}}

    def box(self) -> Counter[str]:
        kit = self.kit
        return Counter(
            [COUNTER] * COUNTERS
            + [block_kind(token) for token in SIDES if kit.senses_blocks]
            + [SPINNER] * kit.senses_spinner
            + [tile_kind(tile) for tile in kit.map.tiles if kit.senses_tiles]
        )

    def stacks(self, place: str) -> bool:
        return place in self.kit.map.exits

    def tag_for(self, kind: str) -> str | None:
        if kind.startswith(TILE):
            return tiles.tag_kind(self.state.tunnels(named_by(kind)))
        return kind if kind == COUNTER else None
