"""A model of MFRC522s that share a bus, behind address decoders."""

from collections.abc import Sequence

from hw.kinds.readers import Pad, Readers
from hw.sim.mfrc522 import Mfrc522Chip
from hw.sim.wires import Wires
from hw.sites import UNUSED

_PHANTOM = "04FEEDFACE0000"
"""What a reader that is forced on reads, if it has never held a tag."""


def wire_reset(table: Pad, wires: Wires, chips: Sequence[Mfrc522Chip]) -> None:
    def changed(level: bool) -> None:
        if not level:
            for chip in chips:
                chip.brown_out()

    if table.reset is not None:
        wires[table.reset].changed = changed


class ReadersModel:
    """The select line reaches the one chip whose number stands on the address wires."""

    def __init__(self, table: Readers, wires: Wires) -> None:
        self.chips = {number: Mfrc522Chip(wires.clock) for number, site in enumerate(table.sites) if site != UNUSED}
        # Up to 33 readers are swept within 1.2 s; more take longer in proportion.
        self.settle_ms = 1200 * max(1, len(self.chips) / 33) * max(1, table.misses / 5)
        self._held: dict[int, Sequence[str]] = {}
        self._connected = True
        self._address = [wires[pin] for pin in table.address]
        self._selected = self.chips.get(0)
        for wire in self._address:
            wire.changed = self._decode
        wires.attach(table.clock, table.miso, table.select, self._transfer)
        wire_reset(table, wires, list(self.chips.values()))

    def sense(self, channel: int, pieces: Sequence[str | None], forced: bool | None) -> None:
        tags: Sequence[str] = [tag for tag in pieces if tag]
        if tags:
            self._held[channel] = tags
        if forced is not None:
            tags = self._held.get(channel, [_PHANTOM]) if forced else []
        self.chips[channel].tags = tags

    def connect(self, connected: bool) -> None:
        self._connected = connected

    def _decode(self, _level: bool) -> None:
        self._selected = self.chips.get(sum(wire.level << bit for bit, wire in enumerate(self._address)))

    def _transfer(self, data: Sequence[int]) -> Sequence[int]:
        return self._selected.transfer(data) if self._selected and self._connected else bytes(len(data))
