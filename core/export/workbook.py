"""Excel files, in which numbers are numbers and text is never a formula."""

import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, BinaryIO

from ..data.labels import distinct_names
from ..errors import InputError
from ..progress import checkpoint
from ..report.blocks import Block, Cell, Formula, Grid, Heading, Notice, Paragraph
from ..report.figures import Diagram, Plot
from ..text import _, tr
from .style import Painter, Style, drawing_of
from .text import columns_taken

_MOST_ROWS = 1_048_576


class _Exact(float):
    """XlsxWriter keeps 16 digits, and a float can need 17."""

    def __format__(self, _spec: str) -> str:
        return float.__repr__(self)


@contextmanager
def _workbook(file: BinaryIO) -> Iterator[Any]:
    from xlsxwriter import Workbook

    made = io.BytesIO()
    yield (book := Workbook(made, {"in_memory": True}))
    book.close()
    file.write(made.getbuffer())


def _write(sheet: Any, row: int, column: int, cell: str | float, look: Any = None) -> None:
    if row >= _MOST_ROWS:
        raise InputError(_("Excel holds at most 1,048,576 rows. Export this table as CSV."))
    if isinstance(cell, str) and cell:
        sheet.write_string(row, column, cell, look)
    elif not isinstance(cell, str) and math.isfinite(cell):
        sheet.write_number(row, column, _Exact(cell), look)


def write_rows(file: BinaryIO, rows: Iterable[Sequence[str | float]]) -> None:
    """The first row is the header."""
    with _workbook(file) as book:
        sheet, bold = book.add_worksheet("Foldwise"), book.add_format({"bold": True})
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                _write(sheet, number, column, cell, None if number else bold)
        sheet.freeze_panes(1, 0)
        sheet.autofit(500)


def write_report(file: BinaryIO, blocks: Sequence[Block], painter: Painter) -> None:
    """The words and figures on the first sheet, and each table on one of its own."""
    grids = [block for block in blocks if isinstance(block, Grid)]
    titles = (
        re.sub(r"[\[\]:*?/\\\x00-\x1f]", " ", str(grid.title))[:25].strip(" '").capitalize() or "-" for grid in grids
    )
    with _workbook(file) as book:
        front, row = book.add_worksheet(tr("Report")), 0
        front.set_column(0, 0, 110)
        front.fit_to_pages(1, 0)
        front.hide_gridlines(2)
        for block in blocks:
            if isinstance(block, Diagram | Plot):
                drawing = drawing_of(block, style := Style(), painter.measure)
                _write(front, row, 0, str(block.title), book.add_format({"bold": True}))
                front.insert_image(
                    row + 1, 0, "figure.png", {"image_data": io.BytesIO(painter.png(drawing, style, 200))}
                )
                row += 2 + math.ceil(drawing.height * style.line(drawing) / 15)
                block = Paragraph(block.caption)
            if isinstance(block, Heading | Paragraph | Notice | Formula):
                text = block.source if isinstance(block, Formula) else str(block.text)
                level = block.level if isinstance(block, Heading) else 4
                look = {
                    "text_wrap": True,
                    "valign": "top",
                    "bold": level < 4,
                    "font_size": {1: 16, 2: 13}.get(level, 11),
                }
                _write(front, row, 0, text, book.add_format(look))
                front.set_row(row, 15 * (1 + columns_taken(text) // 110) + 8 * (level < 3) + 3)
                row += 1
        for grid, name in zip(grids, distinct_names(titles, [tr("Report"), "History"])):
            _write_grid(book, book.add_worksheet(name), grid)


def _write_grid(book: Any, sheet: Any, grid: Grid) -> None:
    looks: dict[tuple[bool, str], Any] = {}

    def look(strong: bool, pattern: str = "General") -> Any:
        if (strong, pattern) not in looks:
            looks[strong, pattern] = book.add_format({"bold": strong, "num_format": pattern})
        return looks[strong, pattern]

    # A mean ± SD becomes two columns of numbers.
    sample = list(islice(grid.rows, 50))
    has_spread = [any(row[i].spread is not None for row in sample) for i in range(len(grid.header))]
    places = [i + sum(has_spread[:i]) for i in range(len(has_spread))]
    for i, (title, place) in enumerate(zip(map(str, grid.header), places)):
        _write(sheet, 0, place, title, look(True))
        _write(sheet, 0, place + 1, "± SD" * has_spread[i], look(True))
        texts = [title, *(str(row[i].text).partition(" ±")[0] for row in sample)]
        sheet.set_column(place, place, min(max(map(columns_taken, texts)) + 3, 70))
    for number, row in enumerate(grid.rows, 1):
        checkpoint()
        for cell, place in zip(row, places):
            _write(
                sheet,
                number,
                place,
                str(cell.text) if cell.value is None else cell.value,
                look(cell.strong, _pattern(cell)),
            )
            if cell.spread is not None:
                _write(sheet, number, place + 1, cell.spread, look(False, _pattern(cell).rpartition('"')[2]))
    _write(sheet, len(grid.rows) + 2, 0, str(grid.note))
    sheet.freeze_panes(1, 1)
    sheet.fit_to_pages(1, 0)


def _pattern(cell: Cell) -> str:
    """Shows the number as the report does."""
    text = str(cell.text).partition(" ±")[0]
    if cell.value is None:
        return "General"
    decimals = re.search(r"\.\d+", text)
    digits = "0.00E+00" if "⁻" in text or "×" in text else "0" + re.sub(r"\d", "0", decimals[0] if decimals else "")
    return (f'"{text[0]} "' if text.startswith(("▲", "▼")) else "") + digits + "%" * text.endswith("%")
