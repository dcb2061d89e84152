"""Reads the sheets of an Excel workbook."""

import re
import warnings
from datetime import date
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import column_index_from_string

from woodshed.errors import WoodshedError, quoted
from woodshed.lessons.importing.archive import repack
from woodshed.lessons.importing.findings import Findings
from woodshed.lessons.importing.imported import UnreadableError
from woodshed.lessons.importing.rows import Row, tidy
from woodshed.lessons.importing.table import holds_chords, read_table

_LARGEST_AREA = 3_000_000  # cells, empty or not
_NARROWEST_ROW = 30  # cells, so that 100,000 rows fill the area
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_MERGED = re.compile(rb"mergeCell ref=\"([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})\"")
_Cells = dict[int, dict[int, str]]  # by row, then column, both from 1


def read_workbook(findings: Findings, members: dict[str, bytes]) -> None:
    sheets = sheet_rows(findings, members)
    for name, rows in sheets.items():
        if len(sheets) == 1 or holds_chords(rows):
            read_table(findings, rows)
        else:
            findings.remark("Sheets with no chords were passed over", name)


def sheet_rows(findings: Findings, members: dict[str, bytes]) -> dict[str, list[Row]]:
    """The rows of each visible sheet that has any, by its name."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            sheets = _sheets(findings, members)
    except WoodshedError:
        raise
    except Exception:  # openpyxl lets through whatever a damaged file makes it raise
        raise UnreadableError("is not a workbook that can be read: save it as CSV") from None
    return {
        name: _rows(cells, f"sheet {quoted(name)}, " if len(sheets) > 1 else "")
        for name, cells in sheets.items()
    }


def _rows(cells: _Cells, prefix: str) -> list[Row]:
    return [
        Row(f"{prefix}row {number}", tuple(row.get(at, "") for at in range(1, max(row) + 1)))
        for number, row in sorted(cells.items())
    ]


def _sheets(findings: Findings, members: dict[str, bytes]) -> dict[str, _Cells]:
    packed, sheets = repack(members), {}
    book: Any = load_workbook(packed, read_only=True, data_only=True, keep_links=False)
    formulas: Any = None
    area = _Area(findings)
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            findings.remark("Hidden sheets were passed over", sheet.title)
            continue
        source = members[sheet._worksheet_path]  # a read-only sheet does not tell of its merges
        cells: _Cells = {}
        if _FORMULA.search(source):
            # A formula with no saved result must show as a problem, and not as an empty cell.
            formulas = formulas or load_workbook(packed, read_only=True, keep_links=False)
            area.read(formulas[sheet.title], cells)
        area.read(sheet, cells)
        cells = {number: row for number, row in cells.items() if any(row.values())}
        _fill_merged(findings, source, cells)
        if cells:
            sheets[sheet.title] = cells
    return sheets


class _Area:
    """A tiny file can put a cell a million rows away, so the empty space is counted too."""

    def __init__(self, findings: Findings) -> None:
        self._findings, self._size = findings, 0

    def read(self, sheet: Any, cells: _Cells) -> None:
        sheet.reset_dimensions()  # some programs state them wrongly
        for number, row in enumerate(sheet.iter_rows(), 1):
            self._size += max(len(row), _NARROWEST_ROW)
            if self._size > _LARGEST_AREA:
                raise UnreadableError("has too many cells: copy the chords to a new workbook")
            for column, cell in enumerate(row, 1):
                if cell.value is not None or cell.data_type == "str":  # a formula that gave ""
                    self._findings.count(1)
                    cells.setdefault(number, {})[column] = _text(cell.value)


def _text(value: object) -> str:
    if isinstance(value, date):
        return f"{value.year:04}-{value.month:02}-{value.day:02}"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else tidy(str(value))


def _fill_merged(findings: Findings, source: bytes, cells: _Cells) -> None:
    """A type merged down several rows holds for all of them. Left empty, it would mean major."""
    last = max(cells, default=0)
    for letters, top, bottom in _MERGED.findall(source):
        column = column_index_from_string(letters.decode())
        if value := cells.get(int(top), {}).get(column):
            below = range(int(top) + 1, min(int(bottom), last) + 1)
            findings.count(len(below))
            for number in filter(cells.__contains__, below):
                cells[number][column] = value
