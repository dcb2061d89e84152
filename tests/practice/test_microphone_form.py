"""Play it by microphone, on a page that reports what it is told to have heard."""

import asyncio
from contextlib import closing

import pytest

from support.homework import Student, Teacher
from support.memory_host import memory_app
from support.pages import at, settle
from woodshed.errors import WoodshedError
from woodshed.homework.task import HomeworkTask
from woodshed.lessons.library import Library
from woodshed.play.open_tables import OpenTables
from woodshed.practice.questions import PlayQuestion
from woodshed.practice.today import PersonalPractice
from woodshed.store.database import Database
from woodshed.theory.symbols import parse_symbol
from woodshed.ui.keys.page_microphone import PageMicrophone
from woodshed.ui.practice.drill_screen import DrillScreen


@pytest.fixture
def app():
    with (
        closing(Database()) as database,
        closing(memory_app(OpenTables(database, Library()))) as app,
    ):
        yield app


@pytest.fixture
def silence(monkeypatch):
    """Set while the player is silent for long enough."""
    event = asyncio.Event()

    async def rest(_microphone, _seconds):
        await event.wait()
        event.clear()

    monkeypatch.setattr(PageMicrophone, "rest", rest)
    return event


def drill_on(app, *symbols):
    questions = [PlayQuestion(parse_symbol(symbol), "any") for symbol in symbols]
    return PersonalPractice(app.database, app.library).drill(questions)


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

    def pause():
        raise WoodshedError("The class is paused")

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
