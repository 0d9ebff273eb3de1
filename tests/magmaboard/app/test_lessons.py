"""The lessons, by the lights of a real board."""

import pytest

from magmaboard import games
from magmaboard.simulation.table import SimulatedTable
from rules.magma import SQUARES, advisor

LESSONS = [(name, lesson) for name in games.NAMES for lesson in games.shipped(name).lessons]
BOARDS = {"magma": "volcano-hall", "under-pressure": "hex-hall", "alchemy": "chess-hall"}
MAGMA = {lesson.name: lesson for lesson in games.shipped("magma").lessons}


def begun(game, lesson):
    table = SimulatedTable(BOARDS[game], laid=False)
    table.ask("learn", game=game, lesson=lesson.name)
    table.pieces.set_out()
    return table.settle().wait(1)


@pytest.mark.parametrize(("game", "lesson"), LESSONS, ids=[lesson.name for _, lesson in LESSONS])
def test_each_step_is_said_and_lit_and_the_last_one_wins(game, lesson):
    table, kind = begun(game, lesson), games.shipped(game)
    for step in lesson.steps:
        move = table.state.parse(step.move)
        if step.words:
            assert table.words == step.words
        if step.rolled:
            assert table.press("roll").words == step.rolled
        assert kind.marked_sites(table.state, move)[0] in table.showing("hint", "put")
        table.make(step.move).wait(1)

    assert (table.status, table.words, kind.winners(table.state), table.alarms) == ("over", lesson.closing, [1], 0)


def test_a_move_of_ones_own_is_allowed_and_undo_returns_to_the_lesson():
    table = begun("magma", lesson := MAGMA["flows"]).make("e3-c3")
    assert "not the lesson's move" in table.words

    table.press("undo").pieces.set_out()
    assert table.settle().words == lesson.steps[0].words


def test_roll_goes_on_to_the_next_lesson_and_a_restart_keeps_its_place():
    table = begun("magma", MAGMA["flows"])
    for step in MAGMA["flows"].steps:
        table.make(step.move)
    table.wait(1).press("roll").make(MAGMA["undoing"].steps[0].move).restart().press("ok")

    assert table.words == MAGMA["undoing"].steps[1].words


def wrong_squares(lesson):
    """Return the squares that are wrong at the start, and after each flow, which must make a shortest line."""
    states = [games.shipped("magma").start(lesson.setup)]
    for step in lesson.steps:
        states.append(states[-1].play(step.move))
    assert len(advisor.solve(states[0].design, states[0].position).line) == len(lesson.steps)
    return [
        {s for s, its, home in zip(SQUARES, one.position, one.design, strict=True) if its not in (home, ".")}
        for one in states
    ]


def test_each_tactic_is_shown_by_its_lesson():
    undoing, edges, lines = (wrong_squares(MAGMA[name]) for name in ("undoing", "edges", "lines"))

    assert undoing[1] > undoing[0]
    assert [sum(square[0] in "ae" or square[1] in "15" for square in wrong) for wrong in edges] == [3, 2, 1, 0, 0]
    assert {square[1] for wrong in lines for square in wrong} == {"3"}
