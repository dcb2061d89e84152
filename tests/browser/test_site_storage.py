"""The site loses nothing: see "Storage" in docs/publishing.md."""

import json
from contextlib import closing

import psutil
import pytest

from support.dealing import rules_for
from support.driving import PHONE
from support.file_server import FileServer
from support.site import RunningSite
from support.site_storage import store_folder
from woodshed.play.plan import Player
from woodshed.practice.preferences import prefer
from woodshed.store.database import FILE_NAME, Database
from woodshed.store.profiles import current_person

ANSWERS = "SELECT response, correct FROM answers WHERE skill = 'spell' ORDER BY id"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"
_IS_IN_SIGHT = """import gc
gc.unfreeze()
next(it for it in gc.get_objects() if type(it).__name__ == "PageSession")._present"""
_HOLD_THE_STORE = """async () => {
  const request = indexedDB.open(`woodshed ${new URL(".", location)}`);
  await new Promise((done) => { request.onsuccess = done; });
  const store = request.result.transaction("rows", "readwrite").objectStore("rows");
  window.isHeld = true;
  (function hold() { if (window.isHeld) store.count().onsuccess = hold; })();
}"""
# Chromium takes the room that it last found for granted, until a write needs more than that.
ROOM = 50_000_000
_OVERFILL = """async (size) => {
  const request = indexedDB.open("filling");
  request.onupgradeneeded = () => request.result.createObjectStore("filling");
  await new Promise((done) => { request.onsuccess = request.onerror = done; });
  if (request.error) return "could not open";
  const writing = request.result.transaction("filling", "readwrite");
  writing.objectStore("filling").put(new Blob([new Uint8Array(size)]), 1);
  await new Promise((done) => { writing.onabort = writing.oncomplete = done; });
  return writing.error?.name;
}"""


@pytest.fixture
def drill(deal, tmp_path):
    """A game is under way, and Spell it asks for F half-diminished."""
    deal(rules_for("m7"), [Player("You"), Player("Sax", "easy")], "D A F# B B", "F G G G E")
    (lessons := tmp_path / "data" / "lessons").mkdir()
    (lessons / "one.toml").write_text('title = "One"\nchords = ["Fm7b5"]')
    with closing(Database(tmp_path / "data" / FILE_NAME)) as database:
        prefer(database, current_person(database), lesson="my-one")
    return "/practice/spell"


def answer(tab, notes):
    tab.type_into("Your notes", f"{notes}\n")


def kill(profile):
    ours = psutil.Process().children(recursive=True)
    (browser,) = [
        process
        for process in ours
        if process.status() != psutil.STATUS_ZOMBIE
        and f"--user-data-dir={profile}" in process.cmdline()
        and "--type=" not in " ".join(process.cmdline())
    ]
    for process in [*browser.children(recursive=True), browser]:
        process.kill()


def test_what_was_shown_outlasts_a_reload_and_a_killed_browser(
    drill, site, start_browser, open_tab
):
    tab = open_tab(site, path=drill, context=start_browser())
    answer(tab, "F Ab B Eb")
    tab.see("Right sound, but")
    tab.reload()
    assert tab.path == drill and site.read(ANSWERS) == [("F Ab B Eb", 0)]

    tab.page.goto(f"{tab.root}#/game/1")
    tab.tap("Play D, fits")
    tab.see("Sax played F")
    kill(start_browser.profile)

    tab = open_tab(site, context=start_browser())
    tab.tap("Continue your game")
    tab.see("Hear the table: D F")
    assert site.read(ANSWERS) == [("F Ab B Eb", 0)]


def test_a_mark_waits_until_it_is_stored_and_a_full_device_harms_nothing(
    drill, site, start_browser, open_tab
):
    def allow(size):
        quota = {"origin": f"http://127.0.0.1:{site.port}", "quotaSize": size}
        tools.send("Storage.overrideQuotaForOrigin", quota)

    context = start_browser()
    tools = context.new_cdp_session(context.pages[0])
    allow(ROOM)
    tab = open_tab(site, path=drill, context=context)
    tab.page.evaluate(_HOLD_THE_STORE)
    answer(tab, "F Ab B Eb")
    count = "import sqlite3; sqlite3.connect('/data/woodshed.db').execute(%r).fetchall()[0][0]"
    tab.until(lambda: tab.python(count % "SELECT count(*) FROM answers"))
    tab.let_time_pass(1)  # in which it would have been shown
    assert "Right sound" not in tab.labels()
    tab.page.evaluate("isHeld = false")
    tab.see("Right sound, but")

    tab.tap("Next")
    allow(1)
    assert tab.page.evaluate(_OVERFILL, ROOM) == "QuotaExceededError"
    answer(tab, "F Ab Cb Eb")
    tab.covered_by("This device's storage is full")
    assert site.read(ANSWERS) == [("F Ab B Eb", 0)]
    tab.until(lambda: not tab.python(_IS_IN_SIGHT))  # so no timer runs
    allow(ROOM)
    tab.tap("Try again")
    tab.see("Right. F half-diminished 7 is")
    assert site.read(ANSWERS) == [("F Ab B Eb", 0), ("F Ab Cb Eb", 1)]
    tab.until(lambda: tab.python(_IS_IN_SIGHT))

    tab.tap("Next")
    allow(1)
    assert tab.page.evaluate(_OVERFILL, ROOM) == "QuotaExceededError"
    tab.tap("Show me")
    tab.tap("Carry on without saving")
    # Another tab would have to stop this one to get the lock.
    tab.until(lambda: not tab.page.evaluate("navigator.locks.query()")["held"])


def test_a_damaged_database_is_set_aside_and_a_frame_is_told_of(site, open_tab, tmp_path):
    (tmp_path / "data" / "lessons").mkdir(parents=True)
    (tmp_path / "data" / "lessons" / "mine.toml").write_text('title = "Mine"\nchords = ["C"]')
    tab = open_tab(site, waiting=False)
    tab.page.goto(f"{tab.root}blank.html")
    (tmp_path / "data" / "woodshed.db").write_bytes(b"damaged" * 1000)
    store_folder(tab.page, tmp_path / "data")
    tab.page.goto(tab.root)
    with tab.page.expect_event("load"):
        tab.tap("Start again")
    tab.arrive()
    tab.see("Your lessons are only in this browser")
    assert [path.read_bytes()[:7] for path in site.saved().glob("damaged-*/*")] == [b"damaged"]

    with closing(school := FileServer(site.published.folder)):
        tab.framed_by = [f"http://127.0.0.1:{school.port}"]
        tab.page.goto(f"{tab.framed_by[0]}/blank.html")
    tab.page.set_content(f'<iframe src="{tab.root}" width="800" height="600"></iframe>')
    tab.page.frame_locator("iframe").get_by_text("Woodshed is inside another site").wait_for()


def test_one_tab_has_a_sites_data_and_another_site_has_its_own(drill, site, open_tab, tmp_path):
    first = open_tab(site, path=drill)
    second = open_tab(site, path=drill, context=first.context, waiting=False)
    second.covered_by("Woodshed is open in another tab")
    answer(first, "F Ab B Eb")
    first.see("Right sound, but")
    second.tap("Use it here")
    first.covered_by("Woodshed is now open in another tab")
    second.arrive()
    answer(second, "F Ab Cb Eb")
    second.see("Right. ")

    (site.published.served / "other").symlink_to(site.published.folder)
    other = RunningSite(site.published, tmp_path / "other", "other")
    open_tab(other, path="/history", context=first.context).see("No games yet")
    assert other.read("SELECT count(*) FROM answers") == [(0,)]
    assert site.read(ANSWERS) == [("F Ab B Eb", 0), ("F Ab Cb Eb", 1)]


def test_with_no_storage_it_says_so_first_and_then_plays(site, start_browser, open_tab):
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (start_browser.profile / "Default").mkdir(parents=True)
    (start_browser.profile / "Default" / "Preferences").write_text(json.dumps(blocked))
    site.is_prepared = True  # there is nowhere to put anything
    tab = open_tab(site, context=start_browser(), waiting=False)
    tab.covered_by("Nothing will be saved")
    tab.tap("Carry on")
    tab.arrive()
    tab.tap("Play Squeeze")
    tab.see("Your turn")
    with tab.page.expect_event("dialog") as warning:
        tab.page.close(run_before_unload=True)
    assert warning.value.type == "beforeunload"


def test_a_profile_goes_to_a_laptop_and_comes_back_to_an_iphones_home_screen(
    drill, site, start_app, open_tab, tmp_path
):
    tab = open_tab(site, PHONE, drill, user_agent=IPHONE)
    answer(tab, "F Ab B Eb")
    tab.see("Right sound, but")
    tab.page.goto(f"{tab.root}#/")
    tab.tap("Keep it")
    name, saved = tab.download("Save a file")
    tab.page.close()

    tab = open_tab(start_app(folder=tmp_path / "laptop"), path="/profiles")
    tab.upload("Import", **{name: saved})
    tab.tap("Yes, put them together")
    tab.see("Added 1 answer, 1 game and 1 lesson to You.")
    _, returned = tab.download("Export")
    tab.page.close()

    empty = RunningSite(site.published, tmp_path / "empty")
    tab = open_tab(empty, PHONE, user_agent=IPHONE, scripts=["navigator.standalone = true;"])
    tab.upload("Open file", **{name: returned})
    tab.see("Your work is in a file too.")
    tab.button("Continue your game").wait_for()
    assert tab.download("Save again")[1] == saved
    assert b"F Ab B Eb" in saved and b"Fm7b5" in saved
