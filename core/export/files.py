"""Writes a report or a figure in the format that the file's name asks for. A failure leaves the old file as it was."""

from collections.abc import Collection, Sequence
from pathlib import Path

from ..errors import InputError
from ..files.atomic import replacing
from ..report.blocks import Block
from ..report.figures import Figure
from ..text import _
from .document import shortened
from .html import html_report
from .latex import latex_report, tikz_file
from .markdown import markdown_report
from .pages import PAGE, pages_of
from .style import GetPainter, Style, drawing_of
from .svg import svg
from .word import write_word
from .workbook import write_report

REPORTS = {".docx": "Word", ".pdf": "PDF", ".html": "HTML", ".tex": "LaTeX", ".md": "Markdown", ".xlsx": "Excel"}
FIGURES = {".pdf": "PDF", ".svg": "SVG", ".png": "PNG", ".tex": "TikZ"}
PNG_DPI = 600


def suffix_of(path: Path, formats: Collection[str]) -> str:
    if path.suffix.lower() not in formats:
        raise InputError(
            _("Nothing was written: “{name}” must end in {endings}.", name=path.name, endings=", ".join(formats))
        )
    return path.suffix.lower()


def save_figure(figure: Figure, path: Path, style: Style, painter: GetPainter) -> None:
    suffix = suffix_of(path, FIGURES)
    if suffix in (".svg", ".tex"):
        data = (svg if suffix == ".svg" else tikz_file)(drawing_of(figure, style), style).encode()
    else:
        drawing = drawing_of(figure, style, painter().measure)
        data = (
            painter().png(drawing, style, PNG_DPI)
            if suffix == ".png"
            else painter().pdf([drawing], style, str(figure.title))
        )
    with replacing(path) as file:
        file.write(data)


def save_report(blocks: Sequence[Block], title: str, path: Path, painter: GetPainter) -> None:
    suffix, short = suffix_of(path, REPORTS), [shortened(block) for block in blocks]
    with replacing(path) as file:
        if suffix == ".xlsx":
            write_report(file, blocks, painter())
        elif suffix == ".docx":
            write_word(file, short, title, painter())
        elif suffix == ".pdf":
            file.write(painter().pdf(pages_of(short, painter().measure), PAGE, title))
        else:
            text = (
                html_report(short, title)
                if suffix == ".html"
                else (latex_report if suffix == ".tex" else markdown_report)(short)
            )
            file.write(text.encode())
