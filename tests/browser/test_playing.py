import re
import signal
from functools import partial

from support.dealing import rules_for
from support.driving import PHONE, PROJECTOR
from woodshed.play.plan import Player

YOU_AND_BOT = [Player("You"), Player("Sax", "easy")]
NO_BANK = """{
  const plain = fetch;
  window.fetch = (address, ...more) => String(address).includes("/bank/")
    ? Promise.reject(new TypeError("Failed to fetch")) : plain(address, ...more);
}"""


def test_the_tutorial_by_keyboard_alone(start_app, open_tab):
    tab = open_tab(start_app(), PROJECTOR)
    focused = partial(tab.page.evaluate, "document.activeElement.textContent")
    for label, then in (("More", "Open Tutorials"), ("Open Tutorials", "Learn Squeeze")):
        for _ in range(20):
            before = focused()
            tab.press("Tab")
            if tab.until(lambda before=before: (now := focused()) != before and now).startswith(
                label
            ):
                break
        tab.page.keyboard.press("Enter")
        tab.see(then)
    tab.button("Learn Squeeze").and_(tab.page.locator(":focus")).wait_for()
    tab.page.keyboard.press("Enter")
    for step, key in enumerate("cgdnfw", 1):
        tab.see(f"Step {step} of 7")
        tab.press(key)
    tab.see("Say which note your wild is")
    tab.page.keyboard.press("Shift+G")
    tab.see("D minor is D F A. A flat would make the fifth diminished.")
    tab.page.keyboard.press("w")
    tab.see("Say which note your wild is")
    tab.page.keyboard.press("a")
    tab.tap("Play a real game")
    tab.see("Your turn: lead the root of a chord")


def test_the_game_goes_on_when_the_bank_cannot_be_fetched(deal, start_app, open_tab):
    deal(rules_for("m7"), YOU_AND_BOT, "D A F# B B", "F G G G E", stock="E")
    tab = open_tab(start_app(), PHONE, "/game/1", scripts=[NO_BANK], listening=True)
    errors = []
    tab.page.on("pageerror", lambda error: errors.append(error))
    tab.tap("Play D, fits")
    tab.see("Sax played F")
    tab.button("Play A, fits").wait_for()
    assert (tab.ear.count(), errors) == (0, [])


def test_a_game_survives_a_reload_a_new_tab_and_a_kill(deal, start_app, open_tab):
    deal(rules_for("m7"), YOU_AND_BOT, "D A F# B B", "F G G G E", stock="E")
    app = start_app()
    tab = open_tab(app, PHONE, listening=True)
    tab.tap("Continue your game")
    tab.tap("Play D, fits")
    tab.see("Sax played F")
    tab.tap("Play F sharp or G flat")
    tab.see("D minor 7 is D F A C. F sharp would make the third major.")
    tab.reload()
    tab.see("Hear the table: D F")
    assert tab.ear.count() == 0

    other = open_tab(app, PHONE, "/game/1")
    tab.tap("Play A, fits")
    for page in (tab, other):
        page.see("Sax drew and passed")
    tab.ear.wait_for(1)
    other.context.close()

    app.stop(signal.SIGKILL)
    with tab.coming_back():
        start_app(port=app.port)
    tab.see("Hear the table: D F A")
    tab.tap("No card fits: draw")
    tab.see("You drew")


def test_pass_and_play_with_naming_and_no_help(deal, start_app, open_tab):
    players = [Player("<b>One</b>"), Player("**Two**")]
    deal(rules_for("major", naming=True), players, "D B B B B", "F# C C C C", level="test")
    tab = open_tab(start_app(), PHONE, "/game/1")
    cards = tab.button(re.compile("^Play "))
    tab.see("Pass the device to <b>One</b>")
    assert cards.count() == 0
    tab.tap("Show my cards")
    tab.tap("Play D")
    tab.tap("Call it D")
    tab.see("Pass the device to **Two**")
    assert cards.count() == 0
    tab.tap("Show my cards")
    tab.button("Play F sharp or G flat").wait_for()
    assert tab.button(re.compile(", fits|chart|^Hear D major")).count() == 0
    tab.tap("No card fits: draw")
    tab.see("A card does fit")
    tab.tap("Play F sharp or G flat")
    tab.tap("Call it G flat")
    tab.see("Right sound, but the third of D is a kind of F: F sharp, not G flat.")
    tab.tap("Play F sharp or G flat")
    tab.tap("Call it F sharp")
    tab.see("Hear the table: D F sharp")


def test_a_midi_key_plays_its_card(jack, keyboard, deal, start_app, open_tab):
    deal(rules_for("m7"), YOU_AND_BOT, "D A F# ? B", "F G G G E", stock="E E")
    tab = open_tab(start_app(env=jack.env), PHONE, "/game/1")

    def strike(key, answer):
        tab.see("Your turn" if key != 57 else "Not quite")
        tab.let_time_pass(0.35)  # any sooner would be part of the same chord
        keyboard.press(key)
        keyboard.release(key)
        tab.see(answer)

    tab.see("is connected")
    strike(61, "You hold no C sharp or D flat card")
    strike(38, "Sax played F")
    strike(66, "F sharp would make the third major")
    strike(57, "Sax drew and passed")
    strike(84, "You played a wild as C. That spells D minor 7")
