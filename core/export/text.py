"""A report for a terminal."""

import unicodedata
from collections.abc import Collection

from ..report.blocks import Block, Grid, Heading, Notice, Paragraph, Report


def report_text(report: Report, sections: Collection[str]) -> str:
    blocks = [block for section in report.sections if section.id in sections for block in section.build()]
    head = "\n".join(filter(None, map(str, (report.verdict, report.detail, report.basis))))
    parts = [head, "\n".join(_block(notice) for notice in report.notices), *map(_block, blocks)]
    # Users' names may hold control characters, which must not reach the terminal.
    text = "\n\n".join(filter(None, parts))
    return "".join(c for c in text if c == "\n" or unicodedata.category(c) != "Cc")


def _block(block: Block) -> str:
    match block:
        case Heading() | Paragraph():
            return str(block.text)
        case Notice():
            return f"{'!' if block.warns else '-'} {block.text}"
        case Grid():
            return _grid(block)
    return ""


def columns_taken(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def _grid(grid: Grid) -> str:
    body = list(grid.rows)
    rows = [[str(title) for title in grid.header], *([str(cell.text) for cell in row] for row in body)]
    widths = [max(map(columns_taken, column)) for column in zip(*rows)]
    right = [cell.numeric for cell in body[0]] if body else [False] * len(widths)

    def padded(text: str, width: int, to_right: bool) -> str:
        gap = " " * (width - columns_taken(text))
        return gap + text if to_right else text + gap

    lines = ["  ".join(map(padded, row, widths, right)).rstrip() for row in rows]
    return "\n".join([str(grid.title), *("  " + line for line in lines)])
