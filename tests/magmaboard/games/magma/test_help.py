import pytest

from magmaboard.games.magma import searches
from magmaboard.games.magma.hints import Par
from magmaboard.games.magma.searches import Way
from magmaboard.games.records import kind_of
from magmaboard.simulation.table import OWNER
from rules.magma import Flow
from tests.magmaboard.games.magma.positions import DEAL, NEARLY_HOME, SOURCES, flow

TWELVE_FROM_HOME = {
    "game": "magma",
    "design": "KBKRR/GKYBB/GKGYR/YBGYB/RKRGY",
    "start": "KBKRR/GYYBB/KRG.B/YRRGB/YKGYK",
}


def think(table):
    """Run the searches that nobody is waiting for, as the worker does in real play."""
    while search := table.play.search():
        table.table.found(search, list(search.answers()), table.now, last=True)
    return table.settle().play.view(OWNER)


@pytest.mark.table("volcano-hall", NEARLY_HOME)
def test_the_first_press_shows_the_piece_and_the_second_the_flow(table):
    assert table.press("hint").showing("hint") == ["c5"]
    assert "1 flow away (best possible)" in table.words
    assert table.press("hint").showing("hint") == ["c3", "c4", "c5"]
    assert table.play.snapshot().notes["seats"][0]["hints"] == 1


@pytest.mark.table("volcano-hall", TWELVE_FROM_HOME)
def test_each_hinted_flow_shortens_the_way_home(table):
    for to_go in range(12, 0, -1):
        hint = table.press("hint").press("hint").play.view(OWNER)["hint"]
        assert (hint["to_go"], hint["proved"]) == (to_go, True)
        assert not flow(table, hint["flow"]).showing("hint")

    assert table.status == "over"


@pytest.mark.table("volcano-hall", DEAL)
def test_a_hint_that_comes_after_undo_is_not_shown_for_the_new_position(table):
    play = flow(table, "a3-c3").play
    play.hints.press()
    stale = play.search()
    table.table.refresh(table.now)
    assert table.table.scene.showing("thinking") == ["b3"]

    play.undo()
    table.table.found(stale, [Way((Flow("d3", "b3"),), 1)], table.now, last=True)
    table.move("a3", "b3").move("c3", "a3")
    assert (table.status, table.showing("hint")) == ("ready", [])


@pytest.mark.table("volcano-hall", DEAL)
def test_a_hint_holds_still_while_a_better_line_is_found(table):
    hints, search = table.play.hints, table.play.search()
    shown, better = Way((Flow("a3", "c3"), Flow("d3", "b3")), 0), Way((Flow("c5", "c3"),), 0)
    hints.found(search, shown)
    hints.press()
    assert hints.hint() == shown

    hints.found(search, better)
    assert hints.hint() == shown
    flow(table, "a3-c3")
    hints.press()
    assert hints.hint().flows == (Flow("d3", "b3"),)


@pytest.mark.table("volcano-hall", DEAL)
def test_help_can_be_limited(table):
    table.ask("help", seat=1, level="legal")
    assert (table.press("hint").showing("hint"), table.showing("can-lift")) == ([], SOURCES)

    table.ask("help", seat=1, level="none")
    assert table.showing("can-lift") == table.lift("a3").showing("put") == []
    assert table.place("a3").move("c2", "c3").wait(seconds=2).showing("take") == ["c3"]


@pytest.mark.table("volcano-hall", NEARLY_HOME)
def test_the_coach_grades_every_legal_flow(table):
    table.ask("help", seat=1, level="coach")

    assert table.showing("best") == ["c5"]
    assert table.showing("best", "good", "poor") == SOURCES


@pytest.mark.table("volcano-hall", NEARLY_HOME)
def test_the_review_marks_the_flow_that_threw_the_win_away(table):
    assert think(table)["par"] == {"flows": 1, "at_least": 1, "proved": True}
    flow(table, "a3-c3")
    *_, way = searches.way_home(lambda: True, table.state.design, table.state.position)
    line = flow(table, *way.flows).play.game.line
    [review] = kind_of(table.play).review(table.play.game.record, line).answers()

    assert review.to_go == [1, *range(len(way.flows), -1, -1)]
    assert [loss.number for loss in review.losses] == [1]
    assert table.words == f"Solved in {len(way.flows) + 1} flows. Par is 1."


@pytest.mark.parametrize(("presses", "counts"), [(0, True), (1, False)])
def test_only_an_unaided_game_counts_toward_a_personal_best(make_table, presses, counts):
    table = make_table("volcano-hall", NEARLY_HOME, options={"deal": "any"}).do(*["press hint"] * presses)

    assert ("score" in flow(table, "c5-c3").play.snapshot().notes) == counts


def test_a_coach_who_is_dismissed_before_the_flow_has_still_helped(make_table):
    table = make_table("volcano-hall", NEARLY_HOME, options={"deal": "any"})
    for level in ("coach", "hint"):
        table.ask("help", seat=1, level=level)

    assert "score" not in flow(table, "c5-c3").play.snapshot().notes


def test_a_record_played_with_a_choice_of_help_can_be_finished(make_table):
    record = {"game": "magma", "design": "KKKGG/KKRGG/BRRRG/BBRYY/BBYYY", "start": "KKRGG/KKKGG/BR.RG/BBRYY/BBYYY"}
    table = make_table(record=record, options={"help1": "legal"})

    table.move("c5", "c3").move("c4", "c5")

    assert table.status == "over"


def unproved(table):
    """Answer the usual searches with a true line, and a bound too low to prove it."""
    play = table.play
    while (search := play.search()).work is not searches.proof:
        *_, way = search.answers()
        table.table.found(search, [Way(way.flows, 3)], table.now, last=True)
    assert not play.hints.par.proved
    return play


@pytest.mark.table("volcano-hall", TWELVE_FROM_HOME)
def test_thinking_time_proves_the_hint_and_the_par(table):
    play = unproved(table)
    assert not play.search().awaited
    assert "12 flows away (best found)" in table.press("hint").words

    think(table)

    assert "12 flows away (best possible)" in table.words
    assert play.hints.par == Par(12, 12, proved=True)


@pytest.mark.table("volcano-hall", TWELVE_FROM_HOME)
def test_the_par_is_proved_after_the_position_in_hand(table):
    play = unproved(table)
    flow(table, table.press("hint").press("hint").play.view(OWNER)["hint"]["flow"])
    asked = []
    while search := play.search():
        asked.append((search.work, search.about[1]))
        answers = list(search.answers()) if search.work is searches.proof else []
        table.table.found(search, answers, table.now, last=True)

    assert asked[-2:] == [
        (searches.proof, table.state.position),
        (searches.proof, table.play.game.line.before.state.position),
    ]
    assert play.hints.par.proved


@pytest.mark.table("volcano-hall", TWELVE_FROM_HOME)
def test_a_proof_that_runs_out_of_time_is_not_begun_again_and_leaves_the_par(table, monkeypatch):
    play = unproved(table)
    monkeypatch.setattr(searches, "PROOF_SECONDS", 0)

    think(table)

    assert play.search() is None
    assert play.hints.par == Par(12, 3, proved=False)
