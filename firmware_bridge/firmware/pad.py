"""A scan pad: one reader that reports each tag once as it arrives, on the Pico or on the Pi."""

from .mfrc522 import DEAD, NOTHING, Mfrc522

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

REST_MS = 30
"""The pause between reads."""

_MISSES = 5  # A resting tag can be missed three times running.
_FAILURES = 3
_RETRY_MS = 500
_REFRESH_READS = 100


def watch_pad(
    reader: Mfrc522, tapped: "Callable[[str], None]", working: "Callable[[bool], None]"
) -> "Generator[int, None, None]":
    """Poll for ever, yielding waits in milliseconds.

    ``tapped`` gets the UID of each tag that arrives. ``working`` is told when the reader fails and when it recovers.
    """
    resting = None
    misses = failures = 0
    while True:
        found, uid = yield from reader.read()
        if found == DEAD:
            failures += 1
            if failures == _FAILURES:
                working(False)
            yield _RETRY_MS if failures >= _FAILURES else REST_MS
            continue
        if failures >= _FAILURES:
            working(True)
        failures = 0
        misses = misses + 1 if found == NOTHING else 0
        if uid is not None and uid != resting:
            resting = uid
            tapped(uid)
        if misses == _MISSES:
            resting = None
        if misses == _REFRESH_READS:
            # A deaf reader can look just like an empty pad, so an empty pad is reset every few seconds.
            misses = 0
            yield from reader.reset()
        else:
            yield REST_MS
