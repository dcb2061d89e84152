"""A worksheet's sections on keys, figures, inversions and progressions."""

from collections.abc import Iterator, Sequence
from functools import partial

from reportlab.pdfgen.canvas import Canvas

from woodshed.lessons.lesson import Lesson
from woodshed.notation.staff import as_shown
from woodshed.paper.cells import ANSWER, SPACE, Section, add_answer_line, add_blanks
from woodshed.paper.fonts import DISPLAY
from woodshed.paper.lettering import CENTRE, Box, Style, write, write_in
from woodshed.paper.questions import questions, second_version
from woodshed.paper.staves import draw_grand_staff, draw_staff
from woodshed.theory.chord import Chord
from woodshed.theory.display import current_display, shown_as
from woodshed.theory.figures import Figure
from woodshed.theory.four_parts import in_four_parts, open_voicing
from woodshed.theory.in_a_key import FiguredProgression, KeySignature
from woodshed.theory.inversions import inversions_of, position_of
from woodshed.theory.keys import Key, written_signature
from woodshed.theory.parts import as_read, part_for
from woodshed.theory.voicing import stack

_MOST_IN_A_SECTION = 6
_TITLE = Style(15, DISPLAY, align=CENTRE)
_GRAND_HEIGHT = 168


def theory_sections(lesson: Lesson, is_second_version: bool) -> Iterator[Section]:
    work = lesson.theory

    def asked(items: Sequence[Chord]) -> list[list[Chord]]:
        """Two lots, which differ as far as there are enough."""
        lots = [lot[:_MOST_IN_A_SECTION] for lot in questions(items)]
        return [second_version(lot, items) for lot in lots] if is_second_version else lots

    read_height = _GRAND_HEIGHT if work.is_grand else 0
    if work.signatures and not (work.figures or work.progressions):
        to_write, to_name = asked(work.signatures)
        yield Section(
            "Write these key signatures",
            "Put each sign on its line or space, in order.",
            "",
            to_write,
            _write_signature,
        )
        yield Section(
            "Name these keys", "Write each key's name on the line.", "", to_name, _name_key
        )
    if work.figures:
        to_write, to_name = asked(work.figures)
        yield Section(
            "Spell these figures",
            "Write every note's name on a blank, starting from the bass, and draw the chord.",
            "The first note must be the bass. The others may come in any order.",
            to_write,
            _spell_figure,
        )
        yield Section(
            "Name these figures",
            "Write each chord's Roman numeral and figures on the line.",
            "Another name for the same notes over the same bass is as good, such as II⁷ for V⁷/V.",
            to_name,
            partial(_name_figure, work.is_grand),
            read_height,
        )
    if work.inversions:
        to_write, to_name = asked(inversions_of(lesson.chords))
        yield Section(
            "Invert these chords",
            "Write every note's name on a blank, starting from the bass, and draw the chord.",
            "The first note must be the bass. The others may come in any order.",
            to_write,
            _invert,
        )
        yield Section(
            "Name these inversions",
            "Write each chord's root, and which position it is in.",
            "",
            to_name,
            partial(_name_inversion, work.is_grand),
            read_height,
        )
    if work.progressions:
        yield Section(
            "Listen to these progressions",
            "Your teacher will play each one. Write its Roman numerals on the blanks.",
            "Play each one twice, as it is written here.",
            asked(work.progressions)[0],
            _dictate,
            _GRAND_HEIGHT,
            columns=2,
        )


def _write_signature(canvas: Canvas, item: KeySignature, box: Box, is_key: bool) -> None:
    with shown_as(current_display().at_concert_pitch):
        write_in(canvas, item.key.pretty, box.band(4, 22, 24), _TITLE)
    draw_staff(canvas, [], box.band(28, box.height - 36, 12), SPACE, item.key.signature * is_key)


def _name_key(canvas: Canvas, item: KeySignature, box: Box, is_key: bool) -> None:
    write_in(canvas, f"Which {item.key.mode} key?", box.band(4, 16, 24), Style(10, align=CENTRE))
    draw_staff(canvas, [], box.band(20, box.height - 58, 12), SPACE, item.key.signature)
    with shown_as(current_display().at_concert_pitch):
        add_answer_line(canvas, box, item.key.pretty * is_key)


def _spell_figure(canvas: Canvas, figure: Figure, box: Box, is_key: bool) -> None:
    with shown_as(part_for(figure, current_display())):
        write_in(canvas, f"{figure.key.pretty}: {figure.numeral}", box.band(4, 22, 22), _TITLE)
        _add_spelling(canvas, figure, figure.key, box, is_key)


def _name_figure(is_grand: bool, canvas: Canvas, figure: Figure, box: Box, is_key: bool) -> None:
    with shown_as(part_for(figure, current_display())):
        write_in(canvas, figure.key.pretty, box.band(4, 16, 24), Style(10, align=CENTRE))
        _add_chord(canvas, figure, figure.key, box, is_grand)
        add_answer_line(canvas, box, figure.numeral * is_key)


def _invert(canvas: Canvas, chord: Chord, box: Box, is_key: bool) -> None:
    chord = as_read(chord)
    title = f"{Chord(chord.tonic, chord.type).pretty}, {position_of(chord)}"
    write_in(canvas, title, box.band(4, 22, 22), Style(12, DISPLAY, align=CENTRE))
    _add_spelling(canvas, chord, None, box, is_key)


def _name_inversion(is_grand: bool, canvas: Canvas, chord: Chord, box: Box, is_key: bool) -> None:
    """Its type is given, since the same notes may be another chord another way up."""
    chord = as_read(chord)
    write_in(canvas, chord.type.spoken, box.band(4, 16, 24), Style(10, align=CENTRE))
    _add_chord(canvas, chord, None, box, is_grand)
    add_answer_line(canvas, box, f"{chord.root.pretty}, {position_of(chord)}" * is_key)


def _dictate(canvas: Canvas, item: FiguredProgression, box: Box, is_key: bool) -> None:
    key = item.figures[0].key
    write_in(canvas, f"In a {key.mode} key", box.band(4, 16, 24), Style(10, align=CENTRE))
    if not is_key:
        add_blanks(canvas, box, [""] * len(item.figures))
        return
    with shown_as(current_display().at_concert_pitch):  # it is for the teacher's piano
        staves = box.band(20, box.height - 46, 12)
        centres = draw_grand_staff(
            canvas, in_four_parts(item.figures), staves, SPACE, key.signature
        )
    for figure, x in zip(item.figures, centres, strict=True):
        write(canvas, figure.numeral, x, box.bottom + 10, ANSWER)


def _add_spelling(canvas: Canvas, chord: Chord, key: Key | None, box: Box, is_key: bool) -> None:
    notes = chord.notes_from_bass
    drawn = [as_shown(stack(notes))] * is_key
    draw_staff(canvas, drawn, box.band(26, box.height - 54, 12), SPACE, written_signature(key))
    add_blanks(canvas, box, [note.pretty * is_key for note in notes])


def _add_chord(canvas: Canvas, chord: Chord, key: Key | None, box: Box, is_grand: bool) -> None:
    staff, sharps = box.band(20, box.height - 58, 12), written_signature(key)
    if is_grand:
        draw_grand_staff(canvas, [open_voicing(chord)], staff, SPACE, sharps)
    else:
        draw_staff(canvas, [as_shown(stack(chord.notes_from_bass))], staff, SPACE, sharps)
