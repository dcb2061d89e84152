"""Starts the app, or finds the one that is running on this data folder."""

import gc
import signal
import sys
import threading
import time
import webbrowser
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urljoin

from filelock import FileLock, Timeout

from woodshed.errors import WoodshedError
from woodshed.files import cause_of, make_folder
from woodshed.lessons.library import Library
from woodshed.play.club import Club
from woodshed.server.class_hours import ClassHours, Whereabouts, door_for
from woodshed.server.crowds import make_room_for_a_school
from woodshed.server.names import host_name, public_address
from woodshed.server.owners import Owners, write_private
from woodshed.server.window import NoWindowError, Window
from woodshed.store.classes import LONGEST_CLASS_NAME, tidy_name
from woodshed.store.database import FILE_NAME, LOCK_NAME, Database

_PATIENCE = 30.0  # for another launch that has the folder but is still starting


class LaunchError(WoodshedError):
    pass


@dataclass(frozen=True, slots=True)
class Launch:
    folder: Path
    port: int | None = None
    opens: str | None = "browser"  # or "window"
    extra_hosts: Sequence[str] = ()
    midi_out: str | None = None
    midi_in: str | None = None
    lesson: str | None = None
    starts_class: bool = False
    class_name: str | None = None
    host: str | None = None
    url: str | None = None


def launch(asked: Launch) -> None:
    hosts = [host_name(name) for name in asked.extra_hosts]
    where = Whereabouts(asked.port, asked.host, public_address(asked.url) if asked.url else None)
    class_name = (
        None if asked.class_name is None else tidy_name(asked.class_name, LONGEST_CLASS_NAME)
    )
    library = Library(asked.folder)
    suggested = library.admit(asked.lesson).name if asked.lesson else None
    make_folder(asked.folder)
    lock, links_file = FileLock(asked.folder / LOCK_NAME), asked.folder / "address.txt"
    with ExitStack() as cleanup:
        window = cleanup.enter_context(closing(Window()))
        if running := _claim(lock, links_file):
            _announce(asked, running)
            _show(asked, running[0], Owners(asked.folder), window, news=[])
            return
        gc.disable()  # importing makes many objects, and no garbage
        cleanup.callback(gc.enable)
        cleanup.callback(lock.release)
        cleanup.callback(_forget, links_file)
        _forget(links_file)
        database = cleanup.enter_context(closing(Database(asked.folder / FILE_NAME)))
        owners = Owners(asked.folder)
        door = door_for(database, owners, where)
        cleanup.callback(door.stop)
        club = Club(database, library)
        club.suggested = suggested

        # Imported late, so that a refusal or a second launch does not wait for Flet.
        from woodshed.server.web import serve
        from woodshed.ui.lobby import Lobby
        from woodshed.ui.studio import Studio

        studio = cleanup.enter_context(closing(Studio(club, asked.midi_out, asked.midi_in)))
        lobby = Lobby(studio, door, door.own_address + owners.window_path)
        hours = ClassHours(database, studio.school, door, owners)
        hours.prepare(asked.starts_class)

        def show(link: str) -> None:
            if not _show(asked, link, owners, window, lobby.news):
                return
            if door.is_open:
                notice = f"woodshed: the class goes on, at {hours.links()[0]}"
                print(notice, file=sys.stderr)
            else:
                signal.raise_signal(signal.SIGTERM)

        def note_links() -> None:
            write_private(links_file, "\n".join(hours.links()))

        def begin() -> None:
            hours.begin(asked.starts_class, class_name, on_change=note_links)
            _announce(asked, links := hours.links())
            # On a thread, since a window or a text-mode browser holds the call until it is closed.
            threading.Thread(target=show, args=(links[0],), daemon=True).start()

        make_room_for_a_school()
        serve(lobby, door, owners, hosts, begin)


def _announce(asked: Launch, links: list[str]) -> None:
    """`links` are the owner's on this computer and, in a class, the teacher's and students'."""
    if not asked.starts_class:
        print(links[0], flush=True)
    elif len(links) == 3:
        print(f"Teacher: {links[1]}\nStudents: {links[2]}", flush=True)
    else:
        raise LaunchError(
            f"Woodshed is running already. Start the class there, or stop it first: {links[0]}"
        )


def _show(asked: Launch, link: str, owners: Owners, window: Window, news: list[str]) -> bool:
    """Whether it was in a window, which has now been closed."""
    if asked.opens == "window":
        try:
            window.show(urljoin(link, owners.window_path))
        except NoWindowError as error:
            print(f"woodshed: {error}", file=sys.stderr, flush=True)
            news.append(str(error))
        else:
            return True
    if asked.opens:
        webbrowser.open(link)
    return False


def _claim(lock: FileLock, links_file: Path) -> list[str] | None:
    """Takes the data folder, or returns the links of the launch that has it."""
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        try:
            lock.acquire(blocking=False)
        except Timeout:
            time.sleep(0.1)  # time for a new owner to remove the links that a crash left
            with suppress(OSError):
                if links := links_file.read_text(encoding="ascii", errors="replace").split():
                    return links
        except OSError as error:
            folder = links_file.parent
            raise LaunchError(f"Cannot write in the folder {folder}: {cause_of(error)}") from None
        else:
            return None
    raise LaunchError(f"Another Woodshed is using {links_file.parent}, and does not answer")


def _forget(links_file: Path) -> None:
    with suppress(OSError):
        links_file.unlink()
