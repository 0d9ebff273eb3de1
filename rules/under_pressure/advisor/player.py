"""Choosing a move: which guide to trust, and how each level reads the search."""

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING

from rules.under_pressure.advisor import rotations
from rules.under_pressure.advisor.caves import ALL_SIDES, STEP_LOST, Faces, caves_of
from rules.under_pressure.advisor.routes import Routes, is_hemmed_in
from rules.under_pressure.advisor.search import Option, Search, over_the_die
from rules.under_pressure.game import UnderPressure
from rules.under_pressure.hexes import SIDES
from rules.under_pressure.moves import Block, Roll, Rotate

if TYPE_CHECKING:
    from rules.under_pressure.advisor.tables import Table

# For each mode: the groups in a table, and the most chambers for which that table is built.
_TABLE_LIMITS = {"easy": {4: 35, 3: 56, 2: 150}, "hard": {2: 56}}
# For the weaker levels: by how many turns they misjudge a move, and on what share of turns they forget the blocks.
_LAPSES = {"easy": (3.0, 0.4), "normal": (1.5, 0.05)}
# A state has no history, so only its length can betray a game that is going round in circles. From this turn on,
# the first third of each such period is played by the routes, whose blind spots are not the table's, with a jolt.
_PERIOD = 45
_JOLT = 1.5


class Player:
    """Plays one state. In a ``hurry`` it gives up on the gauge and only brings the counters in."""

    def __init__(self, state: UnderPressure, keep_going: Callable[[], bool] | None = None, hurry: bool = False) -> None:
        self._state, self._keep_going, self._hurry = state, keep_going or (lambda: True), hurry
        self.caves = caves = caves_of(state.map)
        self.groups, self._faces, self._blocks = caves.groups(state), caves.faces(state), caves.blocks(state)
        self._spinner = SIDES.index(state.spinner)
        self._restless = hurry or (state.turns >= _PERIOD and state.turns % _PERIOD < _PERIOD // 3)
        self.table = self._table(self._faces)

    @property
    def is_sealed(self) -> bool:
        """Whether the game can never end."""
        return self.caves.is_sealed(self.groups, self._blocks)

    def rotation(self) -> Rotate | None:
        """The rotation to make now, or ``None`` to roll."""
        caves, faces, groups = self.caves, self._faces, self.groups
        if self._state.mode == "easy" or self.is_sealed:
            return None
        if len(groups) == 1 and is_hemmed_in(caves, faces, groups[0], self._blocks):
            found = rotations.to_step_aside(caves, faces, groups[0], self._blocks)
        elif self.table and not self._restless:
            found = rotations.by_table(caves, faces, groups, self._spinner, self._table)
        else:
            found = rotations.by_route(caves, faces, groups, together=not self._hurry)
        return Rotate(caves.names[found.cell], found.steps) if found else None

    def roll(self, die: int, level: str, seed: int) -> Roll:
        """The way to play a die."""
        ways = self._state.directions(die)
        search = self._search(None if self._restless else self.table, 0.0 if self._hurry else STEP_LOST)
        options = [
            option
            for direction in ways
            for option in search.options(self.groups, self._blocks, SIDES.index(direction), deep=level == "strong")
        ]
        rng = Random(f"{seed} {self._state.turns} {self.groups} {die}")
        if level != "strong":
            error, forgetful = _LAPSES[level]
            options = _blurred(_noticed(options, rng.random() >= forgetful), error, rng)
        elif self._restless and self._state.turns % 3 == 0:
            options = _blurred(options, _JOLT, rng)
        _, direction, put = min(options, key=lambda option: option.cost)
        block = Block(SIDES[put.token], self.caves.names[put.cell], SIDES[put.side]) if put else None
        return Roll(die, ways[SIDES[direction]], block)

    def cost(self, step_lost: float) -> float:
        """The expected turns to the end if the die is rolled now, with each lost step priced at ``step_lost``."""
        # Unless the map is risky a table loses no steps, so it is the same at any price.
        repriced = self._table(self._faces, step_lost) if self.table and self.caves.risky else None
        search = self._search(repriced or self.table, step_lost)
        best = [min(option.cost for option in search.options(self.groups, self._blocks, side)) for side in ALL_SIDES]
        return 1 + over_the_die(best, self._spinner)

    def _search(self, table: "Table | None", step_lost: float) -> Search:
        guide = table or Routes(self.caves, self._faces, self.groups, together=not self._hurry)
        return Search(self.caves, self._faces, guide.turns, step_lost)

    def _table(self, faces: Faces, step_lost: float = STEP_LOST) -> "Table | None":
        caves, mode = self.caves, self._state.mode
        size = next((size for size, most in _TABLE_LIMITS[mode].items() if caves.main <= most), 0)
        # Across regions, a table of fewer groups than there are would plan a different entry for each of them.
        if not size or (len(self.groups) > size and len({caves.region[cell] for cell in self.groups}) > 1):
            return None
        from rules.under_pressure.advisor.tables import easy_table, hard_table

        table = easy_table(caves, size, step_lost) if mode == "easy" else hard_table(caves, faces, size, step_lost)
        return table if table.settle(self._keep_going) else None


def _noticed(options: list[Option], with_blocks: bool) -> list[Option]:
    """The options that a casual player sees. Blocks that change nothing are left out, or their number would decide."""
    distinct: dict[tuple[int, float], Option] = {}
    for option in options:
        if with_blocks or option.put is None:
            distinct.setdefault((option.direction, option.cost), option)
    return list(distinct.values())


def _blurred(options: list[Option], error: float, rng: Random) -> list[Option]:
    return [option._replace(cost=option.cost + rng.gauss(0, error)) for option in options]
