"""The LEDs of a Pi 5, whose library keeps its state for the life of the process."""

import json
import subprocess
import sys

from tests import needs


def test_the_leds_still_light_after_the_workshop_has_opened_the_strip_again():
    needs.rpi_ws281x()  # Blinka is installed with it.
    command = [sys.executable, "-m", "tests.hw.pi_5", "a1", "a1 b1", "a1"]

    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True)

    assert json.loads(done.stdout) == ["010203", "010203010203", "010203"]
