"""Follows pieces through the hands, for every game. docs/hands.md explains how."""

from magmaboard.tracker.guide import Guide, Mend
from magmaboard.tracker.placing import NO_SOURCES, STRANGER, Layout, Placing, Sources, Standing, is_newcomer, kind_of
from magmaboard.tracker.reader import FAR_FETCHED, Made, MoveReader, Partly, Verdict, Wrong
from magmaboard.tracker.tracker import Errand, Tracker
