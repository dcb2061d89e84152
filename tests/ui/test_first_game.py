"""What a newcomer is told at a table: the aim, the rules, the chords in play and the result."""

import asyncio
from urllib.parse import parse_qsl

import pytest

from support.dealing import SQUEEZE, TAKE
from support.pages import Page
from support.tables import squeeze_table
from woodshed.games.squeeze.chords_left import playable_first
from woodshed.games.squeeze.coach import fitting_cards
from woodshed.games.squeeze.rules import PITCH_OF, target_for
from woodshed.progress.tally import Tally
from woodshed.theory.symbols import parse_symbol
from woodshed.ui.progress.figures import right_of_all
from woodshed.ui.table.detour import rules_address, tutorial_address, way_back

PHONE = (360, 640)


@pytest.fixture
def app(app):
    app.shared_settings.change(muted=True)
    return app


@pytest.mark.parametrize(
    ("game", "aim", "rule"),
    [
        (SQUEEZE, "Whoever adds its last note scores a point", "^Squeeze is .* by"),
        (TAKE, "Aim to win exactly three tricks.* is the top letter", "not the music's key"),
    ],
)
def test_a_game_opens_on_its_aim_and_its_rules_and_tutorial_lead_back(app, game, aim, rule):
    async def evening():
        table, page = app.open_tables.start_as_before(game), Page(app, PHONE)
        await page.go(f"/game/{table.id}?then=path")
        for taps in (["^Your game"], ["^Back$"], ["^Try the tutorial", "^Back$"]):
            await page.see(aim)
            assert not page.shows(r"\bkey is")
            await page.tap("^How to play")
            await page.see(rule)
            for label in taps:
                await page.tap(label)
                if "tutorial" in label:
                    await page.see("Step 1 of")
        await page.see(aim)
        token = table.seats[0].token
        table.play(token, table.view(token).legal[0], table.version)
        await page.until(lambda: not page.shows(f"{aim}|Aim to|last note scores"))
        await page.close()

    asyncio.run(evening())


def test_the_way_back_is_only_ever_to_a_game():
    assert [way_back({"table": table}) for table in ("7", "", "7/../x")] == ["/game/7", None, None]
    query = dict(parse_qsl(rules_address(SQUEEZE, 7, on_path=True).partition("?")[2]))
    assert way_back(query) == "/game/7?then=path"
    assert tutorial_address(TAKE, query) == f"/tutorial/{TAKE}?table=7&then=path"


def test_a_phone_shows_seven_triads_with_those_that_can_be_led_first(app):
    async def evening():
        table, page = app.open_tables.start_as_before(SQUEEZE), Page(app, PHONE)
        await page.go(f"/game/{table.id}")
        await page.see("12 chords in play")
        view = table.view(table.seats[0].token)
        roots = {PITCH_OF[card] for card in fitting_cards(view)}
        shown = [label for label in page.labels() if label.startswith("Hear ") and "major" in label]
        assert len(shown) == 7
        for chord in view.candidates:
            if chord.notes[0].pitch_class in roots:
                name = chord.chord.title.replace("♭", " flat").replace("♯", " sharp")
                assert f"Hear {name}" in shown
        await page.close()

    asyncio.run(evening())


def test_each_card_held_has_a_chord_before_any_has_two():
    chords = [target_for(parse_symbol(symbol)) for symbol in ("C", "Cm", "D", "Dm", "A", "Am")]
    as_root, anywhere = playable_first(chords, [2, 9], True), playable_first(chords, [4], False)
    assert [chord.name for chord in as_root] == ["D", "A", "Dm", "Am", "C", "Cm"]
    assert [chord.name for chord in anywhere] == ["C", "A", "Am", "Cm", "D", "Dm"]


def test_the_result_counts_the_help_and_shows_the_way_to_a_missed_note(app):
    async def evening():
        table = squeeze_table(app, "D B B B B", "F# F G G G")
        kit, lee = (seat.token for seat in table.seats)
        table.play(kit, "D", table.version)
        table.play(lee, "F#", table.version)
        while table.to_play is not None:
            token = table.seats[table.to_play].token
            table.play(token, table.view(token).legal[0], table.version)
        page = Page(app, PHONE).sit(table, lee)
        await page.see(r"right first time \((\d+) of \d+, \1 with help\)")
        await page.see("^Hear again: .* Count 3 half steps up from D. That key is F.")
        assert not page.shows("in a row")
        await page.close()

    asyncio.run(evening())


def test_a_percentage_says_when_it_is_out_of_all_that_were_set():
    assert right_of_all(Tally(11, 8, unanswered=9)) == "right first time, of all 20 set"
    assert right_of_all(Tally(11, 8, unanswered=9), roomy=False) == "right, of all 20 set"
    assert right_of_all(Tally(11, 8)) == "right first time"
