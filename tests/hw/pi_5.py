"""Lights a strip through the real Blinka on a pretended Pi 5, and prints the frames that reach its pin.

The stand-ins are below Blinka: the kernel's GPIO lines, and the C extension that feeds the PIO. That extension gives a
pin to the PIO only at its first write, and requesting, configuring or releasing the line takes the pin back.
"""

import json
import os
import sys
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType, SimpleNamespace
from unittest.mock import MagicMock

from adafruit_platformdetect.board import Board

from hw.drivers.strips import NeoPixelStrip
from hw.parts import Leds

given_once, on_the_pio, delivered = set(), set(), []


class Lines:
    def __init__(self, config, consumer):
        self._pins = set(config)
        self.release()

    def release(self, *_):
        on_the_pio.difference_update(self._pins)

    reconfigure_lines = release

    def set_value(self, pin, value):
        pass


def chip(path):
    info = SimpleNamespace(label="pinctrl-rp1", num_lines=54)
    return SimpleNamespace(get_info=lambda: info, request_lines=Lines, close=lambda: None)


def neopixel_write(gpio, frame):
    pin = gpio._pin.id
    if pin not in given_once:
        given_once.add(pin)
        on_the_pio.add(pin)
    if pin in on_the_pio:
        delivered.append(bytes(frame).hex())


def stand_in(name, **members):
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(members, __spec__=ModuleSpec(name, None))


if __name__ == "__main__":
    os.environ |= {"BLINKA_FORCEBOARD": "RASPBERRY_PI_5", "BLINKA_FORCECHIP": "BCM2XXX"}
    Board._pi_rev_code = lambda board: "d04170"
    stand_in("gpiod", __version__="2.2.2", Chip=chip, line=MagicMock(), LineSettings=SimpleNamespace)
    stand_in("adafruit_raspberry_pi5_neopixel_write", neopixel_write=neopixel_write)
    Path.glob = lambda folder, pattern: [folder / "gpiochip0"]
    for sites in sys.argv[1:]:
        strip = NeoPixelStrip(Leds(pin=18, sites=sites))
        strip.write(b"\1\2\3" * len(sites.split()))
        strip.close()
    print(json.dumps(delivered))
