from magmaboard.tracker import Guide, Mend


def test_an_unwanted_piece_is_lifted_before_a_held_one_is_asked_for(table):
    """The piece that is thought to be held may be the one that is thought to be unwanted."""
    guide = Guide(table.play.follower.reader, {"a1": "R", "b1": "G"}, {"b1": "G", "c1": "G"}, held=["R"])
    assert guide.step == Mend("G", take=("c1",))

    guide.lift("c1")
    assert guide.step == Mend("R", put=("a1",))
