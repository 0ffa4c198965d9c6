"""Reads a dataset: a row for each example, a column for each feature."""

from pathlib import Path

import numpy as np

from ..data.dataset import Dataset
from ..data.labels import distinct_names
from ..data.numbers import is_missing, is_number
from ..text import Words, _, tr
from .columns import read_columns
from .layout.header import find_header, first_row_as_header
from .reading import Reading
from .tables import open_source, refusals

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
    named = len(source.head) > 1 and all(source.head[0][1:]) and len(source.head[0]) == len(source.head[1]) > 1
    worded = named and not any(map(is_number, source.head[0]))
    header = first_row_as_header(source.head) if worded else find_header(source.head, None, ())
    width = len(header.names)
    filled = [[cell for cell in header.cells(i) if not is_missing(cell)] for i in range(width)]
    numeric = {i: str(i) for i in range(width) if sum(map(is_number, filled[i])) >= 0.9 * len(filled[i])}
    with refusals():
        texts, numbers = read_columns(source, header.start, width, set(range(width)) - set(numeric), numeric, None)
    columns, categories = [], []
    for i in range(width):
        if i in numeric:
            columns.append(numbers[i].values)
            categories.append(())
        else:
            names = sorted(set(texts[i].names) - {"", "?"})  # "NA" and "None" can be classes.
            places = dict(zip(names, range(len(names))))
            columns.append(np.array([places.get(name, np.nan) for name in texts[i].names])[texts[i].codes])
            categories.append(tuple(names))
    values = np.column_stack(columns)
    names = distinct_names(name or tr("Column {n}", n=i) for i, name in enumerate(header.names, 1))
    return Dataset(path.stem, tuple(names), values[~np.isnan(values).all(1)], tuple(categories))
