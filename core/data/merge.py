"""Adds one table to another, as more learners or more datasets. Rows are matched by key, never by position."""

from dataclasses import replace
from itertools import count

import numpy as np

from ..arrays import Ints
from ..errors import InputError
from ..text import _, listed
from . import edits
from .classes import shared_classes
from .labels import Coder, distinct_names, groups_of
from .project import Comparison
from .table import Learner, Table, check_size


def merged(into: Comparison, added: Comparison) -> Table:
    table, other = into.table, added.table
    if table.kind != other.kind:
        raise InputError(_("The file holds another kind of table than this comparison. Open it on its own."))
    if "truth" in table.keys:
        table, other, rows = _same_cases(table, other)
    else:
        table, other = _with_datasets_named(table, into.name, other, added.name)
        table, rows = _with_rows_of(table, other)
    table, metrics = _with_metrics_of(table, other)
    learners, hues = list(table.learners), {each.hue for each in table.learners}
    free_hues = (hue for hue in count() if hue not in hues)
    check_size(len(table), len({*table.names, *other.names}), len(table.metrics))
    for new in other.learners:
        if new.name not in table.names:
            learners.append(Learner(new.name, np.full((len(table.metrics), len(table)), np.nan), next(free_hues)))
        at = [each.name for each in learners].index(new.name)
        values, cells = learners[at].values.copy(), np.ix_(np.array(metrics), rows)
        clashes = np.argwhere(~np.isclose(values[cells], new.values, 1e-12, 0) & ~np.isnan(values[cells] + new.values))
        if len(clashes):
            message = _(
                "Both have a score for {learner} in row {row}, and the two differ. Rename that learner or dataset "
                "here, then add the file again.",
                learner=new.name,
                row=table.row_name(rows.item(clashes[0, 1])),
            )
            raise InputError(message)
        values[cells] = np.where(np.isnan(new.values), values[cells], new.values)
        texts = {(metrics[metric], int(rows[row])): text for (metric, row), text in new.texts.items()}
        texts = {cell: text for cell, text in {**texts, **learners[at].texts}.items() if np.isnan(values[cell])}
        learners[at] = replace(learners[at], values=values, texts=texts)
    return replace(table, learners=tuple(learners))


def _same_cases(table: Table, other: Table) -> tuple[Table, Table, Ints]:
    """Test cases have no key, so their true classes must agree row by row."""
    ours, theirs = table.keys["truth"], other.keys["truth"]
    _classes, own, added = shared_classes(ours.names, theirs.names)
    if not np.array_equal(own[ours.codes], added[theirs.codes]):
        raise InputError(
            _("The true classes differ from those here, so these are not the same test cases in the same order.")
        )
    if table.holds_labels:
        coder = Coder(table.classes)
        codes = np.append(coder.encode(other.classes), np.nan)
        learners = (
            replace(each, values=codes[np.nan_to_num(each.values, nan=-1).astype(int)]) for each in other.learners
        )
        table, other = replace(table, classes=coder.names), replace(other, learners=tuple(learners))
    return table, other, np.arange(len(table))


def _with_datasets_named(table: Table, name: str, other: Table, other_name: str) -> tuple[Table, Table]:
    """Folds of an unnamed dataset: other learners' are of the same dataset, and the same learners' are of a new one."""
    if table.kind != "splits" or ("" not in table.datasets and "" not in other.datasets):
        return table, other
    if len(table.datasets) == len(other.datasets) == 1 and not set(table.names) & set(other.names):
        names = [max([*table.datasets, *other.datasets])] * 2
    else:
        names = distinct_names([name, other_name], [*table.datasets, *other.datasets])

    def named(each: Table, name: str) -> Table:
        rows = each.datasets.get("", ())
        return edits.set_keys(each, "dataset", rows, [name] * len(rows)) if len(rows) else each

    return named(table, names[0]), named(other, names[1])


def _with_rows_of(table: Table, other: Table) -> tuple[Table, Ints]:
    both = [key.followed_by(other.keys[name]) for name, key in table.keys.items()]
    groups, firsts = groups_of(*(key.renamed(map(str.casefold, key.names)).codes for key in both))
    if len(np.unique(groups[len(table) :])) < len(other):
        raise InputError(_("The file has rows whose names differ only in letter case. Give them different names."))
    new = firsts[firsts >= len(table)]
    grown = edits.append_rows(table, {name: key.take(new) for name, key in zip(table.keys, both)})
    firsts[firsts >= len(table)] = np.arange(len(table), len(grown))
    rows = firsts[groups[len(table) :]]
    if other.test_share is not None:
        share = np.full(len(grown), np.nan) if grown.test_share is None else grown.test_share.copy()
        share[rows] = other.test_share
        grown = replace(grown, test_share=share)
    return grown, rows


def _with_metrics_of(table: Table, other: Table) -> tuple[Table, list[int]]:
    if len(table.metrics) == len(other.metrics) == 1 and "" in (*table.metrics, *other.metrics):
        return replace(table, metrics=(table.metrics[0] or other.metrics[0],)), [0]
    if "" in (*table.metrics, *other.metrics):
        names = listed(filter(None, (*table.metrics, *other.metrics)), 6)
        raise InputError(
            _("One table does not name its metric, so it could be any of {names}. Name it in the file.", names=names)
        )
    known = [name.casefold() for name in table.metrics]
    new = [name for name in other.metrics if name.casefold() not in known]
    known += map(str.casefold, new)
    gaps = np.full((len(new), len(table)), np.nan)
    table = replace(
        table,
        metrics=(*table.metrics, *new),
        directions={**other.directions, **table.directions},
        learners=tuple(replace(each, values=np.vstack([each.values, gaps])) for each in table.learners),
    )
    return table, [known.index(name.casefold()) for name in other.metrics]
