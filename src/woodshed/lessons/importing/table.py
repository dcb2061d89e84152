"""Finds the layout of a table, and reads it."""

import re
from itertools import pairwise

from woodshed.lessons.importing.bars import is_one_chord, read_cell
from woodshed.lessons.importing.columns import read_columns
from woodshed.lessons.importing.findings import Findings
from woodshed.lessons.importing.note_lists import add_if_spelled, notes_in, spells_out
from woodshed.lessons.importing.rows import Row, is_header
from woodshed.lessons.importing.type_grid import is_grid_header, read_grid
from woodshed.lessons.importing.words import chord_in, is_prose

_GRID_WITHIN = 8  # rows


def read_table(findings: Findings, rows: list[Row]) -> None:
    if (start := _grid_start(rows)) is not None:
        _read_above_header(findings, rows[:start])
        read_grid(findings, rows[start], rows[start + 1 :])
    elif starts := [index for index, row in enumerate(rows) if _heads_columns(row)]:
        _read_above_header(findings, rows[: starts[0]])
        for start, end in pairwise([*starts, len(rows)]):
            if end == start + 1 < len(rows) and len(rows[start].filled) == 1:
                findings.heading(rows[start].filled[0])  # a title that is just "Chords"
            else:
                read_columns(findings, rows[start], rows[start + 1 : end])
    else:
        _read_bare(findings, rows)


def holds_chords(rows: list[Row]) -> bool:
    return any(is_header(row) or any(chord_in(word) for word in _first_words(row)) for row in rows)


def _first_words(row: Row) -> list[str]:
    return [cell.strip("| :").partition(" ")[0] for cell in row.filled if not is_prose(cell)]


def _grid_start(rows: list[Row]) -> int | None:
    for index, row in enumerate(rows[:_GRID_WITHIN]):
        if is_grid_header(row, rows[index + 1 : index + 31]):
            return index
        if len(row.filled) > 1 and is_header(row):
            break
    return None


def _heads_columns(row: Row) -> bool:
    """Not a row whose comment happens to be the word "chord"."""
    return is_header(row) and not any(map(chord_in, row.filled))


def _read_above_header(findings: Findings, rows: list[Row]) -> None:
    for row in rows:
        if all(map(chord_in, row.filled)):
            _read_row(findings, row.place, row.filled)
        else:
            _read_heading(findings, row)


def _read_heading(findings: Findings, row: Row) -> None:
    text = " ".join(row.filled)
    if len(row.filled) > 1 or text.startswith("#"):
        findings.remark("Headings were passed over", text)
    else:
        findings.heading(text)


def _read_bare(findings: Findings, rows: list[Row]) -> None:
    is_at_top = True
    for index, row in enumerate(rows):
        text = " ".join(row.filled)
        # One odd word at the top of a list is as likely a mistake as a title.
        stands_out = " " in text or any(below.filled[1:] for below in rows[index + 1 : index + 2])
        if is_at_top and stands_out and is_prose(text):
            _read_heading(findings, row)
        elif text.startswith("# "):
            findings.remark("Comments were passed over", text)
        elif len(row.filled) > 3 and _counts_up(row.filled):
            findings.remark("Bar numbers were passed over")
        else:
            is_at_top = False
            _read_row(findings, row.place, row.filled)


def _counts_up(cells: list[str]) -> bool:
    is_numbers = all(re.fullmatch(r"[0-9]{1,3}", cell) for cell in cells)
    return is_numbers and all(int(a) + 1 == int(b) for a, b in pairwise(cells))


def _read_row(findings: Findings, place: str, cells: list[str]) -> None:
    first, rest = cells[0], " ".join(cells[1:])
    if is_one_chord(first) and (chord := chord_in(first)):
        notes = notes_in(rest) or []
        is_one_cell = len(cells) == 2 and len(notes) > 2 and notes[0] == chord.root
        if is_one_cell or spells_out(chord, rest):
            findings.remark("Notes after a chord were read as its spelling", f"{first}: {rest}")
            findings.mind_letters(place, first, chord)
            add_if_spelled(findings, place, chord, rest)
            return
    for cell in cells:
        read_cell(findings, place, cell)
