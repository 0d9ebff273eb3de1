"""The TMAG5273's model against the figures of its data sheet."""

from random import Random
from statistics import fmean, stdev

import pytest

from hw.sim.tmag5273 import Tmag5273Chip


class Chip:
    def __init__(self, set_up, version=1, gain=1, offset=(0, 0, 0)):
        self.now = 0
        self.model = Tmag5273Chip(lambda: self.now, Random(1), gain, offset, version)
        self.model.write(bytes([0, *set_up]))

    def codes(self, after_ms=3):
        self.now += after_ms
        self.model.write(b"\x12")
        data = self.model.read(6)
        return [int.from_bytes(data[at : at + 2], signed=True) for at in (0, 2, 4)]


def test_it_wakes_in_stand_by_at_the_factory_address_with_its_makers_code():
    chip = Chip([])
    chip.model.feel((10, 10, 10))
    chip.model.write(b"\x0c")

    assert chip.model.read(4) == bytes([0x6A, 1, 0x49, 0x54])
    assert chip.codes() == [0, 0, 0]


@pytest.mark.parametrize(("version", "ranges", "per_mt"), [(1, 0, 820), (1, 3, 410), (2, 0, 250), (2, 3, 125)])
def test_its_sensitivity_follows_the_range(version, ranges, per_mt):
    chip = Chip([0x14, 2, 0x70, ranges], version)
    chip.model.feel((10, -20, 30))

    assert chip.codes(6) == pytest.approx([10 * per_mt, -20 * per_mt, 30 * per_mt], rel=0.03)


@pytest.mark.parametrize(("averaging", "sideways", "upward"), [(0, 125, 68), (5, 22, 12)])
def test_its_noise_in_microtesla_falls_with_averaging(averaging, sideways, upward):
    chip = Chip([averaging << 2, 2, 0x70])
    x, _, z = zip(*(chip.codes() for _ in range(2000)), strict=True)

    assert (stdev(x) / 0.8192, stdev(z) / 0.8192) == pytest.approx((sideways, upward), rel=0.06)


def test_gain_offset_and_warmth_change_the_reading_and_a_strong_field_is_clipped():
    chip = Chip([0x14, 2, 0x70], gain=1.2, offset=(0, 0, 1))
    chip.model.feel((-60, 0, 10))
    chip.model.celsius = 45
    x, _, z = zip(*(chip.codes(6) for _ in range(50)), strict=True)

    assert (set(x), fmean(z) / 819.2) == ({-32768}, pytest.approx(12 + 1 + 0.2, abs=0.01))


def test_a_result_is_that_of_the_last_whole_conversion():
    chip = Chip([0x14, 2, 0x70])
    chip.now = 2.425 * 4
    chip.model.feel((0, 0, 10))

    assert [round(chip.codes(ms)[2] / 819.2) for ms in (2.4, 0.1)] == [0, 10]


def test_an_address_needs_its_enable_bit_and_is_lost_with_the_power():
    chip, addresses = Chip([]).model, []
    for step in (lambda: chip.write(b"\x0c\x80"), lambda: chip.write(b"\x0c\x81"), chip.brown_out):
        step()
        addresses.append(chip.address)

    assert addresses == [0x35, 0x40, 0x35]
