"""Keeps other sites in the same browser from driving the app. Flet checks nothing itself."""

import re
from collections.abc import Iterable

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from woodshed.errors import WoodshedError, quoted

_LOCAL_NAMES = ("127.0.0.1", "localhost", "[::1]")
_HOST = re.compile(r"(?P<name>[a-z0-9_.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?")
_HEADERS = {
    # Even with no_cdn, Flet's page asks a CDN for one script. This stops it.
    "Content-Security-Policy": (
        "default-src 'self' 'unsafe-inline' 'wasm-unsafe-eval' blob: data:; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def host_name(text: str) -> str:
    if not (match := _HOST.fullmatch(text.strip().lower())):
        raise WoodshedError(f"{quoted(text)} is not a host name: write one like music.example")
    return match["name"]


class OwnPagesOnly:
    def __init__(self, app: ASGIApp, extra_hosts: Iterable[str] = ()) -> None:
        self._app = app
        self._names = {*_LOCAL_NAMES, *extra_hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                del headers["Access-Control-Allow-Origin"]  # Flet sets it to *
                headers.update(_HEADERS)
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._refusal(Headers(scope=scope))
        if refusal is None:
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await PlainTextResponse(refusal, 403)(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers) -> str | None:
        host = headers.get("host", "").lower()
        # A site can point its own name at this computer, so the name must be one of ours.
        if not (match := _HOST.fullmatch(host)) or match["name"] not in self._names:
            return "Woodshed does not answer to this name. To admit it, start with --allow-host."
        origin = headers.get("origin")
        from_elsewhere = origin is not None and origin.lower() not in (
            f"http://{host}",
            f"https://{host}",
        )
        embedded_elsewhere = (
            headers.get("sec-fetch-site") in ("cross-site", "same-site")
            and headers.get("sec-fetch-dest") != "document"
        )
        return "Other sites may not use Woodshed." if from_elsewhere or embedded_elsewhere else None
