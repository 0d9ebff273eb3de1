"""The logic chips of a board, leg by leg: the 74HC165s of its chain and the 74HC138s that choose a reader."""

from dataclasses import dataclass

from hw.board import Board
from hw.parts import Chain, Readers, Switches
from hw.sites import UNUSED

INPUTS = (("H", 6), ("G", 5), ("F", 4), ("E", 3), ("D", 14), ("C", 13), ("B", 12), ("A", 11))
"""A 74HC165's inputs and their legs, in the order in which they are shifted out."""
OUTPUTS = (("Y0", 15), ("Y1", 14), ("Y2", 13), ("Y3", 12), ("Y4", 11), ("Y5", 10), ("Y6", 9), ("Y7", 7))
"""A 74HC138's outputs and their legs."""
HIGH, LOW, OPEN = "3.3 V", "GND", "open"


@dataclass(frozen=True, slots=True)
class Chip:
    """One logic chip. ``ends`` says where ``INPUTS`` or ``OUTPUTS`` go, and ``feeds`` a decoder's other legs."""

    name: str
    ends: tuple[str, ...]
    feeds: tuple[tuple[str, str], ...] = ()


def shift_registers(chain: Chain) -> list[Chip]:
    """List the chain's chips, from the host on. An unused input is tied to the level of an empty site."""
    spare = HIGH if chain.active == "low" else LOW
    chips = [Chip(f"chip {number}", ends) for number, ends in enumerate(_eights(chain.sites, spare), 1)]
    if chain.check_pattern:
        levels = tuple(HIGH if level == "1" else LOW for level in chain.check_pattern)
        chips.append(Chip(f"chip {len(chips) + 1} (check)", levels))
    return chips


def decoders(readers: Readers) -> list[Chip]:
    """List the decoders: one for each eight readers, and ahead of several of those, one for each eight of them."""
    bits = [f"address bit {bit}" if bit < len(readers.address) else LOW for bit in range(7)]
    banks = _eights(readers.sites, OPEN)
    names = [f"decoder {number}" for number in range(1, len(banks) + 1)]
    if len(banks) == 1:
        return [Chip(names[0], banks[0], _feeds(bits[:3], "select"))]
    groups = _eights(tuple(names), OPEN)
    # With two masters, the seventh address bit wakes one of them through an enable of either sense.
    enables = [(bits[6], HIGH), (LOW, bits[6])] if len(groups) > 1 else [(LOW, HIGH)]
    masters = [
        Chip(f"master {number + 1}", ends, _feeds(bits[3:6], "select", *enables[number]))
        for number, ends in enumerate(groups)
    ]
    return masters + [
        Chip(names[number], ends, _feeds(bits[:3], f"master {number // 8 + 1} Y{number % 8}"))
        for number, ends in enumerate(banks)
    ]


def sensor_labels(board: Board) -> dict[str, str]:
    """Say in a few letters where each switch and reader is wired: ``2E`` is input E of chip 2."""
    labels = {}
    for part in board.sensors.values():
        for number, site in enumerate(part.sites):
            if isinstance(part, Chain):
                labels[site] = f"{number // 8 + 1}{INPUTS[number % 8][0]}"
            elif isinstance(part, Switches):
                labels[site] = f"BCM {part.pins[number]}"
            elif isinstance(part, Readers):
                labels[site] = f"{number // 8 + 1}{OUTPUTS[number % 8][0]}"
            else:
                labels[site] = f"ch {number}"
    labels.pop(UNUSED, None)
    return labels


def _eights(sites: tuple[str, ...], spare: str) -> list[tuple[str, ...]]:
    filled = [spare if site == UNUSED else site for site in sites] + [spare] * (-len(sites) % 8)
    return [tuple(filled[start : start + 8]) for start in range(0, len(filled), 8)]


def _feeds(bits: list[str], g2a: str, g2b: str = LOW, g1: str = HIGH) -> tuple[tuple[str, str], ...]:
    return tuple(zip(("A (1)", "B (2)", "C (3)", "G2A (4)", "G2B (5)", "G1 (6)"), (*bits, g2a, g2b, g1), strict=True))
