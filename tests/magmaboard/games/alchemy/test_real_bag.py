"""Drawing from a real bag, and claiming the win."""

import pytest

from magmaboard.errors import Refused
from tests.magmaboard.games.alchemy.tables import real

OPENING = ("draw R3", "draw K1", "draw R3")


def nearly_won():
    """Player 1 has red and green towers, and holds the blue piece that c1 needs."""
    mine = ["R3", "R3", "R2", "G3", "G3", "G2", "B3", "B3", "B2", "Y3"]
    theirs = ["K1"] * 5 + ["Y1"] * 4
    moves = [f"draw {mine[0]}", f"draw {theirs[0]}"]
    for turn, elsewhere in enumerate(("a8", "c8", "e8", "g8", "a6", "c6", "e6", "g6")):
        moves += [
            f"draw {mine[turn + 1]}",
            ("a1", "b1", "c1 take a1-c1")[turn % 3],
            f"draw {theirs[turn + 1]}",
            elsewhere,
        ]
    return real(*moves, "draw Y3")


def test_pieces_are_tapped_on_the_pad(make_table):
    table = make_table("chess-pico", real())
    assert table.showing("turn") == ["seat.1"]
    assert table.do("tap R3").wait(1).showing("turn") == ["seat.2"]

    table.do("tap K1").wait(1).do("tap R3").wait(1).do("place d4 new")
    assert table.played == [*OPENING, "d4"]


def test_a_tag_that_bounces_or_is_unknown_draws_nothing(make_table):
    table = make_table("chess-pico", real())
    table.table.context.tags["04A1A2A3A4A5A6"] = "G2"
    for tag in ("04A1A2A3A4A5A6", None, "04A1A2A3A4A5A6", None, "04B1B2B3B4B5B6"):
        table.bench.hold_to_pad(tag)
        table.wait(2)

    assert table.played == ["draw G2"]
    assert "not enrolled" in table.words


def test_pieces_are_dialled_on_the_knob(make_table):
    table = make_table("chess-hall", real()).press("ok")
    assert table.do("turn 3").showing("sample") == ["a1", "b1", "c1"]
    assert "large red" in table.words

    table.press("ok").do("turn -1", "press undo", "press ok", "turn -2", "press ok")
    assert table.played == ["draw R3", "draw K2"]


def test_a_piece_placed_before_the_draw_waits_for_it(make_table):
    table = make_table("chess-hall", real(*OPENING, "d4")).do("place e5 new").wait(5)
    assert (table.status, table.played[4:]) == ("moving", [])

    assert (table.do("draw B1").played[4:], table.status, table.alarms) == (["draw B1", "e5"], "ready", 0)


def test_undo_corrects_a_wrong_entry(make_table):
    table = make_table("chess-hall", real(*OPENING)).press("undo").do("draw R2")
    assert table.played == ["draw R3", "draw K1", "draw R2"]


@pytest.mark.parametrize(
    ("moves", "action", "why"),
    [
        (OPENING, "draw R1", "No draw is due"),
        ((), "draw P1", "not a piece of this game"),
        ((*["draw R1"] * 3, "a1", "draw R1", "h8", "draw R1", "a8"), "draw R1", "5 have been drawn"),
        (OPENING, "claim 1 R1 R1 R1", "it takes 3 towers"),
        (OPENING, "claim none", "drawn only when"),
    ],
)
def test_an_entry_that_cannot_be_true_is_refused(make_table, moves, action, why):
    table = make_table("chess-hall", real(*moves))
    with pytest.raises(Refused, match=why):
        table.do(action)
    assert table.played == list(moves)


def test_a_claim_closes_the_turn_and_is_checked(make_table):
    table = make_table("chess-pico", nearly_won()).do("place c1 new", "lift a1", "lift b1", "lift c1")
    with pytest.raises(Refused, match="1 more red tower"):
        table.do("claim 1 R1 R1 B1")
    assert table.status == "moving"

    table.ask("claim", seat=1)
    for piece in ("G1", "R1", "B1"):
        table.do(f"tap {piece}").wait(1)
    assert table.played[-2:] == ["c1 take a1-c1", "claim 1 R1 G1 B1"]
    assert (table.status, table.words) == ("over", "Player 1 wins, with red, green and blue.")


def test_a_claim_is_made_on_the_knob_alone(make_table):
    table = make_table("chess-hall", nearly_won()).do("place c1 new", "lift a1", "lift b1", "lift c1", "press ok")
    assert table.do("turn -1").showing("sample") == ["seat.1"]

    table.press("ok").do("turn 1", "press ok", "turn 7", "press ok", "turn 10", "press ok")
    assert table.played[-1] == "claim 1 R1 G1 B1"
