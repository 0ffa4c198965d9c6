"""n experimenters, each training the same learner on a training set of their own."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats
from ..data.project import Lab, LabOptions
from ..errors import InputError
from ..progress import within
from ..text import _, listed
from .decomposition import Parts, SquaredLoss, ZeroOneLoss
from .learners import LEARNERS, Learner
from .paths import Batch
from .problems import Draw, Problem, problem_of

SIZES = (5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500)
MOST_KEPT = 300  # experimenters whose own fits can be looked at
_CHECKED = 32  # Training error is measured on so many of each one's examples, which are a random sample anyway.
_MOST_VALUES = 500
_NUMBERS_AT_ONCE = 400_000


class Curve(NamedTuple):
    problem: Problem
    values: Floats
    sizes: Sequence[int]  # of the training sets, at each value
    n: int
    parts: Parts
    standard_errors: Parts
    pointwise: Parts
    training_error: Floats
    fits: Floats  # of the first experimenters: experimenter × value × point
    observed: Floats

    def to_dict(self) -> dict[str, Any]:
        columns = {"value": self.values, **self.parts, "training_error": self.training_error}
        if not self.problem.knows_truth and "noise" in columns:  # It is unknown, and stays inside bias².
            columns |= dict.fromkeys(("noise", "cross_variance", "cross_bias"), np.full(len(self.values), np.nan))
        table = np.array(list(columns.values())).T
        rows = np.where(np.isfinite(table), table.astype(object), np.array(None)).tolist()
        return {"rounds": self.n, "points": [dict(zip(columns, row)) for row in rows]}


def learner_of(lab: Lab) -> Learner:
    if lab.options.learner not in LEARNERS or (lab.dataset and lab.options.learner == "polynomial"):
        usable = [name for name in LEARNERS if name != "polynomial" or not lab.dataset]
        raise InputError(_("The learner must be one of {names}.", names=listed(usable)))
    return LEARNERS[lab.options.learner]


def _checked(learner: Learner, values: Sequence[float], are_sizes: bool) -> Floats:
    found, (low, high) = np.array(values, float), (1, 100_000) if are_sizes else learner.limits
    whole = learner.whole or are_sizes
    if len(found) > _MOST_VALUES:
        raise InputError(_("A curve can have at most {most} points. Give fewer values.", most=_MOST_VALUES))
    for value in found:
        if not low <= value <= high or (whole and value % 1):
            facts = {"setting": _("Training examples") if are_sizes else learner.setting, "value": f"{value:g}"}
            facts |= {"low": low, "high": f"{high:,.0f}"}
            raise InputError(
                _("{setting} cannot be {value}. Give whole numbers from {low} to {high}.", **facts)
                if whole
                else _("{setting} cannot be {value}. Give numbers from {low} to {high}.", **facts)
            )
    return found


def simulate(lab: Lab, chosen: Sequence[float] | None = None) -> Iterator[Curve]:
    """Yields the curve so far now and then, and last the whole one. Batches change only the rounding."""
    options, learner, problem = lab.options, learner_of(lab), problem_of(lab)
    if options.against_size:
        values = _checked(learner, chosen or [size for size in SIZES if size <= problem.most_examples], True)
        runs = [(int(size), _checked(learner, [options.value], False)) for size in values]
    else:
        values = _checked(learner, chosen or learner.values, False)
        runs = [(min(options.train_size, problem.most_examples), values)]
    tally = ZeroOneLoss(problem.truth, problem.classes) if problem.classes else SquaredLoss(problem.truth)
    step = _batch_size(problem, learner, len(values), max(size for size, _own in runs))
    kept, points = min(options.rounds, MOST_KEPT), len(problem.truth)
    fits, observed = (
        np.empty((kept, len(values), points), np.int8 if problem.classes else float),
        np.empty((kept, points)),
    )
    training, shown_at = np.zeros(len(values)), time.monotonic()

    def so_far() -> Curve:
        return Curve(
            problem,
            values,
            [size for size, own in runs for _value in own],
            tally.n,
            tally.parts(),
            tally.standard_errors(),
            tally.pointwise(),
            training / tally.n,
            fits[: tally.n],
            observed[: tally.n],
        )

    for start in range(0, options.rounds, step):
        who = range(start, min(start + step, options.rounds))
        with within(start, options.rounds):
            found = [_trained(problem, learner, options, who, *run) for run in runs]
        predictions = found[0][0] if len(found) == 1 else np.concatenate([own[0] for own in found], 1)
        tally.add(predictions, found[0][2])
        training += np.concatenate([own[1] for own in found])
        if start < kept:
            fits[start : who.stop], observed[start : who.stop] = (
                predictions[: kept - start],
                found[0][2][: kept - start],
            )
        if 2 < tally.n < options.rounds and time.monotonic() > shown_at + 0.4:
            yield so_far()
            shown_at = time.monotonic()
    yield so_far()


def _batch_size(problem: Problem, learner: Learner, values: int, size: int) -> int:
    """As many experimenters as fit the cache, and few enough for a slow curve to fill in."""
    points, terms = len(problem.truth), max(problem.features, 64 if problem.classes else 12)
    width = max(values * points * (problem.classes or 1), (size + points) * terms, terms**2)
    return max(1, min(_NUMBERS_AT_ONCE // width, learner.at_once))


def _trained(
    problem: Problem, learner: Learner, options: LabOptions, who: range, size: int, values: Floats
) -> tuple[Floats, ...]:
    """Predictions on the test set, summed training errors, and observations."""
    x, y, test, observed = problem.draw(who, size)
    seeds, points = (options.seed * 1_000_003 + np.array(who)) % 2**32, test.shape[1]
    batch = Batch(x, y, np.concatenate([test, x[:, :_CHECKED]], 1), problem.classes, problem.knows_truth, seeds)
    predictions = learner.path(batch, values)
    misses = predictions[..., points:] - y[:, None, :_CHECKED]
    return predictions[..., :points], (misses != 0 if problem.classes else misses**2).sum(0).mean(1), observed


def training_set(curve: Curve, experimenter: int, at: int) -> Draw:
    drawn = curve.problem.draw(range(experimenter, experimenter + 1), curve.sizes[at])
    return Draw(*(each[0] for each in drawn))


_finished: dict[Lab, Curve] = {}


def remembered(lab: Lab) -> Iterator[Curve]:
    """As `simulate`, but moving along a finished curve, or pinning it, does not train anyone again."""
    own = lab.options
    key = Lab("", replace(own, value=own.value * own.against_size, shown=None, x=0, pinned=None), lab.dataset)
    if (curve := _finished.pop(key, None)) is None:
        for curve in simulate(lab):
            if curve.n < own.rounds:
                yield curve
    assert curve
    _finished[key] = curve
    if len(_finished) > 3:
        del _finished[next(iter(_finished))]
    yield curve
