"""scikit-learn's learners. Each is fitted once for an experimenter, and read off at every point of its curve."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, TypeVar

import numpy as np

from ..arrays import Floats
from ..progress import checkpoint
from .paths import Batch, Path

T = TypeVar("T")
BOOSTING = {"max_depth": 2, "learning_rate": 0.1}


def on_all_cores(work: Callable[[Any], T], items: Sequence[Any], is_heavy: bool = True) -> Iterator[T]:
    """In order. Small fits spend their time in Python, where threads would only queue up."""
    from sklearn import config_context

    def run(item: Any) -> T:
        checkpoint()
        with config_context(assume_finite=True, skip_parameter_validation=True):
            return work(item)

    if not is_heavy:
        yield from map(run, items)
        return
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        for future in [pool.submit(copy_context().run, run, item) for item in items]:
            yield future.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # A fit that cannot be interrupted must not delay cancelling.


def _each(fit: Callable[[Batch, Floats], Floats]) -> Path:
    """`fit` gets a batch without the experimenter axis, and whole-numbered values."""

    def path(batch: Batch, values: Floats) -> Floats:
        def one(i: int) -> Floats:
            own = batch._replace(x=batch.x[i], y=batch.y[i], at=batch.at[i], seeds=batch.seeds[i])
            if batch.classes and np.ptp(own.y) == 0:
                return np.full((len(values), len(own.at)), own.y[0])
            return fit(own, values.astype(int))

        return np.array(list(on_all_cores(one, range(len(batch.x)), batch.x[0].size >= 800)))

    return path


def _grown(own: Batch, random: Any, weights: Floats | None = None, **settings: Any) -> Any:
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    model = (DecisionTreeClassifier if own.classes else DecisionTreeRegressor)(random_state=random, **settings)
    return model.fit(own.x.astype(np.float32), own.y, sample_weight=weights, check_input=False)


@_each
def tree(own: Batch, depths: Floats) -> Floats:
    model = _grown(own, int(own.seeds), max_depth=max(int(depths.max()), 1))
    nodes, at = model.tree_, own.at.astype(np.float32)
    leaf, stay = nodes.children_left < 0, np.arange(nodes.node_count)
    children = np.where(leaf, stay, [nodes.children_left, nodes.children_right])
    feature, threshold, points = np.maximum(nodes.feature, 0), nodes.threshold, np.arange(len(at))
    reached = [np.zeros(len(at), int)]
    for _depth in range(depths.max()):
        node = reached[-1]
        reached.append(children[(at[points, feature[node]] > threshold[node]).view(np.int8), node])
    said = model.classes_[nodes.value[:, 0].argmax(1)] if own.classes else nodes.value[:, 0, 0]
    return said[np.array(reached)[depths]]


@_each
def forest(own: Batch, sizes: Floats) -> Floats:
    """The very trees of scikit-learn's random forest for this seed, without its overhead for each."""
    seeds, random = np.random.RandomState(int(own.seeds)).randint(2**31 - 1, size=sizes.max()), np.random.RandomState()
    at, m, votes, found = np.ascontiguousarray(own.at, np.float32), len(own.y), np.zeros(1), {}
    for size, seed in enumerate(seeds, 1):
        checkpoint()
        random.seed(seed)
        weights = np.bincount(random.randint(0, m, m, dtype=np.int32), minlength=m).astype(float)
        random.seed(seed)
        model = _grown(own, random, weights, max_features="sqrt" if own.classes else None)
        votes = votes + model.tree_.predict(at)
        found[size] = model.classes_[votes.argmax(1)] if own.classes else votes[:, 0] / size
    return np.array([found[size] for size in sizes])


@_each
def boosting(own: Batch, stages: Floats) -> Floats:
    if own.classes:
        from sklearn.ensemble import GradientBoostingClassifier

        model = GradientBoostingClassifier(n_estimators=stages.max(), random_state=int(own.seeds), **BOOSTING)
        model.fit(own.x, own.y, monitor=lambda *_stage: checkpoint())
        return np.array(list(model.staged_predict(own.at)))[stages - 1]
    # Under squared loss, boosting is just trees on the residuals, which saves most of the time.
    points, random = np.vstack([own.x, own.at]).astype(np.float32), np.random.RandomState(int(own.seeds))
    fit, m, path = np.full(len(points), own.y.mean()), len(own.y), []
    for _stage in range(stages.max()):
        checkpoint()
        model = _grown(own._replace(y=own.y - fit[:m]), random, max_depth=BOOSTING["max_depth"])
        fit = fit + BOOSTING["learning_rate"] * model.tree_.predict(points)[:, 0]
        path.append(fit[m:])
    return np.array(path)[stages - 1]
