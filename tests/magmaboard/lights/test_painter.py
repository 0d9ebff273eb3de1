from itertools import combinations, pairwise
from math import inf

import pytest

from hw.lights import Shader
from magmaboard.lights import shows
from magmaboard.lights.painter import FRAME_MS, Painter
from magmaboard.lights.scene import Scene, Show
from magmaboard.lights.theme import GRADES, STYLES
from magmaboard.store.presets import Presets
from tests.hw.table import current_ma

SHOWS = ["vent", "minor-eruption", "eruption"]
# Cues that can stand on the squares or hexes of one board at one time.
SEEN_TOGETHER = [
    ["take", "put", "wrong", "sample", "can-lift", "hint", "thinking"],
    ["best", "good", "poor", "hint"],
    ["take", "put", "goes", "stopped", "warning", "may", "hint"],
    ["points", "choice", "hint"],
    ["take", "put", "may", "offer", "pinned", "pins", "hint", "wrong"],
    ["starting", "ready", "fault", "mistake", "press-ok", "press-roll"],
    ["count", "count-again"],
]


def greys(scene, site="a1", ms=6000):
    painter = Painter()
    painter.set(scene, 0)
    colours = (painter.frame(now).get(site, (0, 0, 0)) for now in range(0, ms, 10))
    return [0.3 * red + 0.59 * green + 0.11 * blue for red, green, blue in colours]


def cue_greys(cue):
    return greys(Scene("ready", "").cue(cue, "a1"))


def most_flashes_in_a_second(levels):
    middle = (min(levels) + max(levels)) / 2
    rises = [before <= middle < after for before, after in pairwise(levels)]
    return max(sum(rises[start : start + 100]) for start in range(len(rises)))


@pytest.mark.parametrize("cue", STYLES)
def test_a_cue_starts_bright_never_goes_dark_and_flashes_slowly(cue):
    levels = cue_greys(cue)

    assert levels[0] == max(levels)
    assert min(levels) > 10
    assert most_flashes_in_a_second(levels) <= 3


@pytest.mark.parametrize(("one", "other"), sorted({pair for cues in SEEN_TOGETHER for pair in combinations(cues, 2)}))
def test_cues_differ_in_greyscale(one, other):
    first, second = cue_greys(one), cue_greys(other)
    rhythms = max(abs(a / first[0] - b / second[0]) for a, b in zip(first, second, strict=True))
    brightness = max(first[0], second[0]) / min(first[0], second[0])

    assert rhythms > 0.3 or brightness > 1.5


def show_of(name):
    return Scene("over", "", show=Show(name, {f"{file}1": ring for ring, file in enumerate("abcde")}, name))


def test_the_shows_differ_in_reach_and_flash_slowly():
    reaches = [sum(any(greys(show_of(name), f"{file}1", 1500)) for file in "abcde") for name in SHOWS]

    assert reaches == [2, 3, 5]
    assert all(most_flashes_in_a_second(greys(show_of(name))) <= 3 for name in SHOWS)


def test_a_show_plays_once_and_then_the_painter_rests():
    painter, scene = Painter(), show_of("vent")
    painter.set(scene, 0)
    assert painter.frame(100)

    painter.set(scene, 2000)
    assert (painter.frame(2000), painter.due) == ({}, inf)


def test_a_cue_replaces_the_design_on_its_square():
    painter = Painter()
    painter.set(Scene("ready", "", base={"a1": "R", "b1": "R"}).cue("put", "a1"), 0)

    assert painter.frame(0) == {"a1": STYLES["put"].colour, "b1": (56, 0, 0)}


def test_an_eruption_keeps_within_the_current_budget():
    board = Presets().board("hex-pico")
    leds = board.leds.model_copy(update={"brightness": 1.0, "budget_ma": 500})
    eruption = Show("eruption", dict.fromkeys(board.lit, 0), None)
    draws = [current_ma(Shader(leds).frame(shows.frame(eruption, ms))) for ms in range(0, 1000, 40)]

    assert 450 < max(draws) <= 500


@pytest.mark.parametrize("cue", [name for name, style in STYLES.items() if style.rhythm])
def test_the_painter_is_due_at_just_the_frames_that_differ(cue):
    def frames(wakes):
        painter, now, shown = Painter(), 0, []
        painter.set(Scene("ready", "").cue(cue, "a1"), 0)
        while now < 4000:
            shown.append((now, painter.frame(now)))
            now = wakes(painter, now)
        return shown

    def changes(shown):
        return [later for earlier, later in pairwise(shown) if later[1] != earlier[1]]

    when_due, always = frames(lambda painter, now: painter.due), frames(lambda painter, now: now + FRAME_MS)

    assert changes(when_due) == changes(always)
    assert len(when_due) <= 1.1 * len(changes(always)) + 1


SHARED = [pair for pair in combinations(STYLES, 2) if not (pair[0] in GRADES and pair[1] == "can-lift")]


def test_two_cues_on_one_site_are_both_shown_and_flash_slowly():
    for pair in SHARED:
        painter = Painter()
        painter.set(Scene("ready", "", {"a1": tuple(pair)}), 0)
        colours = [painter.frame(now)["a1"] for now in range(0, 6000, 50)]

        assert {STYLES[cue].colour for cue in pair} <= {*colours}, pair
        assert most_flashes_in_a_second([max(colour) for colour in colours for _ in range(5)]) <= 3, pair
        assert painter.due > 5950


@pytest.mark.parametrize("legal", [cue for cue in STYLES if cue != "mistake"])
def test_a_mistakes_rhythm_is_like_no_other_in_greyscale(legal):
    first, second = greys(Scene("wrong", "").cue("take", "a1"), ms=1600), cue_greys(legal)

    assert max(abs(a / first[0] - b / second[0]) for a, b in zip(first, second, strict=False)) > 0.3
