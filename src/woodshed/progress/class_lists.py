"""Reads a class list, pasted or from a file, and adds it to a class."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from woodshed.errors import WoodshedError, quoted
from woodshed.files import check_size, decode_text
from woodshed.lessons.importing.archive import unpack
from woodshed.lessons.importing.delimited import delimited_rows
from woodshed.lessons.importing.findings import MOST_ENTRIES, Findings
from woodshed.lessons.importing.rows import Row, tidy
from woodshed.progress.name_tables import Name, header_strength, names_in
from woodshed.store.classes import (
    LONGEST_NAME,
    ClassError,
    add_student,
    namesakes,
    students,
    tidy_name,
)
from woodshed.store.database import Database

EVERYONE = "Everyone"
MOST_ROWS = 5000

_LONGEST_LINE = 30_000
_DELIMITERS = "\t;,|"
_NOT_A_TABLE = (b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"<!DOCTYPE", b"<html", b"<?xml")
_SAVE_AGAIN = "cannot be read: save it as .xlsx or .csv with no password, or paste the names"
_OLD_ENCODING = "This file is not in Unicode. If a name looks wrong, save it as CSV UTF-8 or XLSX."


@dataclass(frozen=True, slots=True)
class ClassList:
    groups: dict[str, list[Name]]  # each sheet, or each class in a column of classes
    remark: str = ""


class _Limits(Findings):
    def count(self, entries: int) -> None:
        try:
            super().count(entries)
        except WoodshedError:
            raise ClassError(f"has over {MOST_ENTRIES:,} cells: keep only the names") from None


def read_class_list(file_name: str, data: bytes) -> ClassList:
    try:
        check_size(len(data))
        if data.startswith(_NOT_A_TABLE):
            raise ClassError(_SAVE_AGAIN)
        if data.startswith(b"PK\x03\x04"):
            return _grouped(_sheets(unpack(data)))
        text = decode_text(data)
        is_old = b"\0" not in data and "\ufffd" in data.decode(errors="replace")
        return _grouped({"": _rows(text)}, _OLD_ENCODING if is_old else "")
    except WoodshedError as error:
        cause = str(error).replace("the chords", "the names")  # the readers are the lessons'
        raise ClassError(f"{quoted(file_name)} {cause}") from None


def pasted_class_list(text: str) -> ClassList:
    try:
        check_size(len(text))
        return _grouped({"": _rows("\n".join(text.splitlines()))})
    except WoodshedError as error:
        raise ClassError(f"The list {error}") from None


def fitted(name: str) -> str:
    """Short enough for a seat: middle names turn to initials, and only then is it cut."""
    words = tidy_name(name, 1000).split()
    for at in range(1, len(words) - 1):
        if len(" ".join(words)) > LONGEST_NAME:
            words[at] = f"{words[at][0]}."
    return " ".join(words)[:LONGEST_NAME].strip()


def newcomers(database: Database, class_id: int, names: Iterable[str]) -> list[str]:
    """Those who are not in the class yet. A name that comes twice is two students."""
    known = {name.casefold() for name in students(database, class_id).values()}
    met: Counter[str] = Counter()
    new = []
    for name in map(fitted, names):
        told_apart = next(islice(namesakes(name), met[name.casefold()], None))
        met[name.casefold()] += 1
        if told_apart.casefold() not in known:
            new.append(told_apart)
    return new


def enrol(database: Database, class_id: int, names: Sequence[str]) -> int:
    """All of the newcomers, or none. Returns how many."""
    with database.transaction():
        new = newcomers(database, class_id, names)
        for name in new:
            add_student(database, class_id, name)
    return len(new)


def _sheets(members: dict[str, bytes]) -> dict[str, list[Row]]:
    from woodshed.lessons.importing.workbook import sheet_rows  # slow to load

    if not any(name.startswith("xl/") for name in members):
        raise ClassError(_SAVE_AGAIN)
    return sheet_rows(_Limits(), members)


def _rows(text: str) -> list[Row]:
    if text.count("\n") > 4 * MOST_ROWS:
        raise ClassError(f"has more than {MOST_ROWS:,} rows: keep only this class")
    text = re.sub(r"(?m)^```\w*$", "", text)  # Markdown's fences
    lines = [line for line in text.split("\n") if line.strip()]
    if any(len(line) > _LONGEST_LINE for line in lines):
        raise ClassError(f"has a line of over {_LONGEST_LINE:,} characters: give each name a row")
    if delimiter := _header_delimiter(lines):
        return delimited_rows(_Limits(), text, delimiter)
    if len(lines) == 1 and _is_a_run_of_names(lines[0]):
        lines = re.split(r";" if ";" in lines[0] else ",", lines[0])
    elif delimiter := _plain_delimiter(lines):
        return delimited_rows(_Limits(), text, delimiter)
    cells = re.findall(r'(?m)^ *"((?:[^"]|""){1,300})" *$|^(.+)$', "\n".join(lines))
    return [Row("", (tidy(inner.replace('""', '"') or bare),)) for inner, bare in cells]


def _header_delimiter(lines: Sequence[str]) -> str:
    def strength(delimiter: str) -> int:
        tops = (line[:2000].split(delimiter) for line in lines[:30] if delimiter in line)
        return max((header_strength([tidy(c).strip('"') for c in top]) for top in tops), default=0)

    best = max(_DELIMITERS, key=strength)
    return best if strength(best) else ""


def _plain_delimiter(lines: Sequence[str]) -> str:
    """Not the one comma and space of "Lee, Sam"."""
    bare = [re.sub(r'"[^"]*"', "", line) for line in lines]
    for delimiter in _DELIMITERS:
        mark = r",(?! )|,.*,.*[\d@]" if delimiter == "," else re.escape(delimiter)
        if sum(bool(re.search(mark, line[:500])) for line in bare) >= max(1, len(lines) / 2):
            return delimiter
    return ""


def _is_a_run_of_names(line: str) -> bool:
    parts = line.split(",")
    whole_names = all(" " in part.strip() for part in parts)
    return "\t" not in line and (";" in line or len(parts) > 2 or whole_names)


def _grouped(sheets: dict[str, list[Row]], remark: str = "") -> ClassList:
    if sum(map(len, sheets.values())) > MOST_ROWS:
        raise ClassError(f"has more than {MOST_ROWS:,} rows: keep only this class")
    headed = {
        title: rows
        for title, rows in sheets.items()
        if any(header_strength(row.cells) for row in rows[:30])
    }
    found = {title: _visible(names_in(rows)) for title, rows in (headed or sheets).items()}
    if not (groups := {title: names for title, names in found.items() if names}):
        raise ClassError("has no names in it: give them a row each, or a column headed Name")
    if len(groups) == 1:
        (names,) = groups.values()
        groups = {EVERYONE: names}
        classes = sorted({name.group for name in names} - {""})
        if 1 < len(classes) <= len(names) / 2:
            groups |= {title: [name for name in names if name.group == title] for title in classes}
    return ClassList(groups, remark)


def _visible(names: list[Name]) -> list[Name]:
    return [name for name in names if any(c.isprintable() for c in name.first + name.last)]
