"""What the table shows at one moment, before any colour is chosen."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

Status = Literal["idle", "setup", "ready", "moving", "wrong", "unsure", "offline", "over"]
ALARMS = ("wrong", "unsure")


@dataclass(frozen=True, slots=True)
class Show:
    """A passing spectacle that spreads out from a source. It plays once for each ``key``."""

    name: Literal["vent", "minor-eruption", "eruption"]
    distances: Mapping[str, float]
    """How many sites away from the source each site is."""
    key: object


@dataclass(slots=True)
class Scene:
    """A status, the words for it, and the cues on each site."""

    status: Status
    words: str
    cues: dict[str, tuple[str, ...]] = field(default_factory=dict)
    base: Mapping[str, str] = field(default_factory=dict)
    """A dim picture beneath the cues: a pyramid colour's letter for each site."""
    tints: dict[str, str] = field(default_factory=dict)
    """Sites whose check, sample or turn cue takes a pyramid colour in place of its own, keeping its rhythm."""
    show: Show | None = None
    asks_for_ok: bool = False
    """Whether the words tell the players to press OK."""

    def cue(self, name: str, sites: str | Iterable[str]) -> "Scene":
        """Add a cue to one site or several."""
        cues = self.cues
        for site in (sites,) if isinstance(sites, str) else sites:
            cues[site] = (*cues[site], name) if site in cues else (name,)
        return self

    def say(self, sentence: str) -> "Scene":
        """Add a sentence to the words."""
        self.words = f"{self.words.rstrip()} {sentence}".strip()
        return self

    def ask_ok(self, sentence: str) -> "Scene":
        """Add a sentence that tells the players to press OK."""
        self.asks_for_ok = True
        return self.say(sentence)

    def afresh(self, words: str = "") -> "Scene":
        """Replace all that has been said."""
        self.words, self.asks_for_ok = words, False
        return self

    def showing(self, *names: str) -> list[str]:
        """Return the sites that have any of these cues."""
        return [site for site, cues in self.cues.items() if any(name in cues for name in names)]
