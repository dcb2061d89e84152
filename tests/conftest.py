import os
from contextlib import closing

import pytest
from hypothesis import settings

from support.memory_host import memory_app
from support.running import RunningApp
from woodshed.games import register_games
from woodshed.lessons.library import Library
from woodshed.play.open_tables import OpenTables
from woodshed.store.database import Database

pytest_plugins = ["support.jack", "support.toy_game"]

# Tests run side by side, and numpy's own threads would only fight them for the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

register_games()

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI, a test that cannot run has failed."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr[-1]}"
    return report


@pytest.fixture
def app(tmp_path, caplog):
    """In memory, with its lessons under `tmp_path`. An error that it logs fails the test."""
    tables = OpenTables(Database(), Library(tmp_path))
    with closing(tables.database), closing(memory_app(tables)) as app:
        yield app
    assert [record for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


@pytest.fixture
def start_app(tmp_path):
    apps = []

    def start(*arguments, folder=tmp_path / "data", **more):
        apps.append(RunningApp(folder, *arguments, **more))
        return apps[-1]

    yield start
    for app in apps:
        errors = app.stop()[1]
        assert "Traceback" not in errors, errors
