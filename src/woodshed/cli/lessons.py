"""woodshed lesson list, check, import and print."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from woodshed.cli.answers import add_answer_flags, answers_in
from woodshed.cli.app import add_data_dir, data_folder
from woodshed.cli.output import BAD_INPUT, AddCommand, add_json_flag, complain, printable, say
from woodshed.errors import WoodshedError
from woodshed.files import read_text, write_whole
from woodshed.lessons.importing.imported import lesson_fields
from woodshed.lessons.lesson import Lesson
from woodshed.lessons.lesson_file import lesson_text
from woodshed.lessons.library import Library
from woodshed.paper.decks import DECKS
from woodshed.theory.display import CHOICES, Display

_ABOUT = {"fretboard": "print chord diagrams for this", "hand": "left mirrors the diagrams"}


def add_commands(add: AddCommand) -> None:
    group = add("lesson", help="list, check, import and print lessons")
    add_action = group.add_subparsers(title="commands", metavar="COMMAND", required=True).add_parser

    command = add_action("list", help="list your lessons and the built-in ones")
    add_json_flag(command)
    add_data_dir(command)
    command.set_defaults(run=_list)

    command = add_action("check", help="spell a file's chords, or say what is wrong with it")
    _add_file(command)
    add_json_flag(command)
    command.set_defaults(run=_check)

    command = add_action("import", help="make a lesson file from a file of chords")
    _add_file(command)
    command.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.toml")
    command.add_argument("--force", action="store_true", help="replace OUT.toml if it exists")
    command.add_argument("--title", metavar="TEXT", help="which tune of a playlist")
    command.set_defaults(run=_import)

    command = add_action("print", help="make a PDF of a chart, a deck or a worksheet")
    command.add_argument("lesson", metavar="LESSON", help="a lesson's name, or a file")
    whats = (
        "chart",
        "cards",
        "worksheet",
        "worksheet-ab",
        "worksheet-shapes",
        "lead-sheet",
        "parts",
    )
    command.add_argument("--what", choices=whats, required=True)
    command.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.pdf")
    command.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4")
    first = next(iter(DECKS))
    command.add_argument("--game", choices=DECKS, default=first, help="whose cards to print")
    for option, allowed in CHOICES.items():
        command.add_argument(f"--{option}", choices=allowed, help=_ABOUT.get(option))
    add_answer_flags(command)
    add_data_dir(command)
    command.set_defaults(run=_print)


def _add_file(command: ArgumentParser) -> None:
    kinds = "TOML, CSV, TSV, XLSX, text, ChordPro, OpenSong, MusicXML, MuseScore, ABC or iReal Pro"
    command.add_argument("file", type=Path, metavar="FILE", help=kinds)
    add_answer_flags(command)
    add_data_dir(command)


def _list(options: Namespace) -> int:
    entries = Library(data_folder(options)).entries()
    width = max((len(entry.name) for entry in entries), default=0)
    for entry in entries:
        fields = {"name": entry.name, "title": entry.title, "built_in": entry.built_in}
        if entry.lesson:
            size = len(entry.lesson.chords)
            more, words = {"chords": size}, f"{entry.title} ({_chords(size)})"
            say(options, fields | more, printable(f"{entry.name:{width}}  {words}"))
        else:
            words = f"{entry.name:{width}}  {entry.title}: {entry.error}"
            say(options, fields | {"error": entry.error}, printable(words))
    return 0


def _check(options: Namespace) -> int:
    if not (lesson := _read(options.file, options)):
        return BAD_INPUT
    chords = {chord.symbol: [str(note) for note in chord.notes] for chord in lesson.chords}
    width = max(map(len, chords))
    lines = [f"{lesson.title} ({_chords(len(chords))})"]
    lines += [f"{symbol:{width}}  {' '.join(notes)}" for symbol, notes in chords.items()]
    say(options, {"title": lesson.title, "chords": chords}, "\n".join(map(printable, lines)))
    return 0


def _import(options: Namespace) -> int:
    from woodshed.lessons.importing.from_disk import is_lesson_file

    if not is_lesson_file(options.output):
        raise WoodshedError(f"A lesson's file ends in .toml, and {options.output} does not")
    if os.path.lexists(options.output) and not options.force:
        raise WoodshedError(f"{options.output} already exists: add --force to replace it")
    if not (lesson := _read(options.file, options, options.title)):
        return BAD_INPUT
    if is_lesson_file(options.file):
        text = read_text(options.file)
    else:
        text = lesson_text(lesson_fields(lesson.title, lesson.chords, lesson.tune))
    write_whole(options.output, text.encode())
    print(f"Wrote {options.output} ({_chords(len(lesson.chords))})")
    if lesson.tune:
        complain(f"note: The form was kept: {len(lesson.tune.chorus)} bars as it is played")
    return 0


def _print(options: Namespace) -> int:
    from woodshed.lessons.importing.readers import SUFFIXES
    from woodshed.paper.sheets import sheet_pdf

    source = Path(options.lesson)
    if options.output.suffix.lower() in (*SUFFIXES, ".toml"):
        raise WoodshedError(f"This writes a PDF, so {options.output} should end in .pdf")
    is_file = source.suffix.lower() in SUFFIXES or (source.suffix and os.path.lexists(source))
    library, answers = Library(data_folder(options)), answers_in(options)
    lesson = _read(source, options) if is_file else library.find(options.lesson, answers)
    if not lesson:
        return BAD_INPUT
    display = Display.of(lesson.display, {option: getattr(options, option) for option in CHOICES})
    pdf = sheet_pdf(lesson, options.what, paper=options.paper, game=options.game, display=display)
    write_whole(options.output, pdf)
    return 0


def _read(path: Path, options: Namespace, title: str | None = None) -> Lesson | None:
    """Remarks and problems go to stderr, a line each. With problems, there is no lesson."""
    # Imported here because compiling the readers' patterns would slow every other command.
    from woodshed.lessons.importing.from_disk import EntriesError, read_any

    try:
        lesson, remarks = read_any(path, answers_in(options), title)
    except EntriesError as error:
        for line in error.lines:
            complain(line)
        return None
    for remark in remarks:
        complain(f"note: {remark}")
    return lesson


def _chords(count: int) -> str:
    return "1 chord" if count == 1 else f"{count} chords"
