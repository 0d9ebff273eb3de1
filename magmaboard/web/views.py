"""A session as plain data for the page."""

import logging
from base64 import b64encode
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from math import inf
from pathlib import Path
from typing import Any

from hw.board import Board
from hw.rig import Colour
from magmaboard import games
from magmaboard.app.actions import keeps_board, physical_actions
from magmaboard.app.power import can_halt
from magmaboard.app.session import Session
from magmaboard.errors import Unusable
from magmaboard.games.game import Game
from magmaboard.games.records import is_in_play, list_row
from magmaboard.model import Json, Viewer
from magmaboard.store.presets import file_name
from magmaboard.table import Table
from magmaboard.tracker import STRANGER
from magmaboard.web.simulated_view import with_simulated_pieces

log = logging.getLogger(__name__)

PART_FAILED = (
    "Part of this page is missing, through a fault in magmaboard. Your game is saved. Start or resume another, "
    "and please report this with the companion's log."
)


def tag_kinds(session: Session) -> list[Json]:
    """Return what the open board can enrol, with the tags that each has."""
    table = session.table
    board, tags = table.context.board, session.tags
    kinds = session.game.tag_kinds(table.activity) if board.has_pad or board.tagged else []
    for kind in kinds:
        kind["tags"] = [
            {"uid": uid, "shown": uid in tags.shown} for uid, its in tags.kinds.items() if its == kind["kind"]
        ]
        kind["count"] = len(kind["tags"])
    return kinds


class Views:
    """Builds the page's views. It keeps what comes from files, so that a view never waits for the disk."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._board: Board | None = None
        """The board for which the forms were made."""
        self._failure = ""
        """What went wrong with the last view, so that the log has each fault once."""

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
            "wanted": {},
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
            "in_play": False,
            "preferences": session.preferences.offers(viewer),
            "halts": viewer.owner and can_halt(),
            "unsaved": session.unsaved_words(),
            "physical": physical_actions() if session.hands else [],
            "tune": None,
            "display": None,
            "passed_over": None,
            "first_visit": False,
            "screen": None,
            "unplugged": False,
        }
        if session.companion is None:
            return view
        table, failed = session.table, []
        parts: list[Callable[[], Json]] = [
            partial(self._table_view, table, viewer),
            partial(self._forms_view, viewer),
            lambda: {"offers": (table.rig_borrower or table).offers(viewer)},
            partial(self._game_view, table, viewer),
            partial(self._tools_view, table, viewer),
            partial(self._pieces_view, table, view, viewer),
        ]
        for part in parts:
            try:
                view.update(part())
            except Exception as error:  # The rest of the page, with its menu, is the way out of a game that fails.
                failed.append(error)
        if repr(failed) != self._failure:
            self._failure = repr(failed)
            for failure in failed:
                log.error("A part of the page's view failed", exc_info=failure)
        return view | {"warnings": [PART_FAILED, *view["warnings"]]} if failed else view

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

    def _table_view(self, table: Table, viewer: Viewer) -> Json:
        session = self._session
        assert session.companion is not None
        board, scene, panel = table.context.board, session.companion.shown, session.companion.panel
        return {
            "stamp": table.stamp,
            "status": scene.status,
            "words": scene.words,
            "cues": scene.cues,
            "board": {
                "name": board.name,
                "file": file_name(Path(session.board_file).stem),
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
            "tune": panel and {"number": panel.tune[0], "tones": panel.tune[1]},
            "display": self._display(viewer),
        }

    def _forms_view(self, viewer: Viewer) -> Json:
        session, usual = self._session, self._session.game
        if self._board is not session.table.context.board:
            self._board = session.table.context.board
            self.presets_changed()
        any_board = session.pieces and not keeps_board(session, viewer)
        forms = [
            form | {"fits": session.plays_here(kind), "usual": kind is usual, "last": session.last_options(kind.name)}
            for kind, form in self._forms
            if any_board or session.plays_here(kind)
        ]
        in_play = is_in_play(session.play)
        passed_over = list_row(session.passed_over, session.presets) if session.passed_over and not in_play else None
        first_visit = session.dealt_unasked and not in_play and session.table.last_touch == -inf
        return {"forms": forms, "in_play": in_play, "passed_over": passed_over, "first_visit": first_visit}

    def _game_view(self, table: Table, viewer: Viewer) -> Json:
        companion, game, wanted = self._session.companion, table.activity.view(viewer), table.busy_with.wanted()
        assert companion is not None
        if game and companion.saving and game["moves"] != (accepted := list(companion.accepted)):
            game |= {"moves": accepted, "over": False}
        return {"game": game, "wanted": {one: wanted[one] for one in companion.shown.showing("put") if one in wanted}}

    def _tools_view(self, table: Table, viewer: Viewer) -> Json:
        workshop, kinds = table.rig_borrower, tag_kinds(self._session) if viewer.owner else []
        tags = {"enrolling": table.busy_with.enrols, "kinds": kinds} if kinds else None
        return {"workshop": workshop and workshop.view(viewer), "tags": tags}

    def _display(self, viewer: Viewer) -> Json | None:
        """Return what a simulated display shows. It can show a secret, so it is the owner's alone."""
        pieces = self._session.pieces
        if not (pieces and pieces.bench.board.has_display and viewer.owner):
            return None
        return {"pixels": b64encode(pieces.bench.display_pixels()).decode(), "lines": pieces.bench.display()}

    def _pieces_view(self, table: Table, view: Json, viewer: Viewer) -> Json:
        if (hands := self._session.hands) and (mover := self._session.mover):
            more = {"screen": table.play and mover.view(viewer), "unplugged": hands.bench.unplugged}
            return with_simulated_pieces(view | more, hands, table)
        standing, held = table.activity.believed()
        return {
            "pieces": {place: kind or STRANGER for place, kind in standing.items()},
            "hands": [{"kind": kind, "from": None} for kind in held],
        }

    @cached_property
    def _forms(self) -> list[tuple[Game[Any], Json]]:
        forms = []
        for game in games.every(self._session.presets):
            fields = [option.as_field() for option in game.options(self._session.presets)]
            names = {"game": game.name, "view": game.view or game.name, "title": game.title}
            lessons = [{"name": lesson.name, "title": lesson.title} for lesson in game.lessons]
            more = {"about": game.about, "fields": fields, "lessons": lessons, "first": dict(game.first_options)}
            forms.append((game, names | more | {"unfit": self._unfit(game)}))
        return forms

    def _unfit(self, game: Game[Any]) -> Json:
        board = self._session.table.context.board
        return dict(game.unfit_choices(self._session.presets, board)) if game.fits(board.shape) else {}

    @cached_property
    def _boards(self) -> list[Json]:
        presets, boards = self._session.presets, []
        for name in presets.paths("boards"):
            row = {"name": name, "own": presets.is_own("boards", name), "about": "", "shape": "", "problem": None}
            try:
                # Checking a file takes milliseconds, and the shipped ones are known to be sound.
                top = presets.board(name).as_data() if row["own"] else presets.get("boards", name)
                boards.append(row | {"about": top.get("about", ""), "shape": top["shape"]})
            except Unusable as error:
                boards.append(row | {"about": str(error), "problem": str(error)})
        return sorted(boards, key=lambda row: not row["own"])
