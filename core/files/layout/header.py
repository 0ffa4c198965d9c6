"""Finds the row of column names below any titles."""

from collections import Counter
from typing import NamedTuple

from ...data.metrics import is_metric
from ...data.numbers import is_missing, is_number
from ...errors import InputError
from ...text import _
from .vocabulary import role_named


class Header(NamedTuple):
    names: list[str]
    start: int  # rows before the data
    body: list[list[str]]  # the first rows of data, as wide as the names
    title: str = ""
    is_absent: bool = False

    def cells(self, column: int) -> list[str]:
        return [row[column] for row in self.body]


def find_header(head: list[list[str]], chosen: int | None) -> Header:
    filled = [i for i, row in enumerate(head) if any(row) and not row[0].startswith("# ")]
    if not filled:
        raise InputError(_("There is no table in it."))
    if chosen is not None and not 0 <= chosen <= len(head):
        raise InputError(_("Row {row} cannot be the header: it must be among the first {n}.", row=chosen, n=len(head)))
    extents = Counter(_extent(head[i]) for i in filled if sum(map(bool, head[i])) > 1)
    width = max(extents, key=lambda extent: (extents[extent], extent)) if extents else _extent(head[filled[-1]])
    at = _likeliest(head, filled, width) if chosen is None else chosen - 1
    if chosen == 0 or (chosen is None and _holds_scores(head[at])):
        names, start = [""] * width, max(at, 0)
    else:
        names, start = head[at][: _extent(head[at])], at + 1
        below = next((row for row in head[start:] if any(row)), [])
        if len(names) == width - 1 == len(head[at]) and names[0] and not role_named(names[0]):
            names = ["", *names]  # R gives the column of row names no heading.
        elif _names_metrics(names, below):
            names, start = _merged(names, below), head.index(below, start) + 1
        if len(head[at]) >= width:
            names += [""] * (width - len(names))
    body = [(row + [""] * len(names))[: len(names)] for row in head[start:] if any(row)]
    if not body or not names:
        raise InputError(_("There are column names, but no rows of scores below them."))
    title = " ".join(cell for row in head[: max(at, 0)] for cell in row if cell)
    return Header(names, start, body, title, not any(names))


def _extent(row: list[str]) -> int:
    return next((i for i in range(len(row), 0, -1) if row[i - 1]), 0)


def _numbers(row: list[str]) -> int:
    return sum(map(is_number, row[:30]))


def _likeliest(head: list[list[str]], filled: list[int], width: int) -> int:
    wide = [i for i in filled if _extent(head[i]) >= width - 1 and sum(map(bool, head[i])) >= min(2, width - 1)]
    if not wide:
        return filled[0]
    first_scores = next((i for i in wide if _holds_scores(head[i])), len(head))
    above = [i for i in wide if i < first_scores][:12]
    if not above:
        return first_scores
    for i in above:
        if _extent(head[i]) >= width and any(role_named(cell) for cell in head[i][:8]):
            grouped = i - 1 in above and _names_metrics(head[i - 1], head[i])
            return i - 1 if grouped else i
    words = [i for i in above if not _numbers(head[i])]
    if len(words) > 1 and words[-1] < wide[-1] and _numbers(head[wide[-1]]) and len(words) < 6:
        # Titles that happen to hold separators come first. Scores that are all missing are no header.
        words = [i for i in words if not all(map(is_missing, head[i][1:]))] or words
        return words[-2] if len(words) > 1 and _names_metrics(head[words[-2]], head[words[-1]]) else words[-1]
    full = [i for i in above if _extent(head[i]) >= width]
    return full[0] if full and (full[0] == above[0] or not _numbers(head[full[0]])) else above[0]


def _holds_scores(row: list[str]) -> bool:
    """Learners can be named by numbers, but then the corner is blank or says what the rows are."""
    if not row[0] and not any("." in cell for cell in row):
        return False
    cells = [cell for cell in row[1:30] if not is_missing(cell)] or row[:1]
    if any(role_named(cell) for cell in row[:4]) or is_metric(row[0]):
        return False
    whole = all(cell.isdecimal() for cell in row[:30])
    return is_number(cells[-1]) and 2 * _numbers(cells) >= len(cells) and not whole and not _is_sequence(cells)


def _is_sequence(cells: list[str]) -> bool:
    return len(cells) > 2 and cells in ([str(i) for i in range(start, start + len(cells))] for start in (0, 1))


def _names_metrics(above: list[str], below: list[str]) -> bool:
    """A second header row, with the same metrics under each learner."""
    named = [cell for cell in below if cell and not role_named(cell)]
    repeats = len(set(named)) < len(named)
    return repeats and not any(map(is_metric, filter(None, above))) and all(map(is_metric, named))


def _merged(above: list[str], below: list[str]) -> list[str]:
    names, group = [], ""
    for upper, lower in zip(above + [""] * len(below), below[: _extent(below)]):
        group = upper or group
        names.append(f"{group}~{lower}" if lower and is_metric(lower) else lower or upper)
    return names
