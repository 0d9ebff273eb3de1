"""What every request passes: the Host and Origin checks, the token, and the headers of the answer."""

import logging
import re
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from magmaboard.errors import Refused, Unusable
from magmaboard.model import Json, Viewer
from magmaboard.model.actions import Who, action
from magmaboard.web.access import Access, Role, is_secret, new_secret
from magmaboard.web.network import is_ours, lan_name

log = logging.getLogger(__name__)

FAULT = "The companion hit a fault of its own. Its log has the details; please report it."
_NO_TOKEN = (
    "This board is private.\n\n"
    "Players: scan the QR code under Share on a device that is already in.\n"
    "Owner: on a real board, hold its OK button for five seconds and reload this page within a minute. "
    "Or run this on the board's computer: magmaboard link\n"
)
_YEAR = 365 * 24 * 3600
_INVITATION_SECONDS = 120
"""Long enough for the page that a seat's link leads to to load and take the seat."""
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'{socket}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Cache-Control": "no-cache",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Gate:
    """Decides who a request comes from. A token arrives once, in a link, and lives in a cookie from then on."""

    def __init__(self, access: Access, *, port: int, lan: bool) -> None:
        self._access = access
        self._port = port
        self._lan = lan
        # Browsers share cookies between ports, and two companions on one machine must not undo each other's.
        self._token_cookie = f"magmaboard-{port}"
        self._key_cookie = f"magmaboard-{port}-key"
        self._invitation_cookie = f"magmaboard-{port}-seat"

    def role(self, request: web.Request) -> Role | None:
        """Return the sender's role. It is asked again while a socket is open, so that a renewal shuts that."""
        return self._access.role(request.cookies.get(self._token_cookie, "")) if self._lan else "owner"

    def viewer(self, request: web.Request) -> Viewer:
        """Return who sent a request. A browser without a key gets a fresh one, so that no two share the empty key."""
        key, invitation = (request.cookies.get(name, "") for name in (self._key_cookie, self._invitation_cookie))
        key, invitation = key if is_secret(key) else new_secret(), invitation if is_secret(invitation) else ""
        return Viewer(self.role(request) == "owner", key, invitation)

    @web.middleware
    async def guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Turn strangers away, and turn errors into words."""
        if not self._meant_for_us(request):
            raise web.HTTPForbidden(text="The board has no such name. Use the address that the companion printed.")
        entrance = request.match_info.route.name in ("page", "join")
        if _from_another_site(request, entrance):
            raise web.HTTPForbidden(text="Other web sites may not use the board. Open its own page.")
        if not entrance and self.role(request) is None:
            raise web.HTTPForbidden(text=_NO_TOKEN)
        try:
            return await handler(request)
        except (Refused, Unusable) as error:
            return web.Response(status=400, text=str(error))
        except (web.HTTPException, ConnectionError):
            raise
        except Exception:
            # The address is left out: it may hold a token.
            log.exception("A request from the page failed")
            return web.Response(status=500, text=FAULT)

    async def add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        """Add the security headers. The policy names the page's WebSocket, which Safari does not count as 'self'."""
        socket = f" ws://{request.host}" if self._meant_for_us(request) and "[" not in request.host else ""
        response.headers.setdefault("Content-Security-Policy", _POLICY.format(socket=socket))
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)

    def admit(self, request: web.Request, page: web.StreamResponse) -> web.StreamResponse:
        """Hand over the page, with the browser's key, to someone who has a token or finds the door open."""
        role = self.role(request)
        if role != "owner" and request.method == "GET" and self._access.pass_door():
            _keep(page, self._token_cookie, self._access.token("owner"))
        elif role is None:
            raise web.HTTPForbidden(text=_NO_TOKEN)
        _keep(page, self._key_cookie, self.viewer(request).key)
        return page

    async def join(self, request: web.Request) -> web.StreamResponse:
        """Trade a link for cookies, and move on at once so that the token stays out of the address bar."""
        token, key = request.match_info["token"], request.query.get("key", "")
        if self._access.role(token) is None:
            raise web.HTTPForbidden(text=f"This link is mistyped or has been replaced by a newer one.\n\n{_NO_TOKEN}")
        response = web.Response(status=303, headers={"Location": "/", "Cache-Control": "no-store"})
        # An owner who tries the players' QR code stays the owner.
        if self.role(request) != "owner":
            _keep(response, self._token_cookie, token)
        if is_secret(key):
            _keep(response, self._invitation_cookie, key, _INVITATION_SECONDS)
        return response

    @action("share", Who.ANYONE)
    def links(self, viewer: Viewer, key: Any = None) -> Json:
        """Return the links that this viewer may pass on. With a seat's ``key``, there is a private one too."""
        if key is not None and not is_secret(key):
            raise Refused("A private link's key must be 16 to 64 letters, digits, dashes or underscores.")
        join = f"http://{lan_name() if self._lan else '127.0.0.1'}:{self._port}/join/"
        player = join + self._access.token("player")
        return {
            "lan": self._lan,
            "player": _with_code(player) if self._lan else None,
            "owner": _with_code(join + self._access.token("owner")) if self._lan and viewer.owner else None,
            "private": _with_code(f"{player}?key={key}") if key else None,
        }

    def _meant_for_us(self, request: web.Request) -> bool:
        host = re.fullmatch(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::[0-9]+)?", request.headers.get("Host", "").lower())
        return host is not None and is_ours(host[1] or host[2], lan=self._lan)


def _from_another_site(request: web.Request, entrance: bool) -> bool:
    """Whether another web site made this request. A link from anywhere may lead to the page itself."""
    own = f"http://{request.host}".lower()
    if request.headers.get("Origin", own).lower() != own:
        return True
    if entrance and request.headers.get("Sec-Fetch-Dest", "document") == "document":
        return False
    return request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")


def _keep(response: web.StreamResponse, name: str, value: str, seconds: int = _YEAR) -> None:
    # Lax, because a strict cookie is withheld when a link is opened from a camera or a chat.
    response.set_cookie(name, value, max_age=seconds, httponly=True, samesite="Lax")


def _with_code(link: str) -> Json:
    import segno

    return {"link": link, "qr": segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True)}
