"""Finds the row of column names, below any titles and above any units."""

import re
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from ...data.metrics import is_metric
from ...data.numbers import is_fraction, is_missing, is_number
from ...errors import InputError
from ...text import _
from ..formats.source import Rows
from .vocabulary import is_spread, role_named

TIERS = "~"  # joins the two rows of a heading, as caret joins learner and metric
_UNIT = re.compile(r"[(\[（]?(?:%|％|percent|s|sec|seconds|ms|min|h|units?|[↑↓]|秒)[)\]）]?|\[.*\]", re.IGNORECASE)


class Header(NamedTuple):
    names: list[str]
    start: int  # rows before the data
    body: Rows  # the first rows of data, as wide as the names
    titles: list[str]  # what stands above the names, and units below them

    def cells(self, column: int) -> list[str]:
        return [row[column] for row in self.body]


def first_row_as_header(head: Rows) -> Header:
    return _header(head, head[0], 1, [])


def find_header(head: Rows, chosen: int | None, known: Collection[str]) -> Header:
    """`chosen` counts from 1, with 0 for none. `known` are column names that the user has given."""
    filled = [i for i, row in enumerate(head) if any(row) and not row[0].startswith(("# ", "##", "```"))]
    if not filled:
        raise InputError(_("There is no table in it."))
    if chosen is not None and not 0 <= chosen <= len(head):
        raise InputError(_("Row {row} cannot be the header: it must be among the first {n}.", row=chosen, n=len(head)))
    width = _usual_extent([head[i] for i in filled])
    at = _likeliest(head, filled, width, known) if chosen is None else chosen - 1
    titles = [cell for row in head[: max(at, 0)] for cell in row if cell]
    if chosen == 0 or (chosen is None and _holds_scores(head[at], known)):
        return _header(head, [""] * width, max(at, 0), titles)
    names = head[at][: max(_extent(head[at]), width)]
    if len(head[at]) == width - 1 and head[at][0] and not _names_first_column(head, at):
        names = ["", *names]  # R gives the column of row names no heading.
    above = _padded(head[at - 1], len(names)) if at else []
    if _is_upper_tier(above, names):
        names, titles = _merged(above, names), [title for title in titles if title not in above]
    start = at + 1
    for row in (_padded(row, len(names)) for row in head[start : start + 3]):
        if _is_lower_tier(row, names):
            names = _merged(names, row)
        elif _names_keys(row):
            names = [lower or upper for upper, lower in zip(names, row)]
        elif _holds_units(row) and not (row[0] and any(row[:1] == later[:1] for later in head[start + 1 :])):
            # "-" is also a class label, but then it comes again.
            titles += filter(None, row)
        else:
            break
        start += 1
    return _header(head, names, start, titles)


def _header(head: Rows, names: list[str], start: int, titles: list[str]) -> Header:
    body = [_padded(row, len(names)) for row in head[start:] if any(row) and not row[0].startswith(("# ", "```"))]
    if not body or not names:
        raise InputError(_("There are column names, but no rows of scores below them."))
    return Header([" ".join(name.split())[:200] for name in names], start, body, titles)


def _padded(row: list[str], width: int) -> list[str]:
    return row[:width] + [""] * (width - len(row))


def _extent(row: list[str]) -> int:
    return next((i for i in range(len(row), 0, -1) if row[i - 1]), 0)


def _usual_extent(rows: Rows) -> int:
    scored = [row for row in rows if any(map(is_fraction, row[:8]))]
    extents = Counter(_extent(row) for row in rows + scored if sum(map(bool, row)) > 1)
    return max(extents, key=lambda extent: (extents[extent], extent), default=_extent(rows[-1]))


# Which row


def _likeliest(head: Rows, filled: list[int], width: int, known: Collection[str]) -> int:
    """Among the rows as wide as the table: the first that names a key, or else the last before the scores."""
    wide = [i for i in filled if _extent(head[i]) >= width - 1 and sum(map(bool, head[i])) >= min(2, width - 1)]
    if not wide:
        return filled[0]
    wordy = []
    for i in (i for i in wide[:12] if _extent(head[i]) >= width):
        if any(map(is_fraction, head[i][:30])):
            break
        if _is_wordy(head[i]):
            wordy.append(i)
    if keyed := [i for i in wordy if _names_a_key(head[i], known)]:
        return keyed[0]
    if wordy and not _repeats(head[wordy[0]]):  # What stands above is a title, even if it holds a year.
        wide = wide[wide.index(wordy[0]) :]
    first_scores = next((i for i in wide if _holds_scores(head[i], known)), None)
    if first_scores is None:  # The cells are whole numbers or class labels.
        numbers_follow = any(map(is_number, head[wide[-1]])) and len(wordy) < 4
        return wordy[-1 if numbers_follow else 0] if wordy else wide[0]
    above = [i for i in wide if i < first_scores]
    full = [i for i in above if _is_wordy(head[i]) or _names_a_key(head[i], known) and not _names_keys(head[i])]
    return (full or above or [first_scores])[-1]


def _is_wordy(row: list[str]) -> bool:
    """Words in all its cells but the corner."""
    cells = [cell for cell in row if cell]
    has_no_gaps = len(cells) >= _extent(row) - next(i for i, cell in enumerate(row) if cell) - (len(cells) > 3)
    return has_no_gaps and not any(map(is_number, cells[:30])) and not _holds_units(row) and not _holds_gaps(row)


def _holds_gaps(row: list[str]) -> bool:
    return len(row) > 1 and all(map(is_missing, row[1:]))


def _names_a_key(row: list[str], known: Collection[str]) -> bool:
    return any(role_named(cell) for cell in row[:8] + row[8:][-8:]) or any(cell in known for cell in row if cell)


def _holds_scores(row: list[str], known: Collection[str]) -> bool:
    """Learners can be named by numbers, but then the corner is blank or says what the rows are."""
    row = row[:30]
    numbers = sum(map(is_number, row))
    if not numbers:
        return False
    if _names_a_key(row, known) or (is_metric(row[0]) and not re.fullmatch(r"[Ff]1|R2", row[0])):
        # "dataset 1" or "model" can also be the name in a row of data, which the other cells then give away.
        return numbers > 1 and all(len(cell) > 4 for cell in row if is_number(cell)) and not role_named(row[0])
    if not row[0] and not any(map(is_fraction, row)):
        return False
    if any(map(is_fraction, row)):
        return True
    cells = [cell for cell in row[1:] if not is_missing(cell)]
    counts = cells in ([str(i) for i in range(start, start + len(cells))] for start in (0, 1))
    return 2 * numbers >= len(cells) and not counts and not all(cell.isdecimal() for cell in row)


def _names_first_column(head: Rows, at: int) -> bool:
    """Whether a header that is one cell short lacks its last name rather than its first."""
    below = head[at + 1] if at + 1 < len(head) else []
    return bool(role_named(head[at][0])) and len(below) > 1 and is_fraction(below[1])


# Headers of several rows


def _repeats(names: list[str]) -> bool:
    named = [name for name in names if name and not is_missing(name)]
    return len(set(named)) < len(named)


def _is_upper_tier(above: list[str], names: list[str]) -> bool:
    """Group names matter only where the names below them repeat. Otherwise they are a title."""
    return _repeats(names) and len(set(above[1:]) - {""}) > 1 and not any(map(is_fraction, above))


def _is_lower_tier(row: list[str], names: list[str]) -> bool:
    if any(map(is_number, row)) or not _repeats(row) or _holds_units(row):
        return False
    are_metrics = all(is_metric(cell) or is_spread(cell) or cell.lower() == "mean" for cell in row[1:] if cell)
    has_groups = _repeats(names) or "" in names[1:]
    return has_groups and bool(role_named(row[0])) if row[0] else has_groups or are_metrics


def _names_keys(row: list[str]) -> bool:
    """pandas puts the names of the index in a row of their own."""
    return bool(row) and bool(role_named(row[0])) and not row[-1] and all(role_named(cell) for cell in row if cell)


def _holds_units(row: list[str]) -> bool:
    return any(row) and not row[0].isalpha() and all(cell in ("", "-") or _UNIT.fullmatch(cell) for cell in row)


def _merged(above: list[str], below: list[str]) -> list[str]:
    names, group = [], ""
    for upper, lower in zip(above, below):
        group = upper or group
        is_key = role_named(lower) or not names
        names.append(f"{group}{TIERS}{lower}" if group and lower and not is_key else lower or upper)
    return names
