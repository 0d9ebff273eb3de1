from random import Random

import pytest

from magmaboard import games
from magmaboard.errors import Refused, Unusable
from magmaboard.games.magma import designs
from magmaboard.games.options import read_options
from magmaboard.simulation.table import OWNER
from magmaboard.store.presets import Presets
from rules.magma import SQUARES, advisor
from tests.magmaboard.games.magma.positions import BOARDS, obey, true_position

MAGMA = games.named("magma")
DRAWN = "GYKBRKKGBYRB.GYRKBGYKGBYR"


def dealt(**options):
    return MAGMA.referee(MAGMA.deal(read_options(MAGMA.options(Presets()), options), Presets(), Random(0))).state


@pytest.mark.parametrize("board", BOARDS)
def test_set_up_goes_one_named_colour_at_a_time(make_table, board):
    table = make_table(board, laid=False)
    position = dict(zip(SQUARES, table.state.position, strict=True))
    [colour] = {position[square] for square in table.showing("put")}
    [sample] = table.showing("sample")

    assert table.status == "setup"
    assert f"({colour})" in table.words
    assert table.state.design[SQUARES.index(sample)] == colour
    assert obey(table) == 24
    assert (true_position(table), table.alarms) == (table.state.position, 0)


def test_set_up_refuses_a_piece_on_an_unlit_square(make_table):
    table = make_table(laid=False).do("place c3 new R")

    assert table.showing("take") == ["c3"]


def test_holding_roll_deals_a_new_game_from_the_board(table):
    first = table.state.position
    table.do("hold roll").wait(seconds=3).do("release roll")

    assert table.status == "setup"
    assert table.state.position != first
    assert len(table.showing("take")) == 24


def test_a_seed_gives_friends_the_same_deal():
    assert dealt(seed="tea time") == dealt(seed="tea time") != dealt(seed="supper")


def test_a_puzzle_takes_as_many_flows_as_were_asked_for(make_table):
    state = make_table(options={"deal": "puzzle", "flows": 5}).state

    assert len(advisor.solve(state.design, state.position).line) == 5


def test_a_choice_that_does_not_exist_is_refused_with_those_that_do(make_table):
    with pytest.raises(Unusable, match=r"design.*Did you mean 'geode'"):
        make_table(options={"design": "geod"})


@pytest.mark.parametrize(
    ("board", "steps"),
    [
        ("volcano-hall", ["enter", "place"]),
        ("volcano-hall", ["place", "enter"]),
        ("volcano-pico", ["tap", "place"]),
        ("volcano-rfid", ["place"]),
    ],
)
def test_a_draw_from_the_real_bag_becomes_the_deal(make_table, board, steps):
    table = make_table(board, options={"deal": "bag"})
    for square, colour in zip(SQUARES, DRAWN, strict=True):
        for step in steps if colour != "." else ():
            if step == "enter":
                table.ask("enter-colour", colour=colour)
            else:
                table.do(f"tap {colour}" if step == "tap" else f"place {square} new {colour}")

    assert (table.status, table.state.position) == ("ready", DRAWN)


def test_a_colour_that_the_bag_cannot_hold_is_refused_and_an_entry_can_be_undone(make_table):
    table = make_table(options={"deal": "bag"})
    table.ask("enter-colour", colour="R")
    with pytest.raises(Refused, match="no purple piece left"):
        table.ask("enter-colour", colour="P")
    assert table.table.activity.view(OWNER)["target"] == {"a5": "R"}

    assert table.press("undo").table.activity.view(OWNER)["target"] == {}


def test_the_shipped_designs_have_five_to_ten_colours():
    colours = [len(set(letters)) for _, letters in designs.DESIGNS.every(Presets()).values()]

    assert len(colours) >= 6
    assert (min(colours), max(colours)) == (5, 10)


def test_a_saved_design_never_replaces_another(tmp_path):
    presets = Presets(tmp_path)

    assert "caldera-2" in designs.save(presets, "Caldera", "RB" * 12 + "R")
    assert "only 2 colours" in designs.save(presets, "../Stripes", "RB" * 12 + "R")
    assert designs.find(presets, "stripes") == ("../Stripes", "RB" * 12 + "R")
    assert designs.find(presets, "caldera") == designs.find(Presets(), "caldera")


def test_a_choice_that_would_have_no_effect_is_refused(make_table):
    with pytest.raises(Unusable, match="flows: this has no effect unless deal is puzzle"):
        make_table(options={"flows": 3})


def test_a_puzzle_that_falls_short_says_how_long_it_is(make_table, tmp_path):
    designs.save(Presets(tmp_path), "Spot", "R" * 24 + "B")
    table = make_table(options={"design": "spot", "deal": "puzzle", "flows": 14, "seed": "1"}, folder=tmp_path)
    flows = len(advisor.solve(table.state.design, table.state.position).line)

    assert table.play.view(OWNER)["deal"] == f"puzzle of {flows} flows (none of 14 was found)"


def test_a_piece_carries_its_entered_colour_to_another_square(make_table):
    table = make_table(options={"deal": "bag"})
    table.ask("enter-colour", colour="R")

    assert table.do("place d2 new R").play.view(OWNER)["target"] == {"d2": "R"}


def test_two_drawn_pieces_in_the_air_are_asked_for_again(make_table):
    table = make_table(options={"deal": "bag"})
    for square, colour in (("a5", "R"), ("b5", "G")):
        table.ask("enter-colour", colour=colour)
        table.do(f"place {square} new {colour}")

    table.lift("a5").lift("b5").place("a5")

    assert table.words.endswith("What colour is the piece on a5? Dial it on the knob, or enter it on the page.")


def test_a_bag_that_is_drawn_solved_sets_no_personal_best(make_table):
    table = make_table(options={"deal": "bag"})
    for colour in table.state.design[:12] + table.state.design[13:]:
        table.ask("enter-colour", colour=colour)

    assert (table.status, "score" in table.play.snapshot().notes) == ("over", False)


def test_a_shipped_design_is_neither_replaced_nor_deleted(tmp_path):
    presets = Presets(tmp_path)

    for change in (lambda: presets.delete("designs", "geode"), lambda: presets.save("designs", "A", {}, "geode")):
        with pytest.raises(Unusable, match="is shipped"):
            change()
