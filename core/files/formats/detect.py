"""Chooses the format by what a file holds, since its name often lies."""

from pathlib import Path

from ...errors import Doubt, InputError
from ...text import _
from ..reading import Reading
from .arff import arff_source, is_arff
from .delimited import delimited_source
from .markup import markup_source
from .source import MOST_BYTES, Source, check_bytes
from .workbook import is_workbook, workbook_source

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "cp1252")


def file_source(path: Path, reading: Reading) -> Source:
    try:
        check_bytes(path.stat().st_size)
        with path.open("rb") as file:
            data = file.read(path.stat().st_size or MOST_BYTES + 1)  # A pipe has no size.
    except OSError as error:
        raise InputError(_("It cannot be opened: {cause}.", cause=error.strerror)) from error
    check_bytes(len(data))
    if is_workbook(data):
        return workbook_source(data, reading.sheet)
    import chardet

    encoding = reading.encoding or str(
        chardet.detect(data, max_bytes=len(data) or 1, include_encodings=("ascii", *ENCODINGS))["encoding"]
    )
    try:
        text = data.decode(encoding)
    except (UnicodeError, LookupError) as error:
        raise Doubt(_("It is not text in the encoding {name}.", name=encoding), "--encoding NAME") from error
    return text_source(text, reading, encoding)


def text_source(text: str, reading: Reading, encoding: str = "") -> Source:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    if "\0" in text:
        raise InputError(_("It is neither text nor a spreadsheet."))
    if is_arff(text):
        return arff_source(text, encoding)
    return markup_source(text, reading.sheet, encoding) or delimited_source(text, encoding)
