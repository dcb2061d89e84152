"""Where the sound goes, which keyboard plays, how fast the bots play, and how the app looks."""

import asyncio
from functools import partial

import flet as ft

from woodshed.midi.ports import PortList
from woodshed.play.game_music import PAUSES
from woodshed.store.settings import DisplayChoices
from woodshed.theory.symbols import parse_symbol
from woodshed.ui.keys.midi_panel import NOT_CONNECTED, BrowserOutput, port_labels
from woodshed.ui.settings.band import BandPanel
from woodshed.ui.settings.keyboard import KeyboardPanel
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession, Screen
from woodshed.ui.widgets.arranging import flowing, panel
from woodshed.ui.widgets.buttons import button
from woodshed.ui.widgets.chrome import scrolling_page
from woodshed.ui.widgets.inputs import choice
from woodshed.ui.widgets.options import display_options
from woodshed.ui.widgets.words import text

_OUTPUTS = {"speakers": "Speakers", "port": "MIDI port", "both": "Both"}
_SECONDS_BETWEEN_LOOKS = 3
_WIDEST = 760


class SettingsScreen(Screen):
    """The Settings screen."""

    def __init__(self, session: PageSession, displays: DisplayChoices) -> None:
        super().__init__(session)
        self._displays = displays
        self.ports: PortList | None = None
        self.keyboard_problem = ""  # to redraw by: it can be found later than the ports are
        self.person: int | None = None
        self._keyboard = KeyboardPanel(self)
        self._band = BandPanel(self)

    def enter(self) -> None:
        self._keyboard.keys.open()
        if self.session.routing.devices.has_ports:
            self.session.start(self._watch_ports())

    def leave(self) -> None:
        self._keyboard.keys.close()

    def draw(self) -> ft.Control:
        settings = self.session.settings
        speeds = {speed: speed.title() for speed in PAUSES}
        themes = {"dark": "Jazz club", "light": "Daylight", "system": "As my device"}
        motion = {False: "Cards glide", True: "Reduced"}
        by_device = (
            "Your device asks for less motion." if self.session.system_reduces_motion else ""
        )
        looks = [
            choice("Theme", themes, settings.theme, partial(self._change, "theme")),
            choice(
                "Motion",
                motion,
                not self.session.moves_things,
                partial(self._change, "reduce_motion"),
                by_device,
            ),
        ]
        sections = [
            panel("How chords are shown", self._display()),
            panel("Look", looks),
            panel("Sound", self._sound()),
            self._keyboard.draw(self.ports, min(_WIDEST, self.session.frame.width - 24) - 34),
            panel(
                "Play",
                [choice("The bots' speed", speeds, settings.speed, partial(self._change, "speed"))],
            ),
            self._band.draw(),
            flowing(
                [
                    button(
                        "Licences", None, url=self.session.link(self.session.files.notices), size=15
                    )
                ]
            ),
        ]
        return scrolling_page(self.session, "Settings", sections, _WIDEST)

    def _sound(self) -> list[ft.Control]:
        def test() -> None:
            self.session.sound.play_chord(parse_symbol("Cmaj7"))
            self.notify()  # it stops the band

        return [
            BrowserOutput(self.session, self.session.midi),
            *(self._outputs() if self.session.routing.devices.has_ports else ()),
            flowing([button("Play a test chord", test, ft.Icons.PLAY_ARROW)]),
        ]

    def _outputs(self) -> list[ft.Control]:
        settings, names = self.session.settings, self._port_names()
        port = settings.midi_port or next(iter(names), None)
        parts: list[ft.Control] = []
        if names:
            route = partial(self._route, port=port)
            parts.append(choice("Play through", _OUTPUTS, settings.output, route))
        if settings.output != "speakers":
            missing = NOT_CONNECTED if self.session.routing.output_is_missing else ""
            labels = port_labels(self.session, names)
            parts.append(
                choice("Port", labels, port or "", partial(self._route, settings.output), missing)
            )
        if self.ports is None:
            parts.append(text("Looking for MIDI ports…", 14, theme.MUTED))
        elif self.ports.problem or not names:
            parts.append(
                text(self.ports.problem or "No MIDI device is plugged in.", 14, theme.MUTED)
            )
        return parts

    def _display(self) -> list[ft.Control]:
        whom: dict[int | None, str] = {None: "Everyone"}
        whom.update(self._displays.people().items())

        def pick(name: str, value: str | None) -> None:
            self._displays.choose(self.person, name, value)
            self.notify()

        unset = "As everyone" if self.person else "As the lesson"
        options = display_options(self._displays.chosen_by(self.person), pick, unset)
        if len(whom) == 1:
            return options
        return [choice("For", whom, self.person, partial(setattr, self, "person")), *options]

    def _port_names(self) -> list[str]:
        names = list(self.ports.all_outputs) if self.ports else []
        remembered = self.session.settings.midi_port
        return names if remembered is None or remembered in names else [*names, remembered]

    def _route(self, output: str, port: str | None) -> None:
        async def connect() -> None:
            # Shielded, so that leaving the screen cannot part the port from its setting.
            await asyncio.shield(self.session.routing.choose_output(output, port))
            self.notify()

        self.session.start(connect())

    def _change(self, name: str, value: object) -> None:
        self.notify()
        self.session.change_settings(**{name: value})

    async def _watch_ports(self) -> None:
        while True:
            self.ports = await self.session.routing.devices.list_ports()
            self.keyboard_problem = self.session.routing.devices.keyboard_problem
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
