"""Every change to a table. Each returns a new one."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from ..text import tr
from .labels import Coder, Labels, distinct_names
from .numbers import hundredth, spell
from .table import Kind, Learner, Table, check_size, table_of


def blank_table(kind: Kind) -> Table:
    if kind == "counts":
        return with_counts(replace(blank_table("labels"), kind=kind), (0, 0, 0, 0))
    table = table_of(kind, {}, [], np.empty((0, 1, 0)))
    for _learner in range(3 if kind == "datasets" else 2):
        table = add_learner(table)
    return insert_rows(table, 0, 10)


def with_counts(table: Table, counts: Sequence[int]) -> Table:
    """Labels with so many cases that both get right, only the first, only the second, and neither."""
    wrong = np.repeat([[0.0, 0, 1, 1], [0, 1, 0, 1]], counts, axis=1)
    made = table_of("counts", {"truth": Labels.repeated("1", wrong.shape[1])}, table.names, wrong[:, None])
    return replace(made, classes=("1", "0"))


def counts_of(table: Table) -> list[int]:
    first, second = (learner.values[0].astype(int) for learner in table.learners)
    return np.bincount(2 * first + second, minlength=4).tolist()


# Cells


def set_cells(table: Table, metric: int, column: int, rows: Sequence[int], texts: Sequence[str]) -> Table:
    learner = table.learners[column]
    values, texts, cleared = learner.values.copy(), [text.strip() for text in texts], set(rows)
    kept = {cell: text for cell, text in learner.texts.items() if cell[0] != metric or cell[1] not in cleared}
    if table.holds_labels:
        coder = Coder(table.classes)
        values[metric, rows] = np.where([bool(text) for text in texts], coder.encode(texts), np.nan)
        table = replace(table, classes=coder.names)
    else:
        for row, text, value in zip(rows, texts, _typed_scores(table, metric, texts)):
            values[metric, row] = np.nan if value is None else value
            if value is None:
                kept[metric, row] = text
    return change_learner(table, column, values=values, texts=kept)


def _typed_scores(table: Table, metric: int, texts: Sequence[str]) -> list[float | None]:
    spellings = {text: spell(text) for text in set(texts)}
    comma = any(each.with_point is None and each.with_comma is not None for each in spellings.values())
    in_percent = any(each.percent for each in spellings.values()) and any(
        (learner.values[metric] > 1).any() for learner in table.learners
    )

    def score(text: str) -> float | None:
        spelling = spellings[text]
        if "," in text and not comma and len({spelling.with_point, spelling.with_comma} - {None}) == 2:
            return None  # 1,234 may be a thousand times 1.234, so it is marked for the user.
        value = spelling.value("," if comma else ".")
        return hundredth(value) if value is not None and spelling.percent and not in_percent else value

    scores = {text: score(text) for text in spellings}
    return [scores[text] for text in texts]


def set_keys(table: Table, key: str, rows: Sequence[int] | Ints, texts: Sequence[str]) -> Table:
    names = [text.strip() for text in texts]
    return replace(table, keys={**table.keys, key: table.keys[key].assign(rows, names)})


# Learners


def change_learner(table: Table, column: int, **changes: Any) -> Table:
    learners = list(table.learners)
    learners[column] = replace(learners[column], **changes)
    return replace(table, learners=tuple(learners))


def add_learner(table: Table, at: int | None = None) -> Table:
    check_size(len(table), len(table.learners) + 1, len(table.metrics))
    names, hues = set(table.names), {learner.hue for learner in table.learners}
    name = next(name for n in count(len(names) + 1) if (name := tr("Learner {n}", n=n)) not in names)
    hue = next(hue for hue in count() if hue not in hues)
    learners = list(table.learners)
    learners.insert(len(learners) if at is None else at, Learner(name, _gaps(table, len(table)), hue))
    return replace(table, learners=tuple(learners))


def rename_learners(table: Table, first: int, names: Sequence[str]) -> Table:
    old = table.names
    wanted = [new.strip() or before for new, before in zip(names, old[first:])]
    for column, name in enumerate(distinct_names(wanted, old[:first] + old[first + len(wanted) :]), first):
        table = change_learner(table, column, name=name)
    return table


def take_learners(table: Table, columns: Sequence[int]) -> Table:
    """Reorders and removes."""
    return replace(table, learners=tuple(table.learners[column] for column in columns))


def use_learners(table: Table, names: Collection[str], used: bool) -> Table:
    learners = (replace(each, used=used) if each.name in names else each for each in table.learners)
    return replace(table, learners=tuple(learners))


# Rows


def take_rows(table: Table, rows: Ints) -> Table:
    """Reorders and removes."""
    moved = np.full(len(table), -1)
    moved[rows] = np.arange(len(rows))

    def taken(learner: Learner) -> Learner:
        texts = {(metric, int(moved[row])): text for (metric, row), text in learner.texts.items() if moved[row] >= 0}
        return replace(learner, values=learner.values[:, rows], texts=texts)

    return replace(
        table,
        keys={name: key.take(rows) for name, key in table.keys.items()},
        learners=tuple(map(taken, table.learners)),
        used=table.used[rows],
        test_share=None if table.test_share is None else table.test_share[rows],
    )


def use_rows(table: Table, rows: Ints, used: bool) -> Table:
    mask = table.used.copy()
    mask[rows] = used
    return replace(table, used=mask)


def append_rows(table: Table, keys: dict[str, Labels]) -> Table:
    added = len(next(iter(keys.values())))
    check_size(len(table) + added, len(table.learners), len(table.metrics))
    return replace(
        table,
        keys={name: key.followed_by(keys[name]) for name, key in table.keys.items()},
        learners=tuple(replace(each, values=np.hstack([each.values, _gaps(table, added)])) for each in table.learners),
        used=np.append(table.used, np.ones(added, bool)),
        test_share=None if table.test_share is None else np.append(table.test_share, np.full(added, np.nan)),
    )


def insert_rows(table: Table, at: int, added: int, dataset: str = "") -> Table:
    """Empty rows, with keys that carry on from those already there."""
    if table.kind == "datasets":
        keys = {"dataset": Labels.of(_new_datasets(table, added))}
    elif table.kind == "splits":
        keys = {"dataset": Labels.repeated(dataset, added), **_next_splits(table, dataset, added)}
    else:
        keys = {"truth": Labels.repeated("", added)}
    return _moved_to(append_rows(table, keys), len(table), at)


def insert_dataset(table: Table, at: int) -> Table:
    """One more dataset in a table of folds, with the splits of the first."""
    if "" in table.datasets:
        table = set_keys(table, "dataset", table.datasets[""], _new_datasets(table, 1, 1))
    like = next(iter(table.datasets.values()))
    keys = {name: key.take(like) for name, key in table.keys.items()}
    keys["dataset"] = Labels.repeated(_new_datasets(table, 1)[0], len(like))
    return _moved_to(append_rows(table, keys), len(table), at)


def _moved_to(table: Table, first_new: int, at: int) -> Table:
    return take_rows(table, np.r_[:at, first_new : len(table), at:first_new]) if at < first_new else table


def _gaps(table: Table, rows: int) -> Floats:
    return np.full((len(table.metrics), rows), np.nan)


def _new_datasets(table: Table, added: int, start: int | None = None) -> list[str]:
    taken = set(table.keys["dataset"].present())
    free = (name for n in count(start or len(taken) + 1) if (name := tr("Dataset {n}", n=n)) not in taken)
    return [next(free) for _row in range(added)]


def _next_splits(table: Table, dataset: str, added: int) -> dict[str, Labels]:
    rows = table.datasets.get(dataset, np.arange(0))
    repeats, folds = (table.keys[name].take(rows).texts() for name in ("repeat", "fold"))
    taken, known_folds = set(zip(repeats, folds)), list(dict.fromkeys(folds))
    if len(set(repeats)) > 1:
        start = int(repeats[-1]) if repeats[-1].isdecimal() else 1
        candidates = ((str(repeat), fold) for repeat in count(start) for fold in known_folds)
    else:
        candidates = ((repeats[0] if repeats else "", str(fold)) for fold in count(1))
    free = (split for split in candidates if split not in taken)
    new = [next(free) for _row in range(added)]
    return {"repeat": Labels.of(split[0] for split in new), "fold": Labels.of(split[1] for split in new)}


def with_rows_as(table: Table, kind: Kind) -> Table:
    """The same rows as datasets, or as the folds of one."""
    if kind == "splits":
        blank, folds = Labels.repeated("", len(table)), Labels.of(map(str, range(1, len(table) + 1)))
        return replace(table, kind=kind, keys={"dataset": blank, "repeat": blank, "fold": folds})
    names = distinct_names(table.row_name(row) for row in range(len(table)))
    return replace(table, kind=kind, keys={"dataset": Labels.of(names)}, test_share=None)
