"""The guide's next step, in lights and in words."""

from typing import Protocol

from magmaboard.lights.scene import Scene, Status
from magmaboard.tracker import Guide, Mend
from magmaboard.tracker.placing import STRANGER

MOST_NAMED = 8


class Names(Protocol):
    """How a game speaks of its pieces and places."""

    def name(self, kind: str) -> str:
        """Such as "red piece (R)"."""

    def place_name(self, place: str) -> str:
        """Such as "c3"."""

    def light(self, place: str) -> str:
        """The site whose LED stands for a place."""

    def mend_words(self, step: Mend) -> str | None:
        """Words for a step, where those about lifting and putting would not fit."""


def listed(words: list[str]) -> str:
    """Such as "a1, b2 and c3"."""
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def mending_scene(guide: Guide, names: Names, status: Status, why: str) -> Scene:
    """Light what to lift and where it goes, and mark whatever else will need mending."""
    step = guide.step
    scene = Scene(status, f"{why} {names.mend_words(step) or _words(guide, step, names)}".strip())
    scene.cue("take", map(names.light, step.take)).cue("put", map(names.light, step.put))
    if status in ("wrong", "unsure"):
        scene.cue("wrong", [site for place in guide.misplaced if (site := names.light(place)) not in scene.cues])
    return scene


def crowded_scene(sites: list[str]) -> Scene:
    """Name the sites that came on together, with the likely cause and the way on."""
    words = (
        f"{listed(sites)} came on at the same moment. If one magnet is holding its neighbours on, centre it or lift "
        "it. If there are several pieces, leave only one. If nothing stands there, hold OK for two seconds."
    )
    return Scene("wrong", words).cue("wrong", sites)


def _words(guide: Guide, step: Mend, names: Names) -> str:
    def places(places: tuple[str, ...]) -> str:
        if len(places) > MOST_NAMED:
            return f"the {len(places)} lit places"
        return listed(sorted(map(names.place_name, places)))

    if step.kind == STRANGER:
        return f"The piece on {places(step.take)} has no tag that belongs in this game. Take it off, or enrol it."
    piece = names.name(step.kind) if step.kind else "pieces" if len(step.take) > 1 else "piece"
    if step.holding:
        return f"With your other hand lift the {piece} on {places(step.take)}, for the {names.name(step.holding)}."
    if step.take and step.put:
        return f"Move the {piece} from {places(step.take)} to {places(step.put)}."
    if step.take and guide.wants(step.kind):
        return f"Lift the {piece} on {places(step.take)}."
    if step.take:
        return f"Take the {piece} on {places(step.take)} off the board."
    if len(step.put) > 1:
        return f"Put one {piece} on each of {places(step.put)}."
    return f"Put the {piece} on {places(step.put)}."
