"""``open_rig`` on a pretended Pi. rpi_ws281x really runs down to its C half. Blinka does in ``test_pi_5.py``."""

import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from gpiozero import InputDevice, PinUnknownPi
from gpiozero.pins import local

from hw import open_rig
from hw.drivers.strips import NeoPixelStrip, Ws281xStrip
from hw.events import Fault, Snapshot
from hw.parts import Leds
from hw.rig import HardwareError
from hw.sim.circuit import Circuit
from hw.sim.pi import SimulatedPi
from tests import needs
from tests.hw.gpiochips import answer_for_chips
from tests.hw.table import PAD, board
from tests.hw.test_lights import ORDERS, PLAIN

PI_4, ZERO_2, PI_5, CM_5 = 0xC03114, 0x902120, 0xD04170, 0xC04180


class Machine:
    """A Pi with a board wired to it, and a record of what its LED libraries did."""

    def __init__(self, monkeypatch, devices):
        self.ws = ws = needs.rpi_ws281x()
        (devices / "gpiochip0").write_text("pinctrl-bcm2711")
        monkeypatch.setattr("hw.opening._DEVICES", devices)
        answer_for_chips(monkeypatch)
        self.calls, self.chips = [], []
        self.init_code = self.render_code = 0
        self.write_error = None
        self._pixels, self._patch = {}, monkeypatch
        for name in ("init", "fini", "render", "led_set"):
            monkeypatch.setattr(ws, f"ws2811_{name}", getattr(self, f"_{name}"))
        pin = type("DigitalInOut", (), {"__init__": lambda pin, number: setattr(pin, "number", number)})
        pin.deinit = lambda _: self.calls.append("deinit")
        for name, module in {
            "board": SimpleNamespace(**{f"D{number}": number for number in range(28)}),
            "digitalio": SimpleNamespace(DigitalInOut=pin, Direction=SimpleNamespace(OUTPUT=1)),
            "neopixel_write": SimpleNamespace(neopixel_write=self._neopixel_write),
        }.items():
            monkeypatch.setitem(sys.modules, name, module)
        monkeypatch.setenv("BLINKA_SKIP_DEPENDENCY_CHECK", "1")

    def wire(self, wiring, revision=PI_4):
        self.circuit = Circuit(wiring)
        self.pi = SimulatedPi(self.circuit)
        self.pi._revision = revision
        self._patch.setattr(local, "get_pi_revision", lambda: revision)
        factory = SimpleNamespace(LGPIOFactory=lambda chip: self.chips.append(chip) or self.pi)
        self._patch.setitem(sys.modules, "gpiozero.pins.lgpio", factory)
        return wiring

    def _init(self, strip):
        self.calls.append("init")
        return self.init_code

    def _fini(self, strip):
        self.calls.append("fini")

    def _led_set(self, channel, number, colour):
        self._pixels[number] = colour

    def _render(self, strip):
        """As the C library does: each byte is picked from the colour by a shift that the strip type holds."""
        self.calls.append("render")
        ws, pin = self.ws, self.circuit.strip.pin
        channel = ws.ws2811_channel_get(strip, int(pin in (13, 19)))
        assert (ws.ws2811_channel_t_gpionum_get(channel), ws.ws2811_t_dmanum_get(strip)) == (pin, 10)
        assert ws.ws2811_channel_t_brightness_get(channel) == 255
        white, *colours = ws.ws2811_channel_t_strip_type_get(channel).to_bytes(4)
        shifts = [*colours, white] if white & 0xF0 else colours
        pixels = [self._pixels.get(number, 0) for number in range(ws.ws2811_channel_t_count_get(channel))]
        self.sent = bytes(pixel >> shift & 0xFF for pixel in pixels for shift in shifts)
        self.circuit.strip.write(self.sent)
        return self.render_code

    def _neopixel_write(self, pin, frame):
        self.calls.append("write")
        if self.write_error:
            raise self.write_error
        assert pin.number == self.circuit.strip.pin
        self.sent = bytes(frame)
        self.circuit.strip.write(frame)

    def lit(self):
        return {site: colour for site, colour in self.circuit.strip.colours().items() if any(colour)}


@pytest.fixture
def machine(monkeypatch, tmp_path):
    monkeypatch.setattr(NeoPixelStrip, "_claimed", {})
    return Machine(monkeypatch, tmp_path)


def first_events(rig):
    return [event for now in range(30) for event in rig.poll(now)]


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(("driver", "pin"), [("rpi_ws281x", 18), ("rpi_ws281x", 13), ("neopixel", 4)])
def test_colours_reach_the_strip_and_closing_darkens_it(machine, driver, pin, order):
    leds = {**PLAIN, "driver": driver, "pin": pin, "order": order}
    rig = open_rig(machine.wire(board("volcano-hall", leds=leds, chain={"data": 12})))
    for colours in ({"a1": (255, 16, 2), "tally.30": (1, 2, 3)}, {"a1": (255, 16, 2), "b1": (0, 0, 9)}):
        rig.show(colours, 0)
        assert machine.lit() == colours
    rig.close()
    rig.close()
    assert machine.lit() == {}
    assert machine.calls[-1] in ("fini", "write")


@pytest.mark.parametrize(("revision", "call"), [(PI_4, "render"), (ZERO_2, "render"), (PI_5, "write"), (CM_5, "write")])
def test_the_pi_s_model_chooses_the_library_and_the_file_chooses_the_gpiochip(machine, revision, call):
    open_rig(machine.wire(board("volcano-hall", gpiochip=4), revision)).close()
    assert {"render", "write"} & set(machine.calls) == {call}
    assert machine.chips == [4]


@pytest.mark.parametrize("order", ["grb", "grbw", "wrgb"])
@pytest.mark.parametrize("driver", [Ws281xStrip, NeoPixelStrip])
def test_a_frame_reaches_the_wire_unchanged_whatever_its_width(machine, driver, order):
    machine.wire(board("volcano-hall"))
    strip = driver(Leds(pin=18, order=order, sites="a1 b1 c1"))
    for pixels in (["ff1002fe", "07070700", "00000009"], ["ff100201", "07070700", "01020304"]):
        frame = b"".join(bytes.fromhex(pixel)[: len(order)] for pixel in pixels)
        strip.write(frame)
        assert machine.sent == frame
    strip.close()


@pytest.mark.parametrize("label", ["pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835"])
def test_the_header_is_found_by_its_label_under_any_number(machine, tmp_path, label):
    for number, other in {0: "gpio-brcmstb@107d508500", 1: "", 4: "raspberrypi-exp-gpio"}.items():
        (tmp_path / f"gpiochip{number}").write_text(other)
    wiring = machine.wire(board("volcano-hall"), PI_5)
    with pytest.raises(HardwareError, match=r"^No gpiochip has the label .* Set gpiochip"):
        open_rig(wiring)

    (tmp_path / "gpiochip15").write_text(label)
    open_rig(wiring).close()
    assert machine.chips == [15]


def test_chips_that_may_not_be_asked_for_their_label_give_the_group_as_the_remedy(machine, monkeypatch):
    def refuse(path, *_, **__):
        raise PermissionError(13, "Permission denied", str(path))

    wiring = machine.wire(board("volcano-hall"))
    with monkeypatch.context() as patch, pytest.raises(HardwareError, match=r"gpiochip0.* group gpio"):
        patch.setattr(Path, "open", refuse)
        open_rig(wiring)


@pytest.mark.parametrize("pin", [18, 10])
def test_a_pi_that_rpi_ws281x_does_not_list_is_not_sent_to_another_pin(machine, pin):
    machine.init_code = machine.ws.WS2811_ERROR_HW_NOT_SUPPORTED

    with pytest.raises(HardwareError, match=r"does not know this revision.* Pico") as refusal:
        Ws281xStrip(Leds(pin=pin, sites="a1"))

    assert "use pin" not in str(refusal.value) and "install-pi" not in str(refusal.value)


def test_blinka_on_such_a_pi_gives_the_same_remedy(machine):
    machine.write_error = RuntimeError("ws2811_init failed with code -3 (Hardware revision is not supported)")

    with pytest.raises(HardwareError, match=r"does not know this revision.* Pico"):
        NeoPixelStrip(Leds(pin=18, sites="a1")).write(bytes(3))


def test_leds_that_cannot_start_are_a_fault_and_are_never_touched_again(machine):
    machine.init_code = -5
    rig = open_rig(machine.wire(board("volcano-hall")))
    rig.show({"a1": (9, 9, 9)}, 0)
    fault, snapshot = first_events(rig)
    rig.close()
    assert (fault.part, "install-pi" in fault.problem, type(snapshot)) == ("leds", True, Snapshot)
    assert machine.calls == ["init"]


@pytest.mark.parametrize(("revision", "calls"), [(PI_4, ["render", "fini"]), (PI_5, ["write"])])
def test_leds_that_fail_in_play_are_one_fault_and_are_not_tried_again(machine, revision, calls):
    rig = open_rig(machine.wire(board("volcano-hall"), revision))
    machine.calls, machine.render_code, machine.write_error = [], -10, OSError("no /dev/pio0")
    rig.show({"a1": (99, 99, 99)}, 0)
    rig.show({"b1": (99, 99, 99)}, 0)
    assert [type(event) for event in first_events(rig)] == [Fault, Snapshot]
    rig.close()
    assert machine.calls == calls


@pytest.mark.parametrize(("revision", "library"), [(PI_4, "rpi_ws281x"), (PI_5, "neopixel_write")])
def test_a_missing_led_library_is_a_fault_that_says_what_to_install(machine, monkeypatch, revision, library):
    monkeypatch.setitem(sys.modules, library, None)
    rig = open_rig(machine.wire(board("volcano-hall"), revision))
    assert "magmaboard doctor" in first_events(rig)[0].problem
    rig.close()


def test_a_real_failed_start_does_not_crash_the_process_at_exit():
    needs.rpi_ws281x()
    # The C library refuses a pin that no Pi has, if it has not already refused the computer.
    script = """
from hw.drivers.strips import Ws281xStrip
from hw.parts import Leds
from hw.rig import HardwareError
try:
    Ws281xStrip(Leds(pin=99, sites="a1"))
except HardwareError as error:
    print(error)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (done.returncode, "cannot be started" in done.stdout) == (0, True)


def test_off_a_pi_it_fails_even_if_gpiozero_is_told_to_use_mock_pins(monkeypatch):
    def no_pi():
        raise PinUnknownPi

    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(local, "get_pi_revision", no_pi)
    with pytest.raises(HardwareError, match="not a Pi"):
        open_rig(board("volcano-hall"))


def test_a_missing_pin_library_or_device_gives_the_remedy(machine, monkeypatch):
    def refuse(chip):
        raise Exception("can not open gpiochip")

    wiring = machine.wire(board("volcano-hall", gpiochip=7))
    sys.modules["gpiozero.pins.lgpio"].LGPIOFactory = refuse
    with pytest.raises(HardwareError, match=r"/dev/gpiochip7 .* group gpio"):
        open_rig(wiring)
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", None)
    with pytest.raises(HardwareError, match="apt install python3-lgpio"):
        open_rig(wiring)


def test_a_pin_in_use_is_named_and_the_others_are_given_back(machine):
    wiring = machine.wire(board("volcano-hall"))
    with InputDevice(19, pin_factory=machine.pi), pytest.raises(HardwareError, match="pin 19 cannot be had"):
        open_rig(wiring)
    rig = open_rig(wiring)
    assert [type(event) for event in first_events(rig)] == [Snapshot]
    rig.close()


def test_spi_that_is_switched_off_is_an_error_and_not_a_slow_fallback(machine):
    def no_device(**_):
        raise OSError("no such device")

    wiring = machine.wire(board("volcano-hall", pad=PAD))
    software = machine.pi._get_spi_class(shared=False, hardware=False)
    machine.pi._get_spi_class = lambda shared, hardware: no_device if hardware else software
    with pytest.raises(HardwareError, match=r"spidev0\.0 .* raspi-config"):
        open_rig(wiring)
