"""A board's wiring as tables, for a terminal, a Markdown file or JSON."""

from collections import Counter

from hw.board import Board
from hw.parts import Leds
from magmaboard.building.bill import bill_of, joints_of
from magmaboard.building.hosts import host_of
from magmaboard.building.rows import Row, Table
from magmaboard.building.sensors import wirings_of
from magmaboard.building.sensors.field import plug_table
from magmaboard.building.supply import DISPLAY_MA, LINEAR, PIEZO_MA, amps, supply_of
from magmaboard.building.wires import fed_by_host, wires_of
from magmaboard.games.magma import card, designs
from magmaboard.store.presets import Presets
from rules.magma.deal import pyramids_needed
from rules.pyramids import COLOURS


def tables_of(board: Board) -> dict[str, Table]:
    """Make ``pins``, ``parts``, ``joints`` and ``supply``, and those others that apply to this board."""
    tables = {"pins": _pins(board)}
    tables |= {name: table for name, wiring in wirings_of(board).items() if (table := wiring.table())}
    if board.leds:
        tables["leds"] = _leds(board.leds)
    tables["parts"] = Table("Parts", ("Count", "Part", "Use"), [line[:3] for line in bill_of(board)])
    joints = joints_of(board)
    tables["joints"] = Table("Solder joints, with the strip cut at every LED", tuple(joints), [tuple(joints.values())])
    tables["supply"] = _supply(board)
    if board.field:
        tables["plugs"] = plug_table()
    if card.fits(board):
        tables["mediums"] = _mediums()
    return tables


def _pins(board: Board) -> Table:
    host = host_of(board)
    rows: list[Row] = [(wire.part, wire.signal, wire.pin.name, wire.pin.place) for wire in wires_of(board)]
    if fed := fed_by_host(board):
        rows.append(("Power", f"3.3 V for the {' and '.join(fed)}", "3.3V", host.pin("3.3V").place))
    rows.append(("Power", "ground of every part and supply", "GND", host.pin("GND").place))
    return Table(f"The {host.name}'s pins", ("Part", "Signal", "Name", "Pin"), rows)


def _leds(leds: Leds) -> Table:
    runs = [(start, leds.sites[start : start + 8]) for start in range(0, len(leds.sites), 8)]
    rows: list[Row] = [(f"{at}–{at + len(run) - 1}", " ".join(run)) for at, run in runs]
    return Table("The LEDs, from the data end", ("LEDs", "Sites"), rows)


def _supply(board: Board) -> Table:
    supply, host = supply_of(board), host_of(board).name
    own_pin = f"the {host}'s 3.3 V pin"
    rows: list[Row] = []
    if supply.own_regulator:
        source = (
            f"an {LINEAR}" if supply.regulator == "linear" else f"a {amps(supply.regulator_ma)} switching regulator"
        )
        rows.append(("3.3 V", "sensors" + " and their chips" * (not supply.host_ma), amps(supply.sensors_ma), source))
        if supply.host_ma:
            rows.append(("3.3 V", "chips that stay on with the host", amps(supply.host_ma), own_pin))
    elif drawn := supply.sensors_ma + supply.host_ma:
        rows.append(("3.3 V", "sensors and their chips", amps(drawn), own_pin))
    if supply.five_volt_ma:
        capped = f", capped ({amps(supply.white_ma)} at full white)" * (supply.leds_ma < supply.white_ma)
        loads = [f"LEDs at {amps(supply.leds_ma)}{capped}"] * bool(board.leds)
        loads += ["the regulator"] * supply.own_regulator
        source = f"a {amps(supply.adapter_ma)} supply and a {amps(supply.fuse_ma)} fuse"
        rows.append(("5 V", " and ".join(loads), amps(supply.five_volt_ma), source))
    if board.has_display:
        rows.append(("3.3 V", "the display, if fitted", amps(DISPLAY_MA), own_pin))
    if board.has_buzzer:
        rows.append(("3.3 V", "the buzzer, if fitted", amps(PIEZO_MA), f"its own pin of the {host}"))
    return Table("Supplies", ("Rail", "Feeds", "At most", "From"), rows)


def _mediums() -> Table:
    """Count the mediums of each shipped design, with the centre's spare, and the fewest that serve them all."""
    needs = {
        title: Counter({colour: sizes["medium"] for colour, sizes in pyramids_needed(design).items()})
        for title, design in designs.DESIGNS.every(Presets()).values()
    }
    needs["Any of them"] = Counter({colour: max(need[colour] for need in needs.values()) for colour in COLOURS})
    rows: list[Row] = [(title, *(need[colour] for colour in COLOURS), need.total()) for title, need in needs.items()]
    key = ", ".join(f"{letter} {name}" for letter, name in COLOURS.items())
    return Table(f"Mediums for Magma's designs ({key})", ("Design", *COLOURS, "In all"), rows)
