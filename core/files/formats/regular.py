"""Splits regular rows of delimited text with numpy, without making a string of every cell."""

import numpy as np

from ...arrays import Floats, Ints
from ...data.labels import Labels
from .decimals import MARGIN, plain_decimals
from .source import Block

_NEWLINE, _SPACE, _QUOTE = b'\n "'
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_LONGEST_HASHED = 64
_SLOT_BITS = 14


def regular_block(chunk: bytes, separator: bytes, width: int) -> Block | None:
    """The cells that `csv` would give, or None unless every row has `width` cells and quotes only wrap whole ones."""
    chunk = b"".join((bytes(MARGIN), chunk, b"" if chunk.endswith(b"\n") else b"\n", bytes(MARGIN)))
    data = np.frombuffer(chunk, np.uint8)
    newlines = data == _NEWLINE
    ends = np.flatnonzero((data == separator[0]) | newlines)
    length = int(np.count_nonzero(newlines))
    if len(ends) != length * width or not newlines[ends[width - 1 :: width]].all():
        return None
    starts = np.concatenate([[MARGIN - 1], ends[:-1]])
    starts += 1
    padded = np.flatnonzero(data[starts] == _SPACE) if b" " in chunk else np.empty(0, int)
    while len(padded):
        starts[padded] += 1
        padded = padded[data[starts[padded]] == _SPACE]
    if b'"' in chunk:
        quoted = (data[starts] == _QUOTE) & (data[ends - 1] == _QUOTE) & (ends - starts > 1)
        if 2 * np.count_nonzero(quoted) != np.count_nonzero(data == _QUOTE):
            return None
        starts, ends = starts + quoted, ends - quoted
    words = np.ndarray(len(chunk) - 7, "<u8", data, strides=(1,))  # the eight bytes from each position

    def column(i: int) -> Labels:
        return _texts(chunk, words, starts[i::width].copy(), ends[i::width].copy())

    def numbers(i: int) -> tuple[Floats, Ints, Labels]:
        own_starts, own_ends = starts[i::width].copy(), ends[i::width].copy()
        values, plain = plain_decimals(data, own_starts, own_ends)
        rest = np.flatnonzero(~plain)
        return values, rest, _texts(chunk, words, own_starts[rest], own_ends[rest])

    return Block(length, column, numbers=numbers)


def _texts(chunk: bytes, words: Ints, starts: Ints, ends: Ints) -> Labels:
    """Equal cells are found by hashing their bytes, eight at a time, so that a text is seldom decoded twice."""
    lengths = ends - starts
    if len(starts) < 8 or lengths.max() > _LONGEST_HASHED:
        return Labels.of(chunk[start:end].decode() for start, end in zip(starts.tolist(), ends.tolist()))
    parts = [words[starts] & _FIRST_BYTES.take(lengths, mode="clip")]
    for offset in range(8, int(lengths.max()), 8):
        parts.append(words[np.minimum(starts + offset, ends)] & _FIRST_BYTES.take(lengths - offset, mode="clip"))
    hashes = np.uint64(0)
    for part in parts:
        hashes = (hashes ^ part) * np.uint64(0x9E3779B97F4A7C15)
    slots, rows = (hashes >> 64 - _SLOT_BITS).view(np.int64), np.arange(len(starts))
    table = np.empty(1 << _SLOT_BITS, int)
    table[slots] = rows
    twins = table[slots]
    for part in parts:  # A cell whose slot another text has taken stands for itself.
        np.copyto(twins, rows, where=part[twins] != part)
    examples = np.flatnonzero(twins == rows)
    rows[examples] = np.arange(len(examples))
    texts = np.column_stack([part[examples] for part in parts]).view(f"S{8 * len(parts)}").ravel().tolist()
    return Labels(tuple(b"\n".join(texts).decode().split("\n")), rows[twins])
