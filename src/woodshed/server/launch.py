"""Starts the app on loopback, or finds the one that is running on this data folder."""

import errno
import os
import socket
import threading
import time
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from woodshed.errors import WoodshedError
from woodshed.files import cause_of, make_folder, write_whole
from woodshed.lessons.library import Library
from woodshed.play.club import Club
from woodshed.server.access import host_name
from woodshed.store.database import FILE_NAME, Database

DEFAULT_PORT = 8440
_LOOPBACK = "127.0.0.1"
_PORTS_TO_TRY = 50
_PATIENCE = 30.0  # for another launch that has the folder but is still starting


class LaunchError(WoodshedError):
    pass


def launch(
    folder: Path,
    port: int | None,
    open_browser: bool,
    extra_hosts: Sequence[str],
    midi_out: str | None,
    lesson: str | None,
) -> None:
    def announce(address: str) -> None:
        print(address, flush=True)
        if open_browser:
            # A text-mode browser would hold the call until it is closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    hosts = [host_name(name) for name in extra_hosts]
    library = Library(folder)
    suggested = library.admit(lesson).name if lesson else None
    make_folder(folder)
    lock, address_file = FileLock(folder / "running.lock"), folder / "address.txt"
    if running := _claim(lock, address_file):
        print(running, flush=True)
        if open_browser:
            webbrowser.open(running)
        return
    with ExitStack() as cleanup:
        cleanup.callback(lock.release)
        cleanup.callback(_forget, address_file)
        _forget(address_file)
        database = cleanup.enter_context(closing(Database(folder / FILE_NAME)))
        listener = cleanup.enter_context(_listen(port))
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}"
        write_whole(address_file, address.encode())
        club = Club(database, library)
        club.suggested = suggested
        _serve(club, listener, hosts, midi_out, lambda: announce(address))


def _serve(
    club: Club,
    listener: socket.socket,
    hosts: Sequence[str],
    midi_out: str | None,
    on_ready: Callable[[], None],
) -> None:
    # Imported late, so that a refusal or a second launch does not wait for Flet.
    from woodshed.server.web import serve
    from woodshed.ui.studio import Studio

    with closing(Studio(club, midi_out)) as studio:
        serve(studio, listener, hosts, on_ready)


def _claim(lock: FileLock, address_file: Path) -> str | None:
    """Takes the data folder, or returns the address of the launch that has it."""
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        try:
            lock.acquire(blocking=False)
        except Timeout:
            time.sleep(0.1)  # time for a new owner to remove the address that a crash left
            with suppress(OSError):
                return address_file.read_text(encoding="ascii", errors="replace")
        except OSError as error:
            folder = address_file.parent
            raise LaunchError(f"Cannot write in the folder {folder}: {cause_of(error)}") from None
        else:
            return None
    raise LaunchError(f"Another Woodshed is using {address_file.parent}, and does not answer")


def _forget(address_file: Path) -> None:
    with suppress(OSError):
        address_file.unlink()


def _listen(port: int | None) -> socket.socket:
    """A port that was asked for must be had. The default moves on to the next that is free."""
    ports = range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TO_TRY) if port is None else [port]
    cause = ""
    for candidate in ports:
        try:
            return socket.create_server((_LOOPBACK, candidate))
        except OSError as error:
            taken = error.errno == errno.EADDRINUSE
            cause = "another program has it" if taken else os.strerror(error.errno or 0).lower()
    raise LaunchError(f"Cannot listen on port {ports[0]}: {cause}. Choose another with --port")
