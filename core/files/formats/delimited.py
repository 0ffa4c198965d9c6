"""CSV, TSV and their relatives."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided

from ...arrays import Ints
from ...data.labels import Labels
from ...data.numbers import is_number
from .source import Block, Source, blocks_of, head_of

WEKA = {"delimiter": ",", "quotechar": "'", "escapechar": "\\", "doublequote": False, "skipinitialspace": True}
_BLOCK_BYTES = 1 << 20
_MASKS = np.array([(1 << 8 * length) - 1 for length in range(9)], np.uint64)


def delimited_source(text: str, encoding: str) -> Source:
    if hint := re.match(r'"?sep=(.)"?\n', text):  # Excel's way of naming the separator
        text = text[hint.end() - 1 :]
    dialect = _dialect(text[:200_000])
    if dialect["delimiter"] == " ":
        text, dialect = _tabs_for_spaces(text), {**dialect, "delimiter": "\t"}
    data = text.encode(errors="replace")
    return Source(head_of(_rows(io.BytesIO(data), dialect)), lambda *at: _blocks(data, dialect, *at), encoding=encoding)


def _rows(lines: Iterable[bytes], dialect: dict[str, Any]) -> Iterator[list[str]]:
    return csv.reader(map(bytes.decode, lines), **dialect)


def _tabs_for_spaces(text: str) -> str:
    """Columns lined up with spaces, as a console prints them. Wide gaps allow spaces within names."""
    lines = text[:20_000].strip("\n").split("\n")[:20]
    gaps = {len(re.findall(r"\S {2,}(?=\S)", line)) + line.startswith("  ") for line in lines}
    gap = " {2,}" if len(gaps) == 1 and gaps != {0} and len({len(line.split()) for line in lines[1:]}) > 1 else " +"
    return re.sub(rf"(?<![± ]){gap}(?![±( ])", "\t", re.sub(r"(?m)^ +| +$", "", text))


def _dialect(sample: str) -> dict[str, Any]:
    """The separator under which the rows form a table."""
    if re.search(r"(?im)^Key_Dataset,", sample[:2000]):
        return WEKA
    lines = [line + "\n" for line in sample.split("\n")[:60] if line.strip()]

    def merit(separator: str) -> tuple[float, float]:
        own = _tabs_for_spaces("".join(lines)).split("\n") if separator == " " else lines
        rows = [row for row in csv.reader(own, delimiter=separator.replace(" ", "\t"), skipinitialspace=True) if row]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if not widths:
            return 0, 0
        width, agreeing = widths.most_common(1)[0]
        cells = [cell for row in rows if len(row) == width for cell in row[:8]]
        numbers = sum(map(is_number, cells)) / len(cells)
        # Spaces also stand within names and titles, so they must earn their place.
        doubtful = separator == " " and (
            numbers < 0.3 or any(mark in cell for cell in cells[:width] for mark in ",;\t")
        )
        return agreeing / len(rows) * (0 if doubtful else 0.6 if separator == " " else 1), numbers

    present = [separator for separator in "\t;,|，； " if separator in sample] or [","]
    best, merit_of_best = max(((each, merit(each)) for each in present), key=lambda pair: pair[1])
    return {"delimiter": best if merit_of_best[0] else "\t", "skipinitialspace": True}


def _blocks(data: bytes, dialect: dict[str, Any], skip: int, width: int) -> Iterator[Block]:
    stream, separator = io.BytesIO(data), dialect["delimiter"].encode()
    row = sum(1 for _row in islice(_rows(stream, dialect), skip))
    while chunk := stream.read(_BLOCK_BYTES) + stream.readline():
        block = _regular_block(chunk, separator, width) if dialect is not WEKA and len(separator) == 1 else None
        if block:
            found: Iterable[Block] = [block._replace(progress=stream.tell() / len(data))]
        else:
            lines = io.BytesIO(chunk)
            if b'"' in chunk or dialect is WEKA:  # A quoted cell may run on past this chunk.
                lines = stream
                stream.seek(-len(chunk), io.SEEK_CUR)
            found = blocks_of(_rows(lines, dialect), row, width, lambda _rows: stream.tell() / len(data))
        for block in found:
            row += block.length
            yield block


def _regular_block(chunk: bytes, separator: bytes, width: int) -> Block | None:
    """Rows that all have `width` cells, split without making a string of every cell: four times as fast as `csv`."""
    chunk = chunk.removesuffix(b"\n") + b"\n"
    data = np.frombuffer(chunk + bytes(8), np.uint8)
    newlines = data == 10
    ends = np.flatnonzero((data == separator[0]) | newlines)
    length = np.count_nonzero(newlines)
    if len(ends) != length * width or not newlines[ends[width - 1 :: width]].all():
        return None
    starts = np.concatenate([[0], ends[:-1] + 1])
    if b'"' in chunk:
        quoted = (data[starts] == 34) & (data[ends - 1] == 34) & (ends - starts > 1)
        if 2 * np.count_nonzero(quoted) != chunk.count(b'"'):
            return None
        starts, ends = starts + quoted, ends - quoted
    words = as_strided(data[:8].view("<u8"), (len(chunk) + 1,), (1,))  # the eight bytes from each position
    return Block(int(length), lambda i: _distinct_cells(chunk, words, starts[i::width], ends[i::width]))


def _distinct_cells(chunk: bytes, words: Ints, starts: Ints, ends: Ints) -> Labels:
    lengths = ends - starts
    longest = int(lengths.max())
    if longest <= 64:
        parts = [
            words[np.minimum(starts + offset, ends)] & _MASKS[np.clip(lengths - offset, 0, 8)]
            for offset in range(0, max(longest, 1), 8)
        ]
        hashes = parts[0]
        for part in parts[1:]:
            hashes = (hashes ^ hashes >> 29) * np.uint64(0x9E3779B97F4A7C15) + part
        distinct, codes = np.unique(hashes, return_inverse=True)
        examples = np.empty(len(distinct), int)
        examples[codes] = np.arange(len(codes))
        if len(parts) == 1 or all((part[examples][codes] == part).all() for part in parts):
            texts = np.column_stack([part[examples] for part in parts]).view(f"S{8 * len(parts)}").ravel().tolist()
            return Labels(tuple(b"\n".join(texts).decode().split("\n")), codes)
    return Labels.of(chunk[start:end].decode() for start, end in zip(starts.tolist(), ends.tolist()))
