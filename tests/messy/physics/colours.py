"""Magma on volcano-colour, played by modelled magnets whose fields are magpylib's and not the product's own."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from random import Random

import magpylib
import numpy as np
from scipy.ndimage import map_coordinates
from scipy.spatial.transform import Rotation

from hw.magnets import PLUGS
from hw.sim.field import with_calibration
from magmaboard.errors import Refused
from magmaboard.games.magma.reader import layout
from magmaboard.simulated_board.rig import RestingRig
from magmaboard.simulation.table import SimulatedTable
from magmaboard.store.presets import Presets
from magmaboard.workshop.calibration import Calibration
from rules.magma import SQUARES
from tests.messy.physics import paths
from tests.messy.physics.board import centre
from tests.messy.physics.fields import STEP_MS

SCAN_STEPS = 3
"""The chips are given a field every 6 ms, which is about as often as a Pico scans them."""
MAGNET_SD, GAP_SD_MM, TILT_SD_DEGREES, HELD_TILT_DEGREES = 0.03, 0.1, 1.5, 20
HOVER_SHARE = 0.2
_GRID_MM, _HALF_HEIGHT = 0.2, 1.5
_SENSORS = np.array([[*centre(square, "volcano", 32), 0] for square in SQUARES])


@dataclass(frozen=True)
class Build:
    off_centre: float = 3
    """A piece lands anywhere within this many mm of its square's centre."""
    extra_gap: float = 0
    remanence: float = 1.2


@cache
def _disc():
    """The outward and the upward field of a disc of 1 T, by distance from its axis and from its middle."""
    across, along = np.meshgrid(np.arange(0, 220, _GRID_MM), np.arange(0, 140, _GRID_MM), indexing="ij")
    points = np.stack([across + 1e-4, np.zeros_like(across), along + 1e-4], axis=-1) / 1000
    field = 1000 * magpylib.magnet.Cylinder(polarization=(0, 0, 1), dimension=(0.006, 0.003)).getB(points)
    return field[..., 0], field[..., 2]


def disc_fields(middles, tilts):
    """The field of a disc of 1 T, south pole down, at each sensor (columns) for each of its positions (rows)."""
    axes = Rotation.from_rotvec(np.column_stack([tilts, np.zeros(len(tilts))]), degrees=True).apply((0, 0, 1))[:, None]
    apart = _SENSORS[None] - middles[:, None]
    along = (apart * axes).sum(axis=-1, keepdims=True)
    sideways = apart - along * axes
    across = np.linalg.norm(sideways, axis=-1, keepdims=True)
    outward, upward = (map_coordinates(one, [across / _GRID_MM, abs(along) / _GRID_MM], order=1) for one in _disc())
    return outward * np.sign(along) * sideways / np.maximum(across, 1e-9) + upward * axes


class Piece:
    """A medium with its own magnet and its own error of gap. ``at`` is where its base stands."""

    def __init__(self, colour, build, rng):
        plug = PLUGS[f"{colour}2"]
        self.colour, self._build, self._rng = colour, build, rng
        self._strength = plug.pole * build.remanence * rng.gauss(1, MAGNET_SD)
        self._height = plug.gap + build.extra_gap + rng.gauss(0, GAP_SD_MM) + _HALF_HEIGHT
        self._tilt = np.array([rng.gauss(0, TILT_SD_DEGREES) for _ in "xy"])
        self.at = None

    def spot(self, square):
        angle, miss = self._rng.uniform(0, 2 * np.pi), self._build.off_centre * np.sqrt(self._rng.random())
        return centre(square, "volcano", 32) + miss * np.array([np.cos(angle), np.sin(angle)])

    def fields(self, path):
        """The fields along a path. A hand tilts the piece as it rises."""
        lean = np.array([self._rng.uniform(-1, 1) * HELD_TILT_DEGREES for _ in "xy"])
        tilts = self._tilt + np.outer(np.minimum(1, path[:, 2] / 10), lean)
        return self._strength * disc_fields(path + np.array([0, 0, self._height]), tilts)

    def resting(self, at=None):
        return self.fields(np.array([[*(self.at if at is None else at), 0]]))[0]


def calibrated(build, rng):
    """Return the worst chips, and their board file as the wizard's arithmetic makes it from this build's pieces."""
    chips = with_calibration(Presets().board("volcano-colour"))
    part = chips.field

    def measured(piece, square):
        channel, field = part.sites.index(square), piece.resting(piece.spot(square))[SQUARES.index(square)]
        return channel, tuple(field * part.gains[channel] + part.offsets[channel] + [rng.gauss(0, 0.04) for _ in "xyz"])

    calibration = Calibration().with_offsets([tuple(a + rng.gauss(0, 0.04) for a in one) for one in part.offsets])
    walker = Piece("R", replace(build, off_centre=min(3, build.off_centre)), rng)
    for square in SQUARES:
        calibration = calibration.with_gain(*measured(walker, square))
    for kind in PLUGS:
        piece = Piece(kind[0], replace(build, off_centre=min(3, build.off_centre)), rng)
        calibration = calibration.with_piece(kind, *measured(piece, rng.choice(SQUARES)))
    keys = calibration.as_keys(part.channels)
    return chips, replace(chips, parts={**chips.parts, "field": type(part).model_validate(part.as_data() | keys)})


class ColourBoard:
    """Moves pieces over a table's chips, and counts in ``tally`` what its sensors make of them."""

    def __init__(self, table, build, rng, tally):
        self._table, self._build, self._rng, self._tally = table, build, rng, tally
        self.on, self._planned, self._given = {}, [], np.full((len(SQUARES), 3), np.inf)
        self._resting = np.zeros((len(SQUARES), 3))
        self._known_at, self._standing, self._moving, self.colour_ms = {}, {}, set(), []
        self._refresh, table.table.refresh = table.table.refresh, self._note_colours

    def _note_colours(self, now):
        before, self._standing = self._standing, self._table.table.context.occupancy.standing
        for square, kind in self._standing.items() - before.items():
            self._known_at[square] = now
            self._tally["misread in passing"] += kind not in self._moving
        self._refresh(now)

    def add(self, colour, square):
        piece = Piece(colour, self._build, self._rng)
        piece.at, angle = piece.spot(square), self._rng.uniform(0, 2 * np.pi)
        via = piece.at + self._rng.uniform(22, 80) * np.array([np.cos(angle), np.sin(angle)])
        self._plan(piece, square, paths.arrival(via, piece.at, self._style(via, piece.at), self._rng), 0, 0.5)

    def move(self, source, goal, two_hands):
        piece = self.on.pop(source)
        start, was, piece.at = piece.at, piece.resting(), piece.spot(goal)
        path = paths.carry(start, piece.at, self._style(start, piece.at), self._rng)
        self._plan(piece, goal, path, was, two_hands)

    def _plan(self, piece, square, path, was, two_hands):
        if self._rng.random() < HOVER_SHARE:
            path = paths.with_hover(path, self._rng)
        begins = 0
        if self._planned:
            began, _, _, earlier = self._planned[-1]
            at_once = self._rng.random() < two_hands
            wait = self._rng.uniform(0.4, 1) * len(earlier) if at_once else len(earlier) + self._rng.uniform(0, 200) / 6
            begins = began + round(wait)
        self._planned.append((begins, square, was, piece.fields(path[::-SCAN_STEPS][::-1])))
        self.on[square] = piece
        self._moving.add(f"{piece.colour}2")

    def _style(self, start, end):
        way = np.linspace(start, end, 20)
        in_the_way = any(np.linalg.norm(way - other.at, axis=1).min() < 20 for other in self.on.values())
        return paths.HIGH if in_the_way else self._rng.choice(list(paths.HEIGHTS))

    def play(self):
        """Make the planned moves, wait a moment, and judge the colour that the table has on every square."""
        table, step_ms, start = self._table, STEP_MS * SCAN_STEPS, self._table.now
        fields = np.tile(self._resting, (max(begins + len(path) for begins, _, _, path in self._planned), 1, 1))
        for begins, _, was, path in self._planned:
            fields[begins:] -= was
            fields[begins : begins + len(path)] += path
            fields[begins + len(path) :] += path[-1]
        for step, field in enumerate(fields):
            # A change of under a fifth of the chips' noise waits until it has grown.
            for sensor in np.flatnonzero(abs(field - self._given).max(axis=1) > 0.005):
                self._given[sensor] = field[sensor]
                table.bench.set_field(SQUARES[sensor], *field[sensor].tolist())
            table.run_to(start + step_ms * (step + 1))
        table.wait(ms=self._rng.uniform(300, 3000))
        for begins, square, _, path in self._planned:
            kind = table.table.context.occupancy.standing.get(square)
            self._tally["landings"] += 1
            if kind == f"{self.on[square].colour}2":
                self.colour_ms.append(self._known_at[square] - start - step_ms * (begins + len(path)))
            else:
                self._tally["wrong colours" if kind in PLUGS else "unknown pieces"] += 1
        self._planned, self._resting, self._moving = [], fields[-1], set()


def play_game(build, seed, flows):
    """Pour a deal and make random flows, until the table's game first differs. Returns the tally and the delays."""
    rng, tally = Random(seed), Counter()
    try:
        chips, board = calibrated(build, rng)
    except Refused:
        return Counter(["not calibrated"]), []
    design = rng.choice([*Presets().paths("designs"), *["geode"] * 3])
    with SimulatedTable(chips, options={"deal": "bag", "design": design}) as table:
        table.companion.rig = table._rig = RestingRig(table.bench, board)
        table.settle()
        pieces = ColourBoard(table, build, rng, tally)
        bag, squares = [*table.state.design], [square for square in SQUARES if square != "c3"]
        del bag[12]
        for colour, square in zip(rng.sample(bag, 24), rng.sample(squares, 24), strict=True):
            pieces.add(colour, square)
        pieces.play()
        tally["deals"] += 1
        if table.status != "ready" or layout(table.state.position) != {s: one.colour for s, one in pieces.on.items()}:
            tally["deals not begun" if table.status == "setup" else "false deals"] += 1
            return tally, pieces.colour_ms
        _make_flows(table, pieces, rng, flows, tally)
    return tally, pieces.colour_ms


def _make_flows(table, pieces, rng, flows, tally):
    line = table.play.game.line
    while line.length < flows and not line.state.over:
        alarms, told = table.alarms, len(table.events)
        line = line.after(flow := rng.choice(line.state.legal_moves()))
        pieces.move(flow.source, flow.gap, 0)
        pieces.move(flow.middle, flow.source, 0.4)
        pieces.play()
        tally["flows"] += 1
        tally["false alarms"] += table.alarms - alarms + bool(table.warnings)
        moves = [event for event in table.events[told:] if event["event"] in ("move", "takeback")]
        if table.played != line.moves or len(moves) != 1:
            tally["lost moves" if len(table.played) < line.length and not moves else "false moves"] += 1
            return
