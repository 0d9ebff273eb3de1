"""A board of modelled magnets, whose switches drive the chips of a simulated table."""

import numpy as np

from tests.messy.physics import paths
from tests.messy.physics.fields import STEP_MS, Switches, field

STACKED_MM = 8
"""How much higher each further counter of a stack is."""


class Unreadable(Exception):
    """A switch disagrees with its site while nothing moves, so no software could know what stands there."""


def centre(site, shape, pitch):
    column, row = ord(site[0]) - ord("a"), int(site[1:]) - 1
    if shape == "hex":
        return pitch * np.array([column * np.sqrt(3) / 2, row + column % 2 / 2])
    return pitch * np.array([column, row], dtype=float)


class MagnetBoard:
    """Plan moves with ``move``, ``add`` and ``remove``, and then ``play`` them."""

    def __init__(self, build, table, rng, standing, unread=()):
        self._build, self._table, self._rng, self._unread = build, table, rng, unread
        self._sites = [site for site in sorted(table.board.sensed) if "." not in site]
        self._centres = np.array([self._centre(site) for site in self._sites])
        self._switches = Switches(build.switch, len(self._sites), rng)
        self._on = {}
        for site in standing:
            self._put(site, [self._spot(site)])
        self._planned = []
        self._resting = self._field_at_rest()
        self.play()

    def move(self, source, goal, *, two_hands=False):
        """Carry what is on a site. The second of ``two_hands`` sets off while the first is still on its way."""
        stack, end = self._on.pop(source), self._spot(goal)
        style = self._style(stack[0][:2], end[:2]) if goal not in self._on else paths.HIGH
        path = paths.carry(stack[0][:2], end[:2], style, self._rng)
        path[:, 2] += np.linspace(stack[0][2], end[2], len(path))
        raised = [np.array([0, 0, STACKED_MM * level]) for level in range(len(stack))]
        self._plan([(path + up, was) for up, was in zip(raised, stack, strict=True)], two_hands)
        self._put(goal, [end + up for up in raised])

    def add(self, site):
        """Bring a piece from beside the board."""
        end = self._spot(site)
        self._plan([(self._approach(end), None)])
        self._put(site, [end])

    def remove(self, site):
        """Take a piece off the board."""
        [start] = self._on.pop(site)
        self._plan([(self._approach(start)[::-1], start)], leaves=True)

    def play(self):
        """Make the planned moves, and let the table see them. Raises ``Unreadable``."""
        table, disc = self._table, self._build.magnet
        steps = max((begins + len(path) for begins, path, _, _ in self._planned), default=0) + 400 // STEP_MS
        fields = np.tile(self._resting, (steps, 1))
        for begins, path, was, leaves in self._planned:
            if was is not None:
                fields[begins:] -= field(disc, was[None], self._centres)
            fields[begins : begins + len(path)] += field(disc, path, self._centres)
            fields[begins + len(path) :] += 0 if leaves else field(disc, path[-1:], self._centres)
        self._planned, self._resting, start = [], self._field_at_rest(), table.now
        for at, number, on in self._switches.changes(start, fields):
            table.run_to(at)
            table.bench.stick(self._sites[number], on)
        table.run_to(start + steps * STEP_MS)
        for site, on in zip(self._sites, self._switches.on, strict=True):
            if on != (site in self._on) and site not in self._unread:
                raise Unreadable(f"{site} reads {'on' if on else 'off'}")

    def _plan(self, magnets, two_hands=False, *, leaves=False):
        begins = 0
        if self._planned:
            began, path, _, _ = self._planned[-1]
            wait = self._rng.uniform(0.4, 1) * len(path) if two_hands else len(path) + self._rng.uniform(75, 400)
            begins = began + round(wait)
        self._planned += [(begins, path, was, leaves) for path, was in magnets]

    def _approach(self, end):
        angle = self._rng.uniform(0, 2 * np.pi)
        via = end[:2] + self._rng.uniform(0.7, 2.5) * self._build.pitch * np.array([np.cos(angle), np.sin(angle)])
        path = paths.arrival(via, end[:2], self._style(via, end[:2]), self._rng)
        path[:, 2] += end[2]
        return path

    def _style(self, start, end):
        """Any style, unless another piece stands in the way."""
        way = np.linspace(start, end, 20)
        others = (stack[0][:2] for stack in self._on.values())
        if any(np.linalg.norm(way - other, axis=1).min() < 0.6 * self._build.pitch for other in others):
            return paths.HIGH
        return self._rng.choice(list(paths.HEIGHTS))

    def _centre(self, site):
        return centre(site, self._table.board.shape, self._build.pitch)

    def _spot(self, site):
        height = self._build.gap + STACKED_MM * len(self._on.get(site, ()))
        return np.append(self._centre(site) + paths.off_centre(self._rng), height)

    def _put(self, site, magnets):
        self._on.setdefault(site, []).extend(magnets)

    def _field_at_rest(self):
        magnets = np.array([magnet for stack in self._on.values() for magnet in stack]).reshape(-1, 3)
        return field(self._build.magnet, magnets, self._centres).sum(axis=0)
