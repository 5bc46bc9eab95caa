"""The cookie by which a browser finds its workspace again."""

import re
import secrets
from collections.abc import Mapping

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

COOKIE = "netlab_workspace"

_SECONDS = 400 * 24 * 3600
"""The longest that browsers keep a cookie. Each visit starts the time again."""


def new_token() -> str:
    return secrets.token_hex(32)


def token_in(cookies: Mapping[str, str]) -> str | None:
    """The browser's token, if it has one of the form that ``new_token`` gives."""
    token = cookies.get(COOKIE, "")
    return token if re.fullmatch("[0-9a-f]{64}", token) else None


class WorkspaceCookie:
    """Middleware that sends the cookie with every page. Scripts in the page cannot read it."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not _asks_for_a_page(request := HTTPConnection(scope)):
            await self.app(scope, receive, send)
            return
        token = token_in(request.cookies) or new_token()
        cookie = f"{COOKIE}={token}; Max-Age={_SECONDS}; Path=/; HttpOnly; SameSite=Lax"

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("Set-Cookie", cookie)
            await send(message)

        await self.app(scope, receive, send_with_cookie)


def _asks_for_a_page(request: HTTPConnection) -> bool:
    """Another site's form is sent without the cookie, and a new one would replace the real one."""
    return request.scope["method"] == "GET" and "text/html" in request.headers.get("accept", "")
