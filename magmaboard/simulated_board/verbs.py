"""The actions of a hand script that every game shares."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Protocol

from hw.board import Board
from magmaboard.errors import Refused
from magmaboard.model import Json
from magmaboard.table import Play, Table
from rules.setup import suggest

if TYPE_CHECKING:  # A real board's games import this, and must not wait for the models of the chips.
    from hw.sim import Bench
    from magmaboard.simulated_board.pieces import Pieces

LONGEST_GLITCH_MS = 60_000


class ScriptTable(Protocol):
    """What a verb may use of the ``SimulatedTable`` that runs it."""

    board: Board
    bench: "Bench"
    pieces: "Pieces"
    table: Table
    now: float
    companion: Any
    """The ``Companion``, which belongs to a layer above."""

    @property
    def play(self) -> Play[Any]: ...
    @property
    def uses_controls(self) -> bool:
        """Whether a whole move is entered on the knob and OK, and not on the page."""

    def run_to(self, time: float) -> None: ...


Verb = Callable[[ScriptTable, list[str]], object]
"""Does the line of a hand script that begins with its name, given the other words. Raises ``Refused``."""
Step = str | Json
"""One thing that a hand does: an action of a hand script or, where the board lacks a control, one of the page."""


def with_stand_ins(table: ScriptTable, steps: Iterable[Step], *, presses_ok: bool) -> Iterator[Step]:
    """Yield the steps of a move, with the page standing in for the OK button or for a sensor that has failed."""
    for step in steps:
        yield {"do": "ok"} if step == "press ok" and not presses_ok else step
        verb, site, *_ = [*str(step).split(), ""]
        if verb in ("lift", "place") and site in table.table.context.health.blind:
            yield {"do": "sensor", "site": site, "occupied": verb == "place"}


def expect(words: list[str], count: int, example: str) -> list[str]:
    """Return the words after a verb, if there are as many as it takes."""
    if len(words) != count:
        raise Refused(f"Write it like: {example}")
    return words


def whole_number(word: str, low: int, high: int) -> int:
    """Read a number in a script."""
    if not (word.removeprefix("-").isdecimal() and len(word) < 12 and low <= int(word) <= high):
        raise Refused(f"{word[:20]!r} will not do. Use a whole number from {low} to {high}.")
    return int(word)


def lift(table: ScriptTable, words: list[str]) -> None:
    [site] = expect(words, 1, "lift c1")
    table.pieces.lift(site)


def place(table: ScriptTable, words: list[str]) -> None:
    match words:
        case [site]:
            table.pieces.place(site)
        case [site, "from", source]:
            table.pieces.place(site, source)
        case [site, "new", kind]:
            table.pieces.place(site, kind=_kind(table, kind, site))
        case _:
            raise Refused("Write it like: place c3, place c3 from c1, or place c3 new R for a piece from the tray.")


def away(table: ScriptTable, words: list[str]) -> None:
    expect(words, 0, "away")
    table.pieces.away()


def press(table: ScriptTable, words: list[str]) -> None:
    hold(table, words)
    release(table, words)


def hold(table: ScriptTable, words: list[str]) -> None:
    table.bench.press(_button(table, words))


def release(table: ScriptTable, words: list[str]) -> None:
    table.bench.release(_button(table, words))


def turn(table: ScriptTable, words: list[str]) -> None:
    if not table.board.has_encoder:
        raise Refused(f"{table.board.name} has no encoder.")
    [steps] = expect(words, 1, "turn -2")
    table.bench.turn(whole_number(steps, -100, 100))


def tap(table: ScriptTable, words: list[str]) -> None:
    table.pieces.tap(_kind(table, *expect(words, 1, "tap, or tap R")) if words else None)


def glitch(table: ScriptTable, words: list[str]) -> None:
    site, ms = expect(words, 2, "glitch c3 5")
    table.bench.glitch(_sensed(table, site), whole_number(ms, 0, LONGEST_GLITCH_MS), table.now)


def stick(table: ScriptTable, words: list[str]) -> None:
    site, reads = expect(words, 2, "stick c3 on")
    if reads not in ("on", "off", "free"):
        raise Refused("A sensor sticks on or off, or comes free. Write it like: stick c3 on")
    table.bench.stick(_sensed(table, site), None if reads == "free" else reads == "on")


def unplug(table: ScriptTable, words: list[str]) -> None:
    expect(words, 0, "unplug")
    table.bench.unplug()


def replug(table: ScriptTable, words: list[str]) -> None:
    expect(words, 0, "replug")
    table.bench.replug()


def look(table: ScriptTable, words: list[str]) -> None:
    expect(words, 0, "look")


def find(verb: str, own: Iterable[Verb]) -> Verb:
    """Return the action for a verb: the game's own, or a shared one."""
    shared = (lift, place, away, press, hold, release, turn, tap, glitch, stick, unplug, replug, look)
    actions = {action.__name__: action for action in (*shared, *own)}
    if verb not in actions:
        raise Refused(f"That is no action on this board. {suggest(verb, actions)}")
    return actions[verb]


def _button(table: ScriptTable, words: list[str]) -> str:
    [button] = expect(words, 1, "press ok")
    if button not in table.board.buttons:
        raise Refused(f"{table.board.name} has no such button. It has: {', '.join(table.board.buttons) or 'none'}.")
    return button


def _sensed(table: ScriptTable, site: str) -> str:
    if site not in table.board.sensed:
        raise Refused(f"{table.board.name} has no sensor on {site[:20]!r}.")
    return site


def _kind(table: ScriptTable, word: str, site: str = "") -> str:
    """Return the kind that a word names. Where two differ only in case, it is the one that the site wants."""
    named = [kind for kind in table.table.activity.box.counts if "".join(kind.lower().split()) == word]
    wanted = table.table.busy_with.wanted().get(site) if named[1:] else None
    return wanted if wanted in named else next(iter(named), word)
