"""Every chip that a board file names, wired up and waiting for a host."""

from pkgutil import resolve_name

from hw.board import Board
from hw.registry import SENSORS
from hw.sim.field import FieldModel
from hw.sim.mfrc522 import Mfrc522Chip
from hw.sim.model import SensorModel
from hw.sim.piezo import PiezoModel
from hw.sim.readers import wire_reset
from hw.sim.ssd1306 import Ssd1306Chip
from hw.sim.strip import StripModel
from hw.sim.wires import Wires


class Circuit:
    """A simulated Pi or Pico reaches the chips through ``wires``, and sends frames to ``strip``."""

    def __init__(self, board: Board) -> None:
        self.wires = Wires()
        self.sensors: dict[str, SensorModel] = {
            table: resolve_name(SENSORS[table].model)(part, self.wires) for table, part in board.sensors.items()
        }
        field = self.sensors.get("field")
        self.field = field if isinstance(field, FieldModel) else None
        if self.field and board.pitch_mm:
            self.field.pitch = board.pitch_mm
        self.strip = StripModel(board.leds) if board.leds else None
        self.pad: Mfrc522Chip | None = None
        if board.pad:
            self.pad = Mfrc522Chip(self.wires.clock)
            self.wires.attach(board.pad.clock, board.pad.miso, board.pad.select, self.pad.transfer)
            wire_reset(board.pad, self.wires, [self.pad])
        self.buzzer: PiezoModel | None = None
        if board.buzzer:
            self.buzzer = PiezoModel(self.wires.clock)
            self.wires[board.buzzer.pin].oscillated = self.buzzer.drive
        self.display: Ssd1306Chip | None = None
        if board.display:
            self.display = Ssd1306Chip()
            self.wires.attach_i2c(board.display.sda, board.display.scl, board.display.address, self.display.write)
