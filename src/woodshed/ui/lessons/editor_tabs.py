"""The editor's tabs: a grid of roots and types, and the settings."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

import flet as ft

from woodshed.lessons.draft import Draft
from woodshed.lessons.lesson import HELP_LEVELS
from woodshed.lessons.lesson_file import lesson_from
from woodshed.lessons.theory_file import INVERSION_WAYS
from woodshed.play.registry import GAMES
from woodshed.theory.chord import Chord
from woodshed.theory.chord_types import CHORD_TYPES, ChordType
from woodshed.theory.notes import Note
from woodshed.theory.roots import ALL_ROOTS, common_roots
from woodshed.ui.shell import theme
from woodshed.ui.widgets.arranging import flowing, stacked
from woodshed.ui.widgets.buttons import TOUCH, Action, tappable
from woodshed.ui.widgets.inputs import choice, pill
from woodshed.ui.widgets.options import (
    VOICINGS,
    Change,
    TypedField,
    display_options,
    form_of,
    timer_choice,
)
from woodshed.ui.widgets.type_picker import short_name, type_picker
from woodshed.ui.widgets.words import bold, display, one_line, text

Edit = Callable[..., Action]  # makes an action that calls a draft's method, and redraws
_MOST_ROWS = 8
_LABEL_WIDTH = 84
_INVERSION_WAYS = {"written": "Written", "eye": "By eye", "ear": "By ear", "hand": "By hand"}


def grid(
    draft: Draft,
    edit: Edit,
    family: str,
    show_family: Callable[[str], object],
    all_roots: bool,
    toggle_roots: Action,
) -> list[ft.Control]:
    held = frozenset(draft.chords)
    types = list(dict.fromkeys(chord.type for chord in draft.chords))
    offered = (*CHORD_TYPES, *draft.own_types.types)
    picker = type_picker(
        family, show_family, types, lambda picked: edit(draft.toggle_type, picked)(), offered
    )
    if not types:
        return [
            picker,
            text("Pick a type, and then untick any roots you do not want.", 15, theme.MUTED),
        ]
    rows = types if len(types) <= _MOST_ROWS else [t for t in types if t.family == family]
    wanted = {c.tonic for c in held if c.type in rows}.union(*map(common_roots, rows))
    roots = [root for root in ALL_ROOTS if all_roots or root in wanted]
    heads = [_column_head(root, [Chord(root, row) for row in rows], draft, edit) for root in roots]
    longest = max((len(short_name(row)) for row in rows), default=0)
    label_width = min(_LABEL_WIDTH, 9 * max(4, longest) + 6)
    lines = [ft.Row([ft.Container(width=label_width), *heads], spacing=2)]
    for row in rows:
        cells = [_cell(Chord(root, row), held, draft, edit) for root in roots]
        lines.append(ft.Row([_label(row, label_width), *cells], spacing=2))
    table = ft.Container(ft.Column([*lines], spacing=2), padding=ft.Padding(0, 4, 2, 14))
    scroller = ft.Row([table], scroll=ft.ScrollMode.ALWAYS)
    return [
        picker,
        *([scroller] if rows else []),
        ft.Row([pill("Show all 21 roots", all_roots, toggle_roots)]),
    ]


def _label(chord_type: ChordType, width: float) -> ft.Control:
    return one_line(bold(short_name(chord_type), 15, width=width))


def _column_head(root: Note, column: Sequence[Chord], draft: Draft, edit: Edit) -> ft.Control:
    name = bold(root.pretty, 15, theme.ACCENT, no_wrap=True)
    return tappable(
        name, f"Every type on {root.pretty}", edit(draft.toggle, column), width=TOUCH, height=TOUCH
    )


def _cell(chord: Chord, held: frozenset[Chord], draft: Draft, edit: Edit) -> ft.Control:
    ticked = chord in held
    mark = ft.Icon(ft.Icons.CHECK, size=20, color=theme.INK if ticked else ft.Colors.TRANSPARENT)
    fill, toggle = theme.BRASS if ticked else theme.RAISED, edit(draft.toggle, [chord])
    label = f"{'Untick' if ticked else 'Tick'} {chord.title}"
    return tappable(mark, label, toggle, fill, radius=8, width=TOUCH, height=TOUCH)


def settings(draft: Draft, edit: Edit, field: TypedField) -> list[ft.Control]:
    def setter(section: str | None) -> Change:
        return lambda name, value: edit(draft.set, name, value, section)()

    # Read as the file would be, with stand-ins for what may not be there yet.
    lesson = lesson_from(
        {"key": "C"}
        | draft.fields
        | {"title": "Draft", "chords": ["C"], "numerals": [], "steps": []}
    )
    levels: dict[str | None, str] = {None: "Player's choice", **{n: n.title() for n in HELP_LEVELS}}
    controls = [
        choice("Help", levels, lesson.help, partial(setter(None), "help")),
        timer_choice(lesson.timer, partial(setter(None), "timer")),
        choice("A played chord may be", VOICINGS, lesson.voicing, partial(setter(None), "voicing")),
        _inversions(lesson.theory.inversions, partial(setter(None), "inversions")),
        choice(
            "A chord to be read is on",
            {None: "One staff", "grand": "A grand staff, in open voicing"},
            "grand" if lesson.theory.is_grand else None,
            partial(setter(None), "staff"),
        ),
    ]
    for game, kind in GAMES.items():
        if own := form_of(kind).in_lesson(lesson.options_of(kind.options), setter(game), field):
            controls += [display(kind.title, 19), *own]
    return [
        *controls,
        display("How chords are shown", 19),
        *display_options(lesson.display, setter("display"), "Not set"),
    ]


def _inversions(skills: Collection[str], change: Callable[[list[str]], object]) -> ft.Control:
    def toggled(skill: str) -> list[str]:
        return [way for way, each in INVERSION_WAYS.items() if (each in skills) != (each == skill)]

    ways = [
        pill(_INVERSION_WAYS[way], skill in skills, partial(change, toggled(skill)))
        for way, skill in INVERSION_WAYS.items()
    ]
    return stacked([bold("Drill its chords' inversions", 15, theme.MUTED), flowing(ways)], 6)
