"""``magmaboard play`` and ``magmaboard link``."""

import gc
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from magmaboard import games
from magmaboard.cli.advise import Settings
from magmaboard.cli.output import Output, settings
from magmaboard.errors import Unusable
from magmaboard.model import count, harmless

if TYPE_CHECKING:
    from magmaboard.app.event_loop import EventLoop
    from magmaboard.app.session import Session
    from magmaboard.web.server import Page

USUAL_PORT = 8525
OBJECTS_A_COLLECTION = 1000

Port = Annotated[int, typer.Option(help="The page's port. 0 takes any free one.")]


def play(
    game: Annotated[
        str | None,
        typer.Argument(help=f"Deal a new game ({', '.join(games.NAMES)} or your own), or carry on a record file."),
    ] = None,
    board: Annotated[
        str | None,
        typer.Option(help="A board file or name. Without one: the board chosen on the page, or a simulated one."),
    ] = None,
    simulated: Annotated[
        bool, typer.Option("--simulated", help="Simulate the board, and leave real pins alone.")
    ] = False,
    choices: Settings = None,
    port: Port = USUAL_PORT,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on the home network join by link or QR code.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Print the address without opening it.")] = False,
) -> None:
    """Run the board and its page. With no board chosen, the board is simulated."""
    import asyncio

    from magmaboard.app.event_loop import EventLoop
    from magmaboard.store.home import find_home, sole_user_of

    async def run() -> bool:
        async with EventLoop(home) as event_loop:
            _open(event_loop.session, game, board, simulated, settings(choices or ()))
            page = await _serve(event_loop, port, lan, not no_browser)
            await event_loop.stopping.wait()
            await page.close()
        return event_loop.session.is_shut_down

    home = find_home()
    with Output(), sole_user_of(home):
        if asyncio.run(run()):
            from magmaboard.app.power import halt

            print("The board is shut down.", flush=True)
            halt()


def _open(session: "Session", name: str | None, board: str | None, simulated: bool, options: dict[str, str]) -> None:
    from magmaboard.games.records import import_notice, read_record

    is_record = name and ("." in name or "/" in name) and not name.endswith(".py")
    record = read_record(Path(name), session.presets) if name and is_record else None
    game = games.chosen({"GAME": record.game if record else name}, "GAME", session.presets) if name else None
    session.open_chosen(board, simulated=simulated, game=game)
    if session.companion is None:
        return
    if not (game or options) and session.writer.games(1):
        return
    unfinished = session.unfinished(game := game or session.game)
    if record:
        session.play_record(record, options)
        if session.play and (notice := import_notice(session.play)):
            print(notice, file=sys.stderr)
    else:
        session.new_game(game, options)
    session.passed_over, session.dealt_unasked = unfinished, not (name or options)


async def _serve(event_loop: "EventLoop", port: int, lan: bool, browser: bool) -> "Page":
    import asyncio
    from importlib import import_module

    # The board is lit and playing while the page's server, which is slow to import, gets ready.
    await event_loop.first_light()
    await asyncio.to_thread(import_module, "magmaboard.web.server")
    from magmaboard.web.access import Access
    from magmaboard.web.page_api import PageApi
    from magmaboard.web.server import start

    session = event_loop.session
    access = Access(session.home)
    session.on_long_hold = access.open_door
    page = await start(PageApi(session, event_loop.wake), access, port=port, lan=lan)
    session.links = lambda: (page.address, page.player_link)
    if lan:
        access.serve_on(page.port)
    # All that is loaded by now stays for good. With that set aside, and little let pile up, every collection is short.
    gc.freeze()
    gc.set_threshold(OBJECTS_A_COLLECTION)
    _announce(session, page)
    if browser:
        _browse(page.owner_link)
    return page


def _announce(session: "Session", page: "Page") -> None:
    if session.companion is None:
        print(harmless(session.problem), file=sys.stderr)
    else:
        table = session.table
        print(f"Board: {harmless(table.context.board.name)}{' (simulated)' if session.pieces else ''}")
        for problem in filter(None, (table.offline, *session.warnings())):
            print(harmless(problem), file=sys.stderr)
    if unfinished := session.passed_over:
        title, moves = (
            games.named(unfinished.record.game, session.presets).title,
            count(len(unfinished.record.moves), "move"),
        )
        print(
            f"This is a new game. The last game of {title} is unfinished, after {moves}: the page offers to resume it."
        )
    print(f"The page is at {page.address}", flush=True)
    if page.player_link and sys.stdout.isatty():
        _print_links(page.owner_link, page.player_link)
    elif page.player_link:  # A service's output is a log, which is no place for a token.
        print("`magmaboard link` prints the links that phones join by.", flush=True)


def _browse(address: str) -> None:
    # With no desktop, the standard library would start a text browser in this terminal.
    if sys.platform == "darwin" or any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")):
        import threading
        import webbrowser

        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()


def link(
    port: Annotated[int | None, typer.Option(help="The page's port, if it is not the one last served.")] = None,
    renew: Annotated[bool, typer.Option("--renew", help="End every link given out so far.")] = False,
) -> None:
    """Print the owner's and the players' links to a companion that runs with --lan."""
    from magmaboard.store.home import find_home
    from magmaboard.web.access import Access

    access = Access(home := find_home())
    with Output():
        if renew and not access.renew():
            raise Unusable(
                f"{home}: the new links cannot be saved. Free some space, or check the folder's permissions."
            )
        port = port or access.port or USUAL_PORT
        _print_links(access.owner_link(port), access.player_link(port))


def _print_links(owner: str, players: str) -> None:
    print(f"Players join at {players}")
    print(f"The owner joins at {owner}", flush=True)
    if sys.stdout.isatty():
        import segno

        # The compact form needs block characters. With a narrower border, the other still fits 80 columns.
        compact = sys.stdout.encoding.lower().startswith("utf")
        segno.make(owner).terminal(compact=compact, border=None if compact else 2)
