"""The page's HTTP server: its routes, and starting and stopping it."""

import asyncio
import errno
import logging
import os
import socket
from pathlib import Path
from urllib.parse import quote

from aiohttp import web

from magmaboard.errors import Unusable
from magmaboard.web.access import Access
from magmaboard.web.audience import Audience
from magmaboard.web.gate import Gate
from magmaboard.web.limits import Limits, size_in_words
from magmaboard.web.network import lan_name
from magmaboard.web.page_api import PageApi

_STATIC = Path(__file__).with_name("static")
_LIMITS = Limits()
_DOWNLOAD_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


class Page:
    """A running server."""

    def __init__(self, listener: asyncio.Server, runner: web.AppRunner, access: Access, *, lan: bool) -> None:
        self._listener = listener
        self._runner = runner
        self._access = access
        self._lan = lan
        self.port: int = listener.sockets[0].getsockname()[1]

    @property
    def address(self) -> str:
        """Where the page is. It holds no token, so it may be logged."""
        return f"http://{lan_name() if self._lan else '127.0.0.1'}:{self.port}/"

    @property
    def owner_link(self) -> str:
        """What the owner opens. On loopback that is the plain address."""
        return self._access.owner_link(self.port) if self._lan else self.address

    @property
    def player_link(self) -> str | None:
        """What the players open, if the home network is served."""
        return self._access.player_link(self.port) if self._lan else None

    async def close(self) -> None:
        """Close every page's socket and free the port."""
        self._listener.close()
        await self._runner.cleanup()


async def start(api: PageApi, access: Access, *, port: int, lan: bool, limits: Limits = _LIMITS) -> Page:
    """Serve the page on loopback, or with ``lan`` on every interface. Port 0 takes any free port."""
    listening = _listen(port, lan)
    gate = Gate(access, port=listening.getsockname()[1], lan=lan)
    # aiohttp quotes the requests that it logs, and a request may hold a token. The gate logs our own faults.
    silent = logging.Logger("magmaboard.web.http", logging.CRITICAL)
    runner = web.AppRunner(
        _application(api, gate, limits), access_log=None, logger=silent, keepalive_timeout=15, shutdown_timeout=1
    )
    await runner.setup()
    server = runner.server
    assert server is not None

    def connect() -> asyncio.Protocol:
        return server() if len(server.connections) < limits.connections else _HangUp()

    return Page(await asyncio.get_running_loop().create_server(connect, sock=listening), runner, access, lan=lan)


class _HangUp(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


def _listen(port: int, lan: bool) -> socket.socket:
    if not 0 <= port <= 65535:
        raise Unusable(f"There is no port {port}. Give --port a number from 1024 to 65535, or 0 for any free port.")
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Unusable(
                f"Port {port} is in use, perhaps by another magmaboard. Stop that program, or choose another --port."
            ) from None
        cause = os.strerror(error.errno or 0)
        raise Unusable(f"Port {port} cannot be opened: {cause}. Give --port a number from 1024 to 65535.") from None


def _application(api: PageApi, gate: Gate, limits: Limits) -> web.Application:
    audience = Audience(api, gate, limits)
    index = (_STATIC / "index.html").read_text(encoding="utf-8")

    async def page(request: web.Request) -> web.StreamResponse:
        return gate.admit(request, web.Response(text=index, content_type="text/html"))

    async def download(request: web.Request) -> web.StreamResponse:
        file = api.download(gate.viewer(request), request.match_info["name"], dict(request.query))
        # A drawing opens in the browser, to be printed from there.
        manner = "inline" if file.content_type.startswith("image/svg") else "attachment"
        headers = {
            "Cache-Control": "no-store",
            "Content-Disposition": f"{manner}; filename*=UTF-8''{quote(file.filename, safe='', errors='replace')}",
            "Content-Security-Policy": _DOWNLOAD_POLICY,
            "Content-Type": file.content_type,
        }
        return web.Response(body=file.body, headers=headers)

    async def upload(request: web.Request) -> web.StreamResponse:
        viewer = gate.viewer(request)
        body = await _read(request, limits.owner_upload if viewer.owner else limits.player_upload)
        audience.changed()
        return web.json_response(api.upload(viewer, request.match_info["name"], body, request.query.get("title", "")))

    async def shut_down(_: web.Application) -> None:
        await audience.close()

    application = web.Application(middlewares=[gate.guard])
    application.on_response_prepare.append(gate.add_headers)
    application.on_shutdown.append(shut_down)
    application.add_routes(
        [
            web.get("/", page, name="page"),
            web.get("/join/{token}", gate.join, name="join"),
            web.get("/socket", audience.serve),
            web.get("/download/{name}", download),
            web.post("/upload/{name}", upload),
            web.static("/static", _STATIC),
        ]
    )
    return application


async def _read(request: web.Request, most: int) -> bytes:
    body = bytearray()
    if (request.content_length or 0) <= most:
        async for chunk in request.content.iter_any():
            body += chunk
            if len(body) > most:
                break
        else:
            return bytes(body)
    words = f"That file is larger than {size_in_words(most)}, the most that the board takes. Is it the right one?"
    raise web.HTTPRequestEntityTooLarge(most, request.content_length or len(body), text=words)
