"""The band and the questions on the table of Take the A Chord."""

import asyncio

import pytest

from support.dealing import (
    EXAMPLE_CHORDS,
    EXAMPLE_MOVES,
    EXAMPLE_SOLOS,
    example_pitches,
    take_example,
    until,
)
from support.fake_time import in_fake_time
from support.fifths import pitch_class
from support.pages import Page
from support.tables import take_table
from woodshed.games.take_the_a_chord.replies import replies_in
from woodshed.music.movement import AT_REST, movements
from woodshed.music.phrase import BASS, DRUMS, SOLO, Phrase, Tone
from woodshed.play.plan import Player


@pytest.fixture
def app(app):
    app.shared_settings.change(muted=True, speed="fast")
    return app


def test_whoever_strikes_a_note_moves_on_that_beat_and_all_end_at_rest():
    tones = (
        Tone(0, 1, 60),
        Tone(0, 1, 36, channel=BASS),
        Tone(0.8, 1, 51, channel=DRUMS),
        Tone(2, 1, 72, channel=SOLO),
    )
    assert movements(Phrase(tones)) == [
        (0, (1, 1, 0, 0)),
        (0.5, (0, 0, -1, 0)),
        (1, AT_REST),
        (2, (0, 0, 0, 1)),
        (2.5, AT_REST),
    ]
    assert movements(Phrase(tones, tempo=240)) == movements(Phrase(tones))
    assert movements(Phrase()) == []


@pytest.mark.parametrize("reduced", [False, True])
def test_the_band_moves_with_a_card_and_a_solo_unless_motion_is_reduced(app, reduced):
    async def evening():
        app.shared_settings.change(reduce_motion=reduced)
        table = take_table(app)
        page, seen = Page(app, (360, 640)).sit(table, table.seats[1].token), set()
        bandstand = page.screen.bandstand
        page.listeners.append(lambda _: seen.add(bandstand.poses))
        await page.see("^The band: piano")
        assert bandstand.poses == AT_REST
        await page.tap("^Play yellow A")
        await page.see("^Skip")
        await until(lambda: reduced or any(poses[3] for poses in seen))
        assert seen <= {AT_REST} if reduced else (1, 1, 1, 0) in seen
        await page.tap("^Skip")
        await until(lambda: bandstand.poses == AT_REST)
        await page.close()

    asyncio.run(evening())


def test_a_question_is_answered_by_key_and_applause_reaches_the_results(app):
    async def evening():
        deal = take_example(["Kit", "Lee"], chord_questions=True)
        tables = app.open_tables
        table = tables.table(
            tables.seat("Test", deal, [Player("Kit"), Player("Lee")], ["learn"] * 2)
        )

        def play():
            token = table.seats[table.to_play].token
            table.play(token, table.view(token).legal[0], table.version)

        play()
        play()
        page = Page(app).show(table)
        await page.see("^Kit: A question for applause")
        assert not page.shows("^Play |^Hear .*:")
        question = page.screen.asking.shown
        page.run(page.screen.press, "JKL"[question.choices.index(question.answer)], False)
        await page.see("^Kit: 0 points, applause 1")
        await page.tap("^Go on")
        await page.see("^Show my cards")
        while table.to_play is not None:
            play()
        await page.show(table).see("^Kit: applause 1, 1 right of 1 answer")
        assert len(replies_in(table.record)) == 1
        await page.close()

    asyncio.run(evening())


@in_fake_time
async def test_three_rounds_with_every_card_sounded_and_each_improvisation(app):
    app.shared_settings.change(muted=False)
    players = [Player("North"), Player("East")]
    app.open_tables.seat("Test", take_example(["North", "East"]), players, ["learn"] * 2)
    page = Page(app, (360, 640))
    await page.go("/game/1")
    for number, card in enumerate(EXAMPLE_MOVES, 1):
        if await page.see(f"^Play {card},|^Show my cards") == "Show my cards":
            await page.tap("^Show my cards")
        label = await page.see(f"^Play {card},")
        assert ("starts an improvisation" in label) == (number in EXAMPLE_SOLOS)
        page.told.clear()
        await page.tap(f"^Play {card},")
        await page.until(lambda: page.last_told("play"))
        notes = next(told["notes"] for told in page.told if told["kind"] == "play")  # not a solo
        keys = [key for start, _, key, _, part in notes if start == 0 and part != DRUMS]
        assert {key % 12 for key in keys} == example_pitches(card)
        assert min(keys) % 12 == pitch_class(card[-1])
        if number in EXAMPLE_SOLOS:
            await page.see(f"solo.*, over .*{EXAMPLE_CHORDS[card]}")
            await page.tap("^Skip")
        if number in (12, 24):
            await page.see("Tricks")
            await page.tap("^Next round")
    for words in ("North won", "North: 30 points", "East: 25 points"):
        await page.see(words)
    await page.close()
