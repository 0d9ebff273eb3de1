"""The ladder, the daily puzzle and the results."""

from datetime import date

import pytest

from magmaboard.errors import Refused
from magmaboard.games.magma import puzzles
from rules.magma import advisor
from tests.magmaboard.running import OWNER, finished


def solve(running, *, wasting=False):
    running.act("play-on")
    state = running.session.play.state
    if wasting:
        best = advisor.grade(state.design, state.position)
        running.act("move", move=str(max(best, key=lambda flow: len(best[flow].line))))
    for flow in advisor.solve(state.design, running.session.play.state.position).line:
        running.act("move", move=str(flow))


def climb(running, name, **how):
    running.act("new", game="magma", options={"mode": "ladder", "name1": name})
    solve(running, **how)


def ladder(running, player=""):
    offers = running.act("puzzles", player=player)["offers"]
    return [offer["label"].replace("'s ladder", "") for offer in offers if "cleared" in offer]


def test_each_player_climbs_by_solving_a_rung_in_its_flows_without_a_hint(run):
    running = run()
    climb(running, "Ann")
    assert "That rung is cleared." in running.view()["words"]
    running.act("again")
    solve(running)
    assert (running.view()["game"]["flows"], ladder(running, "ann")) == ([2], ["Ann: 3 flows"])

    climb(running, "Ann", wasting=True)
    assert "solve one in 3 flows" in running.view()["words"]
    running.act("new", game="magma", options={"mode": "ladder", "name1": "Bob"})
    running.act("play-on")
    running.act("hint")
    solve(running)
    assert ladder(running, "Bob") == ["Bob: 1 flow", "Ann: 3 flows"]
    assert running.act("games")["bests"] == []


def test_the_ladder_ends_at_the_longest_puzzle_that_is_always_proved():
    assert puzzles.next_rung([{"player": "Ann", "rung": advisor.ALWAYS_PROVED}], "Ann") == advisor.ALWAYS_PROVED


def test_the_ladder_and_the_results_are_in_the_backup_and_a_rung_outlasts_its_game(run):
    running = run()
    climb(running, "Ann")
    running.act("delete", id=running.view()["game"]["id"])
    climb(running, "Bob")
    elsewhere = run(home="elsewhere")
    elsewhere.api.upload(OWNER, "backup", running.api.download(OWNER, "backup", {}).body)

    assert ladder(elsewhere, "Ann") == ["Ann: 2 flows", "Bob: 2 flows"]
    assert elsewhere.act("results") == running.act("results")


def test_a_days_puzzle_is_the_same_everywhere_whatever_designs_are_installed(run):
    running = run()
    (running.home / "designs").mkdir()
    (running.home / "designs/caldera.toml").write_text('design = "RRRRR/RRRRR/RRRRR/RRRRR/RRRRB"')
    running.act("new", game="magma", options={"mode": "daily", "day": "2027-01-02"})

    assert (
        running.session.play.game.record.setup["start"]
        == puzzles.daily("2027-01-02")
        == "KKKYG/BGKYG/BK.RG/BBGYR/BRRYY"
    )
    assert puzzles.daily("2027-01-03") != puzzles.daily("2027-01-02")


def test_the_daily_puzzle_is_todays_unless_a_day_is_named(run):
    running, before = run(), date.today()
    running.act("new", game="magma", options={"mode": "daily"})
    solve(running)

    assert running.act("results")["players"][0]["games"][0]["day"] in (str(before), str(date.today()))
    with pytest.raises(Refused, match="Write a day like"):
        running.act("new", game="magma", options={"mode": "daily", "day": "Tuesday"})


def test_results_go_by_name_and_leave_out_lessons_and_the_companion(run):
    running = run()
    game = finished(running, name1="Ann")
    assert "your first personal best" in running.view()["words"]
    running.act("learn", game="magma")
    solve(running)
    running.act(
        "new",
        game="magma",
        options={"mode": "level-up", "deal": "puzzle", "flows": 1, "name1": "ANN", "seat2": "strong"},
    )
    solve(running)
    running.act("play-on")

    [player] = running.act("results")["players"]
    assert sorted((one["won"], one.get("flows")) for one in player["games"]) == [
        (False, None),
        (True, game["flows"][0]),
    ]


def test_the_knob_offers_the_daily_puzzle_and_the_next_rung(run):
    running = run("volcano-colour")
    climb(running, "Ann")
    running.act("turn", steps=1)
    for line in ("Puzzles", "Ann's ladder"):
        while f">{line}" not in "".join(running.view()["display"]["lines"]):
            running.act("turn", steps=1)
        shown = running.view()["display"]["lines"]
        running.act("press", button="ok")

    assert (" Daily puzzle" in shown, running.view()["game"]["rung"]) == (True, 2)
