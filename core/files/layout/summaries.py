"""Tells a summary row or column from a dataset or learner that merely has such a name."""

import warnings

import numpy as np

from ...arrays import Floats
from ...data.metrics import is_metric, words_of
from ...data.numbers import spell
from . import vocabulary
from .draft import Draft

_MEAN = dict.fromkeys(["mean", "average", "avg", "overall", "平均", "均值"], np.nanmean)
_SUM = dict.fromkeys(["sum", "total"], np.nansum)
_STATISTICS = {**_MEAN, **_SUM, "median": np.nanmedian, "min": np.nanmin, "max": np.nanmax}


def set_columns_aside(draft: Draft) -> None:
    """Means and ranks stand beside at least two columns that are not such."""
    free = draft.free()
    named = [i for i in free if vocabulary.is_summary(draft.names[i])]
    plain = [i for i in free if i not in named]
    if draft.is_exact or not named or len(plain) < 2:
        return
    has_learners = bool(draft.having("learner"))
    if has_learners and all(is_metric(draft.names[i]) for i in plain):
        return  # "Rank" is one more metric.
    values = {i: np.array([spell(cell).value() for cell in draft.header.cells(i)[:20]], float) for i in free}
    others = np.array([values[i] for i in plain])
    for i in named:
        closes = i > plain[-1]
        if summarises(draft.names[i], values[i], others, closes, is_learner=not has_learners):
            draft.roles[i] = "ignore"


def summarises(name: str, own: Floats, others: Floats, closes: bool, is_learner: bool) -> bool:
    """`name` reads like a summary, `own` are its scores, and `others` those of the rest, with one more axis in front.

    At the end of a table the name is enough, unless it is one that baselines have, such as "mean". Elsewhere the
    numbers must bear it out.
    """
    words = words_of(name)
    statistic = _STATISTICS.get(words)
    if statistic is None:
        is_one_word = words.isalpha() and words.isascii()  # "Rank" could be a name, but not "mean rank".
        return closes or (vocabulary.is_summary(name) and not is_one_word)
    if closes and not (is_learner and words in ("mean", "median", "min", "max", "sum", "average")):
        return True
    with warnings.catch_warnings(action="ignore"):  # Some rows may hold no number.
        errors = np.abs(statistic(others, axis=0) - own)
    errors = errors[~np.isnan(errors)]
    rounding = max(_last_place(own), _last_place(others)) + 1e-9
    return closes if not len(errors) else bool(np.mean(errors <= rounding) > 0.7)


def _last_place(values: Floats) -> float:
    values = values[~np.isnan(values)][:1000]
    return 10.0 ** -next((places for places in range(7) if np.allclose(values.round(places), values, 0, 1e-9)), 6)
