"""Play it by microphone, on a page that reports what it is told to have heard."""

import asyncio

import pytest

from support.fake_time import in_fake_time
from support.homework import Student, Teacher
from support.pages import Page, at, settle
from woodshed.errors import WoodshedError
from woodshed.homework.task import HomeworkTask
from woodshed.practice.questions import PlayQuestion
from woodshed.practice.today import PersonalPractice
from woodshed.store.settings import choose_display
from woodshed.theory.symbols import parse_symbol
from woodshed.ui.keys.page_microphone import PageMicrophone
from woodshed.ui.practice.drill_screen import DrillScreen

SOUNDING = {"D": (60, 64, 67), "Am": (55, 58, 62)}


@pytest.fixture
def silence(monkeypatch):
    """Set while the player is silent for long enough."""
    event = asyncio.Event()

    async def rest(_microphone, _seconds):
        await event.wait()
        event.clear()

    monkeypatch.setattr(PageMicrophone, "rest", rest)
    return event


@pytest.fixture
def two_chords(tmp_path):
    (tmp_path / "lessons").mkdir(exist_ok=True)
    lesson = 'title = "Two"\nchords = ["C", "Gm"]\npath = "Band"\ninversions = ["hand"]'
    (tmp_path / "lessons" / "two.toml").write_text(lesson)


def drill_on(app, *symbols):
    questions = [PlayQuestion(parse_symbol(symbol), "any") for symbol in symbols]
    return PersonalPractice(app.database, app.library).drill(questions)


def pause():
    raise WoodshedError("The class is paused")


async def listening(page, drill, instrument=""):
    session = page.page_session
    page.run(session.show, page.run(DrillScreen, session, drill, "Sevenths"))
    await settle()
    await page.say("microphone choices", on=True, instrument=instrument)
    await page.see("^Waiting for the microphone")
    await page.say("microphone", state="on")
    await page.see("^Play or sing")


async def play(page, *keys):
    for key in keys:
        for stage in ("heard", "held"):
            await page.say("note", stage=stage, key=key, cents=5)


def test_an_alto_player_reads_their_own_part_and_never_touches_the_screen(app, silence):
    drill = drill_on(app, "Eb7", "Cm")

    @at(app)
    async def _(page):
        await listening(page, drill, "Eb")
        await page.see("^C7$")
        await page.say("tuner", key=None, cents=0, level=0, isDeaf=True)
        await page.see("^Waiting for the sound to end")
        await page.say("tuner", key=61, cents=-20, level=3, isDeaf=False)
        await page.see("^Hearing B flat, a little low")
        await play(page, 51, 55, 58, 62)
        await page.see("^So far: C E G B$")
        silence.set()
        await page.see("^Not yet.* C E G B flat")
        await play(page, 63)  # the end of the same arpeggio
        assert drill.mark
        silence.set()
        await settle()
        await play(page, 51, 55, 58, 61, 63)
        silence.set()
        await page.see("^Right")
        silence.set()
        await page.see("^Am$")
        assert drill.results == [False]
        await page.go("/more")
        await page.until(lambda: not page.last_told("listen")["wanted"])


def test_homework_by_a_transposing_player_is_marked_alike_by_the_teacher(app, silence):
    teacher = Teacher("Sam Lee")
    task = HomeworkTask((("play", 2),), is_quiz=True, help="test")
    student = Student(teacher.set(task, 'title = "One"\nchords = ["E7"]'), database=app.database)

    @at(app)
    async def _(page):
        await listening(page, student.work.drill(), "Eb")
        for keys in ((52, 56, 59, 62), (52, 55, 59, 62)):
            await page.see("^No notes yet")
            await play(page, *keys)
            silence.set()
            await page.see("^Saved")
            silence.set()

    teacher.take(student.code)
    assert student.work.latest.replies[0].instrument == "Eb"
    assert teacher.marks()["Sam Lee"][0] == 1


@pytest.mark.parametrize(
    ("state", "words"),
    [("refused", "did not allow"), ("missing", "No microphone"), ("insecure", "plain http")],
)
def test_a_microphone_that_cannot_be_had_says_why_and_leaves_the_keys(app, silence, state, words):
    drill = drill_on(app, "C")

    @at(app)
    async def _(page):
        await listening(page, drill)
        await play(page, 60, 63, 67)
        await page.say("microphone", state=state)
        await page.see(words)
        await page.until(lambda: page.button("^Use the microphone"))
        silence.set()  # what had been heard is not handed in
        for pitch in (60, 64, 67):
            await page.say("key", pitch=pitch, velocity=80)
        await page.tap("^Check")
        await page.see("^Right")


def test_nonsense_and_notes_in_a_paused_class_are_ignored(app):
    drill = drill_on(app, "C")

    @at(app)
    async def _(page):
        await listening(page, drill)
        for fault in ({"key": None}, {"key": 128}, {"key": 6.0}, {"cents": 51}, {"stage": []}):
            await page.say("note", **{"stage": "held", "key": 61, "cents": 0} | fault)
        await page.say("tuner", key=60, cents=0, level=99, isDeaf=False)
        gate, drill.gate = drill.gate, pause
        await play(page, 62)
        drill.gate = gate
        await play(page, 64)
        await page.see("^So far: E$")
        assert page.shows("^No note$") and not page.page_session.notice


def test_a_right_answer_in_the_last_second_is_not_timed_out(app, silence):
    drill = drill_on(app, "C")
    drill.timer = 1
    drill.pause(True)  # so that the second lasts

    @at(app)
    async def _(page):
        await listening(page, drill)
        await play(page, 60, 64, 67)
        await page.see("^Right")


def test_the_page_is_told_how_long_the_hosts_port_plays(app):
    @at(app)
    async def _(page):
        await app.routing.choose_output("port", "Memory Synth")
        await listening(page, drill_on(app, "C"))
        await page.tap("^Starting note")
        told = await page.until(lambda: page.last_told("port plays"))
        assert told["seconds"] == app.routing.devices.played[-1].length > 0


async def reload(page):
    page.run(page.page_session.depart)
    page.run(page.page_session.forget_page)
    page.run(page.page_session.arrive)
    await settle()


@in_fake_time
async def test_the_end_of_an_arpeggio_that_ran_out_of_time_does_not_answer_a_quizs_next(app):
    page, drill = Page(app), drill_on(app, "C7", "F#")
    drill.timer, drill.is_quiz = 5, True
    await listening(page, drill)
    await asyncio.sleep(4.5)
    for key in (60, 64, 67, 70, 72):
        await play(page, key)
        await asyncio.sleep(0.5)
    await page.see("^No notes yet")
    await play(page, 66, 70, 73)
    await page.until(lambda: drill.finished)
    assert drill.results == [False, True]
    await page.close()


@in_fake_time
async def test_a_quiz_goes_on_in_a_room_that_is_never_silent(app):
    page, drill = Page(app), drill_on(app, "C", "F")
    drill.is_quiz = True
    await listening(page, drill)
    await page.tap("^I don't know")
    for _ in range(20):
        await page.say("note", stage="unclear", key=50, cents=0)
        await asyncio.sleep(0.4)
    assert page.shows("^2 of 2")
    await page.close()


@in_fake_time
async def test_after_a_reload_it_still_hands_itself_in_and_goes_on(app):
    page, drill = Page(app), drill_on(app, "C", "F")
    await listening(page, drill)
    await play(page, 60, 64, 67)
    await reload(page)
    await page.see("^Right")
    await reload(page)
    await page.see("^2 of 2")
    await page.close()


@in_fake_time
async def test_a_reloaded_page_gives_back_a_microphone_that_another_tab_turned_off(app):
    page = Page(app)
    await listening(page, drill_on(app, "C"))
    await reload(page)
    await page.say("microphone choices", on=False, instrument="")
    await page.until(lambda: page.button("^Use the microphone"))
    assert not page.last_told("listen")["wanted"]
    await page.close()


@pytest.mark.parametrize("why", ["not yet listening", "paused"])
@in_fake_time
async def test_a_bass_that_could_not_be_heard_is_asked_for_again(app, why):
    page, drill = Page(app), drill_on(app, "C/E")
    await listening(page, drill)
    if why == "paused":
        await asyncio.sleep(10)
        gate, drill.gate = drill.gate, pause
        await play(page, 52)
        drill.gate = gate
    await play(page, 55, 60, 64)
    await asyncio.sleep(10)
    assert page.shows("Start again from the bottom") and drill.results == []
    await play(page, 52, 55, 60)
    await page.see("^Right")
    await page.close()


@in_fake_time
async def test_a_guitarist_with_a_fretboard_is_heard_and_gets_it_back(app):
    page, drill = Page(app), drill_on(app, "C")
    choose_display(app.database, drill.person_id, "fretboard", "guitar")
    await listening(page, drill)
    await play(page, 48, 51, 55)
    await page.see("^Not yet")
    await page.tap("^Try again")
    await page.tap("^Use the keys")
    await page.see("(?i)fret")
    assert not page.last_told("listen")["wanted"]
    await page.close()


async def play_what_is_shown(page):
    """As a B♭ player, who reads a tone higher than they sound."""
    symbol = await page.until(lambda: page.shows("^No notes yet") and written_symbol(page))
    lowest = 1 if page.shows("in first inv") else 2 if page.shows("in second inv") else 0
    await play(page, *SOUNDING[symbol][lowest:], *SOUNDING[symbol][:lowest])


def written_symbol(page):
    return next((label for label in page.labels() if label in SOUNDING), None)


@in_fake_time
async def test_a_whole_drill_in_class_with_a_pause_before_an_answer_is_handed_in(app, two_chords):
    teacher, student = Page(app), Page(app, student="phone")
    await teacher.go("/class")
    await teacher.tap("^Start")
    (room,) = (await teacher.until(lambda: app.school.rooms)).values()
    await student.go(f"/join/{room.code}")
    await student.type_into("Your name", "Sam")
    await student.tap("^Join$")
    await student.say("microphone choices", on=True, instrument="Bb")
    await teacher.choose("Two")
    for label in ("^Drill", "^Play it", "^Start Drill"):
        await teacher.tap(label)
    await student.see("^Waiting for the microphone")
    await student.say("microphone", state="on")

    await play_what_is_shown(student)
    await teacher.tap("^Pause all")
    await student.see("^Paused")
    await play(student, 61)
    await asyncio.sleep(10)
    assert not student.page_session.notice
    await teacher.tap("^Resume")
    for number in range(2, 11):
        await student.see(f"^{number} of 10")
        await play_what_is_shown(student)
    await student.see("Your teacher will start")
    await teacher.see("10 of 10")
    assert not student.last_told("listen")["wanted"]
    for page in (student, teacher):
        await page.close()
    app.school.end(room)


@in_fake_time
async def test_a_round_of_the_path_earns_its_star(app, two_chords):
    page = Page(app)
    await page.say("microphone choices", on=True, instrument="Bb")
    await page.go("/path/my-two/helped")
    await page.see("^Waiting for the microphone")
    await page.say("microphone", state="on")
    total = int((await page.see(r"^1 of \d+ ·")).split()[2])
    for number in range(1, total + 1):
        await page.see(f"^{number} of {total} ·")
        await play_what_is_shown(page)
    await page.see("^Your first star")
    assert not page.last_told("listen")["wanted"]
    await page.close()
