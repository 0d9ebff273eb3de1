"""What an owner meets in the workshop after the first evening: own files, lost tags, dead sensors and odd knobs."""

import tomllib

import pytest
import tomlkit

import seeds
from hw.board import parse_board
from magmaboard.errors import Refused
from magmaboard.workshop.practice import Practice
from tests.hw.table import board_data
from tests.magmaboard.workshop.builder import Builder


def test_a_file_that_is_copied_in_is_listed_first_by_its_own_name_and_a_broken_one_says_why(run):
    running = run()
    running.view()
    (folder := running.home / "boards").mkdir(exist_ok=True)
    (folder / "zed.toml").write_bytes((seeds.FOLDER / "boards/volcano-hall.toml").read_bytes())
    (folder / "zeta.toml").write_text(tomlkit.dumps(board_data("volcano-hall", chain={"data": 99})))

    running.act("boards")
    zed, zeta, shipped, *_ = running.view()["boards"]

    assert (zed["name"], zed["problem"], "chain.data" in zeta["problem"], shipped["own"]) == ("zed", None, True, False)
    running.act("board", name="zed", simulated=True)
    assert running.view()["board"]["file"] == "zed"


@pytest.mark.parametrize("board", ["volcano-pico", "volcano-rfid"])
def test_a_lost_tag_is_the_one_that_was_not_shown_even_in_the_middle_of_a_game(run, board):
    running = run(board)
    running.deal()
    for spare in (False, True):
        running.act("enrol", kind="R2")
        running.act("show-tag", spare=spare)
        for _ in range(5):
            running.act("show-tag")
            running.wait(1000)

    [red] = [kind for kind in running.view()["tags"]["kinds"] if kind["kind"] == "R2"]
    assert sorted(tag["shown"] for tag in red["tags"]) == [False, *[True] * red["needed"]]


def faulty(running):
    builder = Builder(running)
    builder.do("scramble", faulty=True)
    builder.do("begin", afresh=True)
    return builder.until()


def test_a_stuck_reader_is_named_and_no_sound_one_is_called_dead(run):
    running = run("volcano-rfid")
    findings = faulty(running).wizard["findings"]

    assert {one["site"] for one in findings if one["kind"] == "dead"} == set(
        running.session.table.borrower.practice.stuck
    )
    assert [one["kind"] for one in findings] == ["dead", "dead", "stuck"]


def test_a_board_saved_with_dead_sensors_resumes_its_game_and_can_be_mended_after_a_restart(run):
    running = run()
    running.deal(flows=5)
    flow = running.flow()
    faulty(running).save()
    running.close()

    running = run(None)
    running.act("carry-on")
    view = running.view()
    assert (view["status"], view["game"]["moves"]) == ("ready", [flow])
    assert [warning[:15] for warning in view["warnings"]] == ["No sensor reads"] * 3

    builder = Builder(running)
    builder.do("begin")
    builder.do("mend")
    for finding in builder.wizard["findings"]:
        builder.say("redo", finding["site"])
        builder.until()
    assert builder.wizard["findings"] == []


def test_a_run_of_lights_that_was_refused_is_not_offered_again(run):
    builder = Builder(run())
    builder.do("begin", afresh=True)
    builder.until("strip", "tally.1").say("run")
    builder.say("no")

    while (wizard := builder.wizard)["site"].startswith("tally."):
        assert "run" not in {answer["say"] for answer in wizard["answers"]}
        builder.say("place", wizard["site"])
        if not builder.wizard["site"]:
            break
    assert builder.said["place"] >= 30


@pytest.mark.parametrize("name", ["volcano-hall", "volcano-pico"])
@pytest.mark.parametrize(("changes", "swapped"), [(2, False), (1, True), (4, True)])
def test_the_wizard_learns_a_knobs_steps_and_direction(run, name, changes, swapped):
    running, filed = run(name), board_data(name)["encoder"]
    true = {"a": filed["b" if swapped else "a"], "b": filed["a" if swapped else "b"], "changes": changes}
    builder, workshop = Builder(running), running.session.table.borrower
    workshop.practice = Practice(parse_board(board_data(name, encoder=true)))
    builder.do("begin")
    builder.say("knob")

    with pytest.raises(Refused, match="has not answered"):
        builder.say("turned")
    for clicks in (1, 2, 3, 4, 6, 7, 8):
        builder.do("turn", steps=clicks)
        with pytest.raises(Refused, match="not 5 clicks"):
            builder.say("turned")
    builder.until().save()

    assert tomllib.loads((running.home / "boards/mine.toml").read_text())["encoder"] == true
