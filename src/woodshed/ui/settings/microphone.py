"""The microphone's part of Settings: whether Play it uses it, the player's instrument, a tuner."""

from functools import partial

import flet as ft

from woodshed.theory.display import shown_as
from woodshed.theory.notes import names_shown
from woodshed.ui.keys.page_microphone import PageMicrophone
from woodshed.ui.keys.tuner import INSTRUMENTS, tuner_panel
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession
from woodshed.ui.widgets.arranging import flowing, panel
from woodshed.ui.widgets.buttons import button
from woodshed.ui.widgets.inputs import choice
from woodshed.ui.widgets.words import text

_ABOUT = "Answer Play it with a horn, a guitar or your voice. No sound is recorded or sent."
_WHICH = "Trumpets, clarinets and tenor saxes are in B♭, altos and baritones in E♭, and horns in F."


@ft.component
def MicrophonePanel(session: PageSession, microphone: PageMicrophone) -> ft.Control:
    def choose(on: bool) -> None:
        session.tell("")  # a refusal may no longer hold
        microphone.choose(on)
        microphone.listen(on)

    def name_of(key: int) -> str:
        with shown_as(microphone.display(session.screen.display())):
            return "/".join(note.pretty for note in names_shown(key % 12))

    is_waiting = microphone.is_wanted and not microphone.is_on
    status = "If the browser asks for the microphone, choose Allow." if is_waiting else _ABOUT
    ways = {False: "Use the keys", True: "Use the microphone"}
    parts = [
        ft.Semantics(live_region=True, content=text(microphone.problem or status, 15)),
        choice("In Play it", ways, microphone.is_chosen, choose),
    ]
    if microphone.is_chosen:
        instruments = {"": "As chords are shown"} | INSTRUMENTS
        pick = microphone.choose_instrument
        parts.append(choice("Your instrument", instruments, microphone.instrument, pick, _WHICH))
        if microphone.is_on:
            tuner = tuner_panel(microphone, name_of, session.frame.wide)
            parts.append(ft.Container(tuner, padding=10, border_radius=14, bgcolor=theme.ROOM))
        label = "Stop the tuner" if microphone.is_wanted else "Start the tuner"
        switch = session.once(partial(microphone.listen, not microphone.is_wanted))
        parts.append(flowing([button(label, switch, ft.Icons.MIC)]))
    return panel("Microphone", parts)
