"""The doctor on a board with field sensors, through the firmware on a simulated Pico."""

from itertools import count
from types import SimpleNamespace

import pytest

from hw.sim import Bench
from hw.sim.field import with_calibration
from magmaboard.doctor import on_pico
from magmaboard.store.presets import Presets

SHIPPED = Presets().board("volcano-colour")


@pytest.fixture
def examine(monkeypatch):
    monkeypatch.setattr(on_pico, "time", SimpleNamespace(monotonic=count(step=0.01).__next__, sleep=lambda _: None))

    def findings(board, **faults):
        bench = Bench(SHIPPED)
        for channel, (fault, value) in enumerate(faults.items()):
            setattr(bench.circuit.field.chips[channel], fault, value)
        machine = SimpleNamespace(open_bridge=lambda board, port: bench.host.open(board))
        return [f"{one.check} {one.verdict}: {one.remedy}" for one in on_pico.check_parts_on_pico(machine, board, "")]

    return findings


def test_a_calibrated_board_whose_sensors_all_answer_is_well(examine):
    assert examine(with_calibration(SHIPPED)) == ["sensors ok: None", "display ok: None"]


def test_a_new_board_is_sent_to_the_wizard_and_each_failed_sensor_is_named(examine):
    calibration, missing, holding, display = examine(SHIPPED, fitted=False, holds_bus=True)

    assert calibration.startswith("calibration fault: This board cannot tell colours until it is calibrated.")
    assert missing.startswith("sensors fault: Sensor 1, under a1, did not answer.")
    assert holding.startswith("sensors fault: Sensor 2, under b1, held the I2C bus low")
    assert display == "display ok: None"
