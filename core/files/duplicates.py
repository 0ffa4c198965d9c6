"""Rows that have the same keys. They are combined only as the user says."""

import numpy as np

from ..arrays import Floats, Ints
from ..data.labels import Labels, groups_of
from ..errors import Answer, Doubt
from ..text import _
from .layout.doubts import COLUMN_FLAGS
from .reading import Reading


def settled(keys: dict[str, Labels], lines: Ints, reading: Reading) -> tuple[dict[str, Labels], str | None]:
    """The keys, and how to combine the rows that they still do not tell apart, if there are any."""
    group, firsts = groups_of(*(key.codes for key in keys.values()))
    if len(firsts) == len(group):
        return keys, None
    if reading.duplicates in ("mean", "last"):
        return keys, reading.duplicates
    # Seeds are not paired, so their order is all the key that they need.
    are_seeds = reading.rows == "seeds" and "fold" not in keys
    if "repeat" not in keys and (reading.duplicates == "repeats" or are_seeds):
        return {**keys, "repeat": _occurrences(group)}, None
    again = int(np.argmax(firsts[group] != np.arange(len(group))))
    question = _(
        "Rows {first} and {second} are duplicates: both are for “{key}”. Does another column tell them apart, "
        "or how are they to be combined?",
        first=lines[firsts[group[again]]],
        second=lines[again],
        key=" / ".join(key[again] for key in keys.values()),
    )
    answers = [Answer(_("Take their mean"), {"duplicates": "mean"}), Answer(_("Take the last"), {"duplicates": "last"})]
    if "repeat" not in keys:
        answers.append(Answer(_("They are repeats, in order"), {"duplicates": "repeats"}))
    choices = "|".join(answer.settings["duplicates"] for answer in answers)
    raise Doubt(question, f"--duplicates {choices} | {COLUMN_FLAGS}", answers)


def combined(cells: Ints, values: Floats, how: str) -> tuple[Ints, Floats]:
    """Each cell once, with the mean or the last of its values."""
    known = ~np.isnan(values)
    cells, values = cells[known][::-1], values[known][::-1]
    distinct, last, where = np.unique(cells, return_index=True, return_inverse=True)
    return distinct, values[last] if how == "last" else np.bincount(where, values) / np.bincount(where)


def _occurrences(group: Ints) -> Labels:
    order, counts = np.argsort(group, kind="stable"), np.bincount(group)
    occurrence = np.empty(len(group), int)
    occurrence[order] = np.arange(len(group)) - np.repeat(np.cumsum(counts) - counts, counts)
    return Labels(tuple(map(str, range(1, counts.max() + 1))), occurrence)
