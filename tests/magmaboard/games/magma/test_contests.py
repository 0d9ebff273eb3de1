import pytest

from magmaboard.errors import Refused
from tests.magmaboard.games.magma.positions import DESIGN, NEARLY_HOME, flow, obey, true_position
from tests.magmaboard.games.magma.test_help import think

DO_UNDO = {"game": "magma", "mode": "do-undo", "design": DESIGN}
LEVEL_UP = NEARLY_HOME | {"mode": "level-up", "start2": NEARLY_HOME["start"]}


def flow_at_will(table, count):
    for _ in range(count):
        flow(table, table.state.legal_moves()[0])
    return table


@pytest.mark.table("volcano-hall", DO_UNDO)
def test_the_board_shows_the_turn_and_the_count(table):
    flow_at_will(table, 29)
    assert (table.showing("turn"), len(table.showing("count"))) == (["seat.1"], 29)

    flow_at_will(table, 3)
    assert (table.showing("turn"), table.showing("count")) == (["seat.2"], ["tally.1", "tally.2"])
    assert "Player 2 has 28 flows left" in table.words

    assert flow_at_will(table, 28).words == "Player 1 wins: 30 flows did not undo it."
    assert table.showing("turn") == ["seat.1"]


@pytest.mark.table("volcano-hall", DO_UNDO)
def test_a_contest_has_no_takebacks(table):
    flow(table, "a3-c3").press("undo")
    with pytest.raises(Refused, match="Takebacks are off"):
        table.ask("undo")
    table.move("a3", "b3").move("c3", "a3").wait(seconds=2)

    assert (table.status, table.played) == ("wrong", ["a3-c3"])


@pytest.mark.table("volcano-hall", DO_UNDO, options={"takebacks": True})
def test_the_players_may_allow_takebacks(table):
    assert flow(table, "a3-c3").move("a3", "b3").move("c3", "a3").played == []


@pytest.mark.table("volcano-hall", options={"mode": "do-undo", "seat1": "easy"})
def test_the_companion_scrambles_by_the_lights_and_says_whether_it_can_be_undone(table):
    while table.state.player == 1:
        [source] = table.showing("take")
        flow(table, f"{source}-{table.state.gap}")

    assert think(table)["verdict"].startswith("It can be done")
    assert "It can be done" in table.words


@pytest.mark.table("volcano-hall", LEVEL_UP, options={"seat1": "strong"})
def test_another_flow_than_the_companions_is_wrong(table):
    assert table.showing("take") == ["c5"]

    assert (flow(table, "a3-c3").wait(seconds=2).status, table.played) == ("wrong", [])


@pytest.mark.parametrize("board", ["volcano-hall", "volcano-rfid", "volcano-colour"])
def test_the_lights_lead_the_second_deal_of_level_up(make_table, board):
    table = flow(make_table(board, LEVEL_UP), "c5-c3")
    assert (table.status, table.showing("turn")) == ("setup", ["seat.2"])

    obey(table)
    assert true_position(table) == table.state.position
    assert flow(table, "c5-c3").words == "A draw, at 1 flow each."
    assert table.alarms == 0
