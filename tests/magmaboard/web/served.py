"""The server on a loopback port, in front of a host that only keeps count."""

import asyncio
import functools
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

import aiohttp

from magmaboard.errors import Refused
from magmaboard.model.actions import handlers
from magmaboard.model.types import Download
from magmaboard.web.access import Access
from magmaboard.web.limits import Limits
from magmaboard.web.server import Page, start


class CountingHost:
    def __init__(self):
        self.stamp = 0
        self.padding = ""
        self.lights = {}
        self.calls = {"view": 0, "leds": 0}
        self.actions = []
        self.uploads = []

    def listen(self, changed):
        self.changed = changed

    def is_shut_down(self):
        return False

    def advance(self):
        self.stamp += 1
        self.changed()

    def view(self, viewer):
        self.calls["view"] += 1
        return {"stamp": self.stamp, "padding": self.padding, **asdict(viewer)}

    def leds(self):
        self.calls["leds"] += 1
        return self.lights

    def act(self, viewer, action, gate):
        if action["do"] == "share":
            return handlers(gate)["share"].run(action, viewer)
        if action["do"] == "refused":
            raise Refused("Not now.")
        if action["do"] == "crash":
            raise KeyError("a private detail")
        self.actions.append(action)
        self.advance()
        return {"done": action["do"]}

    def download(self, viewer, name, query):
        if name != "record":
            raise Refused(f"There is no {name} to download.")
        return Download(query["name"], "application/toml", b"game = 'magma'")

    def left(self, viewer):
        pass

    def upload(self, viewer, name, body, title):
        self.uploads.append(body)
        return {"message": f"{len(body)} bytes"}


@dataclass
class Served:
    host: CountingHost
    access: Access
    page: Page
    browser: Callable[[], aiohttp.ClientSession]
    """Makes a client with cookies of its own."""

    async def joined(self, role):
        browser = self.browser()
        assert (await browser.get(f"/join/{self.access.token(role)}")).status == 200
        return browser


@asynccontextmanager
async def serve(home: Path, *, lan=False, **limits) -> AsyncIterator[Served]:
    host, access, browsers = CountingHost(), Access(home), []
    page = await start(host, access, port=0, lan=lan, limits=Limits(**limits))

    def browser():
        jar = aiohttp.CookieJar(unsafe=True)
        browsers.append(aiohttp.ClientSession(f"http://127.0.0.1:{page.port}", cookie_jar=jar))
        return browsers[-1]

    try:
        yield Served(host, access, page, browser)
    finally:
        await page.close()
        for session in browsers:
            await session.close()


def in_a_loop(test):
    """Run an async test, which fails if it hangs."""

    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), 60))

    return run


async def next_with(socket, key):
    """The next message that has this key."""
    while key not in (message := await socket.receive_json()):
        pass
    return message


async def ask(socket, action):
    await socket.send_json({"id": 1, "action": action})
    return await next_with(socket, "id")


async def view_of(browser):
    async with browser.ws_connect("/socket") as socket:
        return (await next_with(socket, "view"))["view"]


async def closing_of(socket):
    """The message that closes the socket."""
    while (message := await socket.receive()).type is aiohttp.WSMsgType.TEXT:
        pass
    return message


async def until(condition):
    while not condition():
        await asyncio.sleep(0)
