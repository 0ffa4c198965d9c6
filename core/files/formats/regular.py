"""Splits regular rows of delimited text with numpy, without making a string of every cell."""

import numpy as np
from numpy.lib.stride_tricks import as_strided

from ...arrays import Ints
from ...data.labels import Labels
from .source import Block

_NEWLINE, _SPACE, _QUOTE = b'\n "'
_MASKS = np.array([(1 << 8 * length) - 1 for length in range(9)], np.uint64)  # keep the first bytes of a word
_LONGEST_HASHED = 64


def regular_block(chunk: bytes, separator: bytes, width: int) -> Block | None:
    """The cells that `csv` would give, or None unless every row has `width` cells and quotes only wrap whole ones."""
    chunk = chunk.removesuffix(b"\n") + b"\n"
    data = np.frombuffer(chunk + bytes(8), np.uint8)
    newlines = data == _NEWLINE
    ends = np.flatnonzero((data == separator[0]) | newlines)
    length = int(np.count_nonzero(newlines))
    if len(ends) != length * width or not newlines[ends[width - 1 :: width]].all():
        return None
    starts = np.concatenate([[0], ends[:-1] + 1])
    padded = np.flatnonzero(data[starts] == _SPACE) if b" " in chunk else ()
    while len(padded):
        starts[padded] += 1
        padded = padded[data[starts[padded]] == _SPACE]
    if b'"' in chunk:
        quoted = (data[starts] == _QUOTE) & (data[ends - 1] == _QUOTE) & (ends - starts > 1)
        if 2 * np.count_nonzero(quoted) != chunk.count(b'"'):
            return None
        starts, ends = starts + quoted, ends - quoted
    words = as_strided(data[:8].view("<u8"), (len(chunk) + 1,), (1,))  # the eight bytes from each position
    return Block(length, lambda i: _distinct_cells(chunk, words, starts[i::width], ends[i::width]))


def _distinct_cells(chunk: bytes, words: Ints, starts: Ints, ends: Ints) -> Labels:
    """Equal cells are found by hashing their bytes, eight at a time, so each text is decoded only once."""
    lengths = ends - starts
    longest = int(lengths.max())
    if longest <= _LONGEST_HASHED:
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
