"""The small circuits that any board may have: the LEDs' data line, the buzzer and the power."""

from hw.board import Board
from hw.parts import Leds
from magmaboard.building.hosts import Pin, host_of
from magmaboard.building.panels import FIVE, HIGH, LOW, RAILS, SIZE, Panel, block, capacitor, dots, rail, resistor
from magmaboard.building.supply import LINEAR, SERIES_OHMS, Supply, amps, supply_of
from magmaboard.building.wires import COLOURS, fed_by_host
from magmaboard.drawing.svg import INK, line, text


def lights(leds: Leds, pin: Pin) -> Panel:
    """Draw the strip from its data end, with its buffer, resistor and capacitor."""
    colour, sites = COLOURS["leds"], leds.sites
    shown = list(dict.fromkeys((0, min(1, len(sites) - 1), len(sites) - 1)))
    places = [680 + 150 * at for at in range(len(shown))]
    shapes = [
        line([(40, 15), (places[-1], 15)], RAILS[FIVE], 2),
        line([(40, 165), (places[-1], 165)], INK, 2),
        *(line([(x, 15), (x, 165)], INK, 2) for x in (270, *places)),
        *dots(*((x, y) for x in (270, *places) for y in (15, 165))),
        *capacitor(560, 15, 165, "1000 µF", at=128, polarised=True),
        line([(130, 80), (places[:2][-1], 80)], colour, 2.5),
        line([(places[:2][-1], 80), (places[-1], 80)], colour, 2.5, "5 5" * (len(sites) > 3)),
        *block(200, 55, 140, 50, "74AHCT125"),
        *resistor(470, 80, "330 Ω"),
        text(122, 80, f"{pin.name}, pin {pin.place}", SIZE, "end", colour, bold=True),
        text(158, 68, "1A (2)", 12),
        text(347, 68, "1Y (3)", 12),
        text(278, 40, "VCC (14)", 12),
        text(278, 122, "GND (7), 1OE (1)", 12),
        text(596, 68, "DIN", 12),
        *(
            part
            for x, n in zip(places, shown, strict=True)
            for part in block(x - 55, 55, 110, 50, f"LED {n}", sites[n])
        ),
        *rail(25, 15, FIVE),
        *rail(25, 165, LOW),
    ]
    notes = [
        "Each DOUT goes to the next DIN. Put the resistor and the capacitor close to LED 0. Wires join only at dots.",
        "Tie the 74AHCT125's spare inputs (legs 4, 5, 9, 10, 12 and 13) to ground.",
        "Fit 10 kΩ from 1A (2) to ground. Without it, the input floats while the host is off.",
    ]
    if leds.meter is not None:
        notes += [
            "The meter: put 0.1 Ω in the 5 V lead, with the INA180A2's IN+ (3) before it and IN− (4) after it.",
            "The INA180A2's VS (5) goes to 3.3 V, and its GND (2) to ground.",
        ]
    return Panel("The LEDs" + " (SK6812 RGBW)" * (leds.width == 4), notes, 180, shapes)


def buzzer(pin: Pin) -> Panel:
    """Draw the piezo and its resistor."""
    colour = COLOURS["buzzer"]
    shapes = [
        line([(130, 35), (380, 35)], colour, 2.5),
        line([(520, 35), (620, 35)], INK, 2),
        *resistor(242, 35, f"{SERIES_OHMS} Ω"),
        text(122, 35, f"{pin.name}, pin {pin.place}", SIZE, "end", colour, bold=True),
        text(372, 23, "+", SIZE, "end", bold=True),
        *block(380, 10, 140, 50, "Piezo", "passive"),
        *rail(620, 35, LOW),
    ]
    note = "An active buzzer has only one note, and a magnetic one is a coil that a pin must not drive."
    return Panel("The buzzer (optional)", [note], 65, shapes)


def power(board: Board) -> Panel:
    """Draw where the 5 V and the 3.3 V come from."""
    supply, host = supply_of(board), host_of(board)
    shapes = [
        line([(75, 90), (75, 155), (1000, 155)] if supply.five_volt_ma else [(830, 155), (1000, 155)], INK, 2),
        line([(830, 90), (830, 155)], INK, 2),
        *dots((830, 155)),
        *block(760, 30, 140, 60, host.name, "on USB" if board.bridged else "its own supply"),
        text(838, 110, f"GND, pin {host.pin('GND').place}", 12),
        *rail(1010, 155, LOW),
    ]
    if supply.five_volt_ma:
        shapes += [line([(150, 60), (280, 60), (280, 15)], RAILS[FIVE], 2), *rail(280, 15, FIVE)]
        shapes += resistor(210, 60, f"{amps(supply.fuse_ma)} fuse")
        shapes += block(0, 30, 150, 60, "5 V supply", amps(supply.adapter_ma))
    if supply.own_regulator:
        note = f"Join the grounds only: neither rail may touch the {host.name}'s own 3.3 V or 5 V pins."
        return Panel("Power", [note], 170, shapes + _regulator(supply))
    note = f"The {host.name}'s pins must never meet 5 V."
    if fed := fed_by_host(board):
        shapes += [line([(900, 60), (1000, 60)], RAILS[HIGH], 2), *rail(1010, 60, HIGH)]
        shapes += [text(906, 46, f"3.3V, pin {host.pin('3.3V').place}", 12)]
        note += f" Its own 3.3 V is enough for the {' and '.join(fed)}."
    return Panel("Power", [note], 170, shapes)


def _regulator(supply: Supply) -> list[str]:
    shapes = [
        line([(280, 60), (410, 60)], RAILS[FIVE], 2),
        line([(550, 60), (700, 60)], RAILS[HIGH], 2),
        line([(480, 90), (480, 155)], INK, 2),
        *dots((280, 60), (480, 155)),
        *rail(700, 60, HIGH),
    ]
    if supply.regulator != "linear":
        return shapes + block(410, 30, 140, 60, "3.3 V regulator", f"{amps(supply.regulator_ma)}, switching")
    shapes += [text(404, 46, "IN (3)", 12, "end"), text(556, 46, "OUT (2)", 12), text(488, 110, "GND (1)", 12)]
    for x in (350, 640):
        shapes += capacitor(x, 60, 155, "10 µF", at=115, polarised=True)
    return shapes + block(410, 30, 140, 60, LINEAR, "its tab is OUT")
