"""A dataset with its target chosen."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..data.dataset import MOST_CATEGORIES, Dataset
from ..data.numbers import shortest
from ..errors import InputError
from ..text import _


class Task(NamedTuple):
    name: str
    numbers: Floats  # example × numeric feature, with gaps
    codes: Floats  # example × categorical feature; a gap is a category of its own, −1
    y: Floats
    classes: tuple[str, ...]  # empty for regression
    unused: list[str]  # columns


def default_target(dataset: Dataset) -> str:
    usual = ("target", "class", "label", "y", "outcome", "类别", "标签", "标记", "好瓜")
    return next((name for name in dataset.columns[::-1] if name.lower() in usual), dataset.columns[-1])


def task_of(dataset: Dataset, target: str | None, classify: bool | None = None) -> Task:
    at = dataset.columns.index(target if target in dataset.columns else default_target(dataset))
    values = dataset.values[~np.isnan(dataset.values[:, at])]
    y, classes = values[:, at], ()
    if dataset.categories[at] or (dataset.holds_classes(at) if classify is None else classify):
        known, y = np.unique(y, return_inverse=True)
        classes = tuple(
            dataset.categories[at][int(code)] if dataset.categories[at] else shortest(code) for code in known
        )
    if len(values) < 10 or len(classes) == 1 or len(classes) > MOST_CATEGORIES:
        message = _(
            "“{target}” cannot be learned: that takes at least 10 examples, and numbers or 2 to {most} classes.",
            target=dataset.columns[at],
            most=MOST_CATEGORIES,
        )
        raise InputError(message)
    # Row numbers and names would let a learner cheat on a file that is sorted by class.
    names = [
        i
        for i, own in enumerate(dataset.categories)
        if len(own) > min(MOST_CATEGORIES, 0.9 * len(values)) or (np.diff(dataset.values[:, i]) == 1).all()
    ]
    features = [i for i in range(len(dataset.columns)) if i != at and i not in names]
    if not features:
        raise InputError(_("The dataset has no column to learn from."))
    numbers, codes = ([i for i in features if bool(dataset.categories[i]) == text] for text in (False, True))
    unused = [dataset.columns[i] for i in names if i != at]
    return Task(dataset.name, values[:, numbers], np.nan_to_num(values[:, codes], nan=-1), y, classes, unused)
