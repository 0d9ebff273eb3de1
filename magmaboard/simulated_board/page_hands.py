"""A person's drags and taps on the page, as hands on the simulated board."""

from magmaboard.simulated_board.pace import PacedBench
from magmaboard.simulated_board.pieces import Pieces
from magmaboard.table.activity import Action
from rules.setup import choice, number, text

ACTIONS = ("lift", "place", "away", "press", "hold", "release", "turn", "tap", "unplug", "replug", "set-out")


def act(pieces: Pieces, action: Action) -> None:
    """Move a magnet or a control. The companion learns of it through its sensors alone."""
    bench, do = pieces.bench, action["do"]
    if isinstance(bench, PacedBench):
        bench.begin(do)

    def optional(key: str) -> str | None:
        return None if action.get(key) is None else text(action, key, "c3")

    if do == "lift":
        pieces.lift(site := text(action, "site", "c3"), pieces.surplus(site))
    elif do == "place":
        pieces.place(text(action, "site", "c3"), optional("from"), optional("kind"))
    elif do == "away":
        pieces.away(optional("from"))
    elif do == "tap":
        pieces.tap(optional("kind"))
    elif do == "turn":
        bench.turn(number(action, "steps", -100, 100))
    elif do in ("unplug", "replug"):
        (bench.unplug if do == "unplug" else bench.replug)()
    elif do == "set-out":
        pieces.set_out(lay=True)
    else:
        button = choice(action, "button", bench.board.buttons or ("ok",))
        if do != "release":
            bench.press(button)
        if do != "hold":
            bench.release(button)
