"""A report as one run of blocks, and tables cut to the width of a page."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import islice

from .. import VERSION
from ..progress import within
from ..report.blocks import Block, Controls, Grid, Heading, Lazy, Paragraph, Report
from ..report.figures import Measure
from ..text import _, sentences

MOST_ROWS = 1000  # of a table in a document; Excel gets them all


def document_of(report: Report, sections: Collection[str], command: str) -> list[Block]:
    blocks: list[Block] = [Heading(report.title, 1), Heading(report.verdict), Paragraph(report.detail)]
    blocks += [Paragraph(report.basis, quiet=True), *report.notices]
    chosen = [section for section in report.sections if section.id in sections]
    for done, section in enumerate(chosen):
        with within(done, len(chosen)):
            blocks += [Heading(section.title, 2), *section.build()]
    blocks += report.methods([section.id for section in chosen])
    made = _(
        "Made with Foldwise {version}. This command, with all its options and the seed, reproduces it:", version=VERSION
    )
    blocks += [Heading(_("Reproducing this"), 2), Paragraph(made), Paragraph(command, verbatim=True)]
    return [each for each in blocks if not isinstance(each, Controls) and str(getattr(each, "text", "-"))]


def shortened(block: Block) -> Block:
    if not isinstance(block, Grid) or len(block.rows) <= MOST_ROWS:
        return block
    note = _("These are {n} of its {all} rows. The Excel report has them all.", n=MOST_ROWS, all=f"{len(block.rows):,}")
    closing = (block.rows[i] for i in range(-block.closing_rows, 0))
    rows = [*islice(block.rows, MOST_ROWS - block.closing_rows), *closing]
    return replace(block, rows=rows, note=sentences([block.note, note]))


def narrowed(grid: Grid, room: float, measure: Measure) -> Iterator[tuple[Grid, list[float]]]:
    """Parts that fit, each with the first column, and their columns' widths in lines of text. Long text will wrap."""
    rows, widths = list(grid.rows), []
    for column, title in enumerate(map(str, grid.header)):
        longest = sorted((str(row[column].text) for row in rows), key=len)[-8:]
        content = max(map(measure, longest), default=0) * 1.06
        widths.append(min(max(content, min(measure(title) * 1.06, 6.5)) + 0.9, room * (0.3 if column == 0 else 0.45)))
    if room < sum(widths) and len(widths) <= 8:  # A little wrapping is better than a second table.
        wide = [width for width, is_number in zip(widths, grid.numeric_columns) if width > 7 and not is_number]
        if (share := 1 - (sum(widths) - room + 0.01) / (sum(wide) or 1)) > 0.35:
            widths = [width * share if width in wide else width for width in widths]
    start = 1
    while start < len(widths):
        end = start + 1
        while end < len(widths) and widths[0] + sum(widths[start : end + 1]) <= room:
            end += 1
        columns = [0, *range(start, end)]
        part = Lazy(len(rows), lambda i, columns=columns: [rows[i][column] for column in columns])
        yield replace(grid, header=[grid.header[column] for column in columns], rows=part), [widths[c] for c in columns]
        start = end
