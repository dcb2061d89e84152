from contextlib import closing

import pytest
from playwright.sync_api import expect

from support.driving import PHONE
from support.hosts import on_both_hosts
from woodshed.notation.staff import chord_on_a_staff
from woodshed.practice.preferences import prefer
from woodshed.store.database import FILE_NAME, Database
from woodshed.store.profiles import current_person

KEYS = {
    "F": "Key F 4",
    "Ab": "Key G sharp or A flat 4",
    "B": "Key B 4",
    "Eb": "Key D sharp or E flat 5",
}
BY_EAR = [{5, 8, 11, 3}, {5, 9, 0, 3}, {5, 9, 0, 4}]  # Fø7, F7 and Fmaj7


@pytest.fixture
def practise(tmp_path, start_host, open_tab):
    """On a lesson of one chord, so that a drill asks it twice, and once more for a miss."""

    def practise(path, *size, listening=False, chords='chords = ["Fm7b5"]', **preferences):
        folder = tmp_path / "data"
        (folder / "lessons").mkdir(parents=True)
        (folder / "lessons" / "one.toml").write_text(f'title = "One"\n{chords}')
        with closing(Database(folder / FILE_NAME)) as database:
            prefer(database, current_person(database), lesson="my-one", **preferences)
        practise.app = start_host()
        return open_tab(practise.app, *size, path=path, listening=listening)

    return practise


@pytest.fixture
def saved(practise):
    query = "SELECT response, correct, first_try FROM answers WHERE skill = ? ORDER BY id"
    return lambda skill: practise.app.read(query, skill)


def tap_all(tab, *names):
    for name in names:
        tab.tap(name)


def words_after(tab, start):
    label = tab.labelled(start).evaluate("(it) => it.getAttribute('aria-label') || it.textContent")
    return label.partition(start)[2].replace(" flat", "b").rstrip(".").split()


def press_enter_on(tab, name):
    """Only once the focus has got there by itself."""
    tab.button(name).and_(tab.page.locator(":focus")).wait_for()
    tab.press("Enter")


def type_answer(tab, words):
    tab.wait_for_focused_field()
    tab.page.keyboard.type(words + "\n", delay=40)


@on_both_hosts
def test_spell_it_and_hear_it_by_keyboard_alone(practise, saved):
    tab = practise("/practice/spell", listening=True)
    type_answer(tab, "F Ab B X")
    tab.see('"X" is not a note')
    tab.wait_for_focused_field()  # the typo can be mended with no tap
    tab.page.keyboard.press("Control+A")
    type_answer(tab, "F Ab B Eb")
    tab.see("Right sound, but the fifth of F is a kind of C: C flat, not B.")
    assert saved("spell") == [("F Ab B Eb", 0, 1)]
    for _ in range(2):
        press_enter_on(tab, "Next")
        type_answer(tab, "eb cb ab f")
        tab.see("Right. F half-diminished 7 is")
    press_enter_on(tab, "Next")
    tab.see("1 of 2 right at the first try")

    tab.tap("Other drills")
    tab.button("Hear it").wait_for()
    sounds = tab.ear.count()
    tab.tap("Hear it")
    for is_right in (False, True, True):
        heard = tab.ear.pitch_classes(sounds)
        right = BY_EAR.index(heard)
        chosen = right if is_right else (right + 1) % 3
        tab.see("What kind of chord is this?")
        tab.page.keyboard.press(str(chosen + 1))
        tab.see("Right. It was F" if is_right else "Not yet. It was F")
        tab.ear.wait_for(sounds := sounds + 2)
        if not is_right:
            assert tab.ear.pitch_classes(-1) == heard
            assert tab.ear.pitch_classes(-1, 1.9, 2.4) == BY_EAR[chosen]
        press_enter_on(tab, "Next")
    tab.see("1 of 2 right at the first try")


def test_name_it_play_it_and_squeeze_it_by_tapping_on_a_phone(practise, saved):
    tab = practise("/practice/name", PHONE)
    tap_all(tab, "Note F", "dominant 7", "Check")
    tab.see("F7 would be F A C E flat.")
    tab.tap("Hint")
    tab.see("The root is F")
    for _ in range(3):
        tab.see("Name this chord")
        tap_all(tab, "Note F", "half-diminished 7", "Over a bass", "Note F", "Check")
        tab.see("Right. ")
        tab.tap("Next")
    tab.see("1 of 2 right at the first try")
    assert [row[1:] for row in saved("name")] == [(0, 1), (1, 0), (1, 1), (1, 0)]

    tap_all(tab, "Other drills", "Play it")
    for _ in range(2):
        tap_all(tab, *KEYS.values(), "Check")
        tab.see("Right. ")
        tab.tap("Next")
    tab.see("2 of 2 right at the first try")
    assert saved("play") == [("F Ab Cb Eb", 1, 1)] * 2

    tap_all(tab, "Other drills", "Squeeze it")
    for _ in range(2):
        answer_squeeze_it(tab)
        tab.see("Right. ")
        tab.tap("Next")
    tab.see("2 of 2 right at the first try")


HALF_DIMINISHED = {
    "C": "C Eb Gb Bb", "C sharp": "C# E G B", "D": "D F Ab C", "D sharp": "D# F# A C#",
    "E": "E G Bb D", "F": "F Ab Cb Eb", "F sharp": "F# A C E", "G": "G Bb Db F",
    "G sharp": "G# B D F#", "A": "A C Eb G", "A sharp": "A# C# E G#", "B": "B D F A",
}  # fmt: skip


def answer_squeeze_it(tab):
    given = set(words_after(tab, "So far: "))
    if len(given) == 3:
        (last,) = set(HALF_DIMINISHED["F"].split()) - given
        tap_all(tab, f"Note {last[0]}", *["Flatten it"] * (len(last) - 1))
    else:
        for root, notes in HALF_DIMINISHED.items():
            name = f"{root} half-diminished 7"
            if given <= set(notes.split()) and tab.button(name).count():
                tab.tap(name)
    tab.tap("Check")


@on_both_hosts
def test_changes_waits_or_keeps_time(practise, saved):
    tab = practise("/practice/changes", progression="one-four-five", keys=1, tempo=60)
    tab.tap("Start")
    for bar, typed in enumerate(("adg", "fhk", "gh", "adg"), 1):
        tab.see(f"Now {bar}:")
        tab.page.keyboard.type(typed)
        if typed == "gh":
            tab.tap("Check")
            tab.see("There is no A in it.")
            tab.page.keyboard.type("gjs")
    tab.see("3 of 4 right at the first try")

    tap_all(tab, "Change the setup", "This lesson's chords", "In time", "Start")
    tab.see("Now 1:")
    tab.page.keyboard.type("fyjp")
    tab.see("1 of 1 right at the first try")
    assert saved("changes")[-1] == ("F Ab Cb Eb", 1, 1)


def test_changes_holds_a_computer_key_as_long_as_it_is_down(practise):
    tab = practise("/practice/changes", progression="one-four-five", keys=1, tempo=60, wait=False)
    tab.tap("Start")
    tab.see("Now 1:")
    tab.page.keyboard.down("a")
    tab.let_time_pass(1)
    expect(tab.button("Key C 4")).to_have_attribute("aria-current", "true")
    tab.page.keyboard.up("a")
    expect(tab.button("Key C 4")).to_have_attribute("aria-current", "false")


@on_both_hosts
def test_today_is_one_tap_from_launch_and_brings_a_miss_back(practise, saved):
    tab = practise("/", timer=3)
    tab.tap("Today")
    tab.see("Time is up. F half-diminished 7 is")
    assert saved("spell") == [("timed out", 0, 1)]
    tab.tap("Back")
    tab.tap_in_more("Practice")
    tab.see("Today has 1 due and 4 new.")


@on_both_hosts
def test_a_figure_is_spelled_by_tapping_and_dragging_on_the_staff(practise, saved):
    tab = practise("/practice/figure", PHONE, chords='key = "F"\nfigures = ["IV6"]')
    box, picture = tab.labelled("An empty staff").bounding_box(), chord_on_a_staff((), "treble", -1)
    step = min(box["height"], box["width"] / picture.aspect) / picture.steps
    mouse = tab.page.mouse

    def height_of(steps_above_the_middle_line):
        return box["y"] + box["height"] / 2 - steps_above_the_middle_line * step

    mouse.click(240, height_of(0))
    tab.see("On the staff: B flat.")
    mouse.click(240, height_of(-5))
    tab.see("On the staff: D B flat.")
    mouse.click(240, height_of(-2))
    tab.see("On the staff: D G B flat.")
    for start, end, moves, notes in ((-2, 2, 1, "D B flat D"), (2, -3, 20, "D F B flat")):
        mouse.move(240, height_of(start))
        mouse.down()
        mouse.move(240, height_of(end), steps=moves)  # over the B flat, which stays
        mouse.up()
        tab.see(f"On the staff: {notes}.")
    devtools = tab.context.new_cdp_session(tab.page)
    for start, end, notes in ((-3, -2, "D G B flat"), (-2, -3, "D F B flat")):
        # To Flutter, a finger's move of one step is a tap.
        for kind, steps in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            points = [{"x": 240, "y": height_of(each)} for each in steps]
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        tab.see(f"On the staff: {notes}.")
    tab.tap("Check")
    tab.see("Right. ")
    assert saved("figure") == [("D F Bb", 1, 1)]


def test_next_takes_the_focus_even_from_the_top_bar(practise):
    tab = practise("/practice/hear")
    tab.see("What kind of chord")
    tab.button("Louder").focus()
    tab.press("1")
    press_enter_on(tab, "Next")
    tab.see("2 of 2")
