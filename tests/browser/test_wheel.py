"""The wheel, outside the checkout and with no MIDI library.

To try a `woodshed` that you installed yourself, put its path in WOODSHED_PROGRAM.
"""

import io
import json
import os
import re
import subprocess
import zipfile
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from support.dealing import rules_for
from support.file_server import FileServer
from support.site import PLACE, RunningSite
from support.wheel import ROOT, install_wheel
from woodshed.play.plan import Player
from woodshed.ui.shell import double_tap


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONPATH", raising=False)
        folder = tmp_path_factory.mktemp("wheel") / "Zoë's programs"
        folder.mkdir()
        patch.chdir(folder)
        yield os.environ.get("WOODSHED_PROGRAM") or install_wheel(
            folder, ["python-rtmidi", "rtmidi2"]
        )


def tap_unhurried(tab, *names):
    """The real program drops a tap that comes too soon after another, as half of a double tap."""
    for name in names:
        tab.button(name).first.wait_for()
        tab.let_time_pass(double_tap.SECONDS)
        tab.tap(name)


def test_both_games_play_with_their_sounds_fonts_and_staves(program, deal, start_app, open_tab):
    deal(rules_for("major"), [Player("You"), Player("Friend")], "D B B B B", "A E E E E")
    tab = open_tab(start_app(command=[program]), path="/game/1", listening=True)
    tap_unhurried(tab, "Show my cards", "Play D, fits")
    assert tab.ear.pitch_classes(0) == {2}
    tab.open("/lessons/blues")
    tab.see("The blues in F")
    tab.tap("Play Take the A Chord")
    tab.see("Your turn")
    heard = tab.ear.count()
    tap_unhurried(tab, "Hint", re.compile(", suggested$"))
    onset = tab.ear.onset(heard)
    assert tab.ear.between(onset, onset + 0.3).std() > 0.01
    fetched = " ".join(reply.url for reply in tab.answered)
    assert all(f"/{part}.bin" in fetched for part in ("piano", "bass", "drums"))
    assert fetched.count(".ttf") >= 3
    assert [reply.url for reply in tab.answered if reply.status >= 400] == []


def test_the_publish_button_makes_a_site_that_runs(program, start_app, open_tab, tmp_path):
    (lessons := tmp_path / "data" / "lessons").mkdir(parents=True)
    for title in ("Week 3", "The test"):
        (lessons / f"{title}.toml").write_text(f'title = "{title}"\nchords = ["Fm7b5"]')
    tab = open_tab(start_app(command=[program]), path="/lessons")
    tap_unhurried(tab, "Publish", "Week 3")
    tab.see("The course and 1 lesson")
    with zipfile.ZipFile(io.BytesIO(tab.download("Download the site")[1])) as site:
        site.extractall(folder := tmp_path / "served" / PLACE)
    (folder / "blank.html").write_text("<!DOCTYPE html>")
    with closing(FileServer(tmp_path / "served")) as server:
        unzipped = SimpleNamespace(server=server, bytecode=None)
        tab = open_tab(RunningSite(unzipped, tmp_path / "student"), path="/lessons")
        tab.see("From your teacher")
        assert "The test" not in tab.labels()
        tab.tap("Open Week 3")
        tab.see("Hear F half-diminished 7: F A flat C flat E flat")


def test_the_commands_find_everything_that_they_need(program, tmp_path):
    def run(*arguments):
        outcome = subprocess.run([program, *map(str, arguments)], capture_output=True, text=True)
        assert outcome.returncode == 0, outcome.stdout + outcome.stderr
        return outcome.stdout

    data = ("--data-dir", tmp_path / "data")
    listed = [*ROOT.glob("lessons/*.toml"), *ROOT.glob("lessons/tunes/*.toml")]
    assert len(run("lesson", "list", *data).splitlines()) == len(listed)
    run("lesson", "print", "blues", "--what", "chart", "-o", tmp_path / "blues.pdf", *data)
    assert (tmp_path / "blues.pdf").read_bytes().startswith(b"%PDF")
    for game in ("squeeze", "take-the-a-chord"):
        games = ("--bots", "easy,easy", "--games", 1, "--seed", 1, "--records", tmp_path / game)
        run("simulate", game, *games)
        (record,) = (tmp_path / game).iterdir()
        assert json.loads(run("replay", record, "--json"))["over"]
    findings = [json.loads(line) for line in run("doctor", "--json", *data).splitlines()]
    if "WOODSHED_PROGRAM" not in os.environ:
        (midi,) = [finding for finding in findings if finding["check"] == "midi"]
        assert "No MIDI library is installed" in midi["advice"]


def test_every_module_imports_and_none_comes_from_the_checkout(program):
    script = """
import importlib, pkgutil, woodshed
for module in pkgutil.walk_packages(woodshed.__path__, "woodshed."):
    # The binding is for later Pythons, which alone install its library.
    if module.name not in ("woodshed.__main__", "woodshed.midi.rtmidi2_binding"):
        print(ascii(importlib.import_module(module.name).__file__))
"""
    python = Path(program).with_name("python")
    outcome = subprocess.run([python, "-c", script], capture_output=True, text=True)
    assert outcome.returncode == 0, outcome.stderr
    files = outcome.stdout.splitlines()
    assert len(files) > 200 and all("site-packages" in file for file in files)
