"""A station's way into the workshop and out of it, with or without a new board file."""

from contextlib import suppress
from dataclasses import replace

from hw import open_rig
from hw.board import BoardError
from hw.rig import HardwareError, Rig
from magmaboard.app.session import Session
from magmaboard.errors import Refused, Unusable
from magmaboard.model.types import Json
from magmaboard.store.home import choose_board
from magmaboard.store.text import read_text, write_text
from magmaboard.table.activity import Action
from magmaboard.workshop.board_file import board_text
from magmaboard.workshop.findings import MOST_NAMED, findings
from magmaboard.workshop.practice import Practice, miswired
from magmaboard.workshop.steps import Review
from magmaboard.workshop.wiring import probe
from magmaboard.workshop.workshop import Workshop
from rules.setup import text


def act(session: Session, action: Action) -> Json | None:
    """Do what the owner's page asks of the workshop. There is an answer only if a board file was saved."""
    what, workshop = action.get("what"), session.workshop
    if what == "enter":
        if workshop is None:
            _enter(session, Practice(session.pieces.bench.board) if session.pieces else None)
    elif what == "leave":
        if workshop:
            session.connect()
    elif workshop is None:
        raise Refused("The workshop is closed. Open it from the menu.")
    elif what == "scramble":
        _scramble(session, workshop, faulty=bool(action.get("faulty")))
    elif what == "save":
        return {"message": _save(session, workshop, action)}
    else:
        workshop.act(action, session.clock())
    return None


def _enter(session: Session, practice: Practice | None) -> None:
    board = session.table.context.board
    session.disconnect("The owner has the board in the workshop. Any game waits as it is.")
    try:
        rig: Rig
        if practice:
            from magmaboard.simulated_board.pieces import RestingRig

            rig = RestingRig(practice.bench, probe(board))
        else:
            rig = open_rig(probe(board))
    except HardwareError as error:
        session.connect()
        raise Refused(f"{error} To try the workshop without hardware, choose a simulated board.") from None
    assert session.companion is not None
    session.companion.rig = session.workshop = Workshop(board, rig, practice, lambda: session.changed())


def _scramble(session: Session, workshop: Workshop, *, faulty: bool) -> None:
    if workshop.practice is None:
        raise Refused("Only a simulated board can be wired at random. Choose one under Board in the menu.")
    if workshop.wizard:
        raise Refused("The wizard is running. Finish it or stop it first.")
    rng = session.table.context.rng
    practice = Practice(miswired(workshop.practice.wiring, rng), scrambled=True)
    if faulty:
        practice.spoil(rng)
    _enter(session, practice)


def _save(session: Session, workshop: Workshop, action: Action) -> str:
    wizard, practice, play = workshop.asked(action), workshop.practice, session.play
    if not isinstance(wizard.step, Review):
        raise Refused("The wizard has more to ask before the board can be saved.")
    path = session.presets.free_path("boards", text(action, "name", "my-board"))
    try:
        board = replace(wizard.wiring.applied(workshop.board), name=path.stem)
    except BoardError as error:
        raise Refused(f"This would not be a usable board. {error}.") from None
    original = ""
    with suppress(Unusable):  # If the file has gone since it was opened, only its comments are lost.
        original = read_text(session.presets.board_path(session.board_file))
    source = f"The wiring wizard made this file from {workshop.board.name}{', on a simulated board' * bool(practice)}."
    write_text(path, board_text(board, original, [source, *(finding.words for finding in findings(wizard))]))
    truth = practice.seen_from(wizard.wiring.seats) if practice else None
    session.open(path, simulated=practice is not None, wiring=truth)
    words = f"Saved as {board.name}, which is now the board. The file of {workshop.board.name} is unchanged."
    if unheard := wizard.wiring.unheard:
        words += f" Still to mend and redo: {', '.join(list(unheard)[:MOST_NAMED])}."
    try:
        choose_board(session.home, board.name, simulated=practice is not None)
    except Unusable as error:
        words += f" The choice will not outlast a restart. {error}"
    try:
        if play:
            session.resume(session.writer.game(play.id))
    except (Refused, Unusable) as error:
        words += f" The open game is among the saved games. {error}"
    return words
