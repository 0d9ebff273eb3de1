"""The parts list, and the count of solder joints that follows from it."""

from collections.abc import Iterator

from hw.board import Board
from hw.sites import ring_of
from magmaboard.building.rows import PartRow
from magmaboard.building.sensors import wirings_of
from magmaboard.building.supply import LINEAR, SERIES_OHMS, amps, supply_of
from magmaboard.building.wires import fed_by_host, wires_of

_PIECES = {"volcano": (25, "medium pyramid"), "chess": (75, "pyramid")}
_HEX_COUNTERS, _FEWEST_FOR_A_GAME = 4, 25


def bill_of(board: Board) -> list[PartRow]:
    """List every part, with what the pieces of the board's own game need."""
    sensing, lights = [*_sensors(board)], [*_lights(board)]
    capacitors = _capacitors([*sensing, *lights])
    lines = (_host(board), *sensing, *lights, capacitors, *_controls(board), *_power(board), *_optional(board))
    return [line for line in (*lines, *_for_pieces(board), *_sundries(board)) if line.number]


def joints_of(board: Board) -> dict[str, int]:
    """Count the solder joints: one for each leg or pad of a part, and each pin of the host that is used."""

    def joints(lines: list[PartRow]) -> int:
        return sum(line.number * line.legs for line in lines)

    sensing, lights = (joints([*lines, _capacitors(lines)]) for lines in ([*_sensors(board)], [*_lights(board)]))
    total = joints(bill_of(board))
    return {"Sensors": sensing, "LEDs": lights, "The rest": total - sensing - lights, "In all": total}


def _host(board: Board) -> PartRow:
    pins = len({wire.pin for wire in wires_of(board)}) + bool(fed_by_host(board)) + 1
    if board.bridged:
        return PartRow(1, "Raspberry Pi Pico and a USB data cable", "to any Pi or Linux computer", pins)
    return PartRow(1, "Raspberry Pi with a 40-pin header and its own supply", "Pi 3, 4, 5 or Zero 2 W", pins)


def _sensors(board: Board) -> Iterator[PartRow]:
    for wiring in wirings_of(board).values():
        yield from wiring.parts()
    protected = sum(wire.protected for wire in wires_of(board))
    yield PartRow(protected, f"{SERIES_OHMS} Ω resistor", "in each wire to the sensors, at the host's end")
    ring_switches = sum(bool(ring_of(site)) for part in board.sensors.values() for site in part.sites)
    yield PartRow(ring_switches, "5 × 2 mm magnet", "three in each tile", 0)
    yield PartRow(int(board.has_pad), "MFRC522 module", "the scan pad", 7)


def _lights(board: Board) -> Iterator[PartRow]:
    if board.leds:
        name = "SK6812 RGBW LED" if board.leds.width == 4 else "WS2812B LED"
        yield PartRow(len(board.leds.sites), name, "in one string, for 5 V", 6)
        yield PartRow(1, "74AHCT125 buffer", "lifts the LEDs' data to 5 V", 14, decoupled=True)
        yield PartRow(1, "10 kΩ pull-down resistor", "from the buffer's input to ground")
        yield PartRow(1, "330 Ω resistor", "in the data wire, at the first LED")
        yield PartRow(1, "1000 µF capacitor, 10 V", "across the supply at the first LED")
        if board.leds.meter is not None:
            yield PartRow(1, "INA180A2 amplifier", "measures the LEDs' current for the doctor", 5, decoupled=True)
            yield PartRow(1, "0.1 Ω resistor", "in the LEDs' 5 V lead")


def _capacitors(lines: list[PartRow]) -> PartRow:
    number = sum(line.number for line in lines if line.decoupled)
    return PartRow(number, "100 nF capacitor", "ceramic, across the supply at each chip and hall switch")


def _controls(board: Board) -> Iterator[PartRow]:
    buttons = [name for name in board.buttons if name != "power" and not (name == "ok" and board.has_encoder)]
    yield PartRow(len(buttons), "Push button", ", ".join(buttons))
    use, legs = ("its push is ok", 5) if "ok" in board.buttons else ("to choose with", 3)
    yield PartRow(int(board.has_encoder), "Rotary encoder", use, legs)


def _power(board: Board) -> Iterator[PartRow]:
    supply = supply_of(board)
    if supply.own_regulator and supply.regulator == "linear":
        yield PartRow(1, f"{LINEAR} linear regulator", "3.3 V for the sensors, fed from 5 V", 3)
        yield PartRow(2, "10 µF tantalum capacitor, 16 V", "from the regulator's IN and OUT to ground")
    elif supply.own_regulator:
        part = f"3.3 V switching regulator, {amps(supply.regulator_ma)}"
        yield PartRow(1, part, "for the sensors: a step-down module that takes 5 V, with its capacitors on it", 4)
    if supply.five_volt_ma:
        yield PartRow(1, f"5 V supply, {amps(supply.adapter_ma)}", "apart from the host's, with a socket for its plug")
        yield PartRow(1, f"Slow fuse, {amps(supply.fuse_ma)}, and holder", "in the 5 V lead")


def _optional(board: Board) -> Iterator[PartRow]:
    if board.display:
        use = f"optional; at address 0x{board.display.address:02X}"
        yield PartRow(1, "SSD1306 display module, 128 × 64, I2C", use, 4)
    if board.has_buzzer:
        yield PartRow(1, "Passive piezo buzzer", "optional; not an active or a magnetic one")
        yield PartRow(1, f"{SERIES_OHMS} Ω resistor", "optional; in the buzzer's wire")
    yield PartRow(int("power" in board.buttons), "Power button", "optional; a push button that shuts down")


def _for_pieces(board: Board) -> Iterator[PartRow]:
    count, piece = _PIECES.get(board.shape, (_HEX_COUNTERS, "counter"))
    if len(board.sensed) < _FEWEST_FOR_A_GAME:
        return
    if board.has_pad or board.tagged:
        yield PartRow(count, "NTAG213 sticker", f"one on each {piece}", 0)
    if board.sensed - board.tagged and not board.field:
        beside = any(site.startswith(("mat.", "spinner.")) for site in board.sensed)
        # At a Volcano board's pitch, a larger magnet would trip the next square's reed.
        size = "5 × 2" if "matrix" in board.sensors and board.shape == "volcano" else "6 × 3"
        use = f"one in each {piece}" + ", and one more for each block and for the spinner" * beside
        yield PartRow(count, f"{size} mm magnet", use, 0)
        yield PartRow(count * (board.shape in _PIECES), "Printed plug", "holds a magnet in a pyramid", 0)


def _sundries(board: Board) -> Iterator[PartRow]:
    if not board.field:
        yield PartRow(1, "Stripboard, 100 × 160 mm", "for the chips and resistors", 0)
        yield PartRow(1 + len(board.sensed) // 2, "Metre of hook-up wire", "an estimate; in three colours or more", 0)
