"""The fretboard on the screens, in the test's own process."""

import asyncio
from itertools import combinations

import pytest

from support.pages import Page, at, settle
from woodshed.frets.instruments import FRETTED, GUITAR
from woodshed.frets.shapes import first_shape
from woodshed.games.take_the_a_chord.screen.board import TakeLayout
from woodshed.games.take_the_a_chord.screen.panels import room_to_play
from woodshed.notation.fretboard import diagram
from woodshed.practice.questions import PlayQuestion
from woodshed.practice.today import PersonalPractice
from woodshed.sound.chord_collector import PlayedChord
from woodshed.store.profiles import current_person
from woodshed.store.settings import choose_display, display_choices
from woodshed.theory.display import Display, shown_as
from woodshed.theory.symbols import parse_symbol
from woodshed.theory.way import ways_in
from woodshed.ui.keys.fretboard import Board, board_height
from woodshed.ui.practice.drill_screen import DrillScreen
from woodshed.ui.shell.session import Frame


def playing(app, symbol, **display):
    """Decorates steps, which it runs at once on a phone's Play it of that chord."""

    def run(steps):
        async def use():
            question, page = PlayQuestion(parse_symbol(symbol), "any"), Page(app, (360, 640))
            drill, session = (
                PersonalPractice(app.database, app.library).drill([question]),
                page.page_session,
            )
            await page.see("^Play Squeeze")
            page.run(session.show, page.run(DrillScreen, session, drill, "Shapes", display))
            await settle()
            await steps(page, drill)
            await page.close()

        asyncio.run(use())

    return run


async def tap_all(page, *places):
    for place in places:
        await page.tap(f"^{place.replace(' ', ' string, ', 1)}:")


def test_a_string_keeps_its_last_note_and_a_miss_shows_a_right_shape(app):
    @playing(app, "C", fretboard="guitar")
    async def _(page, drill):
        await tap_all(page, "A fret 3", "D fret 1", "D fret 2", "G fret 1", "B open", "B open")
        await page.tap("^Check")
        await page.see("^Yours: A string fret 3; D string fret 2; G string fret 1$")
        await page.see("^A right shape: A string fret 3, finger 3; D string fret 2, finger 2; G")
        assert (drill.mark.correct, drill.mark.response) == (False, "C E G#")


def test_two_strings_can_hold_one_note_and_either_can_let_it_go(app):
    @playing(app, "G", fretboard="ukulele")
    async def _(page, drill):
        await tap_all(page, "G open", "E fret 3", "C fret 2", "A fret 2", "G open")
        await page.tap("^Check")
        await page.see("^Another shape")
        assert (drill.mark.correct, drill.mark.response) == (True, "D G B")


def test_a_phone_reaches_up_the_neck_and_keeps_what_is_out_of_sight(app):
    @playing(app, "Am", fretboard="ukulele", hand="left")
    async def _(page, drill):
        await tap_all(page, "C open", "E open")
        for _ in range(3):
            await page.tap("^Higher frets")
        await page.see("^E string, fret 7")
        assert not page.shows("^E string, fret 3")
        await tap_all(page, "E fret 5", "A fret 7")
        await page.tap("^Check")
        assert (drill.mark.correct, drill.mark.response) == (True, "C A E")


def test_a_chord_with_no_shape_is_played_on_the_keyboard(app):
    @playing(app, "C13#11", fretboard="ukulele")
    async def _(page, drill):
        await page.see("^It needs 5 notes, and a ukulele has 4 strings. Press its keys")
        await page.see("^Key C 4")


def test_a_fretboard_is_picked_during_the_drill_and_is_at_concert_pitch(app):
    @playing(app, "C", instrument="Bb")
    async def _(page, drill):
        await page.see("^Key C 4")
        await page.event(page.menu_item("Ukulele"), "click")
        await page.see("^At concert pitch, for the ukulele. Your part has D")
        await page.tap("^Show me")
        await page.see(
            "^A right shape: G string open; C string open; E string open; A string fret 3"
        )
        await page.tap("^Try again")
        await page.see("^G string, open")
        assert display_choices(app.database, drill.person_id)["fretboard"] == "ukulele"


def test_the_chords_page_keeps_the_choice_and_shows_a_written_chords_concert_shape(app):
    person = current_person(app.database)
    choose_display(app.database, person, "instrument", "Eb")

    @at(app, "/chords")
    async def _(page):
        await page.see("^Hear C major 7")
        await page.event(page.menu_item("Guitar (lefty)"), "click")
        await page.see("^Shapes for concert E(♭| flat )maj7")
        await page.see("^Hear shape 1: A string fret 6")
        assert not page.shows("^Hear C major: .*string")  # the chart is at written pitch

    assert display_choices(app.database, person) == {
        "instrument": "Eb",
        "fretboard": "guitar",
        "hand": "left",
    }


def test_the_other_screens_show_it_but_for_a_step_about_the_piano(app):
    choose_display(app.database, current_person(app.database), "fretboard", "guitar")

    @at(app)
    async def _(page):
        for route, words in {
            "/chords": "^Hear D major: D F sharp A. D string open; G string fret 2, finger 1",
            "/tunes/major-blues": "A string fret 1, finger 1; D string fret 3",
            "/path/starter-white-keys/learn": "^Key C",
            "/path/starter-steps/helped": "one fret up the same string",
            "/path/starter-thirds/learn": "^D string, fret 3: F, lit F",
        }.items():
            await page.go(route)
            await page.see(words)
        await tap_all(page, "D fret 4", "D fret 5")
        await page.see("^D string, fret 5: G, lit 2")
        await page.go("/practice/changes")
        await page.tap("^Start")
        await tap_all(page, "D open", "G fret 2", "B fret 1")
        await page.tap("^High E string, fret 1:")
        await page.see("^Bar 1: D minor 7, right")


def test_a_solos_fretboard_leaves_the_button_that_ends_it_in_reach():
    with shown_as(Display(fretboard="guitar")):
        for size in ((360, 640), (1024, 768), (1366, 768)):
            layout = TakeLayout(Frame.of_window(*size), 2)
            room, done = room_to_play(layout), layout.action
            assert room.height == board_height(GUITAR, layout.frame)
            assert room.right <= done.left or room.bottom <= done.top


@pytest.mark.parametrize("name", FRETTED)
@pytest.mark.parametrize("size", [(360, 640), (1366, 768), (1920, 1080)])
@pytest.mark.parametrize("is_mirrored", [False, True])
def test_each_fret_fits_a_finger_and_has_a_place_of_its_own(name, size, is_mirrored):
    frame, instrument = Frame.of_window(*size), FRETTED[name]
    width, height = min(820, frame.width - 16), board_height(instrument, frame)
    board = Board(instrument, width, height, not frame.wide, is_mirrored)
    cells = [board.cell(place) for place in instrument.places(board.frets)]
    for left, top, across, down in cells:
        assert min(across, down) >= 44
        assert -0.01 < left < width - across + 0.01 and -0.01 < top < height - down + 0.01
    assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) > 43 for a, b in combinations(cells, 2))
    assert (cells[0][0] > cells[-1][0]) == is_mirrored


def test_a_left_handed_diagram_is_a_mirror_image_and_one_up_the_neck_says_where():
    def fingers(symbol, is_left_handed):
        drawing = diagram(GUITAR, first_shape(parse_symbol(symbol), GUITAR), is_left_handed)
        return "".join(each.words for each in sorted(drawing.legends, key=lambda x: x.centre))

    assert (fingers("C", False), fingers("C", True)) == ("321", "123")
    assert fingers("Eb", False) == "61234"


def test_a_ukulele_plays_a_slash_chord_as_its_books_print_it(app):
    @playing(app, "G/B", fretboard="ukulele")
    async def _(page, drill):
        await tap_all(page, "G open", "C fret 2", "E fret 3", "A fret 2")
        await page.tap("^Check")
        await page.see("^Right")
        assert drill.mark.response == "B D G"

    in_changes = PlayQuestion(parse_symbol("G/B"), "any-bass")
    assert in_changes.mark("67 62 67 71").correct and not in_changes.mark("67 62").correct


def test_a_keyboard_needs_the_right_bass_though_a_ukulele_is_shown(app):
    @playing(app, "G/B", fretboard="ukulele")
    async def _(page, drill):
        page.run(page.page_session.screen._hear_chord, PlayedChord((43, 59, 62), 0))
        await page.see("has B at the bottom, not G")

    assert not PlayQuestion(parse_symbol("G/B"), "any-bass").mark("43 59 62").correct


def test_a_menu_is_closed_when_its_question_is_marked(app):
    @playing(app, "C", fretboard="ukulele")
    async def _(page, drill):
        page.run(page.page_session.menu.note, True)
        await page.tap("^Show me")
        await page.until(lambda: page.last_told("menu").get("mustClose"))


def test_the_way_to_a_note_speaks_of_no_key_beside_a_fretboard():
    with shown_as(Display(fretboard="guitar")):
        assert [way.how_far for way in ways_in(parse_symbol("D"))] == [
            "Count 4 half steps up from D. As a kind of F, that note is F♯.",
            "Count 7 half steps up from D. That note is A.",
        ]
