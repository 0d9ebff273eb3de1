"""A whole game on each kind of build. ``scripts/magnet-table`` plays many."""

from random import Random

import numpy as np
import pytest

from tests.messy.physics.builds import DRV5023AJ, DRV5032DU, DRV5033FA, GUIDE, Disc
from tests.messy.physics.fields import STEP_MS, Switches, field
from tests.messy.physics.games import RIGHT, UNREADABLE, play

CHANGES = {
    "as in the guide": {},
    "larger magnets": {"magnet": Disc(8, 3)},
    "either pole": {"switch": DRV5033FA},
    "20 Hz": {"switch": DRV5032DU},
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("build", GUIDE, ids=lambda build: build.board)
def test_a_whole_game_is_read_rightly(build, change):
    result = play(build._replace(**CHANGES[change]), seed=0)

    assert result.outcome == RIGHT, result.story
    assert result.moves > 5


def test_large_magnets_over_either_pole_switches_hold_the_gap_on():
    result = play(GUIDE[0]._replace(magnet=Disc(10, 3), switch=DRV5033FA), seed=0)

    assert result.outcome == UNREADABLE
    assert result.story.endswith("reads on")


@pytest.mark.parametrize("gap", [3, 5, 12])
def test_the_field_on_the_axis_is_that_of_the_textbook_formula(gap):
    disc, far = Disc(6, 3), gap + 3
    expected = 1300 / 2 * (far / np.hypot(far, 3) - gap / np.hypot(gap, 3))

    assert field(disc, np.array([[0, 0, gap]]), np.zeros((1, 2))).item() == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize(("switch", "levels"), [(DRV5023AJ, []), (DRV5033FA, [True, False])])
def test_only_an_either_pole_switch_feels_a_reversed_field(switch, levels):
    changes = Switches(switch, 1, Random(0)).changes(0, np.array([[0], [-20], [0]]))

    assert [level for _, _, level in changes] == levels


def test_a_switch_lets_go_at_a_weaker_field_than_turns_it_on():
    rising = np.linspace(0, 12, 121)
    fields = np.concatenate([rising, rising[::-1]])
    (on, _, _), (off, _, _) = Switches(DRV5023AJ, 1, Random(0)).changes(0, fields[:, None])

    assert fields[int(off / STEP_MS)] / fields[int(on / STEP_MS)] == pytest.approx(3.2 / 6.9, abs=0.03)
