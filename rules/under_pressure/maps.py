"""A map: its chambers, its Main Chamber and where the counters start."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from rules.errors import BadSetup
from rules.setup import only_keys, quoted
from rules.under_pressure.hexes import SIDES, column_and_row, neighbour
from rules.under_pressure.words import no_repeats, read_hexes

COUNTERS = 4
MOST_HEXES = 1000


@dataclass(frozen=True)
class Map:
    """A playable map. ``tiles`` are the chambers, and do not include the hexes of ``main``."""

    tiles: tuple[str, ...]
    main: tuple[str, ...]
    starts: tuple[str, ...]

    def __post_init__(self) -> None:
        self._check_hexes()
        self._check_starts()

    @classmethod
    def from_setup(cls, table: object) -> Self:
        """Read a record's ``map`` table or a map file, whose ``title`` and ``about`` are no concern of the rules."""
        if not isinstance(table, Mapping):
            fault = "missing" if table is None else f"{quoted(table)} is not a map"
            raise BadSetup("map", f"{fault}. Name a map, or add a [map] table with tiles, main and starts.")
        only_keys(table, ("tiles", "main", "starts", "title", "about"), "map.")
        return cls(
            tuple(sorted(read_hexes("map.tiles", table.get("tiles"), "a1 a2 b1 b2 c1 c2"), key=column_and_row)),
            tuple(sorted(read_hexes("map.main", table.get("main"), "b3"), key=column_and_row)),
            read_hexes("map.starts", table.get("starts"), "a1 a2 c1 c2"),
        )

    def setup(self) -> dict[str, str]:
        """The ``map`` table of a record."""
        return {"tiles": " ".join(self.tiles), "main": " ".join(self.main), "starts": " ".join(self.starts)}

    @cached_property
    def index(self) -> Mapping[str, int]:
        """Each chamber's place in ``tiles``."""
        return {tile: number for number, tile in enumerate(self.tiles)}

    @cached_property
    def exits(self) -> Mapping[str, Mapping[str, str]]:
        """For each hex, Main included, the hex of this map across each side. A side at the map's edge is left out."""
        hexes = dict.fromkeys(self.tiles + self.main)
        return {
            name: {side: other for side in SIDES if (other := neighbour(name, side)) and other in hexes}
            for name in hexes
        }

    def _check_hexes(self) -> None:
        if not self.tiles:
            raise BadSetup("map.tiles", 'the map has no chambers. List them, such as tiles = "a1 a2 b1 b2 c1 c2".')
        if not self.main:
            raise BadSetup("map.main", 'the map has no Main Chamber. Name its hex or hexes, such as main = "b3".')
        if (size := len(self.tiles) + len(self.main)) > MOST_HEXES:
            raise BadSetup("map.tiles", f"the map has {size} hexes. Use at most {MOST_HEXES}.")
        no_repeats("map.tiles", self.tiles)
        no_repeats("map.main", self.main)
        for name in self.main:
            if name in self.index:
                raise BadSetup("map.main", f"{name} is both a chamber and the Main Chamber. Take it out of tiles.")

    def _check_starts(self) -> None:
        if len(self.starts) != COUNTERS:
            raise BadSetup(
                "map.starts",
                f"{quoted(' '.join(self.starts))} places {len(self.starts)} counter{'s' * (len(self.starts) != 1)}. "
                "Name a chamber for each of four.",
            )
        reached, edge = set(self.main), list(self.main)
        while edge:
            found = set(self.exits[edge.pop()].values()) - reached
            reached |= found
            edge += found
        for name in self.starts:
            if name not in self.index:
                fault = "in the Main Chamber" if name in self.main else "not on the map"
                raise BadSetup("map.starts", f"{name} is {fault}. Start each counter on one of the map's tiles.")
            if name not in reached:
                raise BadSetup(
                    "map.starts",
                    f"no chain of chambers leads from {name} to the Main Chamber ({self.main[0]}), so the game could "
                    "never end. Add tiles that join them, or start elsewhere.",
                )
