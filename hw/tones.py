"""What the piezo can be asked to play."""

from collections.abc import Sequence

from firmware_bridge.firmware.wire import HIGHEST_HZ, LONGEST_TONE_MS, LOWEST_HZ, MAX_TONES


def check_tones(tones: Sequence[tuple[int, int]]) -> None:
    """Raise ``ValueError`` unless both a Pi and a Pico can play these pairs of hertz and milliseconds."""
    if len(tones) > MAX_TONES:
        raise ValueError(f"a tune has at most {MAX_TONES} tones, not {len(tones)}")
    for hertz, ms in tones:
        if hertz and not LOWEST_HZ <= hertz <= HIGHEST_HZ:
            raise ValueError(f"a tone is {LOWEST_HZ} to {HIGHEST_HZ} Hz, or 0 for a rest, not {hertz}")
        if not 0 < ms <= LONGEST_TONE_MS:
            raise ValueError(f"a tone lasts 1 to {LONGEST_TONE_MS} ms, not {ms}")
