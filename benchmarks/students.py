"""Students with no browser, who play at their tables and fetch what a browser would."""

import asyncio
import re
import time

from tests.wire import Device

MOVE_EVERY = 3.0
_ASSET = re.compile(rb"(?:sound|staff|keyboard|solo)/[\w/-]+\.(?:wav|png)")
_ONE_UPDATE = 0.02  # frames closer together than this are parts of one
# In order of preference. Each is a whole move in one tap, and is never wrong.
_MOVES = ("^Play (?!wild).*, fits$", "^Keep it and pass", "^No card fits", "^Play (?!again|wild)")


class Student:
    def __init__(self, app, name):
        self.device, self.name, self.page = Device(app), name, None
        self.redraws = []  # when each arrived
        self._port, self._fetched, self._wanted = app.port, set(), asyncio.Queue()
        self._fetching = asyncio.create_task(self._fetch())

    async def join(self, code):
        await self.open(f"/join/{code}")
        await self.page.type_into("Your name", self.name)
        await self.page.tap("^Join$")
        await self.page.see("You are in")

    async def open(self, route):
        self.page = await self.device.open(route)
        self.page.listeners.append(self._hear)

    def move(self):
        """The button to tap, if it is their turn."""
        if not self.page.shows("^Your turn"):
            return None
        buttons = self.page.buttons()
        legal = [label for label in buttons if "must follow" not in label]
        choices = (label for pattern in _MOVES for label in legal if re.search(pattern, label))
        return buttons.get(next(choices, None))

    def updated_after(self, moment):
        times = [at for at in self.redraws if at > moment]
        while len(times) > 1 and times[1] - times[0] < _ONE_UPDATE:
            times.pop(0)
        return times[0] if times else float("inf")

    def _hear(self, frame):
        if b"sound/" not in frame and frame[2] == 2:  # a patch, and not just for the speakers
            self.redraws.append(time.perf_counter())
        for address in set(_ASSET.findall(frame)) - self._fetched:
            if address.endswith(b".png"):
                self._fetched.add(address)
            self._wanted.put_nowait(address)

    async def _fetch(self):
        """Bare HTTP, since a client library would cost more than the server does."""
        address = await self._wanted.get()
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        try:
            while True:
                writer.write(b"GET /%s HTTP/1.1\r\nHost: localhost\r\n\r\n" % address)
                head = await reader.readuntil(b"\r\n\r\n")
                assert head.startswith(b"HTTP/1.1 200"), (address, head)
                await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
                address = await self._wanted.get()
        finally:
            writer.close()

    async def leave(self):
        if not self._fetching.cancel():
            self._fetching.result()
        await self.page.close()


async def play(table, start, until):
    """Moves every few seconds. Returns how long each took to reach the last of the seats."""
    delays, due = [], start
    while due < until:
        await asyncio.sleep(due - time.perf_counter())
        due += MOVE_EVERY
        for student in table:
            if again := student.page.button("^Play again"):
                await student.page.event(again, "click")
            elif button := student.move():
                tapped = time.perf_counter()
                await student.page.event(button, "click")
                await asyncio.sleep(MOVE_EVERY - 0.5)
                delays.append(max(seat.updated_after(tapped) for seat in table) - tapped)
                break
    return delays
