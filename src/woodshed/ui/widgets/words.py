"""Text in the app's fonts, with a form for screen readers."""

import re
from typing import Any

import flet as ft

from woodshed.theory.figures import UPPER_FIGURE
from woodshed.ui.shell import fonts, theme

_BETWEEN_NOTES = re.compile(r"\b([A-G][♭♯]*) (?=[A-G]\b)")
_TIMES = ("", "double ", "triple ")
_FIGURE_WORDS = {
    "°": " diminished",
    "ø": " half-diminished",
    **{sign: f" {digit}" for sign, digit in zip("¹³⁴⁵⁶⁷⁹₂₃₄₅", "13456792345", strict=True)},
}
_FIGURE_SIGNS = re.compile("(?<=[iv])[°ø]|[¹³⁴⁵⁶⁷⁹₂₃₄₅]")
_DIGIT_WIDTH = 0.37  # of a raised digit, against the size, in all three typefaces


def spoken(words: str) -> str:
    """For a screen reader: "B flat" for "B♭"."""

    def name(signs: re.Match[str]) -> str:
        return f" {_TIMES[len(signs[0]) - 1]}{'flat' if signs[0][0] == '♭' else 'sharp'} "

    said = _FIGURE_SIGNS.sub(
        lambda sign: _FIGURE_WORDS[sign[0]], re.sub(r"♭{1,3}|♯{1,3}", name, words)
    )
    return re.sub(r" +(?=[ .,:])| +$", "", said)


def unbroken(words: str) -> str:
    """A spelling must not break across lines."""
    return _BETWEEN_NOTES.sub("\\1\u00a0\u00a0", words)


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
    shown = unbroken(words)
    if len(parts := UPPER_FIGURE.split(shown)) > 1:
        # Every second part is an upper figure. It takes no room, so the lower stands under it.
        usual, upper = style(size, font, color), style(size, font, color)
        upper.letter_spacing = -_DIGIT_WIDTH * size
        spans = [ft.TextSpan(part, upper if n % 2 else usual) for n, part in enumerate(parts)]
        return ft.Text(spans=spans, style=style(size, font, color), semantics_label=label, **more)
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


def installed_only(what: str) -> ft.Text:
    """In place of buttons that this host cannot serve. `what` is plural."""
    return text(f"{what} are made by Woodshed installed on a computer.", 15, theme.MUTED)


def one_line(words: ft.Text) -> ft.Text:
    words.max_lines, words.overflow = 1, ft.TextOverflow.ELLIPSIS
    return words
