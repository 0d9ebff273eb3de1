"""Follows pieces through the hands, for every game. docs/hands.md explains how."""

from magmaboard.tracker.guide import Guide, Mend
from magmaboard.tracker.placing import Layout, Placing
from magmaboard.tracker.reader import Made, MoveReader, Partly, Verdict, Wrong
from magmaboard.tracker.tracker import Errand, Tracker

__all__ = [
    "Errand",
    "Guide",
    "Layout",
    "Made",
    "Mend",
    "MoveReader",
    "Partly",
    "Placing",
    "Tracker",
    "Verdict",
    "Wrong",
]
