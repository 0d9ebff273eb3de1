"""What the page may ask of a running companion."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from hw.rig import Colour
from magmaboard import games
from magmaboard.app.actions import need_the_board, perform
from magmaboard.app.enrolling import Enrolling
from magmaboard.app.session import Session
from magmaboard.errors import Refused, Unusable
from magmaboard.games.options import plain, seats_of
from magmaboard.games.records import back_up_all, list_row
from magmaboard.games.results import results
from magmaboard.model import Download, IllegalRecord, Json, Viewer
from magmaboard.model.actions import Action, Text, Who, Word, action, handlers, one_of
from magmaboard.store.home import choose_board
from magmaboard.web import views
from magmaboard.web.transfers import Downloads, Uploads
from rules.errors import RulesError

MOST_LISTED = 500


class PageApi:
    """Answers the page's server. Whatever cannot be done raises ``Refused``.

    ``wake`` asks the event loop to step the companion.
    """

    def __init__(self, session: Session, wake: Callable[[], None] = lambda: None) -> None:
        self._session, self._wake = session, wake
        self._views = views.Views(session)
        self._enroller: Viewer | None = None

    def view(self, viewer: Viewer) -> Json:
        """Return everything that this viewer may see, whole, so that a phone that slept needs nothing else."""
        return self._views.view(viewer)

    def leds(self) -> Mapping[str, Colour]:
        """Return what the lights show now, scaled for a screen. Dark sites are left out."""
        return self._views.leds()

    def is_shut_down(self) -> bool:
        """Whether the players have asked for the board to stop."""
        return self._session.is_shut_down

    def listen(self, changed: Callable[[], None]) -> None:
        """Call ``changed`` whenever a view may have changed. It is on the lights' path, so may only set a flag."""
        self._session.changed = changed

    def act(self, viewer: Viewer, fields: Action, *others: object) -> Json | None:
        """Do an action, which may be one of the ``others``', and return its answer if it has one."""
        every_game = [*map(games.shipped, games.NAMES)]
        if fields["do"] in handlers(*every_game):  # What a game does with none in progress is to keep its presets.
            self._views.presets_changed()
        with self._changing():
            return perform(self._session, viewer, fields, self, *every_game, *others)

    def download(self, viewer: Viewer, name: str, query: Mapping[str, str]) -> Download:
        """Return a record, a trace, a backup, or a file of a game's own."""
        with _refusing():
            return Downloads(self._session, query).get(viewer, name)

    def left(self, viewer: Viewer) -> None:
        """Take note that a viewer's last page has closed. Enrolling must not go on with nobody to see it."""
        if viewer == self._enroller and self._session.companion and self._session.table.busy_with.enrols:
            self._session.lend(None)
            self._step()

    def upload(self, viewer: Viewer, name: str, body: bytes, title: str = "") -> Json:
        """Take in a file, and return a ``message`` that says what came of it. ``title`` names one that has none."""
        self._views.presets_changed()
        with self._changing():
            return {"message": Uploads(self._session, body, title).take(viewer, name)}

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            with _refusing():
                yield
        finally:
            self._step()

    def _step(self) -> None:
        if companion := self._session.companion:
            companion.publish(self._session.clock())
        self._session.changed()
        self._wake()

    def _is_open(self, id: str) -> bool:
        return (play := self._session.play) is not None and play.game.id == id

    @action("games", Who.ANYONE)
    def _games(self) -> Json:
        writer = self._session.writer
        writer.read_scores()
        bests = [best for name in games.NAMES for best in games.shipped(name).bests(writer.scores.values())]
        return {"games": [list_row(game, self._session.presets) for game in writer.games(MOST_LISTED)], "bests": bests}

    @action("results", Who.ANYONE)
    def _results(self) -> Json:
        return {"players": results(self._session.writer.games(), self._session.presets)}

    @action("puzzles", Who.ANYONE)
    def _puzzles(self, player: str = "") -> Json:
        self._session.writer.read_scores()
        scores, name = self._session.writer.scores.values(), seats_of({"name1": plain(player)}, 1)[0]["name"]
        return {"offers": [one for game in games.NAMES for one in games.shipped(game).puzzles(scores, name)]}

    @action("delete", Who.OWNER)
    def _delete(self, id: Text) -> None:
        id = self._session.saved_game(id).id
        if self._is_open(id):
            self._session.wait()
            self._step()
        self._session.writer.delete(id)
        self._session.journal_changed()

    @action("boards", Who.OWNER)
    def _list_boards(self) -> None:
        """Look for board files afresh, since they are copied in by hand."""
        self._views.presets_changed()

    @action("board", Who.OWNER)
    def _board(self, name: Text, simulated: bool = False) -> None:
        need_the_board(self._session)
        self._views.presets_changed()
        self._session.open(self._session.presets.path("boards", name), simulated=simulated)
        choose_board(self._session.home, name, simulated=simulated)

    @action("backup-warnings", Who.OWNER)
    def _backup_warnings(self) -> Json:
        return {"warnings": back_up_all(self._session.home, self._session.writer).warnings}

    @action("workshop", Who.OWNER)
    def _workshop(self, viewer: Viewer, fields: Action, what: Word) -> Json | None:
        from magmaboard.workshop.actions import WorkshopActions

        if answer := WorkshopActions(self._session).act(viewer, what, fields):
            self._views.presets_changed()
        return answer

    @action("enrol", Who.OWNER)
    def _enrol(self, viewer: Viewer, kind: str | None = None) -> None:
        need_the_board(self._session)
        session, self._enroller = self._session, viewer
        session.lend(None if kind is None else Enrolling(session.table.context, session.tags, kind, self._labels(kind)))

    @action("forget-tags", Who.OWNER)
    def _forget_tags(self, kind: str, tag: Text | None = None) -> None:
        self._session.tags.forget(one_of("kind", kind, self._labels(kind)), tag)
        self._session.table.refresh(self._session.clock())

    def _labels(self, wanted: str) -> dict[str, str]:
        """Return every kind that can be enrolled, in words, provided that the ``wanted`` one is among them."""
        labels = {one["kind"]: one["label"] for one in views.tag_kinds(self._session)}
        if wanted not in labels:
            raise Refused("This board cannot enrol that. It needs a scan pad or readers, and a piece of its game.")
        return labels


@contextmanager
def _refusing() -> Iterator[None]:
    """Turn every error that is meant for people into the one kind that the page knows."""
    try:
        yield
    except (RulesError, Unusable, IllegalRecord) as error:
        raise Refused(str(error)) from None
