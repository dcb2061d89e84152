"""The choices that setting up a game, a lesson and Settings have in common."""

from collections.abc import Callable, Mapping
from functools import partial
from pkgutil import resolve_name
from typing import Any

import flet as ft

from woodshed.frets.instruments import FRETTED
from woodshed.play.registry import GameKind
from woodshed.theory.display import Display
from woodshed.theory.grading import ANY, ROOT_POSITION, ROOTLESS
from woodshed.theory.keys import Key
from woodshed.theory.notes import parse_notes
from woodshed.ui.widgets.inputs import choice, menu

Change = Callable[[str, Any], object]  # sets the option of that name
TypedField = Callable[[str, str, str], ft.Control]  # from its label, its option's name and a hint
VOICINGS = {ANY: "Any inversion", ROOT_POSITION: "Root position only", ROOTLESS: "Rootless too"}
_DISPLAY = {
    "clef": ("Clef", {"treble": "Treble", "bass": "Bass", "alto": "Alto", "tenor": "Tenor"}),
    "symbols": ("Symbols", {"standard": "Cm7, Cmaj7", "jazz": "C-7, CΔ7"}),
    "names": ("Note names", {"english": "English", "german": "German", "fixed-do": "Fixed do"}),
    "instrument": (
        "Written for",
        {"C": "Concert pitch", "Bb": "B♭ instrument", "Eb": "E♭ instrument", "F": "F instrument"},
    ),
    "fretboard": ("Shown on", {"none": "Keyboard", "guitar": "Guitar", "ukulele": "Ukulele"}),
    "hand": ("Fretboard", {"right": "Right-handed", "left": "Left-handed"}),
}
_KEYS = [
    *(Key(tonic) for tonic in parse_notes("C G D A E B F# Gb Db Ab Eb Bb F")),
    *(Key(tonic, minor=True) for tonic in parse_notes("A E B F# C# G# Eb Bb F C G D")),
]
_TIMERS = (10, 20, 30, 60)


class OptionsForm:
    """The controls for one game's options. It has none, and a game that needs some extends it."""

    def chords(
        self, options: Any, change: Change, pickers: Callable[[], list[ft.Control]]
    ) -> list[ft.Control]:
        """The set-up's Chords panel. `pickers` draws the usual ways to choose chords."""
        return pickers()

    def variations(self, options: Any, change: Change) -> list[ft.Control]:
        """The set-up's Variations panel."""
        return []

    def in_lesson(self, options: Any, change: Change, field: TypedField) -> list[ft.Control]:
        """The game's part of a lesson's settings."""
        return self.variations(options, change)


def form_of(kind: GameKind) -> OptionsForm:
    form: OptionsForm = resolve_name(kind.options_form)() if kind.options_form else OptionsForm()
    return form


def timer_choice(
    timer: int | None, pick: Callable[[int | None], object], each: str = "turn"
) -> ft.Control:
    seconds = sorted({*_TIMERS, timer or _TIMERS[0]})
    timers: dict[int | None, str] = {None: "None", **{n: f"{n} s" for n in seconds}}
    return choice(f"Timer for each {each}", timers, timer, pick)


def key_menu(key: Key | None, pick: Callable[[Key | None], object], optional: bool) -> ft.Control:
    keys: dict[str, Key | None] = {"No key": None} if optional else {}
    keys |= {offered.pretty: offered for offered in (*_KEYS, *filter(None, [key]))}
    shown = key.pretty if key else "No key"
    return ft.Row(
        [menu("Key", {name: name for name in keys}, shown, lambda name: pick(keys[name]), 200)]
    )


def display_menu(
    name: str, value: str, pick: Callable[[str, str], object], width: float
) -> ft.Control:
    title, labels = _DISPLAY[name]
    return menu(title, labels, value, partial(pick, name), width)


def display_options(
    chosen: Mapping[str, str], pick: Callable[[str, str | None], object], unset: str
) -> list[ft.Control]:
    """`unset` names the choice that leaves it to someone else."""
    controls = []
    for name, (title, labels) in _DISPLAY.items():
        options: dict[str | None, str] = {None: unset}
        options.update(labels.items())
        controls.append(choice(title, options, chosen.get(name), partial(pick, name)))
    return controls


def fretboard_menu(
    shown: Display, pick: Callable[[str, str], object], width: float, without: str = "Keyboard"
) -> ft.Control:
    """Both of a fretboard's choices in one menu. `pick` is given a fretboard and a hand."""
    options = {"none right": without}
    for name in FRETTED:
        options |= {f"{name} right": name.title(), f"{name} left": f"{name.title()} (lefty)"}
    own = f"{shown.fretboard} {shown.hand}" if shown.fretboard in FRETTED else "none right"
    return menu("Shown on", options, own, lambda both: pick(*both.split()), width)
