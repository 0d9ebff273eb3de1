"""The choices that start a game. One list serves the page's form, the command line and the checks on both."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from magmaboard.model import HELP, LEVELS, Json, is_shown
from rules import setup
from rules.errors import BadSetup

MOST_NAME = 40


@dataclass(frozen=True, slots=True)
class Option:
    """One question of a new game: a choice if it has ``choices``, or else of its default's type."""

    name: str
    label: str
    default: str | int | bool
    choices: Mapping[str, str | Json] = field(default_factory=dict)
    """Each value's label, or a table with its ``label`` and anything more for the page."""
    limits: tuple[int, int] = (0, 0)
    when: Mapping[str, Sequence[str | int]] = field(default_factory=dict)
    """It is asked only while other options have one of these values."""

    def as_field(self) -> Json:
        """Describe it for the page's form."""
        kind = "choice" if self.choices else {bool: "flag", int: "number", str: "text"}[type(self.default)]
        shown: Json = {"name": self.name, "label": self.label, "type": kind, "default": self.default}
        if self.choices:
            shown["choices"] = [
                {"value": value, **(label if isinstance(label, dict) else {"label": label})}
                for value, label in self.choices.items()
            ]
        if kind == "number":
            shown["min"], shown["max"] = self.limits
        return shown | {"when": dict(self.when)} if self.when else shown

    def read(self, given: Mapping[str, Any]) -> str | int | bool:
        """Return this option's value among those given. Raises ``BadSetup``."""
        words = {self.name: str(given.get(self.name, self.default))}
        if self.choices:
            return setup.choice(words, self.name, self.choices)
        if isinstance(self.default, bool):
            return setup.choice(words, self.name, ("yes", "no", "true", "false")) in ("yes", "true")
        if isinstance(self.default, int):
            return setup.number(words, self.name, *self.limits)
        return plain(words[self.name])


def plain(name: str) -> str:
    """Shorten a typed name, and take out the control characters that a terminal would obey."""
    return " ".join("".join(c if is_shown(c) else " " for c in name[:1000]).split())[:MOST_NAME]


def read_options(options: Sequence[Option], given: Mapping[str, Any], settled: Json | None = None) -> Json:
    """Return every option's value: as given, or as a record has ``settled``, or its default. Raises ``BadSetup``."""
    setup.only_keys(given, [option.name for option in options])
    values = {option.name: option.read({**(settled or {}), **given}) for option in options}
    # A deal with no chance in it is the same for every seed, which is all that a seed promises.
    for option in (option for option in options if option.name in given and option.name != SEED.name):
        for other, allowed in option.when.items():
            if values[other] not in allowed and values[option.name] != option.default:
                needed = " or ".join(str(value).lower() for value in allowed)
                raise BadSetup(
                    option.name, f"this has no effect unless {other} is {needed}. Set that, or leave this out."
                )
    return values


SEED = Option("seed", "Seed (the same one gives friends the same deal)", "")


def seeded(options: Json, rng: Random) -> Json:
    """Return the options with a seed, made up if none was given, short enough to read out to a friend."""
    return options | {"seed": options.get("seed") or str(rng.randrange(100_000, 1_000_000))}


def seat_options(
    seat: int, when: Mapping[str, Sequence[str | int]], computer_when: Mapping[str, Sequence[str | int]] | None = None
) -> Iterator[Option]:
    """Yield the options of one seat. The companion may sit there if ``computer_when`` is given."""
    person = dict(when)
    if computer_when is not None:
        sitters = {"person": "A person", **{level: f"The companion ({level})" for level in LEVELS}}
        yield Option(f"seat{seat}", f"Seat {seat}", "person", sitters, when={**when, **computer_when})
    yield Option(f"name{seat}", f"Name of player {seat}", "", when=person)
    yield Option(f"help{seat}", f"Help for player {seat}", "hint", HELP, when=person)


def seats_of(options: Mapping[str, Any], count: int) -> list[Json]:
    """Return the seats that these options describe, as a game's notes hold them."""
    seats = []
    for seat in range(1, count + 1):
        computer = None if (sitter := options.get(f"seat{seat}", "person")) == "person" else sitter
        name = f"Companion {seat}" if computer else options.get(f"name{seat}") or f"Player {seat}"
        seats.append({"name": name, "help": options.get(f"help{seat}", "hint"), "computer": computer})
    return seats
