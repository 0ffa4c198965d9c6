"""Bias, variance and noise under squared loss (2.37 to 2.42), gathered one batch of experimenters at a time."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats

_GROUPS = 10  # Leaving out one group at a time gives the Monte Carlo error of every part alike.


class Parts(NamedTuple):
    """Means over the test points, for each value of the curve."""

    error: Floats
    bias2: Floats
    variance: Floats
    noise: Floats


class Moments:
    """Running sums, so that memory does not grow with the number of experimenters."""

    def __init__(self, values: int, truth: Floats) -> None:
        self.truth = truth
        self.counts = np.zeros(_GROUPS)
        self.misses = np.zeros((_GROUPS, values, len(truth)))
        self.squares = np.zeros((_GROUPS, 3, values))

    def add(self, predictions: Floats, observed: Floats) -> None:
        """Predictions are experimenter × value × point, and observations experimenter × point."""
        n, _values, points = predictions.shape
        member = (self.counts.sum() + np.arange(n)) % _GROUPS == np.arange(_GROUPS)[:, None]
        misses, errors, noise = predictions - self.truth, predictions - observed[:, None], observed - self.truth
        squares = [np.einsum("ivt,ivt->iv", each, each) for each in (misses, errors)]
        squares.append(np.broadcast_to((noise**2).sum(1)[:, None], squares[0].shape))
        self.counts += member.sum(1)
        self.misses += np.tensordot(member, misses, 1)
        self.squares += np.tensordot(member, np.stack(squares, 1), 1) / points

    def parts(self, unbiased: bool = True) -> Parts:
        return _parts(self.counts.sum(), self.misses.sum(0), self.squares.sum(0), unbiased)

    def standard_errors(self) -> Parts:
        groups = np.flatnonzero(self.counts)
        totals = self.counts.sum(), self.misses.sum(0), self.squares.sum(0)
        if totals[0] < 3:
            return Parts(*np.zeros((4, self.misses.shape[1])))
        without = [
            _parts(totals[0] - self.counts[g], totals[1] - self.misses[g], totals[2] - self.squares[g], True)
            for g in groups
        ]
        return Parts(*np.std(without, 0) * np.sqrt(len(groups) - 1))


def _parts(n: float, misses: Floats, squares: Floats, unbiased: bool) -> Parts:
    off_truth, error, noise = squares / n
    bias2 = ((misses / n) ** 2).mean(1)
    variance = np.maximum(off_truth - bias2, 0)
    # The plain bias² overstates by var/(n − 1), and the plain variance understates by as much.
    shift = variance / (n - 1) if unbiased and n > 1 else 0
    return Parts(error, bias2 - shift, variance + shift, noise)
