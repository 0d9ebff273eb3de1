"""Each of the wizard's questions as words, buttons and light."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hw.rig import Colour
from hw.sites import ring_of
from magmaboard.model import Json
from magmaboard.workshop import places
from magmaboard.workshop.calibration import colour_of
from magmaboard.workshop.findings import findings
from magmaboard.workshop.knob import CLICKS
from magmaboard.workshop.steps import (
    Clear,
    ColourOrder,
    Knob,
    Polarity,
    Seat,
    WhichChannel,
    WhichLed,
    WhichPiece,
    WhichPlace,
    WholeRun,
)
from magmaboard.workshop.wiring import byte_colour
from magmaboard.workshop.wizard import Wizard

COLOURS: Mapping[str, Colour] = {
    "red": (255, 0, 0),
    "green": (0, 255, 0),
    "blue": (0, 0, 255),
    "white": (255, 255, 255),
}
_RING_WORDS = {
    "1": "Lay a tile on {} with its printed north at the top of the picture.",
    "2": "Turn the tile on {} clockwise, until it is two sides from north.",
    "3": "Turn the tile on {} on clockwise, until it is four sides from north.",
}
_SIDE_WORDS = {
    "n": "north",
    "ne": "north-east",
    "se": "south-east",
    "s": "south",
    "sw": "south-west",
    "nw": "north-west",
}


@dataclass(frozen=True, slots=True)
class Prompt:
    """One question. ``stage`` is which part of the wizard it belongs to."""

    stage: str
    words: str
    answers: list[Json]
    leds: Mapping[int, Colour] = field(default_factory=dict)
    """What the strip is sent, by LED."""
    site: str | None = None
    """The site that is asked about, or guessed."""


def prompt(wizard: Wizard) -> Prompt:
    match step := wizard.step:
        case Clear(redoing=True):
            return Prompt("start", "Clear the board.", [_say("The board is empty", "empty", primary=True)])
        case Clear():
            piece = "red piece" if wizard.board.field else f"piece with a {'tag' if wizard.board.tagged else 'magnet'}"
            words = f"Clear the board, and keep one {piece} in hand. The picture is the board as you see it."
            return Prompt("start", words, [_say("The board is empty", "empty", primary=True)])
        case Polarity(table, again):
            where = f" of [{table}]" if len(wizard.board.sensors) > 1 else ""
            words = f"{'Once more: put' if again else 'Put'} one piece on any place that has a sensor{where}."
            words = "A sensor answers. Now lift the piece again." if wizard.departed else words
            return Prompt("polarity", words, [_say("Nothing happens", "nothing")])
        case ColourOrder(known):
            left = [name for name in COLOURS if name[0] in wizard.wiring.order and name[0] not in known]
            answers = [_say(name.capitalize(), "colour", name[0]) for name in left]
            answers += [_say("Several colours", "mixed"), _say("Nothing lit", "nothing")]
            words = "And what colour are they now?" if known else "What colour are the board's lights?"
            return Prompt("colours", words, answers, dict.fromkeys(range(wizard.reach), byte_colour(len(known))))
        case WhichPlace(led):
            return _which_place(wizard, led)
        case WholeRun(led, sites):
            answers, last = [_say("Yes", "yes"), _say("No", "no")], led + len(sites) - 1
            return Prompt("search", f"Is {_name(sites[-1])} lit?", answers, {last: _white(wizard)}, sites[-1])
        case WhichLed(site, lit, _):
            answers = [_say("Yes", "yes"), _say("No", "no"), _say("It has no LED", "none")]
            return Prompt("search", f"Is {_name(site)} lit?", answers, dict.fromkeys(lit, _white(wizard)), site)
        case WhichChannel():
            return _which_channel(wizard, step)
        case WhichPiece(kind):
            colour = colour_of(kind)
            words = f"Take the last piece off, and stand one {colour} piece ({kind[0]}) on any square."
            return Prompt("pieces", words, [_say(f"I have no {colour} piece", "none")])
        case Knob():
            answers = [_say("Done", "turned", primary=True), _say("Skip the knob", "skip-knob")]
            return Prompt("knob", f"Turn the knob {CLICKS} clicks clockwise. Then press Done.", answers)
        case Seat():
            return _seat(wizard)
    return _review(wizard)


def _say(label: str, say: str, value: str = "", *, primary: bool = False) -> Json:
    return {"label": label, "say": say, "value": value, "primary": primary}


def _white(wizard: Wizard) -> Colour:
    return wizard.wiring.sent(COLOURS["white"])


def _name(site: str) -> str:
    head, _, side = site.partition(".")
    if side not in _SIDE_WORDS:
        return site
    return f"the {_SIDE_WORDS[side]} " + (f"border of {head}" if places.cell_of(site) else f"place of the {head}")


def _which_place(wizard: Wizard, led: int) -> Prompt:
    (site, sure), run, wiring = wizard.guess, wizard.run, wizard.wiring
    ended = site is None or led - 1 in wiring.dark
    words = f"LED {led} is lit. Tap its place in the picture."
    if sure:
        words = f"Is the light on {site}? Then just move the piece there. If not, tap its place first."
    elif site is None:
        words = f"Every light in the board file is found. If LED {led} is lit, tap its place."
    answers = [_say(f"It is {site}", "place", site, primary=not ended and not run)] if site else []
    if run:
        answers.insert(0, _say(f"{run[0]} to {run[-1]}, in order", "run", primary=not ended))
    answers += [_say("Unused", "unused"), _say("Nothing lit", "nothing"), _say("No more LEDs", "end", primary=ended)]
    return Prompt("strip", words, answers, {led: _white(wizard)}, site)


def _which_channel(wizard: Wizard, step: WhichChannel) -> Prompt:
    site, wiring, heard = step.site, wizard.wiring, wizard.heard
    cell = places.cell_of(site)
    answers = [_say("Nothing happens", "nothing"), _say("It has no sensor", "none")]
    if ring_of(site):
        words = _RING_WORDS[site[-1]].format(cell)
    elif site in wiring.sensors and wizard.senses(wiring.sensors[site]):
        words = f"Lift any piece from {_name(site)}, then put one down there."
    else:
        words = f"Put the {'piece' if site == cell else 'block or pointer'} on {_name(site)}."
    if len(heard) > 1:
        labels = " and ".join(wizard.levels.channels[number].label for number in heard[:4])
        words = f"Several sensors answered: {labels}. Leave one piece, on {_name(site)}."
        answers.insert(0, _say("It is one piece", "doubled"))
    elif heard:
        other = wiring.site_on(heard[0])
        words = f"That is the sensor of {other}. Move the piece to {_name(site)}. If it is there already:"
        answers = [_say("They share an input", "doubled"), _say(f"Redo {other}", "take")]
    if step.listed:
        group = places.group_of(site)
        answers.append(_say("Skip the rest" if group == "cells" else f"Skip the {group}", "skip"))
    leds = wiring.leds_of(site) or wiring.leds_of(cell or site)
    return Prompt("sensor", words, answers, dict.fromkeys(leds, wiring.sent(COLOURS["green"])), site)


def _seat(wizard: Wizard) -> Prompt:
    seats = wizard.seats
    if len(seats) == 1:
        words = "This board's outline fixes its north, so the player's side is at the bottom of the picture."
        return Prompt("seat", words, [_say("Go on", "seat", seats[0], primary=True)])
    answers = [_say(f"{seat.capitalize()} side", "seat", seat, primary=seat == "near") for seat in seats]
    return Prompt("seat", "On which side of the picture will the player sit?", answers)


def _review(wizard: Wizard) -> Prompt:
    wiring = wizard.wiring
    shown = {site: COLOURS["blue"] for site in wiring.leds if places.group_of(site) == "cells" and site[1:] == "1"}
    shown |= {site: COLOURS["green"] for site, channel in wiring.sensors.items() if wizard.senses(channel)}
    leds = {led: wiring.sent(colour) for site, colour in shown.items() for led in wiring.leds_of(site)}
    trial = "row 1 is blue, and a piece turns its light green" if wiring.leds else "a piece shows in the picture"
    words = f"Try it: {trial}. Tap a place to redo it."
    if findings(wizard):
        words += " Faults are listed below."
    answers = [_say("Change the player's side", "seat")] * (len(wizard.seats) > 1)
    answers += [_say("Redo the knob", "knob")] * wizard.board.has_encoder
    return Prompt(
        "review", words, answers + [_say("Measure the pieces again", "pieces")] * bool(wizard.board.field), leds
    )
