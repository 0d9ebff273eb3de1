"""A model of a passive piezo, and of an ear that notes what it plays."""

from collections import deque
from collections.abc import Callable
from math import inf

_PAUSE_MS = 150
_MOST_TUNES = 1000


class PiezoModel:
    """It sounds at the frequency of the square wave on its pin. A silence of 150 ms ends a tune."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._tunes: deque[list[tuple[int, int]]] = deque(maxlen=_MOST_TUNES)
        self._fitted = True
        self._heard, self._since = 0, -inf
        self.driven = 0
        """The frequency on the pin, whether or not the piezo is fitted."""

    def drive(self, hertz: int) -> None:
        self.driven = hertz
        heard, now = hertz if self._fitted else 0, self._clock()
        if heard == self._heard:
            return
        lasted = now - self._since
        if not self._heard and lasted >= _PAUSE_MS:
            self._tunes.append([])
        elif lasted > 0:
            self._tunes[-1].append((self._heard, round(lasted)))
        self._heard, self._since = heard, now

    def fit(self, fitted: bool) -> None:
        self._fitted = fitted
        self.drive(self.driven)

    def tunes(self) -> list[list[tuple[int, int]]]:
        """Each tune as hertz and milliseconds. A tone that still sounds has its length so far."""
        tunes = [list(tune) for tune in self._tunes]
        if self._heard:
            tunes[-1].append((self._heard, round(self._clock() - self._since)))
        return [tune for tune in tunes if tune]
