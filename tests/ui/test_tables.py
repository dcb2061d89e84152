import asyncio
import re

import pytest

from support.dealing import (
    SQUEEZE,
    TAKE,
    deal_for_class,
    until,
)
from support.pages import Page, settle
from support.tables import squeeze_table, take_table
from woodshed.games.take_the_a_chord.records import harmony_of
from woodshed.play.open_tables import OpenTables
from woodshed.play.registry import GAMES
from woodshed.ui.shell.session import Frame

OWNERS_LINKS = "^(Back|Step through|Play again|MIDI|Audio|MusicXML|Record)$"


@pytest.fixture
def app(app):
    app.shared_settings.change(muted=True)
    return app


def cards_in(frames):
    return {card.decode() for card in re.findall(rb"Play ([a-z]+ [A-G]|[A-G]\b)", b"".join(frames))}


@pytest.mark.parametrize("game", GAMES)
def test_a_seat_is_sent_only_its_own_cards_and_the_projector_none(app, game):
    async def lesson():
        table = deal_for_class(app.open_tables, game, "Kit", "Lee")
        mine, projector = Page(app, (360, 640)), Page(app)
        await mine.sit(table, table.seats[0].token).see("Your turn")
        await projector.sit(table, None).see("Kit is thinking")
        sent, shown, ever = [], [], set()
        mine.listeners.append(sent.append)
        projector.listeners.append(shown.append)
        while table.to_play is not None:
            token = table.seats[table.to_play].token
            table.play(token, table.view(token).legal[0], table.version)
            await settle()
            hand = map(str, table.view(table.seats[0].token).hand)
            assert cards_in(sent) <= {card.rstrip("#") for card in hand}
            ever |= cards_in(sent)
            sent.clear()
        assert (bool(ever), cards_in(shown)) == (True, set())
        for page in (mine, projector):
            page.run(setattr, page.screen.follower, "lingering", False)
            await page.see("Hear the set")
            assert not page.shows(OWNERS_LINKS)
        firsts = [label for label in mine.labels() if "first time" in label and ": " in label]
        assert [label[:4] for label in firsts] == ["Kit:"] * (game == SQUEEZE)
        assert not projector.shows("first time|Misses")
        await asyncio.gather(mine.close(), projector.close())

    asyncio.run(lesson())


def test_a_miss_and_a_help_level_show_at_one_seat_only(app):
    async def lesson():
        table = squeeze_table(app, "D B B B B", "F# F G G G")
        kit, lee, projector = (
            Page(app).sit(table, t) for t in (*(s.token for s in table.seats), None)
        )
        await kit.tap("^Play D")
        await lee.see("^Play F, fits")
        await asyncio.gather(kit.see("Lee is thinking"), projector.see("Lee is thinking"))
        before = kit.labels(), projector.labels()
        table.set_help(1, "test")
        await lee.until(lambda: not lee.shows("chart"))
        await lee.tap("^Play F sharp or G flat$")
        await lee.see("would make the third major")
        assert not lee.shows("fits$|chart")
        assert (kit.labels(), projector.labels()) == before
        table.vacate(1)
        await lee.see("Sax is thinking")
        assert not lee.shows("^Play ")
        await asyncio.gather(kit.close(), lee.close(), projector.close())

    asyncio.run(lesson())


def test_a_double_tap_plays_once_though_the_turn_stays(app):
    async def lesson():
        table = squeeze_table(app, "D A B B B", "F C C G G")
        for seat, card in ((0, "D"), (1, "F"), (0, "A")):
            table.play(table.seats[seat].token, card, table.version)
        app.tap_clock = lambda: 0
        page = Page(app).sit(table, table.seats[1].token)
        card = await page.until(lambda: page.button("^Play C, 2 cards"))
        for _ in range(2):
            await page.event(card, "click")
        assert (table.record.moves, table.to_play) == (("D", "F", "A", "C"), 1)
        await page.close()

    asyncio.run(lesson())


def test_a_move_sends_a_small_part_of_the_table(app):
    async def lesson():
        table = deal_for_class(app.open_tables, TAKE, "Kit", "Lee", "Max", "Sam")
        page, sent = Page(app), []
        await page.see("Squeeze")
        page.listeners.append(sent.append)
        await page.sit(table, table.seats[3].token).see("Kit is thinking")
        whole = sum(map(len, sent))
        sent.clear()
        token = table.seats[0].token
        table.play(token, table.view(token).legal[0], 0)
        await page.see("Lee is thinking")
        assert sum(map(len, sent)) < whole / 3
        await page.close()

    asyncio.run(lesson())


def test_in_a_class_only_the_starter_takes_the_solo_once_and_the_table_hears_it(app):
    async def lesson():
        table = take_table(app)
        kit, lee = (Page(app, (360, 640)).sit(table, seat.token) for seat in table.seats)
        await lee.tap("^Play yellow A")
        await kit.tap("^Skip")
        assert not kit.shows("Take the solo")
        await lee.tap("^Take the solo")
        await lee.see("^Play over A minor 7")
        await lee.say("key", pitch=69, velocity=84)
        await until(lambda: harmony_of(table.record).solos)
        assert [note.key for note in harmony_of(table.record).solos[2].notes] == [69]
        await kit.see("^Lee's solo")
        await lee.tap("^Last solo")
        await lee.see("^Skip")
        assert not lee.shows("Take the solo")
        await asyncio.gather(kit.close(), lee.close())

    asyncio.run(lesson())


def test_a_solo_is_kept_when_the_page_closes_half_way(app):
    async def lesson():
        table = take_table(app)
        page = Page(app).show(table)
        for label in ("^Show my cards", "^Play yellow A", "^Take the solo"):
            await page.tap(label)
        await page.see("^Play over A minor 7")
        await page.say("key", pitch=60, velocity=84)
        await page.close()
        return OpenTables(app.open_tables.database).table(table.id)

    assert [note.key for note in harmony_of(asyncio.run(lesson()).record).solos[2].notes] == [60]


def test_a_second_tap_on_show_my_cards_is_not_a_move(app):
    async def evening():
        page = Page(app).show(squeeze_table(app, "D B B B B", "G G G G F#"))
        await page.tap("^Show my cards")
        await page.see("^Play D")
        assert page.shows("^No card fits") and not page.button("^No card fits")
        await page.tap("^No card fits")
        await page.see("A card does fit")
        await page.close()

    asyncio.run(evening())


def test_a_second_tap_does_not_show_the_next_players_hand(app):
    async def evening():
        page = Page(app).show(squeeze_table(app, "D B B B B", "G G G G F#"))
        await page.tap("^Show my cards")
        await page.tap("^Play D")
        await page.see("Pass the device to Lee")
        assert page.shows("^Show my cards") and not page.button("^Show my cards")
        await page.tap("^Show my cards")
        await page.see("^Play G")
        await page.close()

    asyncio.run(evening())


def test_the_solo_is_offered_until_the_player_leads_again(app):
    async def evening():
        page = Page(app).show(take_table(app))
        for label in ("^Show my cards", "^Play yellow A", "^Skip"):
            await page.tap(label)
        await page.see("^Hint")
        assert page.button("^Take the solo")
        await page.close()

    asyncio.run(evening())


def test_the_set_can_still_be_stopped_once_the_phone_is_turned(app):
    async def evening():
        table = squeeze_table(app, "D B B B B", "G G G G F#")
        while table.to_play is not None:
            token = table.seats[table.to_play].token
            table.play(token, table.view(token).legal[0], table.version)
        page = Page(app, (360, 640)).show(table)
        await page.tap("^Hear the set")
        await page.see(r"^0:\d\d of ")
        page.run(setattr, page.page_session, "frame", Frame.of_window(1366, 768))
        await page.see("^Quieter")
        await page.tap("^Stop")
        await page.see("^Hear the set")
        await page.close()

    asyncio.run(evening())
