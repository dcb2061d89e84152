"""The editor's tab for the steps that teach a lesson."""

from collections.abc import Callable
from functools import partial

import flet as ft

from woodshed.lessons.draft import Draft
from woodshed.lessons.teaching_file import LONGEST_ASK, LONGEST_SAYING, MOST_STEPS
from woodshed.ui.lessons.editor_tabs import Edit
from woodshed.ui.shell import theme
from woodshed.ui.widgets.arranging import flowing
from woodshed.ui.widgets.buttons import button, icon_button
from woodshed.ui.widgets.inputs import text_field
from woodshed.ui.widgets.words import bold, text

_ABOUT = (
    "On a path, the steps come before any question. Each has a few words, a chord or some notes "
    "to see and hear, and keys to find. With no keys given, the student plays what is shown."
)
_FIELDS = {
    "say": ("What to say", "Lower the third, and major turns minor.", LONGEST_SAYING),
    "chord": ("A chord to show", "D", 100),
    "notes": ("Or notes to show", "D E F#", 100),
    "figures": ("Or figures to show", "IV V7 I", 100),
    "in_key": ("A key for its staff", "G major", 100),
    "ask": ("What to try", "Find the third of D minor.", LONGEST_ASK),
    "find": ("Keys to find", "F", 100),
}


def steps_tab(
    draft: Draft, edit: Edit, typed: Callable[[Callable[[str, str], object], str, str], None]
) -> list[ft.Control]:
    """`typed(change, name, value)` makes a change without a redraw."""
    controls: list[ft.Control] = [text(_ABOUT, 15, theme.MUTED)]
    for index, step in enumerate(steps := draft.steps):
        say, chord, notes, figures, key, ask, find = (
            text_field(
                f"{label} ({index + 1})",
                _as_typed(step.get(name, "")),
                partial(typed, partial(draft.set_in_step, index), name),
                hint_text=hint,
                max_length=longest,
                counter="",
                multiline=name == "say",
                expand=name in ("chord", "notes", "figures", "in_key"),
                key=f"{name} {index} of {len(steps)}",
            )
            for name, (label, hint, longest) in _FIELDS.items()
        )
        remove = icon_button(
            ft.Icons.DELETE, f"Remove step {index + 1}", edit(draft.remove_step, index)
        )
        heading = ft.Row([bold(f"Step {index + 1}", 17, theme.ACCENT, expand=True), remove])
        controls += [heading, say, ft.Row([chord, notes]), ft.Row([figures, key]), ask, find]
    add = edit(draft.add_step) if len(steps) < MOST_STEPS else None
    return [*controls, flowing([button("Add a step", add, ft.Icons.ADD, primary=True)])]


def _as_typed(value: object) -> str:
    return " ".join(map(str, value) if isinstance(value, list) else str(value).split())
