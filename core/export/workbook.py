"""Excel files, in which numbers are numbers and text is never a formula."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import BinaryIO

from ..data.labels import distinct_names

MOST_ROWS = 1_048_576


def write_workbook(file: BinaryIO, sheets: Sequence[tuple[str, Iterable[Sequence[str | float]]]]) -> None:
    """Each sheet's first row is its header."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    book = Workbook(file, {"in_memory": True})
    bold = book.add_format({"bold": True})
    names = (re.sub(r"[\[\]:*?/\\]", " ", name)[:25].strip(" '") or "Foldwise" for name, _rows in sheets)
    for name, (_name, rows) in zip(distinct_names(names), sheets):
        sheet = book.add_worksheet(name)
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    sheet.write_string(number, column, cell, None if number else bold) if cell else None
                elif math.isfinite(cell):
                    sheet.write_number(number, column, _Exact(cell))
        sheet.freeze_panes(1, 0)
        sheet.autofit(500)
    try:
        book.close()
    except FileCreateError as error:
        raise error.args[0] from error


class _Exact(float):
    """XlsxWriter keeps 16 digits, and a float can need 17."""

    def __format__(self, _spec: str) -> str:
        return float.__repr__(self)
