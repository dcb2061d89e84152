"""Puts the routes and Flet's socket together, and serves them."""

import asyncio
import gc
import signal
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp

from woodshed.errors import WoodshedError
from woodshed.server.access import Doorman, caller_of
from woodshed.server.door import NetworkDoor
from woodshed.server.media_routes import media_routes
from woodshed.server.owner_routes import owner_routes
from woodshed.server.owners import Owners
from woodshed.server.page_files import PageFiles
from woodshed.server.pages import GUEST_MESSAGE, Pages
from woodshed.server.wire import PageWire, RequestWire
from woodshed.ui.app import import_screens
from woodshed.ui.lobby import Lobby

# A phone that drops off the Wi-Fi says nothing, so it is noticed only by these.
_PING_EVERY, _PONG_WITHIN = 4, 8


def web_app(lobby: Lobby, door: NetworkDoor, owners: Owners, hosts: Sequence[str]) -> ASGIApp:
    pages = Pages(lobby, owners, lambda device: lobby.studio.school.desk_of(device) is not None)
    door.watchers.append(pages.follow_door)
    routes = [
        WebSocketRoute("/ws", pages.serve),
        *media_routes(lobby),
        *owner_routes(lobby),
        Route("/{path:path}", PageFiles().answer),
    ]
    app = Starlette(routes=routes, exception_handlers={WoodshedError: _refuse})
    return Doorman(app, owners, door, hosts)


async def _refuse(request: Request, error: Exception) -> Response:
    """Its words may name a folder on the teacher's computer."""
    return PlainTextResponse(str(error) if caller_of(request).is_owner else "Not Found", 404)


def serve(
    app: ASGIApp, door: NetworkDoor, on_ready: Callable[[], None], warm_up: Callable[[], None]
) -> None:
    """Returns on Ctrl-C, or when asked to terminate."""

    def get_ready() -> None:
        warm_up()
        import_screens()
        gc.freeze()  # what is here now stays, so later collections need not look through it

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup([])  # the door does the listening
            door.serve(self.wire)
            on_ready()
            asyncio.get_running_loop().run_in_executor(None, get_ready)

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            door.stop()
            await super().shutdown()

        def wire(self) -> asyncio.Protocol:
            return RequestWire(config, self.server_state, app_state={})

    config = uvicorn.Config(
        app,
        log_level="error",
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        ws=PageWire,
        ws_max_size=GUEST_MESSAGE,
        ws_ping_interval=_PING_EVERY,
        ws_ping_timeout=_PONG_WITHIN,
        timeout_keep_alive=60,  # each sound and picture would otherwise need a new connection
        timeout_graceful_shutdown=2,
    )
    # uvicorn shuts down and then raises the signal again, which must unwind and not kill.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        Server(config).run()
