"""The on-screen fretboard: the whole neck on its side, or a hand's reach of it, upright."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

import flet as ft

from woodshed.frets.instruments import REACH, Fretted, Place
from woodshed.notation.engraving import svg_document
from woodshed.theory.display import Display, current_display, shown_as
from woodshed.theory.notes import Note
from woodshed.ui.keys.fret_hand import FretHand
from woodshed.ui.keys.keycaps import Keycaps
from woodshed.ui.keys.keys import Keys
from woodshed.ui.keys.pressable import Light, dot, keycap, lamp, pitch_name, pressable
from woodshed.ui.shell import theme
from woodshed.ui.shell.session import Frame, PageSession
from woodshed.ui.widgets.arranging import CENTRE
from woodshed.ui.widgets.buttons import TOUCH, icon_button
from woodshed.ui.widgets.diagrams import string_name
from woodshed.ui.widgets.words import bold

_NUMBERS = 20  # the room for the frets' numbers
_HEAD, _WOOD, _BONE, _WIRE, _STEEL = "#24160f", "#4b2d1e", "#f3ead2", "#a9a394", "#e3d7b8"
_PEARL = "#8a6f5c"


@dataclass(frozen=True, slots=True)
class Board:
    """Where each string and fret goes. The open strings are always in sight."""

    instrument: Fretted
    width: float
    height: float
    is_upright: bool
    is_mirrored: bool
    position: int = 1

    @property
    def frets(self) -> list[int]:
        if self.is_upright:
            return [0, *range(self.position, self.position + REACH)]
        return list(range(self.instrument.last_fret + 1))

    def area(self, across: float, along: float, strings: float, frets: float) -> list[float]:
        """The left, top, width and height of a part of the neck, measured in strings and frets."""
        count = len(self.instrument.strings)
        if self.is_upright:
            each, step = (self.width - _NUMBERS - TOUCH) / count, self.height / len(self.frets)
            box = [_NUMBERS + across * each, along * step, strings * each, frets * step]
        else:
            each, step = (self.height - _NUMBERS) / count, self.width / len(self.frets)
            box = [along * step, (count - across - strings) * each, frets * step, strings * each]
        return [self.width - box[0] - box[2], *box[1:]] if self.is_mirrored else box

    def cell(self, place: Place) -> list[float]:
        return self.area(place.string, self.frets.index(place.fret), 1, 1)


def board_height(instrument: Fretted, frame: Frame) -> float:
    if not frame.wide:
        return TOUCH * (REACH + 1)
    return (TOUCH if frame.height >= 700 else 30) * len(instrument.strings) + _NUMBERS


def fretboard(
    keys: Keys,
    instrument: Fretted,
    width: float,
    lit: Mapping[int, Light] | None = None,
    hand: FretHand | None = None,
) -> ft.Control:
    """`lit` is as for the piano. A screen that takes typed frets brings its own `hand`."""
    session: PageSession = ft.context.page.data
    frame, display = session.frame, current_display().at_concert_pitch
    height = board_height(instrument, frame)
    board = Board(instrument, width, height, not frame.wide, display.hand == "left")
    drawn: ft.Control = _Fretboard(keys, session.keycaps, board, dict(lit or {}), display, hand)
    return ft.Container(drawn, width=width, height=height)


@ft.memo  # type: ignore[untyped-decorator]
@ft.component
def _Fretboard(
    keys: Keys,
    keycaps: Keycaps,
    board: Board,
    lit: Mapping[int, Light],
    display: Display,
    given: FretHand | None,
) -> ft.Control:
    instrument = board.instrument
    own = ft.use_memo(lambda: FretHand(keys, instrument), [keys, instrument])
    drawn: ft.Control = _Strings(keys, keycaps, board, lit, display, given or own, bool(given))
    return drawn


@ft.component
def _Strings(
    keys: Keys,
    keycaps: Keycaps,
    board: Board,
    lit: Mapping[int, Light],
    display: Display,
    hand: FretHand,
    takes_frets: bool,
) -> ft.Control:
    """It is given `keys`, `keycaps` and `hand` so that a change in any of them redraws it."""
    instrument, board = board.instrument, replace(board, position=hand.position)
    places, held = instrument.places(board.frets), hand.places
    lights = {place: lit.get(instrument.pitch(place) % 12) for place in places}
    for pitch, light in lit.items():
        if pitch >= 12 and (place := hand.place_of(pitch, places)):
            lights[place] = light
    has_letters = not (board.is_upright or keys.midi_name or takes_frets)
    letters = {instrument.nearest(p, places): key for p, key in keycaps.letters.items()}
    on_string = {place.string: place.fret for place in held}
    holder, cells = _Holder(hand), []
    with shown_as(display):
        for place in sorted(places):
            string, fret = place
            sign = ""
            if not fret:
                sign = Note(instrument.letters[string]).pretty
                if string in on_string and on_string[string] not in board.frets:
                    sign = f"{on_string[string]} fr"
                elif keys.latching and (takes_frets or held) and string not in on_string:
                    sign += " ×"
            where = f"fret {fret}" if fret else "open"
            label = f"{string_name(instrument, string)} string, {where}"
            letter = letters.get(place, "") if has_letters else ""
            look = _Look(label, place in held, lights[place], sign, letter)
            cells.append(_Fret(holder, place, tuple(board.cell(place)), look))
    wood = ft.Image(_wood(board), width=board.width, height=board.height)
    wood.exclude_from_semantics = True
    parts = [wood, *_numbers(board), *cells, *(_movers(board, hand) if board.is_upright else ())]
    return ft.Stack(parts, width=board.width, height=board.height)


@dataclass(frozen=True, slots=True)
class _Holder:
    """Flet redraws a component whenever an observable argument changes, so this hides one."""

    hand: FretHand


@dataclass(frozen=True, slots=True)
class _Look:
    label: str
    held: bool
    light: Light | None
    sign: str  # behind the nut: the string's name, or the fret out of sight where it is held
    letter: str


@ft.memo  # type: ignore[untyped-decorator]
@ft.component
def _Fret(holder: _Holder, place: Place, cell: tuple[float, ...], look: _Look) -> ft.Control:
    hand, (left, top, width, height) = holder.hand, cell
    size, mark = min(34, height - 4), None
    if look.light:
        mark = lamp(replace(look.light, colour=theme.BRASS) if look.held else look.light, size)
    elif look.held and place.fret:
        mark = dot(size, theme.BRASS, dot(size / 3, theme.INK))
    elif look.held:
        mark = lamp(Light(look.sign, theme.BRASS), size)
    elif look.sign or look.letter:
        signs = [bold(look.sign, 15, _BONE, no_wrap=True)] if look.sign else []
        caps = [keycap(look.letter, _BONE)] if look.letter else []
        row = ft.Row([*signs, *caps], spacing=4, tight=True)
        mark = ft.Container(row, bgcolor=_WOOD if place.fret else None)
    face = ft.Container(mark, alignment=CENTRE, bgcolor=ft.Colors.TRANSPARENT)
    label = f"{look.label}: {pitch_name(hand.instrument.pitch(place))}"
    label += f", lit {look.light.label}" if look.light else ""
    touch, lift = partial(hand.touch, place), partial(hand.lift, place)
    pressed = pressable(face, label, look.held, touch, lift, partial(touch, lifts_itself=True))
    return ft.Container(pressed, left=left, top=top, width=width, height=height)


def _wood(board: Board) -> str:
    """The neck itself, as one picture."""
    strings, frets = len(board.instrument.strings), len(board.frets)

    def bar(colour: str, area: list[float], thickness: float = 0, radius: float = 0) -> str:
        """An area with no width or no height is given that thickness."""
        left, top, width, height = area
        wider, higher = thickness * (not width), thickness * (not height)
        return (
            f'<rect x="{left - wider / 2:.1f}" y="{top - higher / 2:.1f}" rx="{radius}" '
            f'width="{width + wider:.1f}" height="{height + higher:.1f}" fill="{colour}"/>'
        )

    parts = [bar(_HEAD, board.area(0, 0, strings, 2), radius=10)]
    parts.append(bar(_WOOD, board.area(0, 1, strings, frets - 1), radius=3))
    for along, fret in enumerate(board.frets):
        if fret in _marked(board.instrument):
            for across in (-1, 1) if fret == 12 else (0,):
                spot = board.area(strings / 2 + across, along + 0.5, 0, 0)
                parts.append(bar(_PEARL, spot, 12, 6))
        if along:
            colour, thickness = (_BONE, 7) if fret == 1 else (_WIRE, 2.5)
            parts.append(bar(colour, board.area(0, along, strings, 0), thickness))
    for string, pitch in enumerate(board.instrument.tuning):
        gauge = 1.3 + (max(board.instrument.tuning) - pitch) / 12
        parts.append(bar(_STEEL, board.area(string + 0.5, 1, 0, frets - 1), gauge))
    return svg_document(round(board.width), round(board.height), "".join(parts))


def _marked(instrument: Fretted) -> tuple[int, ...]:
    """The frets with a dot in the wood."""
    return (3, 5, 7, 10 if instrument.is_re_entrant else 9, 12)


def _numbers(board: Board) -> list[ft.Control]:
    numbers: list[ft.Control] = []
    for fret in board.frets[1:]:
        left, top, width, height = board.cell(Place(0, fret))
        if board.is_upright:
            left, width = board.width - _NUMBERS if board.is_mirrored else 0, _NUMBERS
        else:
            top, height = top + height, _NUMBERS
        number = ft.Semantics(content=bold(str(fret), 13, theme.MUTED), exclude_semantics=True)
        numbers.append(
            ft.Container(number, left=left, top=top, width=width, height=height, alignment=CENTRE)
        )
    return numbers


def _movers(board: Board, hand: FretHand) -> list[ft.Control]:
    """Slide the frets that are in sight."""
    can_go_on = board.frets[-1] < board.instrument.last_fret
    ways = (
        (ft.Icons.KEYBOARD_ARROW_UP, "Lower frets", -1, board.position > 1, TOUCH),
        (ft.Icons.KEYBOARD_ARROW_DOWN, "Higher frets", 1, can_go_on, board.height - TOUCH),
    )
    return [
        ft.Container(
            icon_button(icon, label, partial(hand.move, by) if is_possible else None),
            left=0 if board.is_mirrored else board.width - TOUCH,
            top=top,
        )
        for icon, label, by, is_possible, top in ways
    ]
