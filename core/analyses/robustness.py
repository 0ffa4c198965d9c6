"""Which conclusions change when one dataset, or one learner, is left out."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Ints
from ..progress import checkpoint, within
from ..stats.corrections import holm
from ..stats.ranks import rank_best_first
from ..stats.resampling import friedman_without_each, wilcoxon_without_each
from ..stats.wilcoxon import fewest_to_reject
from .compare import analyse_sample
from .many_datasets import compare_datasets
from .result import Result


class Conclusions(NamedTuple):
    leaders: frozenset[int]
    differ: bool  # by the test of all learners, if there is one
    beats: Bools

    @classmethod
    def of(cls, result: Result) -> "Conclusions":
        return cls(frozenset(result.leaders), not result.omnibus or bool(result.omnibus.significant[0]), result.beats)


class Flip(NamedTuple):
    without: str
    leaders: frozenset[int] | None  # where first place changes
    differ: bool | None
    lost: Ints  # (winner, loser) that no longer holds
    gained: Ints


def _flip(without: str, before: Conclusions, after: Conclusions) -> Iterator[Flip]:
    leaders, differ = (None if old == new else new for old, new in zip(before[:2], after[:2]))
    if leaders is not None or differ is not None or (before.beats != after.beats).any():
        lost, gained = np.argwhere(before.beats & ~after.beats), np.argwhere(after.beats & ~before.beats)
        yield Flip(without, leaders, differ, lost, gained)  # pyright: ignore[reportArgumentType]


def recomputed_without(result: Result, row: int) -> Conclusions:
    return Conclusions.of(compare_datasets(result.sample, np.delete(result.values, row, 0), result.row_names))


def without_each_dataset(result: Result) -> Iterator[Conclusions]:
    """The default procedure has its ranks updated; any other is recomputed."""
    options, test, k = result.sample.options, result.pairwise, len(result.learners)
    assert test and test.among is not None
    is_default = (test.id, options.correction, options.omnibus) == ("wilcoxon", "holm", "friedman")
    if not is_default or result.n - 1 < fewest_to_reject(len(test.among), options.alpha):
        for row in range(result.n):
            with within(row, result.n):
                found = recomputed_without(result, row)
            yield found
        return
    ranks, (first, second) = rank_best_first(result.values, result.sample.higher_is_better), test.among.T
    differ = friedman_without_each(ranks) < options.alpha if k > 2 else np.ones(result.n, bool)
    p, lead = wilcoxon_without_each(result.sample.sign * result.values, test.among)
    sums = ranks.sum(0) - ranks
    leading = sums == sums.min(1, keepdims=True)
    for row in range(result.n):
        checkpoint(row / result.n)
        different, beats = (holm(p[row]) < options.alpha) & differ[row], np.zeros((k, k), bool)
        beats[first, second], beats[second, first] = different & (lead[row] > 0), different & (lead[row] < 0)
        yield Conclusions(frozenset(np.flatnonzero(leading[row]).tolist()), bool(differ[row]), beats)


def dataset_flips(result: Result) -> list[Flip]:
    before = Conclusions.of(result)
    pairs = zip(result.row_names, without_each_dataset(result))
    return [flip for name, after in pairs for flip in _flip(name, before, after)]


def learner_flips(result: Result) -> list[Flip]:
    """Only what is said about the others counts. That the leader's absence makes a new leader is no news."""
    k, flips = len(result.learners), []
    for absent, name in enumerate(result.learners):
        if name == result.sample.options.control:
            continue
        others = np.delete(np.arange(k), absent)
        with within(absent, k):
            rest = analyse_sample(result.sample.of_learners(others))
        before, beats = result.beats.copy(), np.zeros((k, k), bool)
        before[absent], before[:, absent], beats[np.ix_(others, others)] = False, False, rest.beats
        leaders = frozenset(others[result.standing[others] == result.standing[others].min()].tolist())
        differ = Conclusions.of(result).differ
        after = Conclusions(
            frozenset(others[rest.leaders].tolist()), Conclusions.of(rest).differ if rest.omnibus else differ, beats
        )
        flips += _flip(name, Conclusions(leaders, differ, before), after)
    return flips
