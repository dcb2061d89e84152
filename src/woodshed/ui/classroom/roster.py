"""The dashboard's students and tables, who needs the teacher, and which chords do.

Each part is drawn again only when its own line changes.
"""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from woodshed.classroom.activities.activity import Activity
from woodshed.classroom.overview import RoomOverview, StudentLine, TableLine
from woodshed.classroom.room import Room, RoomControls
from woodshed.progress.report import Missed
from woodshed.progress.wording import chord_name, response_name
from woodshed.theory.chord import Chord
from woodshed.theory.in_a_key import in_short
from woodshed.ui.classroom.pieces import HELP, announced, note
from woodshed.ui.shell import theme
from woodshed.ui.widgets.arranging import described, flowing, panel, stacked
from woodshed.ui.widgets.buttons import TOUCH, button, icon_button, tappable
from woodshed.ui.widgets.gradual import gradually, kept
from woodshed.ui.widgets.words import bold, counted, display, one_line, text

_MOST_NEEDS, _MOST_RESPONSES = 6, 4
Open = Callable[[int], object]  # is given a student's id
Switch = Callable[[str, int], object]  # is given a control's name, and a table's number
_GAP, _STUDENTS_AT_A_TIME = 8, 4


def seat_requests(
    room: Room, overview: RoomOverview, refresh: Callable[[], object]
) -> list[ft.Control]:
    def answer(device: str, allowed: bool) -> None:
        room.answer_request(device, allowed)
        refresh()

    cards: list[ft.Control] = []
    if overview.plain_requests > 1:
        label = f"Give {overview.plain_requests} offline students their seats"
        cards.append(button(label, room.give_seats_back, primary=True, size=15))
    for device, student in overview.requests[:_MOST_NEEDS]:
        state = "still online, so check who is asking" if student.online else "offline"
        give = button("Give the seat", partial(answer, device, True), primary=True, height=TOUCH)
        words = [
            announced(bold(f"Another device asks for the seat of {student.name}")),
            note(f"Their first device is {state}."),
            ft.Row([give, button("Refuse", partial(answer, device, False), height=TOUCH)]),
        ]
        edge = ft.Border.all(2, theme.ACCENT)
        cards.append(
            ft.Container(
                stacked(words, 6),
                key=device,
                padding=14,
                bgcolor=theme.PANEL,
                border=edge,
                border_radius=18,
            )
        )
    return cards


def needs_panel(overview: RoomOverview, open_student: Open) -> ft.Control:
    at = {student.id: table.number for table in overview.tables for student in table.students}
    needy = sorted((s for s in overview.students if s.trouble), key=lambda s: not s.online)
    return _Needs(tuple((s, at.get(s.id)) for s in needy), open_student)


@kept
def _Needs(needy: tuple[tuple[StudentLine, int | None], ...], open_student: Open) -> ft.Control:
    rows: list[ft.Control] = []
    for student, table in needy[:_MOST_NEEDS]:
        color = theme.ON_WRONG if student.online else theme.TEXT
        who = student.name + (f" · table {table}" if table else "")
        icon = ft.Icon(ft.Icons.BACK_HAND if student.online else ft.Icons.WIFI_OFF, color=color)
        lines = [one_line(bold(who, 15, color)), text(student.trouble, 13, color)]
        rows.append(
            tappable(
                ft.Row([icon, ft.Column([*lines], spacing=0, tight=True, expand=True)]),
                f"{student.trouble}: {who}",
                partial(open_student, student.id),
                theme.WRONG if student.online else theme.RAISED,
                padding=ft.Padding.symmetric(horizontal=12),
                height=TOUCH,
            )
        )
    if more := len(needy[_MOST_NEEDS:]):
        rows.append(note(f"and {more} more"))
    return panel("Needs you", [stacked(rows, 6) if rows else note("Nobody is stuck or offline.")])


def missed_panel(
    activity: Activity, missed: tuple[Missed, ...], hear: Callable[[Chord], object]
) -> ft.Control:
    """The words are made here, since a part that is kept would not follow the display."""
    rows = []
    for each in missed:
        chord = activity.chord_called(each.chord) if ", " not in each.chord else None
        given = each.responses[:_MOST_RESPONSES]
        wrong = [response_name(r, activity.skill) + (f" ×{n}" if n > 1 else "") for r, n in given]
        name = chord.pretty if chord else chord_name(each.chord)
        notes = in_short(chord) if chord else ""
        rows.append(_Missed(name, notes, each.misses, each.tries, " · ".join(wrong), chord, hear))
    return panel("Most missed", [stacked(rows, 6) if rows else note("No misses so far.")])


@kept
def _Missed(
    name: str,
    notes: str,
    misses: int,
    tries: int,
    wrong: str,
    chord: Chord | None,
    hear: Callable[[Chord], object],
) -> ft.Control:
    title = [display(name, 19), one_line(note(notes, 14, expand=True))]
    if not chord:
        title = [one_line(bold(f"One of {name}", 15, expand=True))]
    # A right card narrows the chords down, so it is not counted among several chords' tries.
    share = f"{misses} of {tries}" if chord else f"{misses} wrong"
    heading = ft.Row([*title, bold(share, 15, theme.ACCENT)], spacing=8)
    face = ft.Container(
        stacked([heading, text(f"Wrong: {wrong}", 14)], 0), padding=ft.Padding(12, 6, 12, 8)
    )
    label = f"{chord.title if chord else name}, {share}. Wrong: {wrong}"
    if chord:
        return tappable(face, label, partial(hear, chord), theme.RAISED)
    face.bgcolor, face.border_radius = theme.RAISED, 12
    return described(label, face, container=True)


def student_grid(students: Sequence[StudentLine], width: float, open_student: Open) -> ft.Control:
    each = _shared(width, 140)
    parts = {line.id: (line, each, open_student) for line in students}
    return gradually(_Student, parts, partial(flowing, spacing=_GAP), _STUDENTS_AT_A_TIME)


def table_grid(
    tables: Sequence[TableLine],
    width: float,
    controls: RoomControls,
    open_student: Open,
    switch: Switch,
) -> ft.Control:
    each, parts = _shared(width, 215), {}
    for line in tables:
        marks = line.number == controls.projected, line.number == controls.followed
        parts[line.number] = (line, each, *marks, open_student, switch)
    arrange = partial(flowing, spacing=_GAP, vertical_alignment=ft.CrossAxisAlignment.START)
    return gradually(_Table, parts, arrange, 1)


def _shared(width: float, least: float) -> int:
    across = max(1, int((width + _GAP) // (least + _GAP)))
    return int((width - _GAP * (across - 1)) / across)


@kept
def _Student(line: StudentLine, width: float, open_student: Open) -> ft.Control:
    stuck = bool(line.trouble and line.online)
    color = theme.ON_WRONG if stuck else theme.TEXT if line.online else theme.MUTED
    level = f"{HELP[line.help]} help" if line.help else ""
    detail = " · ".join(filter(None, (line.doing, level)))
    words = [one_line(bold(line.name, 15, color))]
    if detail:
        words.append(one_line(text(detail, 13, color if stuck else theme.MUTED)))
    parts: list[ft.Control] = [ft.Column([*words], spacing=0, tight=True, expand=True)]
    if line.trouble:
        parts.append(
            ft.Icon(ft.Icons.BACK_HAND if stuck else ft.Icons.WIFI_OFF, size=18, color=color)
        )
    if line.asked:
        parts.append(bold(f"{line.right}/{line.asked}", 15, color))
    marks = f"{line.right} of {line.asked} right" if line.asked else ""
    return tappable(
        ft.Row(parts, spacing=6),
        ", ".join(filter(None, (line.name, detail, marks, line.trouble))),
        partial(open_student, line.id),
        theme.WRONG if stuck else theme.RAISED if line.online else theme.PANEL,
        theme.LINE,
        radius=10,
        padding=ft.Padding.symmetric(horizontal=10),
        width=width,
        height=TOUCH,
    )


@kept
def _Table(
    line: TableLine,
    width: float,
    projected: bool,
    followed: bool,
    open_student: Open,
    switch: Switch,
) -> ft.Control:
    bots = f"with {counted(line.bots, 'bot')}" if line.bots else ""
    about = "game over" if line.over else bots
    heading = _Heading(line.number, about, projected, followed, switch)
    seats = [_Student(each, width - 16, open_student, key=each.id) for each in line.students]
    return ft.Container(
        stacked([heading, *seats], 4),
        width=width,
        padding=ft.Padding(6, 2, 6, 6),
        bgcolor=theme.PANEL,
        border=ft.Border.all(2, theme.ACCENT if projected else theme.LINE),
        border_radius=16,
    )


@kept
def _Heading(
    number: int, about: str, projected: bool, followed: bool, switch: Switch
) -> ft.Control:
    name = f"table {number}"
    title = [display(f"Table {number}", 18), *([note(about, 13)] if about else [])]
    heading = [
        ft.Container(width=4),
        ft.Column([*title], spacing=0, tight=True, expand=True),
        icon_button(
            ft.Icons.PIANO if followed else ft.Icons.PIANO_OFF,
            f"Take {name} off the MIDI port" if followed else f"Play {name} on the MIDI port",
            partial(switch, "followed", number),
            theme.ACCENT if followed else theme.MUTED,
        ),
        icon_button(
            ft.Icons.CAST_CONNECTED if projected else ft.Icons.CAST,
            f"Take {name} off the projector" if projected else f"Put {name} on the projector",
            partial(switch, "projected", number),
            theme.ACCENT if projected else theme.MUTED,
        ),
    ]
    return ft.Row(heading, spacing=0)
