import re
from contextlib import closing

from support.driving import PHONE
from support.hosts import on_both_hosts
from woodshed.practice.preferences import prefer
from woodshed.store.database import FILE_NAME, Database
from woodshed.store.profiles import current_person


@on_both_hosts
def test_a_lessons_guitar_is_played_by_finger_and_by_keyboard(tmp_path, start_host, open_tab):
    folder = tmp_path / "data"
    (folder / "lessons").mkdir(parents=True)
    lesson = 'title = "One"\nchords = ["C7"]\n[display]\nfretboard = "guitar"'
    (folder / "lessons" / "one.toml").write_text(lesson)
    with closing(Database(folder / FILE_NAME)) as database:
        prefer(database, current_person(database), lesson="my-one")
    tab = open_tab(start_host(), PHONE, "/practice/play")
    for place in ("A string, fret 3", "D string, fret 2", "G string, open"):
        tab.tap(re.compile(f"^{place}:"))
    tab.tap("Check")
    tab.see(re.compile("^A right shape: A string fret 3, finger 3; D string fret 2, finger 2"))
    tab.tap("Try again")
    tab.button(re.compile("^A string, fret 3:")).wait_for()
    for key in "x32310":
        tab.press(key)
    tab.tap("Check")
    tab.see(re.compile("^Right. C dominant 7"))
