"""Text, buttons and panels, in the app's look."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

import flet as ft

from woodshed.ui import fonts, theme
from woodshed.ui.visit import handler

Action = Callable[[], object]
TOUCH = 44
CENTRE = ft.Alignment.CENTER
_Value = TypeVar("_Value")
_BETWEEN_NOTES = re.compile(r"\b([A-G][♭♯]*) (?=[A-G]\b)")
_TIMES = ("", "double ", "triple ")


def spoken(words: str) -> str:
    """For a screen reader: "B flat" for "B♭"."""

    def name(signs: re.Match[str]) -> str:
        return f" {_TIMES[len(signs[0]) - 1]}{'flat' if signs[0][0] == '♭' else 'sharp'} "

    return re.sub(r" +(?=[ .,:])| +$", "", re.sub(r"♭{1,3}|♯{1,3}", name, words))


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def signed(number: int, plus: bool = False) -> str:
    return f"{number:{'+' if plus and number else ''}}".replace("-", "−")


def style(size: float = 16, font: str = fonts.BODY, color: str = theme.TEXT) -> ft.TextStyle:
    return ft.TextStyle(
        size=size,
        height=1.2,
        letter_spacing=0,
        word_spacing=size * 0.08,
        font_family=font,
        font_family_fallback=[fonts.SIGNS],
        weight=ft.FontWeight.NORMAL,
        color=color,
    )


def text(
    words: str, size: float = 16, color: str = theme.TEXT, font: str = fonts.BODY, **more: Any
) -> ft.Text:
    label = spoken(words)
    shown = _BETWEEN_NOTES.sub("\\1\u00a0\u00a0", words)  # a spelling must not break across lines
    return ft.Text(
        shown,
        style=style(size, font, color),
        semantics_label=label if label != shown else None,
        **more,
    )


def bold(words: str, size: float = 16, color: str = theme.TEXT, **more: Any) -> ft.Text:
    return text(words, size, color, fonts.BOLD, **more)


def display(words: str, size: float = 24, color: str = theme.TEXT, **more: Any) -> ft.Text:
    return text(words, size, color, fonts.DISPLAY, **more)


def one_line(words: ft.Text) -> ft.Text:
    words.max_lines, words.overflow = 1, ft.TextOverflow.ELLIPSIS
    return words


def centred(controls: Sequence[ft.Control], spacing: float = 0, **more: Any) -> ft.Column:
    return ft.Column(
        list(controls),
        spacing=spacing,
        alignment=ft.MainAxisAlignment.CENTER,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
        **more,
    )


def stacked(controls: Sequence[ft.Control], spacing: float = 12, **more: Any) -> ft.Column:
    stretch = ft.CrossAxisAlignment.STRETCH
    return ft.Column(list(controls), spacing=spacing, horizontal_alignment=stretch, **more)


def flowing(controls: Sequence[ft.Control], spacing: float = 8, **more: Any) -> ft.Row:
    return ft.Row(list(controls), wrap=True, spacing=spacing, run_spacing=spacing, **more)


def described(label: str, content: ft.Control, **more: Any) -> ft.Semantics:
    """Read out as one thing, by its label."""
    return ft.Semantics(label=spoken(label), content=content, exclude_semantics=True, **more)


def tappable(
    content: ft.Control,
    label: str,
    action: Action | None,
    fill: str = ft.Colors.TRANSPARENT,
    edge: str = ft.Colors.TRANSPARENT,
    radius: float = 12,
    padding: ft.PaddingValue = 0,
    selected: bool | None = None,
    expand: bool = False,
    in_page: ft.PickFiles | None = None,
    **more: Any,
) -> ft.Control:
    """Anything as a button: labelled, in the tab order, and ringed when it has the focus."""
    ring = ft.BorderSide(3, theme.TEXT, stroke_align=ft.BorderSideStrokeAlign.OUTSIDE)
    pressable = ft.TextButton(
        described(label, content, selected=selected),
        on_click=handler(action) if action else None,
        action=in_page,
        disabled=not (action or in_page or "url" in more),
        style=ft.ButtonStyle(
            bgcolor=fill,
            padding=padding,
            shape=ft.RoundedRectangleBorder(radius=radius),
            side={ft.ControlState.FOCUSED: ring, ft.ControlState.DEFAULT: ft.BorderSide(1, edge)},
            mouse_cursor=ft.MouseCursor.CLICK,
        ),
        **more,
    )
    # Unmerged, a screen reader finds a button inside a button.
    return ft.MergeSemantics(content=pressable, expand=expand or None)


def button(
    label: str,
    action: Action | None,
    icon: ft.IconData | None = None,
    primary: bool = False,
    size: float = 17,
    height: float = 48,
    **more: Any,
) -> ft.Control:
    """With no action it is disabled."""
    live = action is not None or "url" in more or "in_page" in more
    color = theme.MUTED if not live else theme.INK if primary else theme.TEXT
    fill = theme.PANEL if not live else theme.BRASS if primary else theme.RAISED
    face: list[ft.Control] = [ft.Icon(icon, color=color, size=size + 4)] if icon else []
    face.append(bold(label, size, color))
    content = ft.Row(face, spacing=8, tight=True, alignment=ft.MainAxisAlignment.CENTER)
    padding = ft.Padding.symmetric(horizontal=18)
    return tappable(
        content,
        label,
        action,
        fill,
        theme.ACCENT if primary and live else theme.LINE,
        radius=14,
        padding=padding,
        height=height,
        **more,
    )


def icon_button(
    icon: ft.IconData, label: str, action: Action | None, color: str = theme.TEXT, **more: Any
) -> ft.Control:
    glyph = ft.Icon(icon, color=color if action or "url" in more else theme.OUTLINE, size=24)
    return tappable(glyph, label, action, radius=22, width=TOUCH, height=TOUCH, **more)


def pill(words: str, chosen: bool, action: Action, label: str | None = None) -> ft.Control:
    color = theme.INK if chosen else theme.TEXT
    tick: list[ft.Control] = [ft.Icon(ft.Icons.CHECK, size=16, color=color)] if chosen else []
    return tappable(
        ft.Row([*tick, bold(words, 15, color)], spacing=4, tight=True),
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


def panel(title: str, controls: Sequence[ft.Control], **more: Any) -> ft.Container:
    heading = [ft.Semantics(header=True, content=display(title, 21))] if title else []
    return ft.Container(
        stacked([*heading, *controls], 14),
        padding=16,
        border_radius=18,
        bgcolor=theme.PANEL,
        border=ft.Border.all(1, theme.LINE),
        **more,
    )


def text_field(
    label: str, value: str, on_change: Callable[[str], object], **more: Any
) -> ft.TextField:
    return ft.TextField(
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
            ft.PopupMenuItem(text(words, 17), on_click=handler(partial(pick, key)))
            for key, words in options.items()
        ],
        bgcolor=theme.RAISED,
        tooltip="",
    )


def download(path: str) -> ft.Url:
    """In a tab of its own, so that the page keeps its connection."""
    return ft.Url(path, target=ft.UrlTarget.BLANK)
