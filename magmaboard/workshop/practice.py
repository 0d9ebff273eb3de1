"""A simulated board for the workshop, wired as its file says or at random. The wizard is told nothing of it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from random import Random
from typing import Annotated, Self

from pydantic import Field

from hw.board import Board, parse_board
from hw.parts import KNOB_CHANGES
from hw.sim import Bench
from hw.sim.field import with_calibration
from hw.sites import UNUSED, ring_of
from magmaboard.errors import Refused
from magmaboard.model import Json
from magmaboard.model.actions import Text, Who, action
from magmaboard.simulated_board.rig import RestingRig
from magmaboard.workshop import places
from magmaboard.workshop.knob import rewired
from magmaboard.workshop.wiring import Wiring, reversible

ORDERS = ("rgb", "rbg", "grb", "gbr", "brg", "bgr")
WALKED = "R2"
_TAG = "04A1B2C3D4E5F6"


def miswired(board: Board, rng: Random, *, snaking: bool = True) -> Board:
    """Rewire a board at random: sensors shuffled, any polarity and colour order, and some LEDs unused.

    A ``snaking`` strip starts in any corner and runs to and fro. Otherwise it is shuffled too.
    """
    parts = dict(board.parts)
    for table, part in board.sensors.items():
        sites = [*part.sites, *[UNUSED] * (part.channels - len(part.sites))]
        usable = [site for channel, site in enumerate(sites) if part.usable(channel)]
        dealt = iter(rng.sample(usable, len(usable)))
        parts[table] = part.renamed([next(dealt) if part.usable(channel) else UNUSED for channel in range(len(sites))])
        if reversible(board, table):
            parts[table] = parts[table].model_copy(update={"active": rng.choice(("low", "high"))})
    if board.leds:
        strip = _snake(board, rng) if snaking else rng.sample(sorted(board.lit), len(board.lit))
        leds = board.leds.places
        strip = [site for site in strip for _ in leds[site]]
        for _ in range(rng.randint(1, 3)):
            strip.insert(rng.randint(0, len(strip)), UNUSED)
        order = rng.choice(ORDERS) + "w" * (board.leds.width == 4)
        parts["leds"] = board.leds.model_copy(update={"sites": tuple(strip), "order": order})
    if board.encoder:
        parts["encoder"] = rewired(board.encoder, rng.choice(KNOB_CHANGES) * rng.choice((1, -1)))
    return replace(board, parts=parts)


def _snake(board: Board, rng: Random) -> list[str]:
    lit = list(Wiring.of(board).leds)
    axis = 0 if board.shape == "hex" else rng.randrange(2)
    at = {site: places.point(board.shape, site) for site in lit if places.group_of(site) == "cells"}
    ordered = sorted(at, key=lambda cell: (at[cell][axis], at[cell][1 - axis]), reverse=rng.random() < 0.5)
    rows = [list(row) for _, row in groupby(ordered, key=lambda cell: at[cell][axis])]
    snake = [cell for number, row in enumerate(rows, rng.randrange(2)) for cell in (row[::-1] if number % 2 else row)]
    return [*snake, *(site for site in lit if site not in at)]


class Practice:
    """The chips of ``wiring``, with one piece and one tile to carry about."""

    def __init__(self, wiring: Board, *, scrambles: int = 0) -> None:
        wiring = with_calibration(wiring)
        self.wiring, self._wiring_data = wiring, wiring.as_data()
        self.scrambles = scrambles
        """How often it has been wired at random."""
        if wiring.leds:  # An unused LED lights like any other, so it needs a name to be seen by.
            named = (f"led.{number}" if site == UNUSED else site for number, site in enumerate(wiring.leds.sites))
            wiring = replace(
                wiring, parts={**wiring.parts, "leds": wiring.leds.model_copy(update={"sites": (*named,)})}
            )
        self.bench = Bench(wiring)
        self.piece: str | None = None
        self.kind = WALKED
        """The kind of piece that is put down next."""
        self.tile: tuple[str, int] | None = None
        self.stuck: dict[str, bool] = {}
        """The sites whose sensors always read this."""
        self.joined: dict[str, str] = {}
        """The sites whose sensors are wired to another's input."""
        self.seats: Sequence[str] = ()
        """The sides that the player has been moved to. The page names every site from there, as the wizard does."""

    @classmethod
    def of(cls, board: Board, filed: Board) -> Self:
        """Make a board so wired. A lit cell that has no sensor, not even in the file, gets a dead one to be mended."""
        dead = sorted(site for site in board.lit - board.sensed - filed.sensed if places.group_of(site) == "cells")
        left, parts = dead.copy(), dict(board.parts)
        for table, part in board.sensors.items():
            spare = [channel for channel, site in enumerate(part.sites) if site == UNUSED and part.usable(channel)]
            fitted = {channel: left.pop() for channel in spare[: len(left)]}
            parts[table] = part.renamed([fitted.get(channel, site) for channel, site in enumerate(part.sites)])
        practice = cls(replace(board, parts=parts))
        practice._break({site: False for site in dead if site not in left}, {})
        return practice

    def as_data(self) -> Json:
        """Return the wiring, the faults and where the piece and the tile are, as plain data."""
        return {
            "wiring": self._wiring_data,
            "scrambles": self.scrambles,
            "stuck": self.stuck,
            "joined": self.joined,
            "piece": self.piece,
            "tile": self.tile,
        }

    @classmethod
    def from_data(cls, data: Json) -> Self:
        """Make the board that ``as_data`` describes."""
        practice = cls(parse_board(data["wiring"]), scrambles=data["scrambles"])
        practice._break(data["stuck"], data["joined"])
        practice.carry(data["piece"])
        if data["tile"]:
            practice.lay_tile(*data["tile"])
        return practice

    def spoil(self, rng: Random) -> None:
        """Make one sensor stuck and one dead, and wire two switches to one input, as far as the board has cells."""
        cells = sorted(site for site in self.wiring.sensed if places.group_of(site) == "cells")
        chosen = rng.sample(cells, min(4, len(cells)))
        joined = {chosen[2]: chosen[3]} if len(chosen) == 4 and not self.wiring.identified else {}
        self._break(dict(zip(chosen, (True, False), strict=False)), joined)

    def _break(self, stuck: dict[str, bool], joined: dict[str, str]) -> None:
        self.stuck, self.joined = stuck, joined
        for site, occupied in self.stuck.items():
            self.bench.stick(site, occupied)

    def open_rig(self, board: Board) -> RestingRig:
        """Open the real drivers of a board file on these chips."""
        return RestingRig(self.bench, board)

    @action("mend", Who.OWNER)
    def mend(self) -> None:
        """Repair every fault."""
        self.carry(None)
        for site in self.stuck:
            self.bench.stick(site, None)
        self.stuck, self.joined = {}, {}

    @action("carry", Who.OWNER)
    def carry(self, site: Text | None = None) -> None:
        """Move the piece to a site, or with ``None`` lift it."""
        if site:
            site = self._wired_name(site, self._places(), "place")
        if self.piece:
            self.bench.remove(self.joined.get(self.piece, self.piece))
        if site:
            self.bench.put(self.joined.get(site, site), _TAG, self.kind)
        self.piece = site or None

    @action("turn", Who.OWNER)
    def turn_knob(self, steps: Annotated[int, Field(ge=-100, le=100)]) -> None:
        self.bench.turn(steps)

    @action("tile", Who.OWNER)
    def lay_tile(self, cell: Annotated[Text, Field(alias="site")], sides: Annotated[int, Field(ge=0, le=5)]) -> None:
        """Move the tile to a hex, turned so many sides from north."""
        rings = [site.removesuffix(".turn") for site in self.wiring.sensed if places.group_of(site) == "rings"]
        cell, sides = self._wired_name(cell, rings, "ring of switches under"), (sides - self._turns) % 6
        if self.tile and self.tile[0] != cell:
            self.bench.turn_tile(self.tile[0], None)
        self.bench.turn_tile(cell, sides)
        self.tile = cell, sides

    def seen_by_player(self) -> Board:
        """Return the true wiring once the player has moved, since the page shows a game from the player's side."""
        wiring = Wiring.of(self.wiring)
        if self._turns % 2:  # The wizard offers such a side only if the rings were skipped, and they cannot follow.
            wiring = replace(wiring, sensors={site: its for site, its in wiring.sensors.items() if not ring_of(site)})
        for seat in self.seats:
            wiring = wiring.seen_from(seat, self.wiring)
        return wiring.applied(self.wiring)

    def view(self, filed: Wiring) -> Json:
        """Return what someone at the table would see, and whether the board is wired as its file says."""
        lights = {site: colour for site, colour in self.bench.leds().items() if any(colour)}
        names = places.names_after(self.wiring, {*self._places(), *lights}, self.seats)
        return {
            "scrambled": self.scrambles > 0,
            "scrambles": self.scrambles,
            "as_filed": Wiring.of(self.wiring) == filed,
            "faulty": bool(self.stuck),
            "places": places.in_order(names[site] for site in self._places()),
            "rings": any(places.group_of(site) == "rings" for site in self.wiring.sensed),
            "lights": {names[site]: colour for site, colour in lights.items()},
            "piece": self.piece and names[self.piece],
            "tile": self.tile and (names[self.tile[0]], (self.tile[1] + self._turns) % 6),
        }

    @property
    def _turns(self) -> int:
        return places.turns_to(self.wiring.shape, self.seats)

    def _wired_name(self, name: str, sites: Iterable[str], kind: str) -> str:
        """Return which of these sites the page means, by the name that the chips know."""
        for site, shown in places.names_after(self.wiring, [*sites], self.seats).items():
            if shown == name:
                return site
        raise Refused(f"The simulated board has no {kind} {name[:20]!r}. Tap one in its picture.")

    def _places(self) -> set[str]:
        sensed = {site for site in self.wiring.sensed if places.group_of(site) != "rings"}
        return {*sensed, *places.cells(self.wiring.shape, [*self.wiring.sensed, *self.wiring.lit])}
