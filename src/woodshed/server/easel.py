"""Draws staves and keyboards in a process of its own, and keeps the latest.

The engraver holds Python's lock while it works, so on a thread it would stall every page.
"""

import asyncio
import pickle
import signal
import subprocess
import sys
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pkgutil import resolve_name

from woodshed.theory.display import Display, shown_as

_MOST_PICTURES = 1500  # about 20 MB


class Easel:
    def __init__(self) -> None:
        self._pictures: OrderedDict[str, asyncio.Future[bytes]] = OrderedDict()
        self._courier = ThreadPoolExecutor(max_workers=1, thread_name_prefix="pictures")
        self._process: subprocess.Popen[bytes] | None = None

    async def png(self, name: str, drawing: str, display: Display, *arguments: object) -> bytes:
        """`drawing` names a function in `notation`, which this process then need not import."""
        if (picture := self._pictures.get(name)) is None:
            order = pickle.dumps((drawing, display, arguments))
            picture = asyncio.wrap_future(self._courier.submit(self._fetch, order))
            self._pictures[name] = picture
        self._pictures.move_to_end(name)
        if len(self._pictures) > _MOST_PICTURES:
            self._pictures.popitem(last=False)
        try:
            return await asyncio.shield(picture)
        except Exception:
            self._pictures.pop(name, None)
            raise

    def close(self) -> None:
        self._courier.shutdown(cancel_futures=True)
        self._end_process()

    def _fetch(self, order: bytes) -> bytes:
        if self._process is None or self._process.poll() is not None:
            self._end_process()
            # -P keeps the working folder off the path: a lesson folder may hold anything.
            command = [sys.executable, "-P", "-m", __name__]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._process.stdin and self._process.stdout
        try:
            self._process.stdin.write(order)
            self._process.stdin.flush()
            png: bytes = pickle.load(self._process.stdout)
        except (OSError, EOFError):  # it has said why, and the next picture gets a new one
            self._end_process()
            raise
        return png

    def _end_process(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            with suppress(OSError):
                process.communicate()


def _draw_to_order() -> None:
    """Ends when its pipes close, which they do even if the app is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches it too, and is for the app
    with (
        suppress(EOFError, BrokenPipeError, pickle.UnpicklingError),
        open(sys.stdout.fileno(), "wb", closefd=False) as replies,
    ):
        while True:
            drawing, display, arguments = pickle.load(sys.stdin.buffer)
            with shown_as(display):
                pickle.dump(resolve_name(f"woodshed.notation.{drawing}")(*arguments), replies)
            replies.flush()


if __name__ == "__main__":
    _draw_to_order()
