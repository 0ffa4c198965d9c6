"""A column of true classes, and one of predicted labels or scores for each learner."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from ..arrays import Bools, Floats
from ..data.classes import shared_classes
from ..data.labels import Coder, Labels
from ..data.metrics import higher_is_better
from ..data.numbers import is_fraction, is_missing, is_number, spell
from ..data.table import Table, table_of
from .columns import clean_name, read_columns
from .formats.source import Source
from .layout import vocabulary
from .layout.plan import Plan
from .reading import Reading

_MOST_CLOSING_ROWS = 5


def read_predictions(source: Source, plan: Plan, reading: Reading) -> tuple[Table, list[str]]:
    """The table, and the names of the rows that were left out."""
    at, columns = plan.having("truth")[0], plan.having("score")
    units = dict.fromkeys(columns, "") if _holds_fractions(plan, source.head) else {}
    wanted = [at] if units else [at, *columns]
    texts, numbers = read_columns(source, plan.start, len(plan.columns), wanted, units, reading.decimal)
    classes: tuple[str, ...] = ()
    if numbers:
        values = np.array([numbers[i].values for i in columns])
    else:
        coder = Coder([""])
        values = np.array([coder.encode(texts[i].names)[texts[i].codes] for i in columns], float)
        classes, values[values == 0] = coder.names, np.nan

    keep, left_out = _cases(texts[at], plan.columns[at].name, values)
    truth = _only_present(texts[at].take(np.flatnonzero(keep)))
    values = (values if keep.all() else values[:, keep])[:, None]
    if classes and (scores := _as_scores(truth.names, classes, values)) is not None:
        classes, values = (), scores
    names = [clean_name(plan.columns[i].name) for i in columns]
    table = table_of("labels" if classes else "scores", {"truth": truth}, names, values, classes=classes)
    if numbers:
        place = np.cumsum(keep) - 1
        marked = [{(0, int(place[row])): text for row, text in numbers[i].texts.items() if keep[row]} for i in columns]
        table = replace(table, learners=tuple(replace(each, texts=own) for each, own in zip(table.learners, marked)))
    return table, left_out


def _holds_fractions(plan: Plan, head: Sequence[Sequence[str]]) -> bool:
    """Whether the first rows already show that the predictions are scores. A closing row of accuracies does not."""
    truth, rows = plan.having("truth")[0], head[plan.start :]
    classes = {row[truth] for row in rows if truth < len(row)}
    said = [[row[i] for i in plan.having("score") if i < len(row) and not is_missing(row[i])] for row in rows]
    fractional = sum(any(is_fraction(cell) and cell not in classes for cell in cells) for cells in said)
    mostly_numbers = 2 * sum(is_number(cell) for cells in said for cell in cells) >= sum(map(len, said))
    return mostly_numbers and fractional > min(2, len(rows) // 4)


def _cases(truth: Labels, heading: str, values: Floats) -> tuple[Bools, list[str]]:
    """Which rows are test cases, rather than empty rows, the header again, or the summaries and notes at the end."""
    unpredicted: Bools = np.asarray(np.isnan(values).all(0))
    is_blank = np.array([not name or name.startswith(("# ", "```")) for name in truth.names])[truth.codes]
    keep = ~(unpredicted & is_blank) & np.array([name != heading for name in truth.names])[truth.codes]
    left_out = []
    for row in np.flatnonzero(keep)[::-1][:_MOST_CLOSING_ROWS].tolist():
        name = truth[row]
        closes = vocabulary.is_summary(name) or higher_is_better(name) is not None or unpredicted[row]
        if not closes or np.count_nonzero(truth.codes == truth.codes[row]) > 1:
            break
        keep[row] = False
        left_out.insert(0, name)
    return keep, left_out


def _only_present(labels: Labels) -> Labels:
    present = np.bincount(labels.codes, minlength=len(labels.names)) > 0
    return Labels(tuple(compress(labels.names, present)), (np.cumsum(present, dtype=np.int32) - 1)[labels.codes])


def _as_scores(true_names: Sequence[str], classes: Sequence[str], codes: Floats) -> Floats | None:
    """Numbers are ratings, not labels, when there are two classes and many predictions are neither."""
    _names, true_codes, said_codes = shared_classes([name for name in true_names if name], classes)
    foreign = ~np.isin(said_codes, true_codes)
    if len(set(true_codes.tolist())) != 2 or not foreign[1:].any():
        return None
    counts = np.bincount(codes[~np.isnan(codes)].astype(int), minlength=len(classes))
    spelled = {said_codes[code] for code in np.flatnonzero(counts)}
    # Two values are labels in another spelling, and a third is an abstention if it is rare or not everyone's.
    is_slip = (
        counts[foreign].sum() < 0.2 * counts.sum() or not np.isin(codes, np.flatnonzero(foreign)).any((1, 2)).all()
    )
    if len(spelled) <= 2 or (len(spelled) == 3 and is_slip):
        return None
    numbers = np.array([spell(name).value() for name in classes], float)
    if np.isnan(numbers[counts > 0]).any():
        return None
    return np.append(numbers, np.nan)[np.nan_to_num(codes, nan=-1).astype(int)]
