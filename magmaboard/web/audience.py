"""The open pages: their actions in, and the newest view and lights out.

Nothing queues for a page. Each has its own sender, which looks up what is newest when the page can take it, so a
stalled phone holds up nobody and costs no memory.
"""

import asyncio
import contextlib
import json
import logging
import time
from collections.abc import Awaitable
from typing import Any, NoReturn

from aiohttp import WSCloseCode, WSMsgType, web

from magmaboard.errors import Refused, Unusable
from magmaboard.model import Json
from magmaboard.web.gate import FAULT, Gate
from magmaboard.web.limits import Limits
from magmaboard.web.page_api import PageApi

log = logging.getLogger(__name__)

SHUT_OUT = 4001
FULL = 4002
SHUT_DOWN = 4003


class Audience:
    """Keeps every open page up to date. With none open, nothing here runs."""

    def __init__(self, api: PageApi, gate: Gate, limits: Limits) -> None:
        self.api = api
        self.gate = gate
        self.limits = limits
        self.version = 0
        self.lights = ""
        self._pages: set[_Page] = set()
        self._turn = asyncio.Lock()
        self._ticker: asyncio.Task[None] | None = None
        api.listen(self.changed)

    def changed(self) -> None:
        """Note that views may be out of date. The next frame sends them."""
        self.version += 1

    async def serve(self, request: web.Request) -> web.StreamResponse:
        """Keep one page up to date until it goes."""
        # Compression would cost a Pi more than it saves on a home network.
        socket = web.WebSocketResponse(max_msg_size=self.limits.message, heartbeat=30, compress=False, timeout=1)
        await socket.prepare(request)
        if len(self._pages) >= self.limits.pages:
            reason = f"The board already has {self.limits.pages} pages open. Close one, and this one will join."
            await socket.close(code=FULL, message=reason.encode())
            return socket
        page = _Page(self, request, socket)
        self._pages.add(page)
        self._ticker = self._ticker or asyncio.create_task(self._tick())
        try:
            await page.run()
        finally:
            self._pages.remove(page)
            if all(other.viewer != page.viewer for other in self._pages):
                self.api.left(page.viewer)
            if not self._pages:
                self._ticker.cancel()
                self._ticker = None
        return socket

    async def close(self) -> None:
        """Say goodbye to every page."""
        code = SHUT_DOWN if self.api.is_shut_down() else WSCloseCode.GOING_AWAY
        await asyncio.gather(*(page.close(code) for page in self._pages))

    async def view(self, page: "_Page") -> str:
        """Return one page's view as a message. Pages take turns, and the lights get theirs in between."""
        async with self._turn:
            await asyncio.sleep(0)
            try:
                return _encode({"view": self.api.view(page.viewer)})
            except Exception:
                log.exception("A view for the page failed")
                return _encode({"error": FAULT})

    async def _tick(self) -> None:
        failed = False
        while True:
            try:
                self.lights = _encode({"leds": dict(self.api.leds())})
            except Exception:
                # Views must still flow, and the log must not fill at 25 lines a second.
                if not failed:
                    log.exception("The lights for the page failed")
                failed = True
            for page in self._pages:
                page.frame.set()
            await asyncio.sleep(self.limits.frame)


class _Page:
    """One browser's socket."""

    def __init__(self, audience: Audience, request: web.Request, socket: web.WebSocketResponse) -> None:
        self.viewer = audience.gate.viewer(request)
        self.frame = asyncio.Event()
        self._audience = audience
        self._limits = audience.limits
        self._request = request
        self._socket = socket
        self._sending = asyncio.Lock()
        self._version = -1
        self._view = self._lights = ""
        self._beat_at = self._counted_at = time.monotonic()
        self._allowance = float(self._limits.burst)

    async def run(self) -> None:
        self.frame.set()
        sender = asyncio.create_task(self._send_frames())
        try:
            async for message in self._socket:
                if message.type is WSMsgType.ERROR or not await self._still_welcome():
                    break
                answer = self._answer(message.data)
                # The view goes first, so that whoever awaits an answer already sees what the action did.
                await self._send_view()
                await self._send(answer)
                await asyncio.sleep(0)
        finally:
            sender.cancel()

    async def close(self, code: int) -> None:
        await self._or_drop(self._socket.close(code=code), seconds=1)

    async def _send_frames(self) -> None:
        while not self._socket.closed:
            await self.frame.wait()
            self.frame.clear()
            await self._send_view()
            if self._lights != self._audience.lights:
                self._lights = self._audience.lights
                await self._send(self._lights)
            if time.monotonic() - self._beat_at > self._limits.beat and await self._still_welcome():
                self._beat_at = time.monotonic()
                await self._send("{}")

    async def _send_view(self) -> None:
        async with self._sending:
            if self._version == self._audience.version or not await self._still_welcome():
                return
            self._version = self._audience.version
            view = await self._audience.view(self)
            if view != self._view:
                self._view = view
                await self._send(view)

    async def _send(self, text: str) -> None:
        await self._or_drop(self._socket.send_str(text), self._limits.stall)

    async def _or_drop(self, sending: Awaitable[object], seconds: float) -> None:
        try:
            async with asyncio.timeout(seconds):
                await sending
        except (TimeoutError, ConnectionError):
            if transport := self._request.transport:
                transport.abort()

    async def _still_welcome(self) -> bool:
        if self._audience.gate.role(self._request) is None:
            await self.close(SHUT_OUT)
            return False
        return True

    def _answer(self, data: str | bytes) -> str:
        number = None
        try:
            number, action = _decode(data)
            self._count()
            return _encode({"id": number, "answer": self._act(action)})
        except (Refused, Unusable) as error:
            return _encode({"id": number, "error": str(error)})
        except Exception:
            log.exception("An action from the page failed")
            return _encode({"id": number, "error": FAULT})

    def _act(self, action: Json) -> Json | None:
        self._audience.changed()
        return self._audience.api.act(self.viewer, action, self._audience.gate)

    def _count(self) -> None:
        now = time.monotonic()
        earned = (now - self._counted_at) * self._limits.actions_a_second
        self._counted_at, self._allowance = now, min(self._limits.burst, self._allowance + earned)
        if self._allowance < 1:
            raise Refused(f"That is more than {self._limits.actions_a_second:g} actions a second. Slow down a little.")
        self._allowance -= 1


def _encode(message: Json) -> str:
    return json.dumps(message, separators=(",", ":"), allow_nan=False)


def _not_a_number(word: str) -> NoReturn:
    raise ValueError(word)


def _decode(data: str | bytes) -> tuple[int, Json]:
    message: Any = None
    with contextlib.suppress(ValueError, RecursionError):
        message = json.loads(data, parse_constant=_not_a_number)
    match message:
        case {"id": int(number), "action": {"do": str()} as action}:
            return number, dict(action)
    raise Refused('A message must be JSON of the form {"id": 1, "action": {"do": "..."}}.')
