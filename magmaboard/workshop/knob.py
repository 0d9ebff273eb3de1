"""Learns how many changes a knob makes to a click, and which way round it is wired."""

from hw.parts import KNOB_CHANGES, Encoder
from magmaboard.errors import Refused

CLICKS = 5
"""How far the builder is asked to turn it. No smaller number of one kind's clicks makes as many changes."""


def changes_a_click(counted: int) -> int:
    """Return what each of ``CLICKS`` clicks made of these changes: negative if the knob counts backward."""
    for changes in KNOB_CHANGES:
        if abs(abs(counted) - CLICKS * changes) <= changes - 1:
            return changes if counted > 0 else -changes
    if not counted:
        raise Refused("The knob has not answered. Check its three wires and turn it again, or skip it.")
    raise Refused(f"That was not {CLICKS} clicks. From where it is now, turn it {CLICKS} clicks clockwise.")


def rewired(encoder: Encoder, changes: int) -> Encoder:
    """Return the table for a knob of which ``changes_a_click`` said this."""
    a, b = (encoder.a, encoder.b) if changes > 0 else (encoder.b, encoder.a)
    return encoder.model_copy(update={"a": a, "b": b, "changes": abs(changes)})
