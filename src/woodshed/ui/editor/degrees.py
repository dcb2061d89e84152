"""Picks a key, and chords on its degrees."""

import flet as ft

from woodshed.lessons.draft import Draft
from woodshed.theory.numerals import SEVENTHS, TRIADS, parse_numeral
from woodshed.ui import theme
from woodshed.ui.editor.grid import Edit
from woodshed.ui.widgets.arranging import flowing
from woodshed.ui.widgets.inputs import pill
from woodshed.ui.widgets.options import key_menu
from woodshed.ui.widgets.words import bold, text

_COLOURS = {
    False: ("I7", "IV7", "V7/V", "V7/ii", "V7/vi", "iv", "bVI", "bVII7", "bII7"),
    True: ("v", "VII", "i6", "V7b9", "V7/V", "V7/iv", "N6", "It+6", "Fr+6", "Ger+6"),
}


def degrees(draft: Draft, edit: Edit) -> list[ft.Control]:
    key = draft.key
    controls = [key_menu(key, lambda picked: edit(draft.set_key, picked)(), optional=True)]
    if key is None:
        return [*controls, text("Pick a key, and then the chords on its degrees.", 15, theme.MUTED)]
    groups: dict[str, tuple[str, ...]] = {
        "Triads": TRIADS[key.minor],
        "Sevenths": SEVENTHS[key.minor],
    }
    others = (*_COLOURS[key.minor], *(draft.get("numerals") or ()))
    usual = (*groups["Triads"], *groups["Sevenths"])
    groups["Others"] = tuple(numeral for numeral in dict.fromkeys(others) if numeral not in usual)
    held = draft.chords
    for title, numerals in groups.items():
        chords = {numeral: parse_numeral(numeral, key) for numeral in numerals}
        row = [
            pill(
                f"{numeral.replace('b', '♭')} · {chord.pretty}",
                chord in held,
                edit(draft.toggle_numeral, numeral),
            )
            for numeral, chord in chords.items()
        ]
        controls += [bold(title, 15, theme.MUTED), flowing(row, 6)]
    return controls
