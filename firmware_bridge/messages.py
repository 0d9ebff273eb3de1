"""What the link tells its caller. Every ``at`` is in milliseconds on the caller's clock."""

from typing import NamedTuple, Self

from firmware_bridge.firmware.wire import VERSION


class Greeting(NamedTuple):
    """How a bridge introduces itself."""

    version: int
    identity: str
    boot: str
    cause: str

    @classmethod
    def parse(cls, words: list[str]) -> Self:
        """Only the first word, the version, is sure to mean the same in every version."""
        identity, boot, cause = [*words[1:], "", "", ""][:3]
        return cls(int(words[0]), identity, boot, cause)

    def mismatch(self, port: str) -> str | None:
        if self.version == VERSION:
            return None
        speaks = f"speaks protocol {self.version} and this magmaboard speaks {VERSION}"
        return f"The firmware on {port} {speaks}. Run `magmaboard flash`."


def no_answer(port: str) -> str:
    return f"The Pico on {port} does not answer. Unplug it and plug it in again; if that fails, run `magmaboard flash`."


def refusal(words: list[str]) -> str:
    """Explain a ``refused`` line. The host has checked every setting, so a bad one is one that is newer."""
    if words[:2] == ["bad", "setting"]:
        return f"The Pico's firmware is older than this board's [{words[-1]}]. Flash it again: run `magmaboard flash`."
    return f"The Pico refused this board's settings ({' '.join(words)}). Check the board file."


class Change(NamedTuple):
    """``kind`` is ``input``, ``field``, ``button``, ``turn``, ``chain`` or ``pad``, as in docs/bridge-protocol.md."""

    at: float
    kind: str
    values: tuple[int, ...]


class Tag(NamedTuple):
    at: float
    uid: str


class State(NamedTuple):
    """Everything at once: the link is up, or changes were lost. Each bank of bits has number 0 as its highest."""

    at: float
    inputs: bytes
    chain_whole: bool
    buttons: int
    pad_works: bool
    details: tuple[int, ...] = ()
    """Which table of sensors cannot be believed, and why, as after ``chain 0``."""


class Lost(NamedTuple):
    """The link is down until the next ``State``. It comes again if the reason changes."""

    at: float
    why: str


class Restarted(NamedTuple):
    """The controller has restarted since it was last heard; ``cause`` is ``power`` or ``watchdog``."""

    at: float
    cause: str


class Drew(NamedTuple):
    """What became of the last piece for the display. ``answered`` is ``None`` if the bridge never said."""

    at: float
    answered: bool | None


Message = Change | Tag | State | Lost | Restarted | Drew
