"""A session as plain data for the page."""

from collections.abc import Mapping
from functools import cached_property

from hw.rig import Colour
from magmaboard import games
from magmaboard.app.session import Session
from magmaboard.errors import Unusable
from magmaboard.model import Json, Viewer, listed
from magmaboard.model.actions import offer
from magmaboard.tracker import STRANGER


def tag_kinds(session: Session) -> list[Json]:
    """Return what the open board can enrol, with how many of each it has."""
    table = session.table
    board, tags = table.context.board, session.tags
    kinds = session.game.tag_kinds(table.activity) if board.has_pad or board.tagged else []
    return [kind | {"count": tags.count(kind["kind"])} for kind in kinds]


def _unseen(session: Session) -> str | None:
    """Name the places where a simulated board knows that the game is mistaken, since it would look broken otherwise."""
    wanted, on = session.table.activity.arrangement(), session.pieces.on if session.pieces else {}
    places = [one for one in on if one in wanted and sorted(piece.kind for piece in on[one]) != sorted(wanted[one])]
    if not places:
        return None
    return f"Switches cannot tell one piece from another, so the game is mistaken about {listed(sorted(places))}."


class Views:
    """Builds the page's views. It keeps what comes from files, so that a view never waits for the disk."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def presets_changed(self) -> None:
        """Read the designs, maps and boards again."""
        self.__dict__.pop("_forms", None)
        self.__dict__.pop("_boards", None)

    def view(self, viewer: Viewer) -> Json:
        session = self._session
        view: Json = {
            "stamp": 0,
            "owner": viewer.owner,
            "status": "offline",
            "words": session.problem,
            "cues": {},
            "warnings": session.warnings(),
            "board": None,
            "boards": self._boards if viewer.owner else [],
            "pieces": {},
            "hands": [],
            "tray": {},
            "offers": [],
            "forms": [],
            "tags": None,
            "workshop": None,
            "game": None,
        }
        return view | self._table_view(viewer) | self._pieces_view(viewer) if session.companion else view

    def leds(self) -> Mapping[str, Colour]:
        """Return a real board's frame, or what reached a simulated strip, with its gamma and dimming undone."""
        session = self._session
        if (
            session.companion is None
            or session.table.rig_borrower
            or (leds := session.table.context.board.leds) is None
        ):
            return {}
        if session.pieces is None:
            return {site: colour for site, colour in session.companion.frame.items() if any(colour)}
        full, gamma = 255 * leds.brightness, 1 / leds.gamma

        def seen(value: int) -> int:
            return min(255, round(255 * (value / full) ** gamma))

        return {
            site: (seen(r), seen(g), seen(b)) for site, (r, g, b) in session.pieces.bench.leds().items() if r or g or b
        }

    def _table_view(self, viewer: Viewer) -> Json:
        session, table = self._session, self._session.table
        assert session.companion is not None
        board, scene, kinds = table.context.board, session.companion.shown, tag_kinds(session) if viewer.owner else []
        game = table.activity.view(viewer)
        if game and session.companion.saving:
            game |= {"moves": list(session.companion.accepted), "over": False}
        workshop = table.rig_borrower
        return {
            "stamp": table.stamp,
            "status": scene.status,
            "words": scene.words,
            "cues": scene.cues,
            "board": {
                "name": board.name,
                "shape": board.shape,
                "simulated": session.pieces is not None,
                "sensed": sorted(board.sensed),
                "lit": sorted(board.lit),
                "buttons": list(board.buttons),
                "encoder": board.has_encoder,
                "pad": board.has_pad,
                "tagged": bool(board.tagged),
                "blind": table.context.health.blind,
            },
            "offers": (workshop or table).offers(viewer),
            "workshop": workshop and workshop.view(viewer),
            "forms": [form for shape, form in self._forms if session.pieces or shape == board.shape],
            "tags": {"enrolling": table.busy_with.enrols, "kinds": kinds} if kinds else None,
            "game": game,
        }

    def _pieces_view(self, viewer: Viewer) -> Json:
        table, pieces = self._session.table, self._session.pieces
        if pieces is None:
            standing, held = table.activity.believed()
            return {
                "pieces": {place: kind or STRANGER for place, kind in standing.items()},
                "hands": [{"kind": kind, "from": None} for kind in held],
            }
        view: Json = {
            "pieces": {place: stack[-1].kind for place, stack in pieces.on.items()},
            "stacks": {place: len(stack) for place, stack in pieces.on.items() if len(stack) > 1},
            "hands": [
                {"kind": hand.pieces[-1].kind, "from": hand.source, "count": len(hand.pieces)} for hand in pieces.hands
            ],
            "tray": dict(pieces.tray),
        }
        if table.scene.status == "setup" and not table.borrower and table.activity.arrangement():
            view["offers"] = [offer("Set the pieces out for me", "set-out", primary=True), *table.offers(viewer)]
        elif table.scene.status in ("ready", "over") and (unseen := _unseen(self._session)):
            view["warnings"] = [*self._session.warnings(), unseen]
            view["offers"] = [offer("Set the pieces right for me", "set-out"), *table.offers(viewer)]
        return view

    @cached_property
    def _forms(self) -> list[tuple[str, Json]]:
        forms = []
        for game in map(games.named, games.NAMES):
            fields = [option.as_field() for option in game.options(self._session.presets)]
            forms.append((game.shape, {"game": game.name, "title": game.title, "about": game.about, "fields": fields}))
        return forms

    @cached_property
    def _boards(self) -> list[Json]:
        boards = []
        for name in self._session.presets.paths("boards"):
            try:
                top = self._session.presets.get("boards", name)
            except Unusable as error:
                top = {"about": str(error)}
            boards.append(
                {"name": name, "about": str(top.get("about", "")), "shape": str(top.get("shape", "")).lower()}
            )
        return boards
