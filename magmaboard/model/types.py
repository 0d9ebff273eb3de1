"""Small types that every layer passes around."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Viewer:
    """Whoever is looking at a page."""

    owner: bool = False
    key: str = ""
    """A secret that one browser keeps, and that seats are claimed with."""
    invitation: str = field(default="", compare=False)
    """The secret of a seat's link that the browser has just opened."""


AT_THE_BOARD = Viewer(owner=True, key="the board's own controls")
"""Whoever can reach a real board's knob can also pull the plug, or hold OK to become the owner."""


@dataclass(frozen=True, slots=True)
class Download:
    """A file for the browser to save or print."""

    filename: str
    content_type: str
    body: bytes


@dataclass(frozen=True, slots=True)
class Box:
    """The pieces that a game comes with, as a simulated board needs to know them."""

    counts: Counter[str] = field(default_factory=Counter)
    tag_of: Callable[[str], str | None] = str
    """Gives what a piece of a kind is enrolled as, if it has a tag."""
    stacking: Collection[str] = ()
    """The places on which one piece may be put on top of another."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """The game's own names for sites, each with the board's name."""
    stacked: str = ""
    """The kind of piece that makes stacks."""
    pooled: Mapping[str, str] = field(default_factory=dict)
    """Places whose pieces the game counts together and never senses, each with the one that it counts them on."""
    sites: frozenset[str] | None = None
    """The sites that the game is played on, if not on all. Whatever stands on another is ignored."""
