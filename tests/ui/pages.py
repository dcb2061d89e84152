"""A page with no browser: the app's own Flet session, read back from what it would send."""

import asyncio
import re
from contextvars import Context

import flet as ft
import msgpack
from flet.messaging.protocol import configure_encode_object_for_msgpack

from woodshed.server.page_line import PageLine
from woodshed.ui.lobby import Caller, Lobby
from woodshed.ui.screens.tables import table_screen
from woodshed.ui.table.place import Place
from woodshed.ui.widgets.chrome import top_bar

_encode = configure_encode_object_for_msgpack(ft.BaseControl)


class Page:
    def __init__(self, studio, size=(1366, 768)):
        self.sent = []
        self._context = Context()
        self._line = PageLine(Lobby(studio, door=None), Caller("device", "", is_owner=True))
        self._context.run(self._line.attach, self, {"width": size[0], "height": size[1]})
        self.visit = self._line.session.page.data

    def write(self, packed):
        self.sent.append(packed)

    def cut(self):
        pass

    def run(self, action, *arguments):
        return self._context.run(action, *arguments)

    def sit(self, table, token, **more):
        """As in a class. With no token, as the projector."""

        def bar(title, subtitle, extras):
            return top_bar(self.visit, title, subtitle, None, extras)

        return self.show(table, Place(token, bar, **more))

    def show(self, table, place=None):
        self.screen = self.run(table_screen, self.visit, table, place)
        self.run(self.visit.show, self.screen)
        return self

    def close(self):
        self.run(self.visit.depart)
        self._line.close()

    def labels(self):
        """Every word that the page holds, whether or not it can be seen."""
        controls = _controls(self._tree())
        return [c[name] for c in controls for name in ("label", "value") if name in c]

    def shows(self, pattern):
        return any(re.search(pattern, str(label)) for label in self.labels())

    def buttons(self):
        controls = _controls(self._tree())
        return {c["content"]["label"]: c["_i"] for c in controls if c.get("on_click")}

    async def see(self, pattern):
        await until(lambda: self.shows(pattern), lambda: f"no {pattern} in {self.labels()}")

    async def tap(self, pattern, times=1):
        def found():
            return [i for label, i in self.buttons().items() if re.search(pattern, label)]

        await until(found, lambda: f"no {pattern} in {list(self.buttons())}")
        self.visit._tapped_at, target = 0.0, found()[0]
        for _ in range(times):
            self._line.dispatch(target, "click", None)
            await settle()

    def _tree(self):
        packed = msgpack.packb(self._line.session.page.views, default=_encode)
        return msgpack.unpackb(packed, strict_map_key=False)


async def settle():
    for _ in range(4):
        await asyncio.sleep(0)


async def until(condition, complaint=lambda: "it never happened"):
    for _ in range(3000):
        await settle()
        if condition():
            return
        await asyncio.sleep(0.01)
    raise AssertionError(complaint())


def _controls(sent):
    if isinstance(sent, dict) and "_c" in sent:
        yield sent
    if isinstance(sent, dict | list):
        for part in sent.values() if isinstance(sent, dict) else sent:
            yield from _controls(part)
