"""``magmaboard flash``."""

from pathlib import Path
from typing import Annotated

import typer

from magmaboard.cli.output import AsJson, Output
from magmaboard.errors import Unusable
from magmaboard.model import harmless


def flash(
    port: Annotated[str | None, typer.Option(help="The Pico's serial port, if several are plugged in.")] = None,
    as_json: AsJson = False,
    image: Annotated[
        Path | None,
        typer.Option(help="MicroPython's .uf2 file, to install first on a Pico in BOOTSEL mode.", readable=False),
    ] = None,
) -> None:
    """Install the bridge firmware on a Pico, and with --image MicroPython first. It replaces the Pico's main.py."""
    from hw import flashing
    from hw.rig import HardwareError

    def say(step: str) -> None:
        if not as_json:
            print(harmless(step), flush=True)

    with Output(as_json) as output:
        try:
            pico = flashing.flash(port, say, image)
        except HardwareError as error:
            raise Unusable(str(error)) from None
        output.answer(
            {
                "port": pico.port,
                "serial_number": pico.serial_number,
                "identity": pico.identity,
                "protocol": pico.version,
            },
            f"The Pico on {pico.port} runs the firmware, and answers as {pico.identity}.",
        )
