"""The keyboard's part of Settings: which one, what it holds, its echo and its latency."""

import asyncio

import flet as ft

from woodshed.midi.ports import ANY_KEYBOARD, PortList
from woodshed.sound.playback import CLICKS, click_track, lateness
from woodshed.store.settings import LATENCIES
from woodshed.ui.keys.keycaps import Keycaps
from woodshed.ui.keys.keys import KeyEvent, Keys
from woodshed.ui.keys.midi_panel import BrowserKeyboard, echo_choice, port_labels
from woodshed.ui.keys.piano import key_name, piano
from woodshed.ui.settings.microphone import MicrophonePanel
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import Screen
from woodshed.ui.widgets.arranging import flowing, panel, stacked
from woodshed.ui.widgets.buttons import button
from woodshed.ui.widgets.inputs import choice, stepper
from woodshed.ui.widgets.words import one_line, text

_LATENCY_STEP = 10
_ABOUT_LATENCY = (
    "How late the sound reaches you, if it is later than the browser knows. Playing in time is "
    "judged with it in mind."
)


class KeyboardPanel:
    """The keyboard's panel in Settings, with the microphone's under it."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self._session = screen, screen.session
        self.keys = Keys(screen.session, on_key=self._note_time, typed=True)
        self._taps: list[float] | None = None  # while the latency is being measured
        self._about_latency = _ABOUT_LATENCY

    def draw(self, ports: PortList | None, width: float) -> ft.Control:
        parts = [
            piano(self.keys, width, 150),
            _Held(self.keys, self._session.keycaps, self._session.frame.wide),
        ]
        if ports and not ports.problem:
            parts += self._choices(ports)
        parts += [BrowserKeyboard(self._session, self._session.midi), echo_choice(self._session)]
        microphone = MicrophonePanel(self._session, self._session.microphone)
        return stacked([panel("Keyboard", [*parts, self._latency()]), microphone])

    def _choices(self, ports: PortList) -> list[ft.Control]:
        devices = self._session.routing.devices
        chosen, connected = self._session.settings.midi_in, devices.keyboard_name
        names = dict.fromkeys([ANY_KEYBOARD, *ports.inputs, chosen or ANY_KEYBOARD])
        options: dict[str | None, str] = dict(port_labels(self._session, names).items())
        status = f"Listening to {connected}." if connected else devices.keyboard_problem
        if connected and self.keys.midi_name != connected:
            status = f"The browser has the keyboard, so {connected} is not listened to here too."
        return [choice("MIDI keyboard", options | {None: "None"}, chosen, self._choose, status)]

    def _latency(self) -> ft.Control:
        latency = self._session.settings.latency

        def measure() -> None:
            self._session.start(self._measure())

        def pick(latency: int) -> None:
            self._change(latency=latency)

        note = ft.Semantics(live_region=True, content=text(self._about_latency, 14, theme.MUTED))
        start = button("Measure", measure if self._taps is None else None, ft.Icons.TIMER_OUTLINED)
        amount = stepper("Latency", latency, "ms", LATENCIES, _LATENCY_STEP, pick)
        return stacked([amount, note, flowing([start])], 6)

    async def _measure(self) -> None:
        sound, clicks = self._session.sound, click_track()
        if sound.muted:
            self._say("Unmute the sound first.")
            return
        self._taps = []
        self._say(f"After the four counts, press any key with each of the {CLICKS} clicks.")
        try:
            playback = sound.start(clicks, latency=0)
            await playback.until(clicks.length + LATENCIES[-1] / 1000)
            late = lateness([playback.seconds_at(tap) for tap in self._taps])
        finally:
            self._taps, self._about_latency = None, _ABOUT_LATENCY
        if late is None:
            self._say("Too few keys were in time with the clicks. Try again.")
        else:
            steps = max(0, round(1000 * (late + playback.latency) / _LATENCY_STEP))
            self._change(latency=min(steps * _LATENCY_STEP, LATENCIES[-1]))
            self._say(f"Measured. {_ABOUT_LATENCY}")

    def _note_time(self, event: KeyEvent) -> None:
        if event.down and self._taps is not None:
            self._taps.append(event.at)

    def _say(self, words: str) -> None:
        self._about_latency = words
        self._screen.notify()

    def _choose(self, name: str | None) -> None:
        async def connect() -> None:
            # Shielded, so that leaving the screen cannot part the keyboard from its setting.
            await asyncio.shield(self._session.routing.choose_keyboard(name))
            self._screen.notify()

        self._session.start(connect())

    def _change(self, **changes: object) -> None:
        self._screen.notify()
        self._session.change_settings(**changes)


@ft.component
def _Held(keys: Keys, keycaps: Keycaps, wide: bool) -> ft.Control:
    if keys.held:
        return one_line(text(f"Held: {', '.join(map(key_name, sorted(keys.held)))}", 14))
    c, down, up = (keycaps.printed.get(position) for position in ("KeyA", "KeyZ", "KeyX"))
    words = "No keys are held."
    if wide and c and down and up:
        words += f" On the computer, {c} is middle C, and {down} and {up} change octave."
    return one_line(text(words, 14, theme.MUTED))
