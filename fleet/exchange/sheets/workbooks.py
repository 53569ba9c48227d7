"""Workbooks (xlsx) to and from rows. Import this late: openpyxl is slow to load."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date, time, timedelta
from io import BytesIO
from typing import Any, NoReturn
from xml.parsers import expat
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import range_boundaries
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from battles.engine.core.errors import BadInput
from fleet.exchange.formats.decoding import wrong_kind
from fleet.exchange.formats.zips import MB, Zip
from fleet.exchange.sheets.cell_values import Cell, guard
from fleet.exchange.sheets.grids import (
    MAX_ROWS,
    Grid,
    Merged,
    Row,
    Unreadable,
    check_extent,
    letters,
)

MAX_UNZIPPED = 8 * MB
MAX_SHEETS = 20
MAX_WORK = 55_000
"""In cells, or what takes as long to load as a cell."""

_WORK = {"c": 1, "v": 0.2, "t": 0.2, "is": 1, "f": 1, "row": 1, "si": 1, "mergeCell": 30}
_SPREAD_OVER_CELLS = ("mergeCell", "hyperlink", "comment")
_NO_RESULT = "this formula has no saved result. Open the file in a spreadsheet, and save it again."
_DATE = "the spreadsheet made a date or a time of this. Format the cell as text, and retype it."


class _Survey:
    """A quick pass over the XML, to refuse what would keep openpyxl busy for minutes."""

    def __init__(self) -> None:
        self.work = self.most_work = 0.0
        self.sheets = 0
        self.has_formulas = False

    def add(self, part: bytes) -> None:
        before, parser = self.work, expat.ParserCreate()
        parser.StartElementHandler = self._element
        parser.StartDoctypeDeclHandler = self._doctype
        # Pictures are not XML. A broken part stops openpyxl at the same place.
        with suppress(expat.ExpatError, LookupError):
            parser.Parse(part, True)
        self.most_work = max(self.most_work, self.work - before)
        # Every tab may point at the one largest part.
        if self.sheets * self.most_work > 4 * MAX_WORK:
            self._too_much()

    def _element(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        self.sheets += tag == "sheet"
        self.has_formulas |= tag == "f"
        self.work += _WORK.get(tag, 4) + attributes.get("sqref", "").count(" ")
        if tag in _SPREAD_OVER_CELLS:
            left, top, right, bottom = range_boundaries(attributes.get("ref", "A1"))
            width, height = (right or 16_384) - (left or 1), (bottom or 2**20) - (top or 1)
            self.work += 4 * (abs(width) + 1) * (abs(height) + 1)
        if self.work > MAX_WORK or self.sheets > MAX_SHEETS:
            self._too_much()

    def _too_much(self) -> NoReturn:
        raise BadInput(
            "The workbook has too many cells or worksheets. Copy the table to a new one, or save "
            "it as CSV."
        )

    def _doctype(self, *declaration: object) -> NoReturn:
        raise BadInput("The workbook declares its own XML entities, which no spreadsheet does.")


def _check_kind(package: Zip) -> None:
    if "account.json" in package.members:
        raise BadInput("This file is an account archive. Import it on the account archive page.")
    if "content.xml" in package.members:
        raise wrong_kind("an OpenDocument file (.ods)")
    if "xl/workbook.xml" not in package.members:
        raise wrong_kind("a zip archive or a document, and no workbook")


def _load(package: Zip) -> list[Grid]:
    # openpyxl gets a fresh zip of just the bytes that were surveyed.
    survey, checked = _Survey(), BytesIO()
    with ZipFile(checked, "w") as fresh:
        for name in package.members:
            survey.add(part := package.read(name))
            fresh.writestr(name, part)
    values = load_workbook(checked, data_only=True, keep_links=False)
    typed = load_workbook(checked, keep_links=False) if survey.has_formulas else values
    pairs = zip(values.worksheets, typed.worksheets, strict=True)
    return [_grid(sheet, source) for sheet, source in pairs if sheet.sheet_state == "visible"]


def read_workbook(data: bytes) -> list[Grid]:
    package = Zip(BytesIO(data), most_files=500, most_bytes=MAX_UNZIPPED)
    _check_kind(package)
    try:
        with warnings.catch_warnings(action="ignore"):
            return _load(package)
    except BadInput:
        raise
    except Exception:
        # openpyxl has no error of its own for a bad file, and raises nearly every kind.
        raise BadInput("The workbook is damaged. Save it again, as xlsx or CSV.") from None


def _text(cell: Any, source: Any) -> str:
    value = cell.value
    if value is None:
        # A formula that gave empty text is marked `str`; one that was never worked out is not.
        return Unreadable(_NO_RESULT) if source.data_type == "f" and cell.data_type == "n" else ""
    if isinstance(value, date | time | timedelta):
        return Unreadable(_DATE)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    text = str(value).replace("_x000D_\n", "\n")
    return guard(text) if cell.quotePrefix else text


def _grid(sheet: Any, source: Any) -> Grid:
    # `iter_rows` would visit every gap, and one formatted cell can lie a million rows down.
    texts = {at: _text(cell, source.cell(*at)) for at, cell in sheet._cells.items()}
    for merged in sheet.merged_cells.ranges:
        # A cell merged downwards speaks for each of its rows.
        text = texts.get((merged.min_row, merged.min_col), "")
        for number in range(merged.min_row + 1, merged.max_row + 1):
            texts[number, merged.min_col] = text if isinstance(text, Unreadable) else Merged(text)
    filled = {at: text for at, text in texts.items() if text.strip()}
    numbers = sorted({number for number, _ in filled})
    width = max((column for _, column in filled), default=0)
    check_extent(len(numbers), width)
    rows = {number: [""] * width for number in numbers}
    for (number, column), text in filled.items():
        rows[number][column - 1] = text
    return Grid([Row(number, cells) for number, cells in rows.items()], sheet.title)


def _fill(sheet: Worksheet, rows: Sequence[Sequence[Cell]]) -> None:
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if value == "":
                continue
            cell: Any = sheet.cell(number, column, value)
            cell.alignment = Alignment(vertical="top", wrap_text=len(str(value)) > 60)
            if isinstance(value, str):
                cell.data_type = "s"
                cell.quotePrefix = guard(value) != value
    for cell in sheet[1]:
        cell.font = Font(bold=True, color="FFFFFF")
        cell.fill = PatternFill("solid", fgColor="16283A")
    for place, values in enumerate(zip(*rows, strict=True)):
        longest = max(len(str(value)) for value in values)
        sheet.column_dimensions[letters(place)].width = min(longest, 60) + 3
    sheet.freeze_panes = "A2"


def _offer(sheet: Worksheet, choices: Iterable[Sequence[str]]) -> None:
    for place, names in enumerate(choices):
        # Excel takes at most 255 characters in a drop-down list.
        if 0 < len(listed := ",".join(names)) <= 255:
            menu = DataValidation(type="list", formula1=f'"{listed}"', allow_blank=True)
            menu.add(f"{letters(place)}2:{letters(place)}{MAX_ROWS}")
            sheet.add_data_validation(menu)


def write_workbook(
    sheets: Mapping[str, Sequence[Sequence[Cell]]], choices: Iterable[Sequence[str]] = ()
) -> bytes:
    """`choices` fill a drop-down list for each column of the first sheet."""
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    for title, rows in sheets.items():
        _fill(workbook.create_sheet(title), rows)
    _offer(workbook.worksheets[0], choices)
    out = BytesIO()
    workbook.save(out)
    return out.getvalue()
