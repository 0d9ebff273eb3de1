"""The ways into the workshop and out of it, with or without a new board file."""

from contextlib import suppress
from dataclasses import replace
from weakref import WeakKeyDictionary

from hw.board import BoardError
from hw.rig import HardwareError
from magmaboard.app.session import Session
from magmaboard.errors import Refused, Unusable
from magmaboard.model import Json, Viewer
from magmaboard.model.actions import Action, Text, Who, action, actions_of, handlers, look_up, one_of
from magmaboard.store.home import choose_board
from magmaboard.store.text import read_text, write_text
from magmaboard.table import Table
from magmaboard.workshop.board_file import board_text
from magmaboard.workshop.findings import findings, first_few
from magmaboard.workshop.practice import Practice, miswired
from magmaboard.workshop.progress import Progress
from magmaboard.workshop.progress_file import ProgressFile
from magmaboard.workshop.steps import Review
from magmaboard.workshop.workshop import Workshop

_SAVES: WeakKeyDictionary[Table, tuple[tuple[str, int | None], str]] = WeakKeyDictionary()
"""The request that opened a table's board, and its answer. Saving ends the workshop, which so cannot remember them."""


class WorkshopActions:
    """Enters and leaves the workshop, and passes its other actions on to it."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._workshop = borrower if isinstance(borrower := session.table.rig_borrower, Workshop) else None

    def act(self, viewer: Viewer, what: str, fields: Action) -> Json | None:
        """Do what the owner's page asks. There is an answer only if there is something to tell the owner."""
        if what in (own := handlers(self)):
            return look_up(own, what, viewer).run(fields, viewer)
        workshop = self._open_workshop()
        if what in actions_of(Practice) and not workshop.practice:
            raise Refused("This board is real, so its pieces are moved by hand.")
        known = handlers(workshop, workshop.practice)
        try:
            look_up(known, one_of("what", what, known), viewer).run(fields, viewer)
        finally:
            workshop.update(self._session.clock())
        return None

    def _open_workshop(self) -> Workshop:
        if self._workshop is None:
            raise Refused("The workshop is closed. Open it from the menu.")
        return self._workshop

    def _lend(self, practice: Practice | None, file: ProgressFile, progress: Progress | None = None) -> None:
        try:
            self._session.lend(Workshop(self._session, practice, file, progress))
        except HardwareError as error:
            self._session.lend(None)
            raise Refused(f"{error} To try the workshop without hardware, choose a simulated board.") from None

    @action("enter", Who.OWNER)
    def _enter(self) -> None:
        if self._workshop:
            return
        session, pieces = self._session, self._session.pieces
        file = ProgressFile(session.home, session.table.context.board, simulated=pieces is not None)
        if unfinished := file.read():
            self._lend(unfinished.practice, file, unfinished.progress)
        else:
            self._lend(Practice.of(pieces.bench.board, session.table.context.board) if pieces else None, file)

    @action("leave", Who.OWNER)
    def _leave(self) -> Json | None:
        if self._workshop is None:
            return None
        problem = self._workshop.end_wizard()
        self._session.lend(None)
        return {"message": problem} if problem else None

    @action("scramble", Who.OWNER)
    def _scramble(self, faulty: bool = False, scrambles: int | None = None) -> None:
        """Wire the simulated board at random, unless that has been done since the page counted ``scrambles``."""
        workshop, rng = self._open_workshop(), self._session.rng
        if workshop.practice is None:
            raise Refused("Only a simulated board can be wired at random. Choose one under Board in the menu.")
        if scrambles not in (None, workshop.practice.scrambles):
            return
        if workshop.wizard:
            raise Refused("The wizard is running. Finish it, or press Stop wizard first.")
        practice = Practice(miswired(workshop.practice.wiring, rng), scrambles=workshop.practice.scrambles + 1)
        if faulty:
            practice.spoil(rng)
        self._lend(practice, workshop.file)

    @action("save", Who.OWNER)
    def _save(self, name: Text, question: int | None = None) -> Json:
        request, message = _SAVES.get(self._session.table, (None, ""))
        if request != (name, question) or (self._workshop and self._workshop.wizard):
            message = _save(self._session, self._open_workshop(), name, question)
            _SAVES[self._session.table] = (name, question), message
        return {"message": message}


def _save(session: Session, workshop: Workshop, name: str, question: int | None) -> str:
    wizard, practice, play = workshop.wizard_at(question), workshop.practice, session.play
    if not isinstance(wizard.step, Review):
        raise Refused("The wizard has more to ask before the board can be saved.")
    path = session.presets.free_path("boards", name)
    try:
        board = replace(wizard.wiring.applied(workshop.board), name=path.stem)
    except BoardError as error:
        raise Refused(f"This would not be a usable board. {error}.") from None
    original = ""
    with suppress(Unusable):  # If the file has gone since it was opened, only its comments are lost.
        original = read_text(session.presets.board_path(session.board_file))
    source = f"The wiring wizard made this file from {workshop.board.name}{', on a simulated board' * bool(practice)}."
    found, unplayable = findings(wizard), workshop.unplayable
    notes = filter(None, (source, unplayable, *(finding.words for finding in found)))
    write_text(path, board_text(board, original, [*notes]))
    truth = practice.seen_by_player() if practice else None
    session.open(path, simulated=practice is not None, wiring=truth)
    words = f"Saved as {board.name}, which is now the board. The file of {workshop.board.name} is unchanged."
    if unplayable:
        words += f" {unplayable}"
    elif faulty := dict.fromkeys(finding.site for finding in found if finding.site):
        words += f" Still to mend and redo: {first_few(faulty)}."
    try:
        choose_board(session.home, board.name, simulated=practice is not None)
    except Unusable as error:
        words += f" The choice will not outlast a restart. {error}"
    if problem := workshop.end_wizard():
        words += f" {problem}"
    try:
        if play:
            session.resume(session.writer.game(play.game.id))
    except (Refused, Unusable) as error:
        words += f" The open game is among the saved games. {error}"
    return words
