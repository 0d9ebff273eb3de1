"""The one-page key to the lights and the controls, drawn from the theme."""

from itertools import groupby

from magmaboard.drawing import svg
from magmaboard.lights.painter import colour_at
from magmaboard.lights.theme import STYLES, Style

CONTROLS = {
    "OK": "Ends a turn, enters what is dialled, or clears a check. Hold for 2 s: I have done what is lit.",
    "Hint": "Asks for a hint; in Magma, again for the whole flow. Hold in Alchemy: your objective, on the display.",
    "Undo": "Leads the pieces back. Hold: the menu, on the display. In the menu it goes back.",
    "Roll": "Rolls the die. With no game in play, or held for 2 s, it deals a game like the last.",
    "Knob": "Dials a die, a direction, a block or a piece. Where there is none to dial, it opens the menu.",
    "Power": "Hold for 2 s, while the lights count down: saves the game and shuts down.",
}
_WIDTH, _HEIGHT, _ROW = 190, 250, 5.6
"""In millimetres. It fits both A4 and Letter."""
_SHOWN_MS, _STEP_MS, _STRIP = 4000, 25, 64


def key() -> str:
    """Draw the key as SVG. A rhythm is drawn by height as well as by colour, so it survives a greyscale printer."""
    shapes = [svg.text(0, 5, "Lights and controls", 7, bold=True)]
    shapes.append(svg.text(0, 13, "Each strip is four seconds of one light. Cues that share a light take turns.", 3.4))
    for row, style in enumerate(STYLES.values()):
        shapes.append(svg.moved(0, 18 + row * _ROW, [*_strip(style), svg.text(_STRIP + 4, 2.3, style.means, 3.4)]))
    top = 26 + len(STYLES) * _ROW
    for row, (name, means) in enumerate(CONTROLS.items()):
        shapes += [svg.text(0, top + 8 * row, name, 3.8, bold=True), svg.text(16, top + 8 * row, means, 3.3)]
    return svg.document(_WIDTH, _HEIGHT, "mm", "Lights and controls", shapes)


def _strip(style: Style) -> list[str]:
    colours = (colour_at(((style.colour, style.rhythm),), ms) for ms in range(0, _SHOWN_MS, _STEP_MS))
    shapes, left, height = [svg.box(0, 0, _STRIP, _ROW - 1, "#000000", "none")], 0.0, _ROW - 1.6
    for colour, run in groupby(colours):
        width, high = len(list(run)) * _STRIP * _STEP_MS / _SHOWN_MS, height * max(colour) / 255
        shapes.append(svg.box(left, _ROW - 1.3 - high, width, high, f"#{bytes(colour).hex()}", "none"))
        left += width
    return shapes
