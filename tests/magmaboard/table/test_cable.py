"""Sensors that fall silent together are named as a cable."""


def test_a_matrix_that_loses_its_cable_says_so_first_and_plays_on_when_it_is_back(run):
    running = run("volcano-matrix")
    running.deal(flows=5)
    flow = running.flow()

    running.act("unplug")
    running.wait(3000)
    view = running.view()
    assert view["words"].startswith("24 pieces vanished at once: if they are still there, a cable has come loose,")
    assert (view["words"].count(". "), view["unplugged"], view["screen"]["chore"]) == (2, True, False)

    running.act("replug")
    running.wait(3000)
    view = running.view()
    assert (view["status"], view["game"]["moves"], view["unplugged"]) == ("ready", [flow], False)


def sweep(table, sites):
    for site in sites:
        table.bench.remove(site)
    return table.wait(3).words


def test_no_cable_is_blamed_for_scattered_pieces_or_where_the_wiring_would_tell(make_table):
    column = ["a1", "a2", "a3", "a4", "a5"]

    assert "cable" in sweep(make_table("volcano-matrix"), column)
    assert "cable" not in sweep(make_table("volcano-matrix"), ["a1", "b4", "d1", "e5", "e2"])
    assert "cable" not in sweep(make_table("volcano-hall"), column)


def test_a_row_of_silent_readers_is_one_warning(make_table):
    table = make_table("volcano-rfid")
    for channel, site in enumerate(table.bench.board.readers.sites[:5]):
        table.bench.circuit.sensors["readers"].chips[channel].dead = 0xFF
        table.bench.stick(site, None)  # A simulated board's drivers rest until something is done to it.

    [warning] = table.wait(5).warnings

    assert warning.startswith("5 sensors, from a") and "cable" in warning
