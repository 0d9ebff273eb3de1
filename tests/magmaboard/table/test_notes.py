"""A saved game's notes are checked when it is opened, and nothing in them is lost."""

from dataclasses import replace

import pytest

from magmaboard import games
from magmaboard.errors import Refused
from magmaboard.store.presets import Presets


def resumed(table, **notes):
    saved = table.play.snapshot()
    game = games.named(saved.record.game)
    return game.resume(table.table.context, Presets(), replace(saved, notes={**saved.notes, **notes}))


@pytest.mark.parametrize(
    ("board", "notes"),
    [
        ("volcano-hall", {"seats": []}),
        ("volcano-hall", {"options": "solo"}),
        ("volcano-hall", {"pars": {"RG": {"flows": 3}}}),
        ("hex-hall", {"turn": {"at": 0, "die": 9}}),
        ("hex-hall", {"turn": {"at": 0, "die": 1, "block": {"token": "up", "tile": "a1", "side": "n"}}}),
        ("hex-hall", {"to_lay": ["z9"]}),
        ("chess-hall", {"chairs": [{"peeks": "many"}]}),
    ],
)
def test_notes_that_do_not_fit_are_called_damaged(make_table, board, notes):
    table = make_table(board, options={} if board == "hex-hall" else {"seed": "1"})

    with pytest.raises(Refused, match="are damaged"):
        resumed(table, **notes)


def test_a_later_versions_notes_are_saved_again(table):
    assert resumed(table, venue={"room": 3}).snapshot().notes["venue"] == {"room": 3}


def test_a_check_of_a_place_that_this_board_lacks_is_dropped(make_table):
    assert resumed(make_table("hex-hall"), check=["a1", "mat.n"]).tracker.to_check == ("a1",)


def test_a_fault_in_a_game_is_not_blamed_on_its_notes(table):
    class Faulty(type(games.named("magma"))):
        def play(self, game):
            raise TypeError("a bug")

    with pytest.raises(TypeError, match="a bug"):
        Faulty().resume(table.table.context, Presets(), table.play.snapshot())
