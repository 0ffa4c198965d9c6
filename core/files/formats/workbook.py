"""Excel and OpenDocument spreadsheets."""

import io
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...data.numbers import shortest
from ...errors import InputError
from ...progress import Cancelled, checkpoint
from ...text import _
from .extents import check_extents
from .source import Source, chosen_sheet, source_of

if TYPE_CHECKING:
    from python_calamine import CalamineSheet


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def workbook_source(data: bytes, wanted: str | None) -> Source:
    try:
        check_extents(data)
        sheets = dict(_sheets(data, wanted))
    except (InputError, Cancelled, KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # The library's panics are not Exceptions.
        message = _(
            "It cannot be read as a spreadsheet ({cause}). Is it damaged, or locked by a password?", cause=error
        )
        raise InputError(message) from error
    return chosen_sheet(sheets, wanted)


def _sheets(data: bytes, wanted: str | None) -> Iterator[tuple[str, Source]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for each in book.sheets_metadata:
        checkpoint()
        if each.typ == SheetTypeEnum.WorkSheet and (each.visible == SheetVisibleEnum.Visible or each.name == wanted):
            sheet = book.get_sheet_by_name(each.name, load_merged_cells=False)
            if sheet.height:
                yield each.name, _source(sheet)


def _source(sheet: "CalamineSheet") -> Source:
    def rows() -> Iterator[list[str]]:
        for row in sheet.iter_rows(preserve_errors=True):
            yield [cell if type(cell) is str else _text(cell) for cell in row]

    return source_of(rows, sheet.height)


def _text(cell: object) -> str:
    return shortest(cell) if isinstance(cell, float) else str(getattr(cell, "value", cell))
