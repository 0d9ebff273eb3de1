"""The wizard across restarts of the companion, and its file on a disk that fails."""

import errno
import json
import os
from pathlib import Path
from random import Random

import pytest

from hw.sim import Bench
from magmaboard.store.presets import Presets
from magmaboard.workshop.practice import miswired
from tests.magmaboard.workshop.builder import Builder
from tests.magmaboard.workshop.test_wizard import SMALL_HEX


def shown(builder):
    """What the page draws, less the news and the counts of changes, which begin again."""
    workshop = builder.workshop
    channels = [channel | {"changes": 0} for channel in workshop["channels"]]
    controls = workshop["controls"] | {"knob": 0}
    return workshop | {"channels": channels, "controls": controls, "wizard": workshop["wizard"] | {"news": ""}}


def restart(builder, run, *arguments, **keywords):
    """Start another companion on the same data, with no chance for this one to write anything more."""
    builder.running = run(*arguments, home=builder.running.home.name, **keywords)
    assert builder.running.view()["workshop"] is None
    builder.running.act("workshop", what="enter")


class Interrupted(Builder):
    """Suffers a power cut after everything that they do in the wizard."""

    def __init__(self, run, board, seat):
        self.run, self.board, self.restarts = run, board, 0
        super().__init__(run(board, home="interrupted"), seat)

    def do(self, what, **fields):
        answer = super().do(what, **fields)
        if what not in ("save", "turn") and self.wizard:  # The clicks so far are no answer yet.
            before = shown(self)
            restart(self, self.run, self.board)
            assert shown(self) == before
            self.restarts += 1
        return answer


@pytest.fixture
def small_hex(tmp_path):
    (path := tmp_path / "small.toml").write_text(SMALL_HEX)
    return str(path)


def begun(running, stage="strip"):
    builder = Builder(running)
    builder.do("begin", afresh=True)
    return builder.until(stage)


@pytest.mark.parametrize(("board", "seat", "faulty"), [("volcano-hall", "left", True), (None, "far right", False)])
def test_a_restart_at_every_step_ends_in_the_same_board_file(run, small_hex, board, seat, faulty):
    builders = Builder(run(board or small_hex), seat), Interrupted(run, board or small_hex, seat)
    for builder in builders:
        builder.do("scramble", faulty=faulty)
        builder.do("begin", afresh=True)
        builder.until("review").say("redo", "b2")
        builder.say("no")
        builder.until("review").save()
    steady, interrupted = (builder.running.home for builder in builders)

    assert (interrupted / "boards/mine.toml").read_text() == (steady / "boards/mine.toml").read_text()
    assert builders[1].restarts > builders[0].said.total() > 20
    assert not (interrupted / "wizard.json").exists()


def test_back_goes_to_the_start_after_a_restart_and_the_file_stays_small(run):
    builder = begun(run("chess-hall"), "review")
    assert (builder.running.home / "wizard.json").stat().st_size < 30_000
    restart(builder, run, "chess-hall")

    while builder.wizard["back"]:
        builder.say("back")

    assert (builder.wizard["stage"], builder.workshop["leds"]) == ("start", {})


def test_games_are_played_as_usual_until_the_workshop_is_opened(run):
    before = shown(begun(run()))
    running = run()
    running.deal()
    assert [running.flow()] == running.view()["game"]["moves"]

    assert shown(Builder(running)) == before


def test_a_real_board_carries_on_with_the_piece_where_it_was_put(run, benches):
    benches.append(bench := Bench(miswired(Presets().board("volcano-hall"), Random(2))))
    builder = Builder(run(simulated=False))
    builder.do("begin", afresh=True)
    builder.say("empty")
    bench.put("c3")
    builder.running.settle()
    bench.remove("c3")
    builder.running.settle()
    builder.say("colour", "r")
    builder.say("colour", "g")
    bench.put("b2")
    builder.running.settle()

    # The same chips, powered up again with the piece on them.
    benches.append(Bench(bench.board))
    benches[-1].put("b2")
    restart(builder, run, simulated=False)
    builder.say("place", "b2")

    assert builder.wizard["news"].startswith("b2 is on chip")
    assert builder.wizard["findings"] == []


@pytest.mark.parametrize("what", ["stop", "leave"])
def test_the_file_goes_when_the_wizard_is_abandoned(run, what):
    builder = begun(run())
    assert json.loads((builder.running.home / "wizard.json").read_text())["format"] == 1

    builder.do(what)

    assert not (builder.running.home / "wizard.json").exists()
    assert Builder(run()).wizard is None


def test_the_file_is_written_only_when_it_has_changed(run, monkeypatch):
    builder = begun(run())
    written, replace = [], Path.replace
    monkeypatch.setattr(Path, "replace", lambda draft, path: written.append(path.name) or replace(draft, path))
    builder.do("light", colour="red")
    restart(builder, run)
    assert written == []

    builder.say("unused")
    assert written == ["wizard.json"]


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_failing_disk_is_named_stops_nothing_and_is_tried_again(run, monkeypatch, code):
    def fail(descriptor):
        raise OSError(code, os.strerror(code))

    running = run()
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", fail)
        builder = begun(running)
        [fault] = builder.workshop["faults"]
        assert "a restart would lose answers" in fault
        assert os.strerror(code) in fault

    running.settle()
    assert builder.workshop["faults"] == []
    assert shown(Builder(run())) == shown(builder)


def test_a_file_that_cannot_be_removed_is_named(run, monkeypatch):
    def fail(path):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    builder = begun(run())
    monkeypatch.setattr(Path, "unlink", fail)

    assert "wizard.json: cannot be removed" in builder.do("leave")["message"]
    assert builder.running.view()["workshop"] is None


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text[: len(text) // 2], "is damaged"),
        (lambda text: "", "is damaged"),
        (lambda text: "[1]", "is damaged"),
        (lambda text: "[" * 100_000, "is damaged"),
        (lambda text: "\0" * 500, "wizard.json"),
        (lambda text: text.replace('{"led":0,', '{"led":999,'), "is damaged"),
        (lambda text: text.replace('"format":1', '"format":2', 1), "Update magmaboard"),
    ],
)
def test_a_damaged_file_is_named_and_replaced_by_the_next_wizard(run, spoil, words):
    path = begun(run()).running.home / "wizard.json"
    path.write_text(spoil(path.read_text()))

    builder = Builder(run())
    assert builder.wizard is None
    assert words in builder.workshop["faults"][0]

    builder.do("begin", afresh=True)
    assert builder.workshop["faults"] == []
    assert Builder(run()).wizard["stage"] == "start"


def test_another_boards_wizard_is_named_and_left_alone(run):
    before = shown(begun(run()))

    other = Builder(run("chess-hall"))
    assert other.wizard is None
    assert "belongs to the simulated volcano-hall" in other.workshop["faults"][0]
    assert other.do("leave") is None

    assert shown(Builder(run())) == before


@pytest.mark.parametrize(
    ("old", "new", "kept"), [("pin = 18", "pin = 12", True), ('b2.n",', 'b2.n - - - - - - - -",', False)]
)
def test_a_real_boards_pins_may_be_corrected_midway_but_not_its_inputs(run, wire, small_hex, old, new, kept):
    wire(small_hex)
    builder = Builder(run(small_hex, simulated=False))
    builder.do("begin", afresh=True)
    builder.say("empty")
    Path(small_hex).write_text(SMALL_HEX.replace(old, new))
    wire(small_hex)

    restart(builder, run, small_hex, simulated=False)

    assert (builder.wizard and builder.wizard["stage"]) == ("polarity" if kept else None)
    assert any("has changed since" in fault for fault in builder.workshop["faults"]) != kept
