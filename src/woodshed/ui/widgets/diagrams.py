"""Chord diagrams, and notes on a neck, for whoever has chosen a fretboard."""

from collections.abc import Collection, Mapping, Sequence

import flet as ft

from woodshed.frets.instruments import Fretted, places_in
from woodshed.frets.shapes import ChordShape, first_shape, why_no_shape
from woodshed.notation.fretboard import NeckDrawing, chord_diagram, neck_with
from woodshed.theory.chord import Chord
from woodshed.theory.display import current_display, shown_as
from woodshed.theory.notes import Note
from woodshed.theory.voicing import Placed
from woodshed.ui.shell import theme
from woodshed.ui.widgets.arranging import CENTRE, centred, described
from woodshed.ui.widgets.words import bold, one_line, text

_SMALLEST_LETTERS = 6


def neck_picture(
    drawing: NeckDrawing, width: float, height: float, has_ground: bool = False
) -> ft.Control:
    """As large as fits. Its loose letters would mean nothing to a screen reader."""
    scale = min(width / drawing.width, height / drawing.height)
    width, height = scale * drawing.width, scale * drawing.height
    parts: list[ft.Control] = [ft.Image(drawing.svg(has_ground), width=width, height=height)]
    for words, (x, y), size, colour, is_vital in drawing.legends:
        if scale * size < _SMALLEST_LETTERS - 1 and not is_vital:
            continue
        size = max(_SMALLEST_LETTERS, scale * size)
        parts.append(
            ft.Container(
                bold(words, size, colour, no_wrap=True),
                left=scale * x - 2 * size,
                top=scale * y - size,
                width=4 * size,
                height=2 * size,
                alignment=CENTRE,
            )
        )
    stack = ft.Stack(parts, width=width, height=height, clip_behavior=ft.ClipBehavior.NONE)
    return ft.Semantics(content=stack, exclude_semantics=True)


def shape_picture(instrument: Fretted, chord: Chord, width: float, height: float) -> ft.Control:
    """The first shape of a chord at concert pitch, or why it has none. It fills the height."""
    display, parts = current_display(), []
    if display.fifths:
        with shown_as(display.at_concert_pitch):
            parts.append(concert_caption(chord))
    if shape := first_shape(chord, instrument):
        drawing = chord_diagram(instrument, chord, shape)
        parts.append(neck_picture(drawing, width, height - 15 * len(parts)))
    else:
        reason = why_no_shape(chord, instrument)
        parts.append(text(reason, 12, theme.SOFT_INK, text_align=ft.TextAlign.CENTER))
    return ft.Container(centred(parts, tight=True), width=width, height=height, alignment=CENTRE)


def titled_shapes(
    instrument: Fretted,
    chord: Chord,
    shapes: Mapping[str, ChordShape | None],
    width: float,
    height: float,
) -> ft.Control:
    """Side by side, each under its title. One that is None is left out."""
    shown = {title: shape for title, shape in shapes.items() if shape}
    parts: list[ft.Control] = []
    for title, shape in shown.items():
        drawing = chord_diagram(instrument, chord, shape)
        picture = neck_picture(drawing, width / len(shown) - 8, height - 22)
        titled = centred([bold(title, 16, theme.SOFT_INK), picture], 2, tight=True)
        label = f"{title}: {shape_in_words(instrument, shape)}"
        parts.append(described(label, titled, container=True))
    return ft.Row(parts, spacing=width / 40, alignment=ft.MainAxisAlignment.CENTER)


def concert_caption(chord: Chord) -> ft.Control:
    return one_line(bold(f"Concert {chord.pretty}", 12, theme.SOFT_INK))


def strip_of_neck(
    instrument: Fretted, notes: Sequence[Placed], width: float, height: float
) -> ft.Control:
    """Low and wide, as a keyboard is, with these notes where they are near the nut."""
    display, places = current_display(), instrument.across_the_strings([n.midi for n in notes])
    with shown_as(display.at_concert_pitch):
        marks = {places[placed.midi]: placed.note.pretty for placed in notes}
    drawing = neck_with(instrument, marks, marks, display.hand == "left", width / height)
    return neck_picture(drawing, width, height, has_ground=True)


def marked_frets(
    instrument: Fretted,
    marks: Mapping[int, str],
    pressed: Collection[int],
    width: float,
    height: float,
) -> ft.Control:
    """Notes to count on. They go along one string if they can, since a half step is then a fret."""
    pitches = {*marks, *pressed}
    places = instrument.along_a_string(pitches) or instrument.across_the_strings(pitches)
    last = max(place.fret for place in places.values())
    # Each fret is as long as a mark is wide, or somewhat longer.
    least = (max(4, last) + 1.3) / (0.8 * len(instrument.strings) + 0.5)
    drawing = neck_with(
        instrument,
        {places[pitch]: mark for pitch, mark in marks.items()},
        [places[pitch] for pitch in pressed],
        current_display().hand == "left",
        min(max(least, width / height), 1.7 * least),
    )
    return neck_picture(drawing, width, height, has_ground=True)


def string_name(instrument: Fretted, string: int) -> str:
    """A guitar has two E strings."""
    letter = instrument.letters[string]
    if instrument.letters.count(letter) > 1:
        return f"{'High' if string else 'Low'} {Note(letter).pretty}"
    return Note(letter).pretty


def shape_in_words(instrument: Fretted, shape: ChordShape) -> str:
    """For a screen reader. A string that is not named is not played."""
    said = []
    with shown_as(current_display().at_concert_pitch):
        for string, fret in places_in(shape.frets):
            finger = f", finger {shape.fingers[string]}" if shape.fingers[string] else ""
            where = f"fret {fret}{finger}" if fret else "open"
            said.append(f"{string_name(instrument, string)} string {where}")
    return "; ".join(said)
