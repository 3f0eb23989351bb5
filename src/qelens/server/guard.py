"""What every request passes through first: who may ask, how much, and how many at once."""

import asyncio
import ipaddress
import logging
import secrets
import traceback
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 10 * 1024 * 1024
MAX_REQUESTS = 128

_SECONDS_FOR_BODY = 120
# These hold nothing of the user's, and a browser or a probe asks for them with no token.
_OPEN_PATHS = ("/", "/api/health")
_HEADERS = {
    "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}


def overloaded(cause: str) -> HTTPException:
    return HTTPException(503, f"{cause} Try again shortly.", {"Retry-After": "1"})


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


class Guard:
    def __init__(self, app: ASGIApp, hosts: Collection[str], token: str | None) -> None:
        """`hosts` are the names that the service answers to, besides loopback and its own address."""
        self._app = app
        self._hosts = {host.lower() for host in hosts}
        self._token = token
        self._in_flight = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        self._in_flight += 1
        try:
            self._admit(scope)
            await self._app(scope, await _bounded(Request(scope, receive)), send_with_headers)
        except HTTPException as refusal:
            answer = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
            await answer(scope, receive, send_with_headers)
        except ClientDisconnect:
            pass
        except Exception as error:
            # Without the exception's message, which may quote a user's text.
            frames = "".join(traceback.format_tb(error.__traceback__))
            logging.getLogger("uvicorn.error").error("%s while answering:\n%s", type(error).__name__, frames)
        finally:
            self._in_flight -= 1

    def _admit(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self._answers_to(host, scope):
            raise HTTPException(403, "This Host is not the service's. To allow a name, use --allow-host.")
        if "origin" in headers and headers["origin"].lower() not in (f"http://{host}", f"https://{host}"):
            raise HTTPException(403, "Requests from other web pages are refused.")
        if scope["method"] == "GET" and scope["path"] in _OPEN_PATHS:
            return
        scheme, _, token = headers.get("authorization", "").partition(" ")
        if self._token and not (
            scheme.lower() == "bearer" and secrets.compare_digest(token.encode(), self._token.encode())
        ):
            advice = "Send the service's token, as 'Authorization: Bearer TOKEN'."
            raise HTTPException(401, advice, {"WWW-Authenticate": "Bearer"})
        if self._in_flight > MAX_REQUESTS:
            raise overloaded("Too many requests are in progress.")

    def _answers_to(self, host: str, scope: Scope) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        own_address = (scope.get("server") or [None])[0]
        return is_loopback(name) or name in self._hosts or name == own_address


async def _bounded(request: Request) -> Receive:
    """Read the body up to the limit, and give a `receive` that hands it on."""
    too_large = HTTPException(413, "The request is over the limit of 10 MB. Send it in parts.")
    if int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(_SECONDS_FOR_BODY):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    raise too_large
    except TimeoutError:
        raise HTTPException(408, "The request's body came too slowly.") from None
    unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

    async def receive() -> Message:
        return unread.pop() if unread else await request.receive()

    return receive
