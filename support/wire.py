"""A page with no browser: it speaks Flet's protocol, and keeps the controls that it is sent."""

import asyncio
import json
import re
import time
from contextlib import suppress
from http.cookies import SimpleCookie

import httpx
import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

REGISTER, PATCH, EVENT, SET, CALL = 1, 2, 3, 4, 5
PAGE = 1
_REPLACE, _ADD, _REMOVE, _MOVE = range(4)
_PATIENCE = 45


def page_time():
    """In milliseconds, on a clock that is not the server's."""
    return 1000 * time.monotonic() + 7_654_321


class Device:
    """A browser's cookies, over several pages and requests."""

    def __init__(self, app, host="127.0.0.1", **headers):
        self.authority = f"{host}:{app.port}"
        self.headers = {name.replace("_", "-"): value for name, value in headers.items()}

    def request(self, path, method="GET", **more):
        address = f"http://{self.authority}{path}"
        reply = httpx.request(
            method, address, headers=self.headers, trust_env=False, verify=False, timeout=45, **more
        )
        self._keep(reply.headers)
        return reply

    async def socket(self, path="/ws", **more):
        socket = await connect(
            f"ws://{self.authority}{path}",
            additional_headers=self.headers,
            proxy=None,
            ping_interval=None,
            open_timeout=_PATIENCE,
            close_timeout=1,
            max_size=None,
            **more,
        )
        self._keep(socket.response.headers)
        return socket

    async def open(self, route="/", session=None, size=(360, 640), **more):
        page = WirePage(await self.socket(**more))
        reported = {"route": route, "width": size[0], "height": size[1], "web": True}
        await page.send(REGISTER, {"session_id": session, "page_name": "", "page": reported})
        await page.until(page.labels)
        return page

    def _keep(self, headers):
        for morsel in SimpleCookie(headers.get("set-cookie", "")).values():
            self.headers["cookie"] = f"{morsel.key}={morsel.value}"


class WirePage:
    def __init__(self, socket):
        self.socket, self.session, self.root = socket, None, {}
        self.listeners = []  # each is given every frame, as it arrives
        self.told = []  # the messages to the page's own scripts
        self.sent = self.received = 0  # frames
        self._controls, self._news = {}, asyncio.Event()
        self.reading = asyncio.create_task(self._read())

    async def send(self, action, body):
        self.sent += 1
        await self.socket.send(b"\0" + msgpack.packb([action, body]))

    async def say(self, kind, **fields):
        """As the page's own scripts do."""
        self.sent += 1
        await self.socket.send(json.dumps({"kind": kind, "now": page_time()} | fields))

    def last_told(self, kind):
        return next((message for message in reversed(self.told) if message["kind"] == kind), None)

    async def event(self, target, name, data=None):
        await self.send(EVENT, {"target": target, "name": name, "data": data})

    async def go(self, route):
        await self.send(SET, {"id": PAGE, "props": {"route": route}})
        await self.event(PAGE, "route_change", {"route": route})

    def labels(self):
        return [words for control, _ in _walk(self.root) if (words := _words(control))]

    def shows(self, pattern):
        labels = (_words(control) for control, _ in _walk(self.root))
        return next((words for words in labels if words and re.search(pattern, words)), None)

    def buttons(self):
        """The id of each that can be tapped, by its label."""
        return {
            control["label"]: button["_i"]
            for control, button in _walk(self.root)
            if button and control.get("label") and not button.get("disabled")
        }

    def button(self, pattern):
        return next(
            (id_ for label, id_ in self.buttons().items() if re.search(pattern, label)), None
        )

    def menu_item(self, words):
        items = (control for control, _ in _walk(self.root) if control["_c"] == "PopupMenuItem")
        return next((item["_i"] for item in items if _words(item["content"]) == words), None)

    def picker(self, pattern):
        """The id of the file picker that a button with such a label opens."""
        for control, _ in _walk(self.root):
            if "action" in control and re.search(pattern, control["content"]["label"]):
                return control["action"]["service_id"]
        return None

    def links(self):
        return [control["url"]["url"] for control, _ in _walk(self.root) if "url" in control]

    async def until(self, find):
        try:
            async with asyncio.timeout(_PATIENCE):
                while not (found := find()):
                    assert not self.reading.done(), f"closed, {self.reading.exception()}"
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            raise AssertionError(f"still showing {self.labels()}") from None
        return found

    async def see(self, pattern):
        return await self.until(lambda: self.shows(pattern))

    async def tap(self, pattern):
        await self.event(await self.until(lambda: self.button(pattern)), "click")

    async def choose(self, words):
        """An item of a menu."""
        await self.event(await self.until(lambda: self.menu_item(words)), "click")

    async def field(self, label):
        def find():
            fields = (control for control, _ in _walk(self.root) if control["_c"] == "TextField")
            return next((field["_i"] for field in fields if field.get("label") == label), None)

        return await self.until(find)

    async def type_into(self, label, words):
        field = await self.field(label)
        await self.send(SET, {"id": field, "props": {"value": words}})
        await self.event(field, "change", words)

    async def closed(self):
        await asyncio.wait_for(asyncio.shield(self.reading), _PATIENCE)

    async def close(self):
        await self.socket.close()
        await self.closed()

    async def _read(self):
        try:
            with suppress(ConnectionClosed):
                async for frame in self.socket:
                    self.received += 1
                    for listener in self.listeners:
                        listener(frame.encode() if isinstance(frame, str) else frame)
                    if isinstance(frame, str):
                        self.told.append(told := json.loads(frame))
                        if told["kind"] == "catch up":
                            await self.say("caught up", number=told["number"])
                    else:
                        await self._take(*msgpack.unpackb(frame[1:], strict_map_key=False))
                    self._news.set()
        finally:
            self._news.set()

    async def _take(self, action, body):
        if action == REGISTER:
            self.session, self.root = body["session_id"], body["page_patch"]
            self._note(self.root)
        elif action == PATCH:
            self._patch(self._controls[body["id"]], *body["patch"])
        elif action == CALL:
            if body["name"] == "push_route":
                await self.go(body["args"]["route"])
            answer = {name: body[name] for name in ("control_id", "call_id")}
            await self.send(CALL, answer | {"result": None, "error": None})
        else:
            raise AssertionError(f"the server sent {action}: {body}")

    def _patch(self, control, tree, *operations):
        paths = dict(_paths(tree, ()))

        def holder(number):
            found = control
            for step in paths[number]:
                found = found[step]
            return found

        for kind, number, key, *more in operations:
            if kind in (_REMOVE, _MOVE):
                value = holder(number).pop(key)
                if kind == _REMOVE:
                    continue
                number, key = more
            else:
                self._note(value := more[0])
            if kind != _REPLACE and isinstance(holder(number), list):
                holder(number).insert(key, value)
            else:
                holder(number)[key] = value

    def _note(self, value):
        for control, _ in _walk(value):
            self._controls[control["_i"]] = control
            key = control.get("key")
            assert not isinstance(key, int) or key < 2**32, "Safari and Firefox cannot read that"


def _paths(tree, path):
    yield tree[0], path
    for step, branch in (tree[1] if len(tree) > 1 else {}).items():
        yield from _paths(branch, (*path, step))


def _walk(value):
    """Every control, with the button that it is in."""
    waiting = [(value, None)]
    while waiting:
        value, button = waiting.pop()
        if type(value) is list:
            waiting += [(item, button) for item in reversed(value)]
        elif type(value) is dict and "_c" in value:
            button = value if value.get("on_click") else button
            yield value, button
            waiting += [(item, button) for item in value.values() if type(item) in (dict, list)]


def _words(control):
    words = control.get("value" if control["_c"] == "Text" else "label")
    return words if isinstance(words, str) else None
