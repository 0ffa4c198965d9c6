"""Reads tables with a row for each example: a dataset's features, or the predictions of many rounds."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import numpy as np

from ..arrays import Floats
from ..data.dataset import Dataset
from ..data.labels import Coder, Labels, distinct_names
from ..data.numbers import is_fraction, is_missing, is_number, shortest
from ..data.options import Options
from ..data.project import Comparison
from ..data.table import table_of
from ..errors import InputError
from ..text import Words, _, listed, tr
from .columns import Numbers, read_columns
from .formats.source import Rows, Source
from .layout import doubts, vocabulary
from .layout.header import Header, find_header, first_row_as_header
from .reading import Reading
from .tables import open_source, refusals

_MOST_STRAYS = 0.1  # A column with a larger share of words holds categories. In any other they are gaps.

BUNDLED: dict[str, Words] = {
    "iris": _("Iris"),
    "wine": _("Wine"),
    "breast_cancer": _("Breast cancer"),
    "digits": _("Digits"),
    "diabetes": _("Diabetes (regression)"),
}


def bundled_dataset(name: str) -> Dataset:
    from sklearn import datasets

    loaded = getattr(datasets, f"load_{name}")()
    features = tuple(map(str, loaded.feature_names))
    classes = tuple(map(str, loaded.get("target_names", ())))
    values = np.column_stack([loaded.data, loaded.target]).astype(float)
    return Dataset(str(BUNDLED[name]), (*features, "target"), values, (*[()] * len(features), classes))


def read_dataset(path: Path) -> Dataset:
    source = open_source(path, Reading())
    header = _header_of(source)
    width = len(header.names)
    numeric = {i: str(i) for i in range(width) if _holds_numbers(header.cells(i))}
    with refusals():
        texts, numbers = read_columns(source, header.start, width, set(range(width)) - set(numeric), numeric, None)
        # In a sorted file, a column's words may all come after the rows that were looked at.
        if late := [i for i, (values, own) in numbers.items() if len(own) > _MOST_STRAYS * len(values)]:
            texts |= read_columns(source, header.start, width, late, {}, None)[0]
    found = [_categorical(texts[i]) if i in texts else (numbers[i].values, ()) for i in range(width)]
    kept = [i for i in range(width) if not np.isnan(found[i][0]).all()]
    if len(kept) < 2:
        raise InputError(_("A dataset needs a column to predict, and at least one to learn from."))
    values = np.column_stack([found[i][0] for i in kept])
    names = distinct_names(header.names[i] or tr("Column {n}", n=i + 1) for i in kept)
    return Dataset(path.stem, tuple(names), values[~np.isnan(values).all(1)], tuple(found[i][1] for i in kept))


def _holds_numbers(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if not is_missing(cell)]
    return sum(not is_number(cell) for cell in filled) <= _MOST_STRAYS * len(filled)


def _categorical(labels: Labels) -> tuple[Floats, tuple[str, ...]]:
    names = sorted(set(labels.names) - {"", "?"})  # "NA" and "None" can be classes.
    places = dict(zip(names, range(len(names))))
    return np.array([places.get(name, np.nan) for name in labels.names], float)[labels.codes], tuple(names)


def _header_of(source: Source) -> Header:
    head = source.head
    if source.starts_with_names:
        return first_row_as_header(head)
    if len(head) < 2 or len(head[0]) != len(head[1]) or 2 * sum(map(bool, head[0])) <= sum(map(bool, head[1])) - 1:
        return find_header(head, None, ())  # There is a title, or row names without a heading.
    header = first_row_as_header(head)
    return find_header(head, 0, ()) if _is_an_example(header) else header


def _is_an_example(header: Header) -> bool:
    """Whether the first row is like those below: numbers above numbers, and words that come again."""
    written = [name for name in header.names if name]
    if len(written) > 2 and written[:-1] == list(map(str, range(len(written) - 1))):  # as pandas names columns
        return False
    columns = [(name, header.cells(i)) for i, name in enumerate(header.names) if not is_missing(name)]
    numeric = [is_number(name) for name, cells in columns if _holds_numbers(cells)]
    recurs = [name in cells for name, cells in columns if not _holds_numbers(cells) and 2 * len({*cells}) < len(cells)]
    return bool(numeric or recurs) and all(numeric) and (2 * sum(recurs) >= len(recurs) or is_fraction(written[0]))


def read_rounds(path: Path, loss: Literal["squared", "zero-one"], reading: Reading) -> Comparison:
    """A truth, and a column for each round. The loss says whether cells are numbers, so nothing is left to guess."""
    source = open_source(path, reading)
    if source.rival_sheets:
        raise doubts.which_sheet([source.sheet, *source.rival_sheets])
    row, at = _truth_in(source.head, next(iter(reading.roles), None))
    header = find_header(source.head, row + 1, ())
    names, width = source.head[row], len(source.head[row])
    if len(header.names) > width and not header.names[0]:  # R gives the column of row names no heading.
        names, width, at = ["", *names], width + 1, at + 1
    rounds = [i for i, name in enumerate(names) if i != at and name and not _is_no_round(name)]
    if len(rounds) < 2:
        raise InputError(_("A decomposition needs at least two rounds."))
    units = dict.fromkeys([at, *rounds] if loss == "squared" else (), "")
    with refusals():
        texts, numbers = read_columns(source, row + 1, width, () if units else [at, *rounds], units, reading.decimal)
    if units:
        _refuse_words({names[i]: numbers[i] for i in units}, row + 1)
        truth, classes = Labels.of(map(shortest, numbers[at].values.tolist())), ()
        values = np.array([numbers[i].values for i in rounds])
    else:
        truth, coder = texts[at], Coder()
        codes = np.array([coder.encode(texts[i].names)[texts[i].codes] for i in rounds])
        classes, gaps = coder.names, {"?", "NA", "N/A", "nan", "NaN"} - set(truth.names) | {""}
        values = np.where(np.array([name in gaps for name in classes])[codes], np.nan, codes)
    kind, headings = "scores" if units else "labels", distinct_names(names[i] for i in rounds)
    table = table_of(kind, {"truth": truth}, headings, values[:, None], classes=classes)
    return Comparison(path.stem, table, Options(rounds=loss))


def _truth_in(head: Rows, chosen: str | None) -> tuple[int, int]:
    """The row of names, and the column."""
    for row, cells in enumerate(head[:12]):
        if chosen is None:
            found = [i for i, cell in enumerate(cells) if vocabulary.role_named(cell) == "truth"]
        else:
            found = [i for i, cell in enumerate(cells) if cell.casefold() == chosen.casefold()]
        if found and sum(map(bool, cells)) > 1:
            return row, max(found, key=lambda i: vocabulary.is_surely_truth(cells[i]))
    names = listed(filter(None, head[0] if head else ()), 8)
    message = _(
        "There is no column “{name}”. The first row holds {names}. Name the true values' column with --truth.",
        name=chosen or "y_true",
        names=names,
    )
    raise InputError(message)


def _is_no_round(name: str) -> bool:
    return vocabulary.is_aside(name) or vocabulary.is_summary(name) or name.lower() == "x"


def _refuse_words(columns: dict[str, Numbers], rows_above: int) -> None:
    for name, column in columns.items():
        for row, text in column.texts.items():
            message = _(
                "The squared loss needs numbers, and “{text}” in row {row}, column “{name}” is none. "
                "Correct it or, for classes, use the 0-1 loss.",
                text=text[:30],
                row=rows_above + row + 1,
                name=name,
            )
            raise InputError(message)
