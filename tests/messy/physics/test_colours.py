"""A short game by modelled magnets on the board that sees colours. ``scripts/colour-table`` is the long run."""

from tests.messy.physics.colours import Build, play_game


def test_a_poured_deal_and_its_flows_are_read_rightly():
    tally, delays = play_game(Build(), seed=3, flows=8)

    assert +tally == {"deals": 1, "flows": 8, "landings": 40}
    assert max(delays) <= 200


def test_the_model_finds_fault_with_pieces_that_stand_far_off_centre():
    tally, _ = play_game(Build(off_centre=9), seed=3, flows=8)

    assert tally["unknown pieces"] and tally["deals not begun"] and not tally["wrong colours"]
