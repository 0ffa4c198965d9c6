"""Chooses the format by what a file holds, since its name often lies."""

import re
from pathlib import Path

from ...errors import Doubt, InputError
from ...text import _
from ..reading import Reading
from .arff import arff_source, is_arff
from .delimited import delimited_source
from .latex import is_latex, latex_tables
from .markdown import is_markdown, markdown_tables
from .source import MOST_BYTES, Source, check_bytes, text_tables_source
from .workbook import is_workbook, workbook_source

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "cp1252")

# From its 16th byte outside ASCII on, chardet expects the variety of prose. A GBK table that repeats "±" has none.
_EVIDENCE = re.compile(rb"(?:[\0-\x7f]*+[\x80-\xff]?){14}")


def file_source(path: Path, reading: Reading) -> Source:
    data = _bytes_of(path)
    if is_workbook(data):
        return workbook_source(data, reading.sheet)
    text, encoding = _decoded(data, reading.encoding)
    del data  # It may be 250 MB.
    return text_source(text, reading, encoding)


def text_source(text: str, reading: Reading, encoding: str = "") -> Source:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.removeprefix("\ufeff").removesuffix("\x1a").replace("\0", "")
    if is_arff(text):
        return arff_source(text, encoding)
    if is_markdown(text):
        return text_tables_source(markdown_tables(text), reading.sheet, encoding)
    if is_latex(text):
        return text_tables_source(latex_tables(text), reading.sheet, encoding)
    return delimited_source(text, encoding)


def _bytes_of(path: Path) -> bytes:
    try:
        size = path.stat().st_size
        check_bytes(size)
        with path.open("rb") as file:
            data = file.read(size or MOST_BYTES + 1)  # A pipe has no size.
    except OSError as error:
        raise InputError(_("It cannot be opened: {cause}.", cause=error.strerror)) from error
    check_bytes(len(data))
    return data


def _decoded(data: bytes, encoding: str | None) -> tuple[str, str]:
    import chardet

    if not encoding:
        enough = max(1, next(_EVIDENCE.finditer(data)).end())
        encoding = chardet.detect(data, max_bytes=enough, include_encodings=("ascii", *ENCODINGS))["encoding"]
    if not encoding:
        raise Doubt(_("It is neither a spreadsheet nor text in a known encoding."), "--encoding NAME")
    try:
        return data.decode(encoding), encoding
    except (UnicodeError, LookupError) as error:
        raise Doubt(_("It is not text in the encoding {name}.", name=encoding), "--encoding NAME") from error
