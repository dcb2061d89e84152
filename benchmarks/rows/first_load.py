"""What a student's browser downloads to show its first screen, and again on the next visit.

Chromium opens the page under a non-local name, through a relay that counts every byte that the
server sends, headers and socket included. Safari and Firefox get Flutter's JavaScript build, so
that is measured too, by having Chromium give its name as Safari.
"""

import socket
import socketserver
import tempfile
import threading
from contextlib import closing, suppress
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.results import CannotMeasureError, Figure
from tests.browser.driving import AS_SAFARI, PHONE, Tab, chromium_path, launch_chromium
from tests.running import RunningApp


class _Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), socketserver.BaseRequestHandler)
        self.sizes, self._port = [], port

    def finish_request(self, browser, _):
        with socket.create_connection(("127.0.0.1", self._port)) as app:
            threading.Thread(target=_pass_on, args=(browser, app, []), daemon=True).start()
            _pass_on(app, browser, self.sizes)


def _pass_on(source, sink, sizes):
    with suppress(OSError):
        while data := source.recv(1 << 16):
            sizes.append(len(data))
            sink.sendall(data)


def measure():
    if not chromium_path():
        raise CannotMeasureError("install Chromium")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        app = RunningApp(Path(folder), "class")
        relay = _Relay(app.port)
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        try:
            with closing(launch_chromium(playwright)) as browser:
                for name, scripts in (("Chromium", []), ("the build for Safari", [AS_SAFARI])):
                    tab = Tab(browser, relay.server_address[1], PHONE, app.join_path, scripts)
                    yield Figure(f"First load, {name}", _taken(relay) / 1e6, "MB", at_most=7)
                    tab.open(app.join_path)
                    yield Figure(f"Second load, {name}", _taken(relay) / 1e3, "kB", at_most=100)
                    tab.context.close()
        finally:
            relay.shutdown()
            app.stop()


def _taken(relay):
    total = sum(relay.sizes)
    relay.sizes.clear()
    return total
