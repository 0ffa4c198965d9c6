"""A table of scores as CSV or Excel, in a layout that reads back equal."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from ..data.numbers import shortest
from ..data.project import Comparison
from ..data.table import Table
from ..errors import InputError
from ..files.atomic import replacing
from ..files.formats.source import source_of
from ..files.layout.survey import survey
from ..files.reading import Reading
from ..progress import checkpoint
from .cells import inert
from .workbook import write_rows

Row = list[str | float]


def export_scores(comparison: Comparison, path: Path) -> None:
    rows = _wide(comparison) if _reads_back_wide(comparison) else _long(comparison)
    with replacing(path) as file:
        if path.suffix.lower() == ".xlsx":
            write_rows(file, rows)
        else:
            # Excel takes a CSV for UTF-8 only if it starts with a byte-order mark.
            text = io.TextIOWrapper(file, "utf-8-sig", "replace", newline="")
            csv.writer(text).writerows(
                [inert(cell) if isinstance(cell, str) else shortest(cell) for cell in row] for row in rows
            )
            text.detach()


def _keys(comparison: Comparison) -> dict[str, list[Any]]:
    table, headings = comparison.table, {"truth": "y_true", "repeat": "seed" if comparison.options.seeds else "repeat"}
    keys = {headings.get(name, name): [*key.texts()] for name, key in table.keys.items() if key.present() != [""]}
    if table.test_share is None:
        return {**keys}
    return {**keys, "n_train": (1 - table.test_share).tolist(), "n_test": table.test_share.tolist()}


def _cell(table: Table, metric: int, row: int, column: int) -> str | float:
    value = table.learners[column].values[metric, row]
    return table.text(metric, row, column) if table.holds_labels or np.isnan(value) else float(value)


def _metrics(comparison: Comparison) -> list[str]:
    return [name or comparison.options.metric or "" for name in comparison.table.metrics]


def _wide(comparison: Comparison) -> Iterator[Row]:
    table, keys, metrics = comparison.table, _keys(comparison), _metrics(comparison)
    named = any(metrics) and "truth" not in table.keys
    yield [*keys, *["metric"] * named, *table.names]
    for metric, name in enumerate(metrics):
        for row in range(len(table)):
            checkpoint((metric + row / len(table)) / len(metrics))
            cells = (_cell(table, metric, row, column) for column in range(len(table.learners)))
            yield [*(key[row] for key in keys.values()), *[name] * named, *cells]


def _long(comparison: Comparison) -> Iterator[Row]:
    table, keys, metrics = comparison.table, _keys(comparison), _metrics(comparison)
    yield [*keys, "learner", *(name or "score" for name in metrics)]
    for row in range(len(table)):
        checkpoint(row / len(table))
        for column, name in enumerate(table.names):
            yield [
                *(key[row] for key in keys.values()),
                name,
                *(_cell(table, m, row, column) for m in range(len(metrics))),
            ]


def _reads_back_wide(comparison: Comparison) -> bool:
    """A learner called "time" or "Average" would be taken for something else at the head of a column."""
    if "truth" in comparison.table.keys:
        return True
    source = source_of(
        lambda: ([cell if isinstance(cell, str) else shortest(cell) for cell in row] for row in _wide(comparison)), 1
    )
    try:
        plan = survey(source, Reading())
    except InputError:
        return False
    return not plan.doubt and [plan.columns[i].learner for i in plan.having("score")] == comparison.table.names
