"""The editor's tab for a key: its numerals or its figures, its progressions, and more keys."""

from collections.abc import Callable
from functools import partial

import flet as ft

from woodshed.lessons.draft import Draft, add_numerals, figures_typed, open_questions, settle
from woodshed.lessons.theory_file import figures_in, keys_from, theory_from
from woodshed.theory.in_a_key import parse_progression
from woodshed.theory.keys import MOST_SIGNS, Key, parse_key
from woodshed.theory.notes import written
from woodshed.theory.numerals import SEVENTHS, TRIADS, parse_numeral
from woodshed.ui.lessons.editor_tabs import Edit
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import PageSession, handler
from woodshed.ui.widgets.arranging import flowing, panel
from woodshed.ui.widgets.buttons import Action, button
from woodshed.ui.widgets.inputs import choice, pill, text_field
from woodshed.ui.widgets.options import (
    key_menu,
)
from woodshed.ui.widgets.words import bold, text

_COLOURS = {
    False: ("I7", "IV7", "V7/V", "V7/ii", "V7/vi", "iv", "bVI", "bVII7", "bII7"),
    True: ("v", "VII", "iadd6", "V7b9", "V7/V", "V7/iv", "N6", "It+6", "Fr+6", "Ger+6"),
}

_FIGURES = {
    False: {
        "Triads": "I ii iii IV V vi viio",
        "Inverted": "I6 I64 ii6 IV6 IV64 V6 V64 viio6 Cad64",
        "Sevenths": "I7 ii7 ii65 IV7 V7 V65 V43 V42 vi7 viiø7",
        "Chromatic": "V/V V7/V V65/V viio7/V V7/IV V7/ii V7/vi iv bVI N6 It6 Fr43 Ger65",
    },
    True: {
        "Triads": "i iio III iv V VI VII viio",
        "Inverted": "i6 i64 iio6 iv6 iv64 V6 V64 viio6 Cad64",
        "Sevenths": "i7 iiø7 iiø65 iv7 V7 V65 V43 V42 VI7 viio7",
        "Chromatic": "V/V V7/V V65/V viio7/V V7/iv V7/III V7/VI III+ N6 It6 Fr43 Ger65",
    },
}
_PROGRESSIONS = {
    False: ("I IV V I", "I vi IV I", "I vi IV V", "I IV V vi", "I ii6 V7 I"),
    True: ("i iv V i", "i VI iv i", "i VI iv V", "i iv V VI", "i iio6 V7 i"),
}
_WAYS = {False: "As on a lead sheet", True: "As in a harmony class"}
_ABOUT_WAYS = {
    False: "I6 is a sixth chord, and I7 a dominant. Students are asked by symbol.",
    True: "I6 is an inversion, and I7 takes the key's seventh. Students are asked by figure.",
}


def key_tab(
    draft: Draft, edit: Edit, as_figures: bool, choose_way: Callable[[bool], object]
) -> list[ft.Control]:
    """Whichever way is picked, what was added the other way keeps its meaning."""
    controls = [
        key_menu(draft.key, lambda picked: edit(draft.set_key, picked)(), optional=True),
        choice("Numerals are written", _WAYS, as_figures, choose_way, _ABOUT_WAYS[as_figures]),
    ]
    key = next(iter(keys_from(draft.fields)), None) if as_figures else draft.key
    if key is None:
        controls.append(text("Pick a key, and then the chords on its degrees.", 15, theme.MUTED))
    elif as_figures:
        controls += [*_figures(draft, edit, key), *_progressions(draft, edit, key)]
    else:
        controls += _numerals(draft, edit, key)
    return [*controls, *(_more_keys(draft, edit) if as_figures else ())]


def _numerals(draft: Draft, edit: Edit, key: Key) -> list[ft.Control]:
    groups: dict[str, tuple[str, ...]] = {
        "Triads": TRIADS[key.minor],
        "Sevenths": SEVENTHS[key.minor],
    }
    others = (*_COLOURS[key.minor], *(draft.get("numerals") or ()))
    usual = (*groups["Triads"], *groups["Sevenths"])
    groups["Others"] = tuple(numeral for numeral in dict.fromkeys(others) if numeral not in usual)
    add = partial(edit, add_numerals, draft)
    controls = [_AddingField("Type numerals", "Such as ii7 V7/V I6 V43", "Add them", add)]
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


def _figures(draft: Draft, edit: Edit, key: Key) -> list[ft.Control]:
    keys = keys_from(draft.fields)
    groups = {title: offered.split() for title, offered in _FIGURES[key.minor].items()}
    offered = {figure for each in groups.values() for figure in each}
    own = {str(each): figures_in(str(each), keys)[0] for each in draft.get("figures") or ()}
    groups["Your own"] = [t for t, each in own.items() if " in " in t or each.figure not in offered]
    held = {each.figure for listed, each in own.items() if " in " not in listed}

    def add(typed: str) -> Action:
        return edit(draft.add_to, "figures", figures_typed(typed))

    controls = [_AddingField("Type figures", "Such as I6 V65 vii°7/V", "Add them", add)]
    for title, figures in filter(lambda group: group[1], groups.items()):
        row = []
        for listed in figures:
            figure = figures_in(listed, keys)[0]
            name = figure.pretty if " in " in listed else figure.numeral
            toggle = edit(draft.toggle_in, "figures", listed)
            row.append(
                pill(f"{name} · {figure.plain.pretty}", listed in own or listed in held, toggle)
            )
        controls += [bold(title, 15, theme.MUTED), flowing(row, 6)]
    return controls


def _progressions(draft: Draft, edit: Edit, key: Key) -> list[ft.Control]:
    texts = (*_PROGRESSIONS[key.minor], *map(str, draft.get("progressions") or ()))
    offered = {parse_progression(each, key.minor): each for each in texts}
    held = theory_from(draft.fields).progressions
    row = [
        pill(each.numerals, each in held, edit(draft.toggle_in, "progressions", listed))
        for each, listed in offered.items()
    ]

    def add(typed: str) -> Action:
        return edit(draft.add_to, "progressions", [typed.strip()])

    field = _AddingField("Type a progression", "Such as I ii6 V I", "Add it", add)
    return [bold("Progressions, to be known by ear", 15, theme.MUTED), flowing(row, 6), field]


def _more_keys(draft: Draft, edit: Edit) -> list[ft.Control]:
    held = {parse_key(str(each)) for each in draft.get("keys") or ()}
    about = (
        "Figures are asked in each of these too, but in the other mode only where they are usual, "
        "as V⁷ is. With no figures, the keys' signatures are asked."
    )
    controls: list[ft.Control] = [bold("More keys", 15, theme.MUTED), text(about, 14, theme.MUTED)]
    for minor in (False, True):
        keys = (Key.with_signature(n, minor) for n in range(-MOST_SIGNS, MOST_SIGNS + 1))
        row = [
            pill(
                key.triad.pretty,
                key in held,
                edit(draft.toggle_in, "keys", str(key)),
                f"Also {key.pretty}",
            )
            for key in keys
        ]
        controls.append(flowing(row, 6))
    return controls


def numeral_questions(session: PageSession, draft: Draft, edit: Edit) -> list[ft.Control]:
    """Asks about the first numeral that can be read two ways, if there is one."""
    for asked in open_questions(draft)[:1]:
        readings = {
            asked.added: ("An added note, as on a lead sheet", asked.added.notes),
            asked.inverted: ("An inversion, as in figured bass", asked.inverted.notes_from_bass),
        }
        answers = [
            ft.Row(
                [
                    button(
                        chord.pretty, session.once(edit(settle, draft, asked, chord)), primary=True
                    ),
                    text(f"{meaning}: {written(notes)}", 15, expand=True),
                ],
                spacing=12,
            )
            for chord, (meaning, notes) in readings.items()
        ]
        return [panel(f"Which chord is {asked.numeral}?", answers)]
    return []


@ft.component
def _AddingField(label: str, hint: str, action: str, adding: Callable[[str], Action]) -> ft.Control:
    typed = ft.use_ref("")  # not state: an echo from the server could overtake the next key
    added, set_added = ft.use_state(0)

    def add() -> None:
        adding(typed.current or "")()
        typed.current = ""
        set_added(added + 1)

    field = text_field(
        label,
        typed.current or "",
        lambda text: setattr(typed, "current", text),
        on_submit=handler(add),
        hint_text=hint,
        expand=True,
        autofocus=added > 0,
        key=f"{label} {added}",  # a new field, and so an empty one
    )
    return ft.Row([field, button(action, add)])
