"""The form for Take the A Chord's options, in the set-up of a game and in the lesson editor."""

from collections.abc import Callable
from functools import partial

import flet as ft

from woodshed.games.take_the_a_chord.cards import DEFAULT_POINTS
from woodshed.games.take_the_a_chord.options import (
    QUESTIONS_CHOICE,
    SPELLING_CHOICE,
    USUAL_KEY,
    TakeOptions,
)
from woodshed.theory.keys import parse_key
from woodshed.ui.shell import theme
from woodshed.ui.widgets.inputs import choice
from woodshed.ui.widgets.options import Change, OptionsForm, TypedField, key_menu

_HARMONIES = {"by-colour": "By colour", "diatonic": "Diatonic"}
_MEANINGS = {
    "by-colour": "The cards are a lesson's chords. The letter is the root, and the colour picks "
    "among the chords on it.",
    "diatonic": "A card's letter is that seventh chord of one key, and its colour is the voicing. "
    "For a lesson's own chords, choose By colour.",
}


class TakeForm(OptionsForm):
    """The harmony and the questions, with a plan's key and spelling or a lesson's score table."""

    def chords(
        self, options: TakeOptions, change: Change, pickers: Callable[[], list[ft.Control]]
    ) -> list[ft.Control]:
        harmony = options.harmony or "diatonic"  # as the usual lesson is, until another is chosen
        if harmony != "diatonic":
            return [_harmony(harmony, change), ft.Divider(color=theme.LINE, height=1), *pickers()]
        key = parse_key(options.key or USUAL_KEY)
        return [
            _harmony(harmony, change),
            key_menu(key, lambda new: change("key", str(new)), False),
        ]

    def variations(self, options: TakeOptions, change: Change) -> list[ft.Control]:
        note = "Spell a card's chord before it goes down. It changes no score."
        pick = partial(change, "spell_to_play")
        spelling = choice(*SPELLING_CHOICE, options.spell_to_play, pick, note)
        return [_questions(options, change), spelling]

    def in_lesson(
        self, options: TakeOptions, change: Change, field: TypedField
    ) -> list[ft.Control]:
        points = field("Points for 0 to 9 tricks", "points", " ".join(map(str, DEFAULT_POINTS)))
        harmony = _harmony(options.harmony or "by-colour", change)
        return [harmony, _questions(options, change), points]


def _harmony(harmony: str, change: Change) -> ft.Control:
    return choice("Harmony", _HARMONIES, harmony, partial(change, "harmony"), _MEANINGS[harmony])


def _questions(options: TakeOptions, change: Change) -> ft.Control:
    note = "Know a chord that was just played, and the room applauds. It changes no score."
    pick = partial(change, "chord_questions")
    return choice(*QUESTIONS_CHOICE, options.chord_questions, pick, note)
