"""Ways to choose or type a value."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import flet as ft

from woodshed.ui.shell import theme
from woodshed.ui.shell.session import handler
from woodshed.ui.widgets.arranging import described, flowing, stacked
from woodshed.ui.widgets.buttons import TOUCH, Action, icon_button, tappable
from woodshed.ui.widgets.words import bold, one_line, style, text

_Value = TypeVar("_Value")


@ft.memo  # type: ignore[untyped-decorator]
@ft.component
def SearchField(
    label: str,
    hint: str,
    first: str,
    on_change: Callable[[str], None],
    on_submit: Callable[[], None],
) -> ft.Control:
    """Memoised, so that a redraw never overwrites what is being typed."""
    return text_field(
        label,
        first,
        on_change,
        on_submit=handler(on_submit),
        keeps_focus=False,  # a phone's keyboard would cover what was found
        hint_text=hint,
        prefix_icon=ft.Icons.SEARCH,
    )


def pill(words: str, chosen: bool, action: Action, label: str | None = None) -> ft.Control:
    color = theme.INK if chosen else theme.TEXT
    tick: list[ft.Control] = [ft.Icon(ft.Icons.CHECK, size=16, color=color)] if chosen else []
    # Loose, so that a long name wraps and a short one takes only its own width.
    wrapping = bold(words, 15, color, max_lines=2, expand=True, expand_loose=True)
    return tappable(
        ft.Row([*tick, wrapping], spacing=4, tight=True),
        label or words,
        action,
        fill=theme.BRASS if chosen else theme.RAISED,
        radius=22,
        padding=ft.Padding.symmetric(horizontal=14),
        selected=chosen,
        height=TOUCH,
    )


def pills(options: Mapping[_Value, str], value: object, pick: Callable[[_Value], object]) -> ft.Row:
    return flowing(
        [pill(words, key == value, partial(pick, key)) for key, words in options.items()]
    )


def choice(
    title: str,
    options: Mapping[_Value, str],
    value: _Value,
    pick: Callable[[_Value], object],
    note: str = "",
) -> ft.Control:
    below = [text(note, 14, theme.MUTED)] if note else []
    return stacked([bold(title, 15, theme.MUTED), pills(options, value, pick), *below], 6)


def text_field(
    label: str,
    value: str,
    on_change: Callable[[str], object],
    **more: Any,
) -> ft.TextField:
    """It keeps the focus after Enter, unless it is given `keeps_focus=False`."""
    on_submit, keeps_focus = more.pop("on_submit", None), more.pop("keeps_focus", True)

    async def submit(event: Any) -> None:
        on_submit(event)
        # Enter takes the focus away, though what was typed may be refused and need mending.
        with suppress(RuntimeError):  # the field has gone, or the page has
            await event.control.focus()

    return ft.TextField(
        on_submit=submit if on_submit and keeps_focus else on_submit,
        value=value,
        label=label,
        on_change=handler(on_change, with_value=True),
        text_style=style(17),
        label_style=style(15, color=theme.MUTED),
        border_color=theme.OUTLINE,
        border_radius=12,
        hint_style=style(17, color=theme.MUTED),
        autocorrect=False,
        enable_suggestions=False,
        **more,
    )


def menu(
    label: str, options: Mapping[str, str], value: str, pick: Callable[[str], object], width: float
) -> ft.Control:
    def choose(key: str) -> None:
        _note_menu(False)
        pick(key)

    face = ft.Row(
        [
            one_line(bold(options[value], 16, expand=True)),
            ft.Icon(ft.Icons.ARROW_DROP_DOWN, color=theme.TEXT),
        ],
        spacing=0,
    )
    box = ft.Container(
        face,
        width=width,
        height=48,
        padding=ft.Padding(14, 0, 6, 0),
        border=ft.Border.all(1, theme.OUTLINE),
        border_radius=12,
    )
    return ft.PopupMenuButton(
        content=described(f"{label}: {options[value]}", box),
        items=[
            ft.PopupMenuItem(
                _menu_item(words, key == value), on_click=handler(partial(choose, key))
            )
            for key, words in options.items()
        ],
        on_open=handler(partial(_note_menu, True, list(options).index(value))),
        on_cancel=handler(partial(_note_menu, False)),
        bgcolor=theme.RAISED,
        shape=ft.RoundedRectangleBorder(radius=12, side=ft.BorderSide(1, theme.OUTLINE)),
        tooltip="",
    )


def _menu_item(words: str, is_chosen: bool) -> ft.Control:
    if not is_chosen:
        return text(words, 17)
    tick = ft.Icon(ft.Icons.CHECK, size=18, color=theme.TEXT)
    return ft.Row([bold(words, 17, expand=True), tick], spacing=6)


def _note_menu(is_open: bool, chosen: int = 0) -> None:
    ft.context.page.data.menu.note(is_open, chosen)


def stepper(
    title: str,
    value: int,
    unit: str,
    allowed: range,
    step: int,
    pick: Callable[[int], object],
    title_width: float = 84,
) -> ft.Control:
    def by(change: int) -> Action | None:
        moved = min(allowed[-1], max(allowed[0], value + change))
        return partial(pick, moved) if moved != value else None

    amount = bold(f"{value} {unit}", 18, width=84, text_align=ft.TextAlign.CENTER)
    return ft.Row(
        [
            bold(title, 15, theme.MUTED, width=title_width),
            icon_button(ft.Icons.REMOVE, f"Less {title.lower()}", by(-step)),
            described(f"{title} {value} {unit}", amount, container=True),
            icon_button(ft.Icons.ADD, f"More {title.lower()}", by(step)),
        ],
        spacing=0,
    )
