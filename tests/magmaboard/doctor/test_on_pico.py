"""The doctor against the real firmware under MicroPython."""

import time
from contextlib import closing
from dataclasses import replace

import pytest

from hw import open_rig
from magmaboard.doctor.examination import examine
from magmaboard.doctor.machine import Machine
from magmaboard.doctor.on_pico import check_parts_on_pico
from magmaboard.store.presets import Presets
from tests.firmware_bridge.real_pico import RealPico, stage_older_firmware
from tests.magmaboard.running import Running

pytestmark = pytest.mark.real_clock

BOARD = Presets().board("volcano-pico")


@pytest.fixture
def pico():
    with RealPico(BOARD) as pico:
        yield pico


def said(pico, home, **chain):
    data = pico.board.as_data()
    data["chain"] |= chain
    found = examine(Machine.here(), home, Presets(home).save("boards", "mine", data))
    return {f.check: f"{f.verdict}: {f.words} {f.remedy}" for f in found if f.check in ("sensors", "display")}


def test_a_whole_board_is_read_and_the_pico_still_remembers_its_strip(pico, tmp_path):
    findings = said(pico, tmp_path)

    assert findings["sensors"].startswith("ok") and findings["display"] == "ok: It answers at 0x3C. None"
    assert (pico._folder / "magmaboard-leds.txt").read_text().startswith(f"leds={BOARD.leds.pin},")


def test_a_missing_display_is_only_a_note(pico, tmp_path):
    pico.fit_display(False)

    findings = said(pico, tmp_path)

    assert findings["sensors"].startswith("ok") and findings["display"].startswith("note: None answers at 0x3C")


def test_a_broken_chain_is_a_fault_in_the_rigs_own_words(pico, tmp_path):
    findings = said(pico, tmp_path, data=6)

    assert findings["sensors"].startswith("fault") and "does not end in its check pattern" in findings["sensors"]


def test_older_firmware_is_told_to_be_flashed_by_the_doctor_and_on_the_page(tmp_path):
    with RealPico(BOARD, stage=stage_older_firmware) as pico:
        finding = said(pico, tmp_path)["sensors"]
        with closing(Running(tmp_path, "mine", simulated=False, open_rig=open_rig)) as running:
            give_up = time.monotonic() + 30
            while "older" not in running.view()["words"] and time.monotonic() < give_up:
                running.now += 10
                running.session.companion.step(running.now)
                time.sleep(0.01)
            words = running.view()["words"]

    assert words == "The Pico's firmware is older than this board's [buzzer]. Flash it again: run `magmaboard flash`."
    assert finding == f"fault: The Pico cannot read the board. {words}"


def test_a_pico_that_goes_away_is_not_said_to_have_no_display(tmp_path):
    [finding] = check_parts_on_pico(replace(Machine.here(), root=tmp_path), BOARD, "/dev/ttyACM0")

    assert (finding.check, finding.verdict) == ("sensors", "fault") and "There is no Pico at" in finding.remedy
