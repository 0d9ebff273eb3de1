"""Does an action for whoever asked: a page, the knob's menu or a simulated table. They all come through ``perform``."""

from typing import TYPE_CHECKING, Any

from magmaboard import games
from magmaboard.errors import MOVED_ON, Refused
from magmaboard.games.game import Game
from magmaboard.games.records import game_of, is_in_play
from magmaboard.model import Json, Viewer
from magmaboard.model.actions import Action, Text, Who, Word, action, actions_of, handlers, look_up, one_of

if TYPE_CHECKING:
    from magmaboard.app.session import Session


def perform(session: "Session", viewer: Viewer, fields: Action, *others: object) -> Json | None:
    """Do an action of the session, its game, its simulated hands or the ``others``. Raises ``Refused``."""
    companion, hands, name = session.companion, session.hands, str(fields["do"]).replace("_", "-")
    of_game = companion.table.actions() if companion else {}
    simulated = hands, hands and hands.bench, session.mover
    known = of_game | handlers(SessionActions(session), session.preferences, *simulated, *others)
    if name not in known and name in physical_actions() and session.table:
        raise Refused("This board is real, so its pieces are moved by hand.")
    if (name in of_game or name not in known) and fields.get("at") != session.table.stamp:
        raise Refused(MOVED_ON)
    handler = look_up(known, name, viewer, companion.table.busy_with.waiting(viewer) if companion else None)
    if companion and companion.panel and not handler.physical:
        companion.panel.wake(session.clock())
    if companion and name in of_game:
        return companion.act(viewer, fields, session.clock())
    if not (hands and handler.physical):
        return handler.run(fields, viewer, fields=fields, presets=session.presets)
    need_the_board(session)
    if session.mover and name in handlers(hands):
        session.mover.stop(handled=True)
        hands.set_out_at = None
    hands.bench.begin(name, viewer)
    handler.run(fields, viewer)
    session.table.refresh(session.clock())
    return None


def physical_actions() -> list[str]:
    """Return the names of the actions that work a simulated board. A real board seldom needs to ask."""
    from magmaboard.app.mover import Mover
    from magmaboard.simulated_board.pace import PacedBench
    from magmaboard.simulated_board.page_hands import PageHands

    return [*actions_of(PageHands), *actions_of(PacedBench), *actions_of(Mover)]


def keeps_board(session: "Session", viewer: Viewer) -> bool:
    """Whether a simulated board must stay as it is for this viewer. Only the owner takes it from a game in play."""
    return session.hands is not None and not viewer.owner and is_in_play(session.table.play)


def need_the_board(session: "Session") -> None:
    """Raise ``Refused`` while the workshop has the board."""
    if session.companion and session.table.rig_borrower:
        raise Refused("The board is in the workshop. Try again once its owner has left it.")


def check_may_open(session: "Session", viewer: Viewer, game: Game[Any]) -> None:
    """Raise ``Refused`` unless this viewer may open a game of this kind now."""
    need_the_board(session)
    if keeps_board(session, viewer) and not session.plays_here(game):
        raise Refused(
            f"{game.title} needs another board, and a game is in play on this one. Finish it, or ask the owner."
        )


class SessionActions:
    """The actions that begin and end games."""

    def __init__(self, session: "Session") -> None:
        self._session = session

    @action("new", Who.ANYONE)
    def _new(self, viewer: Viewer, game: Word, options: dict[str, Any] | None = None) -> None:
        check_may_open(self._session, viewer, kind := games.chosen({"game": game}, "game", self._session.presets))
        self._session.new_game(kind, options or {})

    @action("learn", Who.ANYONE)
    def _learn(self, viewer: Viewer, game: Word, lesson: Word | None = None) -> None:
        kind = games.chosen({"game": game}, "game", self._session.presets)
        if not (lessons := {one.name: one for one in kind.lessons}):
            raise Refused(f"{kind.title} has no lesson. Start a game, and ask for hints.")
        check_may_open(self._session, viewer, kind)
        self._session.begin_lesson(kind, lessons[one_of("lesson", lesson or next(iter(lessons)), lessons)])

    @action("review", Who.ANYONE)
    def _review(self, id: Text, number: int | None = None) -> Json:
        session, companion = self._session, self._session.open_companion
        view = companion.reviews.view(session.saved_game(id), session.presets, number)
        companion.choose_search()
        return view

    @action("play-from", Who.ANYONE)
    def _play_from(self, viewer: Viewer, id: Text, number: int) -> None:
        session, saved = self._session, self._session.saved_game(id)
        check_may_open(session, viewer, game_of(saved, session.presets))
        session.play_record(session.open_companion.reviews.record_to(saved, session.presets, number))

    @action("resume", Who.ANYONE)
    def _resume(self, viewer: Viewer, id: Text) -> None:
        saved, play = self._session.saved_game(id), self._session.table.play
        if not (play and play.game.id == saved.id):
            check_may_open(self._session, viewer, game_of(saved, self._session.presets))
            self._session.resume(saved)

    @action("shut-down", Who.OWNER)
    def _shut_down(self, anyway: bool = False) -> None:
        companion = self._session.companion
        if companion and not anyway and (loss := companion.save_now(self._session.clock())):
            raise Refused(loss)
        self._session.shut_down()
