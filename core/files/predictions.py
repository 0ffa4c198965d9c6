"""A column of true classes, and one of predicted labels or scores for each learner."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..data.classes import shared_classes
from ..data.labels import Coder, Labels
from ..data.numbers import is_missing, is_number, spell
from ..data.table import Table, check_size, table_of
from .columns import Numbers, clean_name
from .layout import vocabulary
from .layout.plan import Plan


def holds_fractions(plan: Plan, head: Sequence[Sequence[str]]) -> bool:
    """Whether the first rows already show that the predictions are scores."""
    (truth, *_more), rows = plan.having("truth"), head[plan.start :]
    cells = [row[i] for row in rows for i in plan.having("score") if i < len(row) and not is_missing(row[i])]
    classes = {row[truth] for row in rows if truth < len(row)}
    fractions = sum(is_number(cell) and bool(re.search(r"[.,]\d*[1-9]|\d[eE]-", cell)) for cell in set(cells) - classes)
    return fractions > 0 and 2 * sum(map(is_number, cells)) > len(cells) and fractions > min(2, len(cells) // 20)


def prediction_table(plan: Plan, texts: dict[int, Labels], numbers: dict[int, Numbers]) -> Table:
    columns, truth = plan.having("score"), texts[plan.having("truth")[0]]
    names = [clean_name(plan.columns[i].name) for i in columns]
    check_size(len(truth), len(names))
    classes: tuple[str, ...] = ()
    if numbers:
        values = np.array([numbers[i].values for i in columns])
    else:
        coder = Coder([""])
        codes = np.array([coder.encode(texts[i].names)[texts[i].codes] for i in columns])
        classes, values = coder.names, np.where(codes == 0, np.nan, codes)
    heading = plan.columns[plan.having("truth")[0]].name
    blank = np.array([not name for name in truth.names])[truth.codes]
    keep = ~(np.isnan(values).all(0) & blank) & np.array([name != heading for name in truth.names])[truth.codes]
    for row in np.flatnonzero(keep)[:-6:-1].tolist():  # Footnotes and summaries close the table.
        closing = (
            vocabulary.is_summary(truth[row]) or truth[row].lower() == "accuracy" or np.isnan(values[:, row]).all()
        )
        if not (closing and np.count_nonzero(truth.codes == truth.codes[row]) == 1):
            break
        keep[row] = False
    rows = np.flatnonzero(keep)
    truth = truth.take(rows)
    truth = Labels.of(present := truth.present()).followed_by(truth).take(np.arange(len(rows)) + len(present))
    values = values[:, None, rows]
    if classes and (scores := _as_scores(truth.present(), classes, values)) is not None:
        classes, values = (), scores
    table = table_of("labels" if classes else "scores", {"truth": truth}, names, values, classes=classes)
    marked = [
        {(0, int(rows.searchsorted(row))): text for row, text in numbers[i].texts.items() if keep[row]}
        if numbers
        else {}
        for i in columns
    ]
    return replace(table, learners=tuple(replace(each, texts=own) for each, own in zip(table.learners, marked)))


def _as_scores(true_names: Sequence[str], classes: Sequence[str], codes: np.ndarray) -> np.ndarray | None:
    """Whole numbers are ratings, not labels, when there are two classes and many predictions are neither."""
    _names, true_codes, said_codes = shared_classes([name for name in true_names if name], classes)
    filled = codes[~np.isnan(codes)].astype(int)
    foreign = ~np.isin(said_codes, true_codes)
    numbers = np.array([spell(name).value() for name in classes], float)
    if len(set(true_codes.tolist())) != 2 or not len(filled) or np.isnan(numbers[np.unique(filled)]).any():
        return None
    if (len(np.unique(filled)) <= 3 and foreign[filled].mean() < 0.2) or not foreign[filled].any():
        return None
    if len(np.unique(filled)) <= 2:
        return None  # Two values are labels in another spelling, which the comparison points out.
    return np.append(numbers, np.nan)[np.nan_to_num(codes, nan=-1).astype(int)]
