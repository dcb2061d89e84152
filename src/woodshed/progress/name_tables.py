"""Finds the students' names in the rows of a school's table."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from woodshed.lessons.importing.rows import Row

_WHOSE = "(students?|pupils?|learners?|childs?|legal)*"
_HEADINGS = {
    "known as": f"{_WHOSE}(preferred(first|fore)?name|knownas|nickname|chosenname)",
    "first": f"{_WHOSE}((first|given|fore|christian)(names?)?|fname|vorname|prenom|voornaam)",
    "last": f"{_WHOSE}((last|family|sur)(names?)?|lname|nachname|apellidos?|cognome|achternaam)",
    "whole": f"{_WHOSE}((full|display|sortable)?names?(of(student|pupil))?|(last|sur)(name)?"
    "(first|fore)(name)?)?|schuler(in)?|eleves?|alumn[oa]s?|nom|nombre|nome|naam|姓名|氏名|名前",
    "group": "class(name)?|period|section|form|group|homeroom|reg(group)?|klasse",
}
_HEADER_WITHIN = 30  # rows
_MOST_COLUMNS, _LONGEST_CELL = 100, 300
_NO_NAME = re.compile(r"[\d\s.,:/%#+-]*|[^\s@]+@[\w-]+\.[\w.-]+|[\d-]+T[\d:.]+Z?")
_CODE = re.compile(r"(?i)[a-z]{0,6}[ -]?\d+[ -]?[a-z]{0,3}|[mfxyn]|(fe)?male|yes|no|true|false")
_FOOTER = re.compile(
    r"(?i)((grand |class )?(totals?|average|mean)( \w+)?|count|points possible|student, test)"
    r"(\W+\d*)?|(\d+ (students|pupils|rows)|page \d+|(printed|generated|exported) ).*|#.*"
)
_DRESSING = re.compile(r"^(\d{1,3}[.)]|[-*•·–])\s+|\s*[<(]?[^\s<(@]+@[\w-]+\.[\w.-]+[>)]?$")
_SUFFIX = re.compile(r"(?i)(jr|sr|ii|iii|iv)\.?")


@dataclass(frozen=True, slots=True)
class Name:
    first: str  # or all of it
    last: str = ""
    group: str = ""  # the class, where a table has several

    def written(self, swapped: bool = False) -> str:
        parts = (self.last, self.first) if swapped else (self.first, self.last)
        return " ".join(filter(None, parts))


def role_of(heading: str) -> str:
    plain = unicodedata.normalize("NFKD", heading[:60]).lower()
    letters = re.sub(r"\([^()]*\)|[\W_]", "", plain)
    roles = (role for role, names in _HEADINGS.items() if re.fullmatch(names, letters))
    return next(roles, "") if letters else ""


def header_strength(cells: Sequence[str]) -> int:
    """How many kinds of name it has a column for."""
    return len(set(map(role_of, cells)) - {"", "group"})


def names_in(rows: Sequence[Row]) -> list[Name]:
    rows = [Row("", tuple(c[:_LONGEST_CELL] for c in row.cells[:_MOST_COLUMNS])) for row in rows]
    top = [(header_strength(row.cells), len(row.filled)) for row in rows[:_HEADER_WITHIN]]
    if top and max(top)[0]:
        header = rows[at := top.index(max(top))]
        rows = [row for row in rows[at + 1 :] if row.filled != header.filled]
        columns = _headed_columns(header, rows)
    else:
        columns = _likely_columns(rows := _without_titles(rows))
    named = (_name({role: row[at] for role, at in columns.items()}) for row in rows)
    return [name for name in named if name]


def split_name(whole: str) -> Name:
    """Reads "Lee, Sam" as Sam Lee."""
    parts = [part for part in map(str.strip, whole.split(",")) if part]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    parts = [part for part in parts if part not in suffixes]
    if len(parts) == 2:
        return Name(parts[1], " ".join([parts[0], *suffixes]))
    return Name(whole.strip(", "))


def _headed_columns(header: Row, rows: Sequence[Row]) -> dict[str, int]:
    roles = {at: role for at, role in enumerate(map(role_of, header.cells)) if role}
    # A column headed "Student" may hold their numbers.
    named = _with_names(rows, [at for at, role in roles.items() if role != "group"])
    columns: dict[str, int] = {}
    for at, role in roles.items():
        if role == "group" or at in named:
            columns.setdefault(role, at)
    if "whole" in columns and ("first" in columns) != ("last" in columns):
        # "Name" beside "Surname" or "Vorname" is the other half, unless it holds that as well.
        half, whole = columns.get("first", columns.get("last", 0)), columns["whole"]
        if sum(row[half] in row[whole] for row in rows) < len(rows) / 2:
            columns["last" if "first" in columns else "first"] = whole
    if "first" in columns and "last" in columns:
        columns.pop("whole", None)
    return columns


def _without_titles(rows: Sequence[Row]) -> Sequence[Row]:
    """Above a table with several columns, a row with one cell is its title."""
    usual = Counter(len(row.filled) for row in rows).most_common(1)
    while (
        usual
        and usual[0][0] > 1
        and len(rows[0].filled) == 1
        and len(rows[0].filled[0].split()) > 1
    ):
        rows = rows[1:]
    return rows


def _likely_columns(rows: Sequence[Row]) -> dict[str, int]:
    width = max((len(row.cells) for row in rows), default=0)
    found = _with_names(rows, range(width))
    if not found:
        return {}
    is_whole = sum(" " in row[found[0]] for row in rows) > len(rows) / 2
    is_beside = found[1:2] == [found[0] + 1]
    if is_whole or not is_beside or len({row[found[1]] for row in rows}) == 1 < len(rows) - 1:
        return {"whole": found[0]}
    return {"first": found[0], "last": found[1]}


def _with_names(rows: Sequence[Row], columns: Sequence[int]) -> list[int]:
    """Codes such as S12 will do where there is nothing better: some schools prefer them."""

    def is_free_of(at: int, *others: re.Pattern[str]) -> bool:
        cells = [row[at] for row in rows if row[at]]
        return sum(any(o.fullmatch(cell) for o in others) for cell in cells) < len(cells) / 2

    worded = [at for at in columns if is_free_of(at, _NO_NAME)]
    return [at for at in worded if is_free_of(at, _NO_NAME, _CODE)] or worded[:1]


def _name(cells: dict[str, str]) -> Name | None:
    group = cells.pop("group", "")
    if any(_FOOTER.fullmatch(cell) for cell in cells.values()):
        return None
    bare = {role: _DRESSING.sub("", cell) for role, cell in cells.items()}
    parts = {role: cell for role, cell in bare.items() if not _NO_NAME.fullmatch(cell)}
    if "whole" in parts:
        name = split_name(parts["whole"])
    else:
        name = Name(parts.get("first", ""), parts.get("last", ""))
    first = parts.get("known as", name.first) if name.last or not name.first else name.first
    last = "" if first.endswith(f" {name.last}") else name.last
    return Name(first, last, group) if first or last else None
