"""The few shapes that diagrams, templates and cards are drawn with."""

from collections.abc import Iterable
from html import escape

from magmaboard.model import is_shown

Point = tuple[float, float]
INK, FAINT, PAPER = "#1b1b1b", "#8c8c8c", "#ffffff"


def element(name: str, content: str | None = None, **attributes: str | float) -> str:
    """Write one element. An underscore in an attribute's name stands for a hyphen."""
    pairs = "".join(f' {key.replace("_", "-")}="{_value(value)}"' for key, value in attributes.items())
    return f"<{name}{pairs}/>" if content is None else f"<{name}{pairs}>{content}</{name}>"


def document(width: float, height: float, unit: str, title: str, shapes: Iterable[str]) -> str:
    """Return a drawing in which 1 is one ``unit``."""
    content = "\n".join(["", element("title", plain(title)), box(0, 0, width, height, PAPER, "none"), *shapes, ""])
    size = {"width": f"{_value(width)}{unit}", "height": f"{_value(height)}{unit}"}
    view = f"0 0 {_value(width)} {_value(height)}"
    font = "Helvetica, Arial, sans-serif"
    return element("svg", content, xmlns="http://www.w3.org/2000/svg", **size, viewBox=view, font_family=font) + "\n"


def plain(words: str) -> str:
    """Make any text fit for XML."""
    return escape("".join(c if is_shown(c) else " " for c in words), quote=False)


def text(x: float, y: float, words: str, size: float, anchor: str = "start", ink: str = INK, bold: bool = False) -> str:
    """Write a line of text, with the middle of its letters at ``y``."""
    style = {"text_anchor": anchor} if anchor != "start" else {}
    style |= {"font_weight": "bold"} if bold else {}
    return element("text", plain(words), x=x, y=y + size * 0.35, font_size=size, fill=ink, **style)


def line(points: Iterable[Point], ink: str, width: float, dashes: str = "") -> str:
    style = {"stroke_dasharray": dashes} if dashes else {}
    return element("polyline", points=_path(points), fill="none", stroke=ink, stroke_width=width, **style)


def polygon(points: Iterable[Point], fill: str, ink: str = "none", pen: float = 1) -> str:
    return element("polygon", points=_path(points), fill=fill, stroke=ink, stroke_width=pen)


def box(x: float, y: float, width: float, height: float, fill: str, ink: str = INK, pen: float = 1.5) -> str:
    return element("rect", x=x, y=y, width=width, height=height, fill=fill, stroke=ink, stroke_width=pen)


def circle(x: float, y: float, radius: float, fill: str, ink: str = "none", pen: float = 1) -> str:
    return element("circle", cx=x, cy=y, r=radius, fill=fill, stroke=ink, stroke_width=pen)


def moved(x: float, y: float, shapes: Iterable[str]) -> str:
    return element("g", "\n".join(["", *shapes, ""]), transform=f"translate({_value(x)} {_value(y)})")


def _path(points: Iterable[Point]) -> str:
    return " ".join(f"{_value(x)},{_value(y)}" for x, y in points)


def _value(value: str | float) -> str:
    # Adding zero turns -0.0, which differs from one processor's sine to another's, into 0.
    return escape(value) if isinstance(value, str) else f"{round(value + 1e-7, 2) + 0.0:g}"
