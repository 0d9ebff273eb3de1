"""What the page's server needs from the companion behind it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from hw.rig import Colour

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Viewer:
    """Whoever is looking at a page."""

    owner: bool = False
    key: str = ""
    """A secret that one browser keeps. Seats are claimed with it, and a private seat link carries it."""


@dataclass(frozen=True, slots=True)
class Download:
    """A file for the browser to save or print."""

    filename: str
    content_type: str
    body: bytes


class Host(Protocol):
    """The companion as the page sees it. It checks each viewer's rights itself, and raises ``Refused``."""

    def view(self, viewer: Viewer) -> Json:
        """Everything that this viewer may see, whole, so that a phone that slept needs nothing else."""

    def leds(self) -> Mapping[str, Colour]:
        """What the lights show now, scaled for a screen. Dark sites are left out."""

    def act(self, viewer: Viewer, action: Mapping[str, Any]) -> Json | None:
        """Do what ``action["do"]`` names, and return its answer if it has one."""

    def download(self, viewer: Viewer, name: str, query: Mapping[str, str]) -> Download:
        """A record, a card, a trace or a backup."""

    def upload(self, viewer: Viewer, name: str, body: bytes) -> Json:
        """Take in a file, and return ``{"message": ...}`` saying what came of it."""

    def listen(self, changed: Callable[[], None]) -> None:
        """Call ``changed`` whenever a view may have changed. It is on the lights' path, so may only set a flag."""
