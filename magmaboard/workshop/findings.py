"""Names what is wrong with a board's wiring, each fault with its remedy."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hw.magnets import PLUGS
from hw.sites import ring_of
from magmaboard.app.start import MOST_UNSENSED
from magmaboard.model import MOST_NAMED
from magmaboard.workshop.calibration import colour_of
from magmaboard.workshop.coverage import unsensed
from magmaboard.workshop.places import in_order
from magmaboard.workshop.steps import Review
from magmaboard.workshop.wizard import Wizard


class Finding(NamedTuple):
    """One fault: stuck, dead, unsensed, doubled, flickering, silent, dark or unmeasured.

    ``site`` is the one to redo, if any.
    """

    kind: str
    words: str
    site: str | None = None


def findings(wizard: Wizard) -> list[Finding]:
    """List everything that is amiss so far."""
    return [*_of_sites(wizard), *_of_unsensed(wizard), *_of_channels(wizard), *_of_leds(wizard), *_of_pieces(wizard)]


def first_few(names: Iterable[object]) -> str:
    """List names with commas, and only count those that would make the list long."""
    words = [str(name) for name in names]
    more = f" and {len(words) - MOST_NAMED} more" if len(words) > MOST_NAMED else ""
    return ", ".join(words[:MOST_NAMED]) + more


def _of_sites(wizard: Wizard) -> Iterator[Finding]:
    wiring, channels = wizard.wiring, wizard.levels.channels
    for site in in_order(wiring.unheard):
        redo = ring_of(site) or site
        if shared := wiring.unheard[site]:
            other, label = wiring.site_on(shared[0]) or "another site", channels[shared[0]].label
            words = f"{site} and {other} share {label}. Give {site} an input of its own, then redo it."
            yield Finding("doubled", words, redo)
        else:
            remedy = "Check its sensor's wires and supply, and the piece's magnet or tag, then redo it."
            yield Finding("dead", f"No sensor answered on {site}. {remedy}", redo)
    for site in in_order(wiring.echoes):
        labels = " and ".join(channels[number].label for number in (wiring.sensors[site], *wiring.echoes[site]))
        words = f"One piece on {site} trips {labels}. Look for a solder bridge, or use a weaker magnet."
        yield Finding("doubled", words, ring_of(site) or site)


def _of_unsensed(wizard: Wizard) -> Iterator[Finding]:
    """Name the lit cells with no sensor that this run did not find dead, such as those that an earlier one did."""
    wiring = wizard.wiring
    if not isinstance(wizard.step, Review):
        return
    cells = unsensed(wizard.board.shape, wiring, wiring.sites)
    cells = [cell for cell in cells if cell in wiring.leds and cell not in wiring.unheard]
    if len(cells) > MOST_UNSENSED:
        yield Finding("unsensed", f"Lit, but with no sensor: {first_few(cells)}. Fit or mend each, then redo it.")
    else:
        for cell in cells:
            yield Finding("unsensed", f"{cell} has an LED and no sensor. Fit or mend one, then redo it.", cell)


def _of_channels(wizard: Wizard) -> Iterator[Finding]:
    channels = wizard.levels.channels
    stuck = [
        channels[number].label
        for number, (level, changes) in enumerate(wizard.at_rest)
        if wizard.senses(number) and (channels[number].on, channels[number].changes) == (level, changes)
    ]
    if stuck:
        remedy = "Look for a short or a forgotten piece. It does no harm on a spare input."
        yield Finding("stuck", f"Stuck on, even with the board empty: {first_few(stuck)}. {remedy}")
    for number, channel in enumerate(channels):
        if channel.flickers:
            site = wizard.wiring.site_on(number)
            remedy = (
                "Check its solder joints, then redo it." if site else "Tie it off if it is spare, or check its joints."
            )
            name = f"{channel.label} ({site})" if site else channel.label
            yield Finding("flickering", f"Flickering: {name}. {remedy}")
    if silent := [channel.label for channel in channels if channel.usable and channel.on is None]:
        yield Finding(
            "silent", f"Not answering: {first_few(silent)}. Check the wires and supply of any that is fitted."
        )


def _of_leds(wizard: Wizard) -> Iterator[Finding]:
    wiring = wizard.wiring
    if wiring.dark and not wiring.strip.keys() - wiring.dark:
        remedy = "Check its 5 V supply, the common ground, leds.pin, and that data enters at the DIN end."
        yield Finding("dark", f"The strip did not light. {remedy}")
    elif dark := sorted(led for led in wiring.dark if led < max(wiring.strip, default=0)):
        yield Finding("dark", f"Not seen to light: LED {first_few(dark)}. Unless it is hidden, it is dead: replace it.")


def _of_pieces(wizard: Wizard) -> Iterator[Finding]:
    calibration = wizard.wiring.calibration
    skipped = [colour_of(kind) for kind in PLUGS if kind not in calibration.pieces]
    if wizard.board.field and isinstance(wizard.step, Review) and skipped:
        remedy = "Press Measure the pieces again." if calibration.gains else "Run the whole wizard."
        words = f"Not measured, so no design with them can be played: {', '.join(skipped)}. {remedy}"
        yield Finding("unmeasured", words)
