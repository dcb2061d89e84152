"""The site's first visit, its life with no network, and its new versions."""

import os
import shutil
from contextlib import closing
from types import SimpleNamespace

import pytest

from support.file_server import FileServer
from support.site import PLACE, RunningSite, listing_of
from woodshed.hosts.publishing.output import write_site

WEEK_3 = 'title = "Week 3"\nchords = ["Fm7b5"]'
_NOTE_PROGRESS = """window.progress = new Set();
new MutationObserver(() => progress.add(document.querySelector("progress")?.value ?? 0))
  .observe(document, {attributeFilter: ["value"], subtree: true});"""


@pytest.fixture
def own_copy(site, tmp_path):
    """The site on a server that the test may stop, with files that it may replace."""
    folder = tmp_path / "served" / PLACE
    shutil.copytree(site.published.folder, folder, copy_function=os.link)
    with closing(FileServer(tmp_path / "served")) as server:
        copy = SimpleNamespace(folder=folder, server=server, bytecode=site.published.bytecode)
        yield RunningSite(copy, tmp_path / "data")


def wait_for_cache(tab, state):
    tab.page.locator(f"html[data-offline={state}]").wait_for(state="attached")


def test_after_one_visit_it_installs_and_works_with_no_network(
    own_copy, start_browser, open_tab, tmp_path
):
    published = own_copy.published
    python = published.folder / listing_of(published.folder)["packs"]["python"]["path"]
    python.rename(tmp_path / "kept")
    python.write_text("<html>This site is blocked</html>")
    context = start_browser()
    asked = []
    context.on("request", lambda request: asked.append(request.url))
    tab = open_tab(own_copy, context=context, scripts=[_NOTE_PROGRESS], waiting=False)
    tab.covered_by("Woodshed could not be fetched")
    (tmp_path / "kept").replace(python)
    with tab.page.expect_event("load"):
        tab.tap("Try again")
    tab.arrive()
    steps = tab.page.evaluate("[...progress]")
    assert len(steps) > 10 and steps == sorted(steps) and steps[-1] > 0.8
    wait_for_cache(tab, "ready")
    tools = context.new_cdp_session(tab.page)
    assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    assert {url for url in asked if not url.removeprefix("blob:").startswith(tab.origin)} == set()
    context.close()

    published.server.close()
    context = start_browser()
    tab = open_tab(own_copy, path="/chords", context=context, listening=True)
    tab.type_into("A symbol", "Abm")
    tab.tap("Hear A flat minor: A flat C flat E flat")
    assert tab.ear.pitch_classes(0, 1.0, 1.5) == {8, 11, 3}


def test_a_new_version_comes_whole_and_waits_for_a_quiet_moment(own_copy, open_tab, tmp_path):
    folder = own_copy.published.folder
    tab = open_tab(own_copy, path="/lessons")
    wait_for_cache(tab, "ready")
    (folder / "blank.html").unlink()
    (folder / own_copy.published.bytecode).unlink()
    write_site(folder, [WEEK_3])
    lessons = folder / listing_of(folder)["packs"]["lessons"]["path"]
    lessons.rename(tmp_path / "late")  # as while a host is still taking the files in

    tab.reload()
    tab.until(lambda: any(lessons.name in path for path in own_copy.published.server.asked))
    assert "Week 3" not in tab.labels()
    tab.tap("Back")
    (tmp_path / "late").rename(lessons)
    tab.page.evaluate("dispatchEvent(new Event('online'))")
    wait_for_cache(tab, "newer")
    tab.tap_in_more("Lessons")  # the page is in use, so it goes on
    tab.button("New lesson").wait_for()
    assert "Week 3" not in tab.labels()

    tab.page.goto("about:blank")
    write_site(folder, [WEEK_3.replace("3", "4")])
    tab.page.goto(f"{tab.root}#/lessons")
    tab.see("Week 4")  # with no tap, in the same visit
