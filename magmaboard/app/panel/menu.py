"""The menu on the knob. It is made from the offers and the options that the page shows."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from hw.screen import Screen
from magmaboard import games
from magmaboard.app.panel import screens
from magmaboard.games.game import Game
from magmaboard.games.options import Option, seats_of
from magmaboard.games.records import is_in_play, list_row
from magmaboard.model import Json, Viewer, count
from magmaboard.model.actions import Action, offer
from magmaboard.table import Table
from rules.errors import BadSetup

if TYPE_CHECKING:
    from magmaboard.app.session import Session


class Item(NamedTuple):
    """One line of a list. Choosing it does something, and may open another list or show some screens."""

    label: str
    choose: "Callable[[], Choices | list[Screen] | None]"
    stays: bool = False
    """Whether the menu goes back one list after this, instead of closing."""


@dataclass
class Choices:
    """A list, whose items are made afresh each time that they are needed."""

    title: str
    items: Callable[[], list[Item]]
    chosen: int = 0


class Menu:
    """Keeps the way down to the list that is shown. ``act`` does an action as this viewer's page would."""

    def __init__(self, table: Table, session: "Session", viewer: Viewer, act: Callable[[Action], object]) -> None:
        self._table, self._session, self._viewer, self._act = table, session, viewer, act
        self._path = [Choices("Menu", self._top)]
        self._showing: list[Screen] = []
        """The screens that are still to be read, in place of the list."""

    @property
    def closed(self) -> bool:
        return not self._path

    def screen(self) -> Screen:
        here = self._path[-1]
        if self._showing:
            return self._showing[0]
        return screens.choices(here.title, [item.label for item in self._items()], here.chosen)

    def turn(self, steps: int) -> None:
        if not self._showing:
            self._path[-1].chosen = (self._path[-1].chosen + steps) % len(self._items())

    def back(self) -> None:
        if self._showing:
            self._showing = []
        else:
            self._path.pop()

    def choose(self) -> None:
        """Do the marked item. Raises whatever error that earns, and then stays where it was."""
        if self._showing:
            del self._showing[0]
            return
        item = self._items()[self._path[-1].chosen]
        if isinstance(result := item.choose(), Choices):
            self._path.append(result)
        elif result:
            self._showing = result
        else:
            del self._path[-1 if item.stays else 0 :]

    def show(self, words: str) -> None:
        """Show some words, a screen for each press."""
        self._showing = screens.pages([], words)

    def _items(self) -> list[Item]:
        here = self._path[-1]
        items = [*here.items(), Item("Back", lambda: None, stays=True)] if self._path[1:] else here.items()
        here.chosen = min(here.chosen, len(items) - 1)
        return items

    def _top(self) -> list[Item]:
        session, table = self._session, self._table
        fitting = [game for game in games.every(session.presets) if session.plays_here(game)]
        fitting.sort(key=lambda game: game.shape != table.context.board.shape)
        new = [Item(game.title, partial(self._form, game)) for game in fitting]
        return [
            Item("Back to the game" if table.play else "Close the menu", lambda: None),
            *self._offered([one for one in table.offers(self._viewer) if one["action"]["do"] != "enrol"]),
            Item("New game", new[0].choose if len(new) == 1 else partial(Choices, "New game", new.copy)),
            *self._openers([one for game in fitting for one in (*self._puzzles(game), *_lessons(game))]),
            Item("Saved games", partial(self._saved_games, [game.name for game in fitting])),
            *self._offered(session.preferences.offers(self._viewer)),
            Item("Page address", self._address),
            *[Item("Warnings", self._warnings)] * bool(session.warnings()),
            *[Item("Shut down", self._shutting_down)] * self._viewer.owner,
        ]

    def _puzzles(self, game: Game[Any]) -> list[Json]:
        player = seats_of(self._session.last_options(game.name) | {"seat1": "person"}, 1)[0]["name"]
        return game.puzzles(self._table.context.scores.values(), player)

    def _openers(self, offers: Sequence[Json]) -> list[Item]:
        """Return a list for each group of offers that open a game."""
        groups: dict[str, list[Item]] = {}
        for one in offers:
            item = Item(one["label"], partial(self._leaving_the_game, one["action"]))
            groups.setdefault(one["group"], []).append(item)
        return [Item(title, partial(Choices, title, items.copy)) for title, items in groups.items()]

    def _shutting_down(self) -> Choices:
        if self._session.unsaved_words():
            yes = "The last moves are not saved. Lose them, and shut down"
            return _question("Shut down?", yes, self._doing({"do": "shut-down", "anyway": True}))
        return _question("Shut down?", "Yes, shut down", self._doing({"do": "shut-down"}))

    def _leaving_the_game(self, action: Action) -> Choices | None:
        """Do an action that opens another game, after a question if one is in play."""
        if is_in_play(self._table.play):
            return _question("Leave this game?", "Yes, it stays under Saved games", self._doing(action))
        self._act(action)
        return None

    def _offered(self, offers: Sequence[Json]) -> list[Item]:
        """Return an item for each plain offer, and a list for each group."""
        items, groups = [], dict[str, list[Json]]()
        for one in offers:
            if "group" in one:
                groups.setdefault(one["group"], []).append(one)
            elif "ask" in one:
                asking = partial(_question, f"{one['label']}?", one["ask"], self._doing(one["action"]))
                items.append(Item(one["label"], asking))
            else:
                items.append(Item(one["label"], self._doing(one["action"])))
        for title, group in groups.items():
            at = next((number for number, one in enumerate(group) if one["selected"]), None)
            inner = [Item(one["label"], self._doing(one["action"]), stays=at is not None) for one in group]
            label = title if at is None else f"{title}: {group[at]['label']}"
            items.append(Item(label, partial(Choices, title, inner.copy, at or 0)))
        return items

    def _doing(self, action: Action) -> Callable[[], None]:
        def do() -> None:
            self._act(action)

        return do

    def _form(self, game: Game[Any]) -> Choices:
        options, entered = game.options(self._session.presets), self._session.last_options(game.name)

        def items() -> list[Item]:
            values = _asked(options, entered)
            fields = [_field(one, values[one.name], entered) for one in options if one.name in values and _labels(one)]
            start = partial(self._leaving_the_game, {"do": "new", "game": game.name, "options": values})
            return [Item("Start", start), *fields]

        return Choices(game.title, items)

    def _saved_games(self, names: Sequence[str]) -> Choices:
        items, playing = [], self._table.play and self._table.play.game.id
        for saved in self._session.recent_games():
            row = list_row(saved, self._session.presets)
            if row["game"] in names and not (row["over"] or row["untouched"] or saved.id == playing):
                day = f"{datetime.fromisoformat(saved.started).astimezone():%d %b %H:%M}" if saved.started else ""
                facts = [*(row["details"][:2] or [row["title"]]), count(row["moves"], "move"), day, *row["players"]]
                label = ", ".join(filter(None, facts))
                items.append(Item(label, partial(self._leaving_the_game, {"do": "resume", "id": saved.id})))
        return Choices("Resume a game" if items else "None is unfinished", items.copy)

    def _address(self) -> list[Screen]:
        links = self._session.links()
        return [screens.link(*links)] if links else screens.pages([], "No page is being served.")

    def _warnings(self) -> list[Screen]:
        return screens.pages([], " ".join(self._session.warnings()))


def _lessons(game: Game[Any]) -> list[Json]:
    return [offer(one.title, "learn", group="Lessons", game=game.name, lesson=one.name) for one in game.lessons]


def _question(title: str, yes: str, do: Callable[[], None]) -> Choices:
    """Return a list that starts on Back, so that one press too many does nothing."""
    return Choices(title, [Item(yes, do)].copy, chosen=1)


def _asked(options: Sequence[Option], entered: Json) -> Json:
    """Return the value of each option that the others leave a meaning. One that is no longer valid has its default."""
    values: Json = {}
    every = {option.name: option.default for option in options}
    for option in options:
        if all(every[other] in allowed for other, allowed in option.when.items()):
            with suppress(BadSetup):
                every[option.name] = option.read(entered)
            values[option.name] = every[option.name]
    return values


def _labels(option: Option) -> dict[Any, str]:
    """Return the values that a knob can give an option, in words. It cannot type, so a text has none."""
    field = option.as_field()
    if field["type"] == "number":
        return {number: str(number) for number in range(field["min"], field["max"] + 1)}
    if field["type"] == "flag":
        return {True: "Yes", False: "No"}
    return {choice["value"]: choice["label"] for choice in field.get("choices", ())}


def _field(option: Option, value: object, entered: Json) -> Item:
    labels = _labels(option)
    items = [Item(label, partial(entered.update, {option.name: one}), stays=True) for one, label in labels.items()]
    return Item(f"{option.label}: {labels[value]}", partial(Choices, option.label, items.copy, [*labels].index(value)))
