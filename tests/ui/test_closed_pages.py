"""A page that has closed is freed with no help from the garbage collector."""

import asyncio
import gc
import time
from collections import Counter
from contextvars import Context
from types import SimpleNamespace

import flet as ft
import pytest
from flet.controls.object_patch import DiffBuilder

from support.pages import settle
from woodshed.hosts.connection import unlink_changes
from woodshed.hosts.server import capacity, page_connection
from woodshed.hosts.server.page_connection import PageConnection
from woodshed.play.plan import Plan
from woodshed.ui.shell.session import Caller, PageSession, Screen

ROUTES = ("/", "/chords", "/settings", "/game/1", "/game/2", "/practice/play", "/progress", "/new")
ROUTES += ("/practice/spell", "/practice/name", "/practice/squeeze", "/history", "/lessons/blues")


@pytest.fixture
def no_collector():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def alive():
    kinds = (PageConnection, PageSession, Screen, ft.TextButton)
    return Counter(type(it).__name__ for it in gc.get_objects() if issubclass(type(it), kinds))


@pytest.mark.parametrize("cut_off", [False, True], ids=["after its browser left", "while in use"])
def test_a_closed_page_is_freed(app, monkeypatch, no_collector, caplog, cut_off):
    async def visit(app, route):
        line = PageConnection(app, Caller("device", "", is_owner=True))
        wire = SimpleNamespace(write=len, cut=lambda: None)
        line.attach(wire, {"route": route, "width": 1366, "height": 768, "web": True})
        await settle()
        assert line.session.page.data.notice == ""
        if cut_off:
            line.close()
        await line.detach()
        if not cut_off:
            line.close()

    async def visit_all():
        for game in ("squeeze", "take-the-a-chord"):
            app.open_tables.start(Plan.usual(game))
        before = alive()
        for route in ROUTES:
            await asyncio.create_task(visit(app, route), context=Context())
        for _ in range(200):
            if not (left := alive() - before):
                break
            await asyncio.sleep(0.1)
        assert left == {}

    monkeypatch.setattr(page_connection, "_SECONDS_TO_UNWIND", 0.1)
    monkeypatch.setattr(DiffBuilder, "teardown", unlink_changes)
    asyncio.run(visit_all())
    assert caplog.text == ""


def test_a_stall_does_not_take_a_page_apart_before_it_has_closed(app, monkeypatch):
    async def close_and_stall():
        line = PageConnection(app, Caller("device", "", is_owner=True))
        line.session.page.on_close = lambda: closed.append(True)
        line.close()
        time.sleep(0.02)
        while vars(line.session):
            await asyncio.sleep(0.01)

    closed = []
    monkeypatch.setattr(page_connection, "_SECONDS_TO_UNWIND", 0.01)
    pytest.importorskip("uvloop").run(close_and_stall())  # its timers go before waiting tasks
    assert closed == [True]


def test_the_rest_is_collected_only_when_no_class_would_wait(monkeypatch):
    async def close_many():
        sweeper = capacity.Sweeper(lambda: connected.pop(0))
        for _ in range(150):
            sweeper.note_closed_page()
        while connected:
            assert swept == []
            await asyncio.sleep(0)
        assert swept == [True]

    connected, swept = [35, 35, 1], []
    monkeypatch.setattr(capacity, "_SECONDS_TO_SWEEP", 0)
    monkeypatch.setattr(gc, "collect", lambda: swept.append(True))
    asyncio.run(close_many())
