"""The base of a rig that stands in front of another."""

from collections.abc import Collection, Mapping, Sequence

from hw.events import Event
from hw.rig import Colour, Rig
from hw.screen import Screen


class ForwardingRig:
    """Passes every call on to ``_rig``. A subclass overrides those that it watches."""

    _rig: Rig

    def poll(self, now: float) -> list[Event]:
        return self._rig.poll(now)

    @property
    def due(self) -> float:
        return self._rig.due

    def fileno(self) -> int | None:
        return self._rig.fileno()

    def show(self, colours: Mapping[str, Colour], now: float) -> None:
        self._rig.show(colours, now)

    def play(self, tones: Sequence[tuple[int, int]], now: float) -> None:
        self._rig.play(tones, now)

    def draw(self, screen: Screen, now: float) -> None:
        self._rig.draw(screen, now)

    @property
    def has_display(self) -> bool:
        return self._rig.has_display

    def watch(self, sites: Collection[str]) -> None:
        self._rig.watch(sites)

    def close(self) -> None:
        self._rig.close()
