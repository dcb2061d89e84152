"""Screens that follow a person's instrument, and remember what they chose."""

import pypdfium2
import pytest

from support.pages import at, settle
from support.pdf_reading import pages_of
from woodshed.practice.preferences import prefer
from woodshed.store.profiles import current_person
from woodshed.store.settings import choose_display, load_settings


@pytest.fixture
def app(app):
    """Of a clarinettist, who practises one chord."""
    app.library.add('title = "One"\nchords = ["A#dim"]')
    person = current_person(app.database)
    prefer(app.database, person, lesson="my-one", progression="one-four-five")
    choose_display(app.database, person, "instrument", "Bb")
    app.shared_settings.change(muted=True)
    return app


def test_chords_labels_the_written_chord_and_the_sounding_one(app):
    @at(app, "/chords")
    async def _(page):
        await page.type_into("A symbol, or some notes", "D7")
        await page.see("^Hear D dominant 7")
        await page.see("^Written D7 sounds, at concert pitch, as C dominant 7: C E G B flat")
        await page.tap("^Concert pitch$")
        await page.see("^Concert D7 is written for B flat as E dominant 7: E G sharp B D")


def test_spell_it_asks_for_the_usual_root_and_saves_the_lessons_chord(app):
    @at(app, "/practice/spell")
    async def _(page):
        await page.see("^Cdim$")
        for key in ("Note C", "Note E", "Flatten it", "Note G", "Flatten it", "Check"):
            await page.tap(f"^{key}$")
        await page.see("^Right. C diminished is C E flat G flat")

    assert app.open_tables.database.read("SELECT chord, response FROM answers") == [
        ("A#dim", "A# C# E")
    ]


def test_changes_is_at_concert_pitch_and_says_how_far_it_got(app):
    @at(app, "/practice/changes")
    async def _(page):
        await page.tap("^Start$")
        await page.see("^Now 1: C major")
        await page.see("At concert pitch")
        for pitch in (60, 64, 67):
            page.run(page.page_session.screen._keys.tap, pitch)
        await page.see("^Now 2: F major")
        await page.tap("^Stop$")
        await page.see("^Stopped after 1 of 16")


def test_printing_takes_an_instrument_and_remembers_the_paper(app):
    @at(app, f"/lessons/{app.open_tables.library.entries()[0].key}")
    async def _(page):
        await page.see("^Hear C diminished")
        page.run(page.page_session.screen._choose_paper, "letter")
        page.run(page.page_session.screen._choose_printed, "instrument", "Eb")
        await settle()
        chart = await app.files.download("-chart.pdf")
        assert pypdfium2.PdfDocument(chart)[0].get_size() == (612, 792)  # Letter, in points
        assert "Written for E♭ instruments" in pages_of(chart)[0]

    assert load_settings(app.open_tables.database).paper == "letter"
