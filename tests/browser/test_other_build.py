import re

from support.driving import AS_SAFARI, CHROMEBOOK, PHONE, Tab
from support.sparing import NO_PIXELS, SMALL_AND_STILL

_AS_SAFARI = [AS_SAFARI, NO_PIXELS]


class SlowToWake(Tab):
    """A person switches the screen reader on only after the page has appeared."""

    def _wake(self):
        self.page.locator("#loading").wait_for(state="detached")
        self.let_time_pass(2)
        super()._wake()


def test_the_build_that_an_iphone_gets_can_join_a_class(start_app, browser):
    app = start_app("class")
    tab = SlowToWake(browser, app.port, PHONE, app.join_path, _AS_SAFARI, **SMALL_AND_STILL)
    with tab.context:
        tab.type_into("Your name", "Zoë")
        tab.tap("Join")
        tab.see("You are in, Zoë")
        assert any(reply.url.endswith("main.dart.js") for reply in tab.answered)


def test_a_screen_reader_can_type_into_a_drill_after_a_reload(start_app, browser):
    tab = SlowToWake(browser, start_app().port, CHROMEBOOK, "/practice", _AS_SAFARI)
    with tab.context:
        tab.tap(re.compile("^Spell it"))
        tab.see("Your notes")
        tab.reload()
        tab.type_into("Your notes", "B# B#")
        tab.tap("Check")
        tab.button("Try again").wait_for()


def test_a_browser_whose_system_has_no_language_set_still_starts(start_app, open_tab):
    as_on_bare_linux = """for (const [name, value] of [["language", "C"], ["languages", ["C"]]])
      Object.defineProperty(Navigator.prototype, name, {get: () => value});"""
    open_tab(start_app(), PHONE, scripts=[as_on_bare_linux]).see("Play Squeeze")
