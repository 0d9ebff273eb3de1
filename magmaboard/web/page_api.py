"""The page's way in: what each viewer sees, and what each may do."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from hw.rig import Colour
from magmaboard import games
from magmaboard.app.enrolling import Enrolling
from magmaboard.app.session import Session
from magmaboard.errors import Refused, Unusable
from magmaboard.model.types import Download, Json, Viewer
from magmaboard.simulated_board import page_hands
from magmaboard.store.home import choose_board
from magmaboard.store.records import IllegalRecord
from magmaboard.table.activity import Action
from magmaboard.web import transfers, views
from rules.errors import RulesError
from rules.setup import choice, text

MOST_LISTED = 500
_NEED_THE_BOARD = ("new", "resume", "board", "enrol", *page_hands.ACTIONS)


class PageApi:
    """The ``Host`` of real play. ``wake`` asks the shell to step the companion."""

    def __init__(self, session: Session, wake: Callable[[], None] = lambda: None) -> None:
        self._session, self._wake = session, wake
        self._views = views.Views(session)
        self._for_anyone: dict[str, Callable[[Action], Json | None]] = {
            "games": self._games,
            "new": self._new,
            "resume": self._resume,
        }
        self._for_owner: dict[str, Callable[[Action], Json | None]] = {
            "delete": self._delete,
            "board": self._board,
            "enrol": self._enrol,
            "forget-tags": self._forget_tags,
            "workshop": self._workshop,
            "backup-warnings": lambda action: {"warnings": transfers.backup(session).warnings},
        }

    def view(self, viewer: Viewer) -> Json:
        return self._views.view(viewer)

    def leds(self) -> Mapping[str, Colour]:
        return self._views.leds()

    def listen(self, changed: Callable[[], None]) -> None:
        self._session.changed = changed

    def act(self, viewer: Viewer, action: Mapping[str, Any]) -> Json | None:
        try:
            with _refusing():
                return self._act(viewer, action)
        finally:
            self._step()

    def download(self, viewer: Viewer, name: str, query: Mapping[str, str]) -> Download:
        with _refusing():
            if name == "backup" or (name == "trace" and self._has_secrets):
                _owner_only(viewer)
            return transfers.download(self._session, name, query)

    def upload(self, viewer: Viewer, name: str, body: bytes) -> Json:
        if name == "backup":
            _owner_only(viewer)
        self._not_in_workshop()
        try:
            with _refusing():
                return {"message": transfers.upload(self._session, name, body)}
        finally:
            self._views.presets_changed()
            self._step()

    def _act(self, viewer: Viewer, action: Action) -> Json | None:
        session, do = self._session, action["do"]
        if do in _NEED_THE_BOARD:
            self._not_in_workshop()
        if do in self._for_owner:
            _owner_only(viewer)
            return self._for_owner[do](action)
        if do in self._for_anyone:
            return self._for_anyone[do](action)
        for game in map(games.named, games.NAMES):
            if answer := game.act(session.presets, action):
                self._views.presets_changed()
                return answer
        table = session.table
        assert session.companion is not None
        if do in page_hands.ACTIONS:
            if session.pieces is None:
                raise Refused("This board is real, so its pieces are moved by hand.")
            page_hands.act(session.pieces, action)
            table.refresh(session.clock())
            return None
        if action.get("at") != table.stamp:
            raise Refused(
                "The game has moved on since that tap. Look at the board, and tap again if you still mean it."
            )
        return session.companion.act(viewer, action, session.clock())

    def _step(self) -> None:
        if companion := self._session.companion:
            companion.publish(self._session.clock())
        self._session.changed()
        self._wake()

    def _games(self, action: Action) -> Json:
        saved = self._session.writer.games(MOST_LISTED)
        return {"games": [game.listed() for game in saved], "bests": views.bests(self._session.scores())}

    def _new(self, action: Action) -> None:
        options = action.get("options", {})
        if not isinstance(options, dict):
            raise Refused("The options of a new game must be a table of names and values.")
        self._session.new_game(games.named(choice(action, "game", games.NAMES)), options)

    def _resume(self, action: Action) -> None:
        if (id := text(action, "id", "1a2b3c4d")) != self._open_id:
            self._session.resume(self._session.writer.game(id))

    def _delete(self, action: Action) -> None:
        session, id = self._session, text(action, "id", "1a2b3c4d")
        if id == self._open_id:
            session.wait()
            self._step()
        session.writer.delete(id)
        session.reconsider()

    @property
    def _open_id(self) -> str | None:
        return play.id if (play := self._session.play) else None

    @property
    def _has_secrets(self) -> bool:
        play = self._session.play
        return play is not None and play.game.has_secrets(play.state)

    def _board(self, action: Action) -> None:
        session, name, simulated = self._session, text(action, "name", "volcano-pico"), bool(action.get("simulated"))
        self._views.presets_changed()
        session.open(session.presets.path("boards", name), simulated=simulated)
        choose_board(session.home, name, simulated=simulated)

    def _workshop(self, action: Action) -> Json | None:
        from magmaboard.workshop import actions

        if answer := actions.act(self._session, action):
            self._views.presets_changed()
        return answer

    def _not_in_workshop(self) -> None:
        if self._session.workshop:
            raise Refused("The board is in the workshop. Try again once its owner has left it.")

    def _enrol(self, action: Action) -> None:
        table, aside = self._session.table, None
        if action.get("kind") is not None:
            aside = Enrolling(table.context, *self._tag_kind(action))
        table.set_aside(aside, self._session.clock())

    def _forget_tags(self, action: Action) -> None:
        table = self._session.table
        table.context.tags.forget(self._tag_kind(action)[0])
        table.refresh(self._session.clock())

    def _tag_kind(self, action: Action) -> tuple[str, str]:
        for kind in views.tag_kinds(self._session):
            if kind["kind"] == action.get("kind"):
                return kind["kind"], kind["label"]
        raise Refused("This board cannot enrol that. It needs a scan pad or readers, and a piece of its game.")


@contextmanager
def _refusing() -> Iterator[None]:
    """The page knows one kind of error."""
    try:
        yield
    except (RulesError, Unusable, IllegalRecord) as error:
        raise Refused(str(error)) from None


def _owner_only(viewer: Viewer) -> None:
    if not viewer.owner:
        raise Refused("Only the board's owner can do that. Open the owner's link.")
