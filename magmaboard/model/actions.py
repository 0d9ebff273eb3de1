"""The registry of what a page can ask for.

An action is a method marked with ``@action``, which says who may use it. Its parameters are the action's fields, and
their annotations say what each accepts. A page sends ``{"do": NAME, FIELD: VALUE, ...}``.
"""

from collections.abc import Callable, Collection, Mapping
from enum import Enum
from functools import cache
from inspect import isfunction, signature
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import AfterValidator, BaseModel, ValidationError, create_model

from magmaboard.errors import Refused
from magmaboard.model.types import Json, Viewer
from rules.setup import quoted, suggest

F = TypeVar("F", bound=Callable[..., object])
T = TypeVar("T")

Action = Mapping[str, Any]
Text = Annotated[str, AfterValidator(str.strip)]
Word = Annotated[str, AfterValidator(lambda word: "-".join(word.lower().replace("_", " ").replace("–", " ").split()))]
"""A name in any letter case, with spaces or underscores for its hyphens."""


class Who(Enum):
    """Who may use an action."""

    ANYONE = "any device at the table"
    ON_TURN = "any device that does not have to wait for another seat's move"
    OWNER = "the board's owner"


class Declaration(NamedTuple):
    """What ``@action`` says of a method."""

    name: str
    who: Who
    physical: bool
    """Whether it works a simulated board, which it finds as it is. It is never stale, and twice is not once."""


REGISTRY: dict[object, Declaration] = {}
"""Every action that has been imported, by its function."""


def action(name: str, who: Who, *, physical: bool = False) -> Callable[[F], F]:
    """Mark a method as the action of this name, and say who may use it."""

    def mark(method: F) -> F:
        REGISTRY[method] = Declaration(name, Who(who), physical)
        return method

    return mark


class Handler(NamedTuple):
    """An action, bound to the object that does it."""

    method: Any
    who: Who
    physical: bool

    def run(self, fields: Action, viewer: Viewer, /, **supplied: object) -> Json | None:
        """Check the fields, and do the action. Raises ``Refused``.

        Parameters named ``viewer`` or in ``supplied`` come from the caller, never from the page.
        """
        supplied["viewer"], parameters = viewer, signature(self.method).parameters
        try:
            given = {name: value for name, value in fields.items() if value is not None}
            parsed = _model(self.method.__func__, tuple(supplied)).model_validate(given)
        except ValidationError as error:
            first = error.errors()[0]
            problem = f"{first['loc'][0]}: {first['msg'].lower()}"
            raise Refused(f"That action cannot be read ({problem}). Reload the page, and try again.") from None
        answer: Json | None = self.method(**dict(parsed), **{k: v for k, v in supplied.items() if k in parameters})
        return answer


@cache
def actions_of(kind: type) -> dict[str, tuple[str, Declaration]]:
    """Return each action of a class by name, with its method's name."""
    members = [member for base in kind.__mro__ for member in vars(base).items() if isfunction(member[1])]
    return {REGISTRY[method].name: (name, REGISTRY[method]) for name, method in members if method in REGISTRY}


def handlers(*objects: object) -> dict[str, Handler]:
    """Return the actions of these objects by name. An override of a marked method needs no mark of its own."""
    kinds: list[type] = [type(one) for one in objects]
    found = ((one, *item) for one, kind in zip(objects, kinds, strict=True) for item in actions_of(kind).values())
    return {its.name: Handler(getattr(one, method), its.who, its.physical) for one, method, its in found}


def look_up(known: Mapping[str, Handler], name: str, viewer: Viewer, waiting: str | None = None) -> Handler:
    """Return an action that this viewer may use now. ``waiting`` says why it is not their turn. Raises ``Refused``."""
    if name not in known:
        raise Refused("That cannot be done at this point. The page shows what can.")
    require(known[name].who, viewer, waiting)
    return known[name]


def require(who: Who, viewer: Viewer, waiting: str | None = None) -> None:
    """Raise ``Refused`` unless a viewer has these rights."""
    if who is Who.OWNER and not viewer.owner:
        raise Refused("Only the board's owner can do that. Open the owner's link.")
    if who is Who.ON_TURN and waiting:
        raise Refused(waiting)


def one_of(field: str, value: T, known: Collection[T]) -> T:
    """Return a field's value, if it is among those that the game now allows. Raises ``Refused``."""
    if value not in known:
        raise Refused(f"{field}: {quoted(value)} is not known. {suggest(str(value), [*map(str, known)])}")
    return value


def offer(
    label: str,
    do: str,
    *,
    primary: bool = False,
    button: str = "",
    group: str = "",
    selected: bool = False,
    **more: Any,
) -> Json:
    """Describe a button that sends an action. ``button`` names the one on the board that does the same.

    Buttons of one ``group`` stand in a row, under its name.
    """
    shown: Json = {"label": label, "action": {"do": do, **more}, "primary": primary}
    return shown | ({"button": button} if button else {}) | ({"group": group, "selected": selected} if group else {})


@cache
def _model(function: Callable[..., object], supplied: tuple[str, ...]) -> type[BaseModel]:
    parameters = [one for one in signature(function).parameters.values() if one.name not in ("self", *supplied)]
    fields: Json = {one.name: (one.annotation, ... if one.default is one.empty else one.default) for one in parameters}
    return create_model(function.__name__, **fields)
