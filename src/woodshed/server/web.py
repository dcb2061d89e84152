"""Puts the routes and the Flet app together, and serves them."""

import asyncio
import signal
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress

import flet as ft
import flet_web.fastapi as flet_fastapi
import uvicorn
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from woodshed.errors import WoodshedError
from woodshed.server.access import OwnPagesOnly
from woodshed.server.lesson_routes import lesson_routes
from woodshed.server.routes import ASSETS, routes
from woodshed.ui.app import open_page
from woodshed.ui.studio import Studio

_LARGEST_MESSAGE = 6_000_000  # room for a paste of the largest file


def web_app(studio: Studio, extra_hosts: Sequence[str]) -> ASGIApp:
    async def main(page: ft.Page) -> None:
        await open_page(page, studio)

    app = flet_fastapi.FastAPI(docs_url=None, redoc_url=None, openapi_url=None)
    app.include_router(routes(studio))
    app.include_router(lesson_routes(studio))
    app.add_exception_handler(WoodshedError, lambda _, error: PlainTextResponse(str(error), 404))
    # Mounted last, because it answers every path.
    app.mount("/", flet_fastapi.app(main, assets_dir=str(ASSETS), no_cdn=True))
    return OwnPagesOnly(_forgiving_closed_sockets(app), extra_hosts)


def _forgiving_closed_sockets(app: ASGIApp) -> ASGIApp:
    """If a send fails because the page has closed, Flet never tells the page's own handlers."""

    async def forgiving(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_if_open(message: Message) -> None:
            with suppress(OSError, RuntimeError):  # uvicorn raises either, by who closed it
                await send(message)

        await app(scope, receive, send_if_open if scope["type"] == "websocket" else send)

    return forgiving


def serve(
    studio: Studio,
    listener: socket.socket,
    extra_hosts: Sequence[str],
    on_ready: Callable[[], None],
) -> None:
    """Returns on Ctrl-C, or when asked to terminate."""

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            on_ready()
            asyncio.get_running_loop().run_in_executor(None, studio.warm_up)

    config = uvicorn.Config(
        web_app(studio, extra_hosts),
        log_level="warning",
        ws_max_size=_LARGEST_MESSAGE,
        timeout_graceful_shutdown=2,
    )
    # uvicorn shuts down and then raises the signal again, which must unwind and not kill.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        Server(config).run(sockets=[listener])
