from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from support.dealing import stacked_deck
from support.driving import PHONE, Tab, chromium_path, launch_chromium
from support.site import PublishedSite, RunningSite, SiteTab
from support.sparing import FEW_FRAMES, FLAGS, NO_PIXELS, SMALL_AND_STILL
from woodshed.games.squeeze.records import record_of
from woodshed.play.open_tables import OpenTables
from woodshed.store.database import FILE_NAME, Database
from woodshed.store.settings import Settings, save_settings

expect.set_options(timeout=45_000)


@pytest.fixture(scope="module")
def playwright():
    if not chromium_path():
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def browser(playwright):
    with closing(launch_chromium(playwright, flags=FLAGS)) as browser:
        yield browser


@pytest.fixture
def start_browser(playwright, tmp_path):
    """A phone's browser with its storage in the folder `profile`. It returns the one context."""
    contexts, profile = [], tmp_path / "profile"

    def start():
        options = SMALL_AND_STILL | {"viewport": {"width": PHONE[0], "height": PHONE[1]}}
        contexts.append(launch_chromium(playwright, profile, FLAGS, **options))
        return contexts[-1]

    start.profile = profile
    yield start
    for context in contexts:
        context.close()


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    site = PublishedSite(tmp_path_factory.mktemp("served"))
    with closing(site.server):
        yield site


@pytest.fixture
def site(published, browser, tmp_path):
    """Its first tab starts with what is then in the test's data folder."""
    if not published.bytecode:
        tab = SiteTab(browser, RunningSite(published, tmp_path / "nothing"), **SMALL_AND_STILL)
        with tab.context:
            published.lend_bytecode(tab)
    return RunningSite(published, tmp_path / "data")


@pytest.fixture
def host():
    """The server, unless a test is marked `on_both_hosts`."""
    return "server"


@pytest.fixture
def start_host(host, request):
    if host == "site":
        return lambda: request.getfixturevalue("site")
    return request.getfixturevalue("start_app")


@pytest.fixture
def open_tab(browser):
    tabs = []

    def open_tab(app, *arguments, **options):
        """Its pixels are drawn only if it is given a `device_scale_factor`."""
        sparing = [FEW_FRAMES] if "device_scale_factor" in options else [FEW_FRAMES, NO_PIXELS]
        options = SMALL_AND_STILL | options | {"scripts": [*sparing, *options.get("scripts", ())]}
        kind, where = (SiteTab, app) if isinstance(app, RunningSite) else (Tab, app.port)
        tabs.append(kind(browser, where, *arguments, **options))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.context.close()
        ours = (tab.origin, "blob:", *tab.framed_by)
        assert [reply.url for reply in tab.answered if not reply.url.startswith(ours)] == []
        assert getattr(tab, "errors", []) == []


@pytest.fixture
def deal(tmp_path):
    """Saves a game with these hands, for the app to find as game 1."""

    def deal(rules, players, *hands, stock="", level="learn"):
        (tmp_path / "data").mkdir()
        deck = stacked_deck(rules, *hands, stock=stock)
        record = record_of(rules, tuple(player.name for player in players), deck)
        with closing(Database(tmp_path / "data" / FILE_NAME)) as database:
            OpenTables(database).seat("Test", record, players, [level] * len(players))
            save_settings(database, Settings(speed="fast"))

    return deal
