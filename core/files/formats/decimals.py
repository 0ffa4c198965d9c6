"""Converts many plain decimals at once, straight from their bytes, to exactly what `float` would give."""

import numpy as np

from ...arrays import Bools, Floats, Ints

MARGIN = 24  # bytes that may be read on either side of a cell

_MINUS, _POINT, _ZERO = b"-.0"
_MOST_WHOLE_DIGITS, _MOST_DIGITS = 8, 19  # 19 digits fit in 64 bits.
_POWERS = 10 ** np.arange(_MOST_DIGITS + 1, dtype=np.uint64)
_FLOAT_POWERS = _POWERS.astype(float)  # all exact
_LAST_BYTES = np.array([(1 << 64) - (1 << 64 - 8 * count) for count in range(9)], np.uint64)


def plain_decimals(data: Ints, starts: Ints, ends: Ints) -> tuple[Floats, Bools]:
    """The values of cells such as 7, 0.85 and -12.5, and which cells are such. `data` holds their bytes."""
    negative = data[starts] == _MINUS
    starts = starts + negative
    points = _points(data, starts, ends)
    whole_digits, decimals = points - starts, np.maximum(ends - points - 1, 0)
    plain = (whole_digits > 0) & (whole_digits <= _MOST_WHOLE_DIGITS) & (decimals <= _MOST_DIGITS)
    whole_digits, decimals = whole_digits * plain, decimals * plain
    if whole_digits.max() > 1:
        whole, whole_is_plain = _digits(data, points, whole_digits)
    else:  # as in most scores
        whole = (data[starts] - _ZERO).astype(np.uint64)
        whole_is_plain = whole < 10
    part, part_is_plain = _digits(data, ends, decimals)
    plain &= whole_is_plain & part_is_plain & ((whole == 0) | (whole_digits + decimals <= _MOST_DIGITS))
    values = _quotients((whole * _POWERS[decimals] + part) * plain, _FLOAT_POWERS[decimals])
    return np.negative(values, out=values, where=negative), plain


def _points(data: Ints, starts: Ints, ends: Ints) -> Ints:
    """Where the whole part of each cell ends. One that is too long is cut off past the limit."""
    points = np.minimum(starts + 1, ends)
    pending = np.flatnonzero((data[points] != _POINT) & (points < ends))
    for _digit in range(_MOST_WHOLE_DIGITS):
        if not len(pending):
            break
        points[pending] += 1
        pending = pending[(data[points[pending]] != _POINT) & (points[pending] < ends[pending])]
    return points


def _digits(data: Ints, ends: Ints, counts: Ints) -> tuple[Ints, Bools]:
    """The number that the `counts` bytes before each end spell, and whether they all are digits."""
    number, strays = np.zeros((2, len(ends)), np.uint64)
    size = max(8, (int(counts.max()) + 7) // 8 * 8)
    windows = np.ndarray(len(data) - size + 1, f"V{size}", data, strides=(1,))  # the bytes from each position
    words = windows[ends - size].view("<u8").reshape(len(ends), -1)
    for offset in range(0, size, 8):
        word = words[:, -1 - offset // 8] ^ 0x3030303030303030
        word &= _LAST_BYTES.take(counts - offset, mode="clip")
        strays |= word | (word + 0x7676767676767676)  # sets the top bit of any byte above 9
        # Neighbouring digits are combined into twos, fours and eights, as in Lemire's fast_float.
        word = (word * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FF
        word = (word * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFF
        number += (word * (10_000 << 32 | 1) >> 32) * _POWERS[offset]
    return number, strays & 0x8080808080808080 == 0


def _quotients(numbers: Ints, powers: Floats) -> Floats:
    """Division rounds correctly while the numbers are exact as floats. Beyond that, the remainder corrects it."""
    rounded = numbers.astype(float)
    quotients = rounded / powers
    if numbers.max() <= 2**53:
        return quotients
    product = quotients * powers
    (a, b), (c, d) = _halves(quotients), _halves(powers)
    product_error = ((a * c - product) + a * d + b * c) + b * d  # Dekker's exact product
    rounding_error = (numbers - rounded.astype(np.uint64)).view(np.int64)
    return quotients + ((rounded - product) - product_error + rounding_error) / powers


def _halves(values: Floats) -> tuple[Floats, Floats]:
    """Two floats of 26 bits that add up to each value, so that their products are exact."""
    scaled = values * (2**27 + 1)
    high = scaled - (scaled - values)
    return high, values - high
