"""Excel and OpenDocument spreadsheets."""

import io
import re
import zipfile
from collections.abc import Iterator

import numpy as np

from ...data.numbers import shortest
from ...data.table import check_size
from ...errors import InputError
from ...progress import Cancelled, checkpoint
from ...text import _
from .source import Source, check_bytes, chosen_sheet, source_of


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def workbook_source(data: bytes, wanted: str | None) -> Source:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        if data.startswith(b"PK"):
            _check_unpacked(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [
            each.name
            for each in book.sheets_metadata
            if each.typ == SheetTypeEnum.WorkSheet and (each.visible == SheetVisibleEnum.Visible or each.name == wanted)
        ]
        loaded = {name: sheet for name in names if (sheet := book.get_sheet_by_name(name)).height}
    except (InputError, Cancelled, KeyboardInterrupt):
        raise
    except BaseException as error:  # The library's panics are not Exceptions.
        message = _(
            "It cannot be read as a spreadsheet ({cause}). Is it damaged, or locked by a password?", cause=error
        )
        raise InputError(message) from error
    tables = [name for name, sheet in loaded.items() if min(sheet.height, sheet.width) > 1 or name == wanted]
    name = chosen_sheet(tables or list(loaded), wanted)
    sheet = loaded[name]

    def rows() -> Iterator[list[str]]:
        for row in sheet.iter_rows(preserve_errors=True):
            yield [cell if type(cell) is str else _text(cell) for cell in row]

    return source_of(rows, sheet.height, sheets=tables, sheet=name)


def _text(cell: object) -> str:
    return shortest(cell) if isinstance(cell, float) else str(getattr(cell, "value", cell))


def _check_unpacked(data: bytes) -> None:
    """A sheet is held as a full rectangle, so one stray cell far away can ask for all the memory there is."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_bytes(sum(member.file_size for member in archive.infolist()))
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                checkpoint()
                xml = archive.read(name)
                # Cells that are merely formatted end in "/>".
                letters = set(re.findall(rb'<c r="([A-Z]{1,3})\d+"[^>/]*>', xml))
                width = max((int(np.polyval([c - 64 for c in each], 26)) for each in letters), default=0)
                last = xml.rfind(b'<c r="', 0, max(xml.rfind(b"</c>"), 0))
                if found := re.match(rb'<c r="[A-Z]+(\d+)', xml[last : last + 30]):
                    check_size(int(found[1]) * width, 1)
