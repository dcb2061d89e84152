"""The projector's large cards: each table's latest chord, or the chords that the class has got."""

import math
from functools import partial

import flet as ft

from woodshed.classroom.activities.activity import Activity
from woodshed.classroom.overview import MOST_KNOWN, Standings
from woodshed.practice.registry import DRILLS
from woodshed.theory.chord import Chord
from woodshed.theory.notes import written
from woodshed.theory.parts import as_read
from woodshed.ui.classroom.pieces import GOOD, MIDDLE, lines_of, middle, width_of
from woodshed.ui.shell import fonts, theme
from woodshed.ui.shell.session import PageSession
from woodshed.ui.widgets.arranging import CENTRE, centred, described, flowing, stacked
from woodshed.ui.widgets.buttons import tappable
from woodshed.ui.widgets.gradual import gradually, kept
from woodshed.ui.widgets.words import bold, counted, display, one_line

_GAP, _AT_A_TIME = 12, 3
_NAME_SIZES = (64, 52, 42, 34, 30, 26, 22, 20, 18, 16, 14, 12)
_ARRANGE = partial(flowing, spacing=_GAP, alignment=MIDDLE)


def grid_for(count: int, width: float, height: float, aspect: float = 1.4) -> tuple[int, int]:
    """The width and height of each of that many tiles, as large as fits."""

    def tile(across: int) -> tuple[int, int]:
        wide = int((width + _GAP) / across) - _GAP - 1
        tall = int((height + _GAP) / math.ceil(count / across)) - _GAP
        return min(wide, int(tall * aspect * 1.4)), min(tall, int(wide / aspect * 1.4))

    return max(map(tile, range(1, count + 1)), key=lambda t: (min(t[0], t[1] * aspect), t))


def fitted(words: str, most: float, width: float, font: str = fonts.DISPLAY) -> float:
    """The largest size of type at which they take one line."""
    return min(most, width / max(0.1, width_of(words, 1, font)))


def table_wall(
    session: PageSession, spells: bool, now: Standings, width: float, height: float
) -> ft.Control:
    """Until a table has a chord, its tile shows who sits there. `spells` adds a chord's notes."""
    if not now.tables:
        return ft.Container()
    size, latest = grid_for(len(now.tables), width, height), dict(now.latest)
    tiles = {
        number: (session, number, names, latest.get(number), spells, *size)
        for number, names in now.tables
    }
    return gradually(_TableTile, tiles, _ARRANGE, _AT_A_TIME)


def known_wall(
    session: PageSession, activity: Activity, now: Standings, width: float, height: float
) -> ft.Control:
    """A card turns over when its chord is first right. It has no notes, which would be answers."""
    drill, lesson = DRILLS.get(activity.skill), activity.lesson
    asked = drill.items(lesson) if drill else lesson.chords
    count = max(1, len(now.known), min(MOST_KNOWN, len(asked)))
    size = grid_for(count, width, min(height - 52, 300 * count), 1.1)
    cards = [*now.known, *[(None, 0)] * (count - len(now.known))]
    tiles = {place: (session, *card, *size) for place, card in enumerate(cards)}
    title = "Chords that we have got right" if now.known else "Get a chord right to turn a card"
    heading = display(title, fitted(title, 32, width))
    return centred([heading, gradually(_KnownCard, tiles, _ARRANGE, _AT_A_TIME)], 10)


def turning(session: PageSession, face: ft.Control, name: str) -> ft.Control:
    """A face with a new name grows into the last one's place."""
    if not session.moves_things:
        return face
    return ft.AnimatedSwitcher(
        ft.Container(face, key=name),
        duration=350,
        reverse_duration=100,
        transition=ft.AnimatedSwitcherTransition.SCALE,
    )


@kept
def _TableTile(
    session: PageSession,
    number: int,
    names: tuple[str, ...],
    chord: Chord | None,
    spells: bool,
    width: int,
    height: int,
) -> ft.Control:
    size, inner, everyone = min(52, max(13, height * 0.15)), width - 20, ", ".join(names)
    room = height - 14 - size * 1.2
    parts: list[ft.Control] = [middle(display(f"Table {number}", size, theme.ACCENT))]
    label = f"Table {number}: {everyone}"
    if chord:
        small = min(34, height * 0.105)
        room -= small * 1.2 + 4 if small >= 13 else 0
        with session.guard():
            read = as_read(chord)
            symbol, notes = read.pretty, written(read.notes) if spells and room > 70 else ""
            label += f". Latest chord: {read.title}"
        lines = [
            display(symbol, fitted(symbol, room * (0.55 if notes else 0.7), inner - 12), theme.INK)
        ]
        if notes:
            note_size = fitted(notes, room * 0.2, inner * 0.7, fonts.BOLD)
            lines.append(bold(notes, note_size, theme.SOFT_INK, no_wrap=True))
        face = ft.Container(
            centred(lines), width=inner, height=room - 4, bgcolor=theme.CREAM, border_radius=12
        )
        parts.append(turning(session, face, symbol))
        if small >= 13:
            small = max(13, fitted(everyone, small, inner - 4, fonts.BOLD))
            parts.append(one_line(middle(bold(everyone, small))))
    else:
        parts.append(ft.Container(_seating(names, inner, room - 4), expand=True, alignment=CENTRE))
    return ft.Container(
        described(label, stacked(parts, 3), container=True),
        width=width,
        height=height,
        padding=ft.Padding(9, 5, 9, 5),
        bgcolor=theme.PANEL,
        border=ft.Border.all(1, theme.LINE),
        border_radius=18,
    )


def _seating(names: tuple[str, ...], width: float, height: float) -> ft.Control:
    """A line each if there is room, and otherwise run together."""
    for lines, sizes in ((names, _NAME_SIZES[:-2]), ((", ".join(names),), _NAME_SIZES)):
        for size in sizes:
            if sum(lines_of(line, size, width) for line in lines) * size * 1.25 <= height:
                return centred([middle(bold(line, size)) for line in lines], size * 0.05)
    most = max(1, int(height / 15))
    return middle(bold(", ".join(names), 12, max_lines=most, overflow=ft.TextOverflow.ELLIPSIS))


@kept
def _KnownCard(
    session: PageSession, chord: Chord | None, times: int, width: int, height: int
) -> ft.Control:
    if not chord:
        back = ft.Container(
            ft.Icon(ft.Icons.MUSIC_NOTE, size=height * 0.36, color=theme.OUTLINE),
            width=width,
            height=height,
            alignment=CENTRE,
            bgcolor=theme.PANEL,
            border=ft.Border.all(2, theme.LINE),
            border_radius=18,
        )
        return turning(session, back, "back")
    with session.guard():
        symbol, title = as_read(chord).pretty, as_read(chord).title
    tally = ft.Container(
        bold(f"{times} right", min(34, height * 0.15), theme.INK),
        padding=ft.Padding.symmetric(horizontal=14, vertical=2),
        bgcolor=GOOD,
        border_radius=20,
    )
    name, _, key = symbol.partition(" in ")  # a figure is large, and its key small
    lines = [display(name, fitted(name, height * (0.34 if key else 0.46), width - 24), theme.INK)]
    if key:
        lines.append(bold(key, fitted(key, height * 0.13, width - 24, fonts.BOLD), theme.SOFT_INK))
    face = centred([*lines, tally], 4)
    label = f"Hear {title}: right {counted(times, 'time')}"
    hear = partial(session.sound.play_chord, chord)
    card = tappable(face, label, hear, theme.CREAM, theme.OUTLINE, 18, width=width, height=height)
    return turning(session, card, "face")
