"""Splits error into its parts, one batch of experimenters at a time, so that memory does not grow with them.

Predictions are experimenter × value × point, and observations experimenter × point.
"""

import numpy as np

from ..arrays import Floats

Parts = dict[str, Floats]
_GROUPS = 10  # Leaving out one group of experimenters at a time gives the Monte Carlo error of every part alike.


class Tally:
    def __init__(self, truth: Floats) -> None:
        self.truth, self._counts, self._sums = truth, np.zeros(_GROUPS), []

    @property
    def n(self) -> int:
        return int(self._counts.sum())

    def add(self, predictions: Floats, observed: Floats) -> None:
        terms = self._terms(predictions, observed)
        self._sums = self._sums or [np.zeros((_GROUPS, *term.shape[1:])) for term in terms]
        first = self.n
        for offset in range(min(_GROUPS, len(predictions))):
            group = (first + offset) % _GROUPS
            self._counts[group] += len(predictions[offset::_GROUPS])
            for total, term in zip(self._sums, terms):
                total[group] += term[offset::_GROUPS].sum(0)

    def pointwise(self) -> Parts:
        """Value × point, as plain averages over the experimenters."""
        return self._pointwise(*(total.sum(0) / self.n for total in self._sums))

    def parts(self, unbiased: bool = True) -> Parts:
        return self._averaged(self.pointwise(), self.n if unbiased else 0)

    def standard_errors(self) -> Parts:
        groups, totals, without = np.flatnonzero(self._counts), [total.sum(0) for total in self._sums], []
        for group in groups:
            n = self.n - self._counts[group]
            means = ((total - own[group]) / max(n, 1) for total, own in zip(totals, self._sums))
            without.append(self._averaged(self._pointwise(*means), n))
        return {name: np.std([own[name] for own in without], 0) * np.sqrt(len(groups) - 1) for name in without[0]}

    def _averaged(self, pointwise: Parts, n: float) -> Parts:
        return {name: part.mean(-1) for name, part in pointwise.items()}

    def _terms(self, predictions: Floats, observed: Floats) -> list[Floats]:
        raise NotImplementedError

    def _pointwise(self, *means: Floats) -> Parts:
        raise NotImplementedError


class SquaredLoss(Tally):
    """Equations 2.37 to 2.42. The error is measured, never added up from its parts."""

    def _terms(self, predictions: Floats, observed: Floats) -> list[Floats]:
        misses, errors, noise = (
            predictions - self.truth,
            predictions - observed[:, None],
            (observed - self.truth)[:, None],
        )
        return [misses, misses * misses, np.square(errors, out=errors), noise, noise * noise]

    def _pointwise(self, *means: Floats) -> Parts:
        bias, off_truth, error, mean_noise, noise = means
        variance, with_bias = np.maximum(off_truth - bias**2, 0), -2 * bias * mean_noise
        return {
            "error": error,
            "bias2": bias**2,
            "variance": variance,
            "noise": noise + 0 * bias,
            # What is left of mean (f − yᵢ)² = mean (f − y)² − 2 mean (f − y) ε + mean ε², once the bias has had its share.
            "cross_variance": error - off_truth - noise - with_bias,
            "cross_bias": with_bias,
        }

    def _averaged(self, pointwise: Parts, n: float) -> Parts:
        parts = super()._averaged(pointwise, n)
        # The plain bias² overstates by var/(n − 1), and the plain variance understates by as much.
        shift = parts["variance"] / (n - 1) if n > 1 else 0
        return parts | {"bias2": parts["bias2"] - shift, "variance": parts["variance"] + shift}


class ZeroOneLoss(Tally):
    """Domingos' form: error = bias + variance that hurts − variance that helps."""

    def __init__(self, truth: Floats, classes: int) -> None:
        super().__init__(truth)
        self._classes = np.arange(classes)

    def _terms(self, predictions: Floats, observed: Floats) -> list[Floats]:
        return [predictions[..., None] == self._classes]

    def _pointwise(self, *means: Floats) -> Parts:
        (shares,) = means
        points, top = np.arange(len(self.truth)), shares.max(2)
        right, is_main = shares[:, points, self.truth], shares == top[..., None]
        # Where the vote is tied, each tied class counts as the main prediction in equal part.
        bias = 1 - is_main[:, points, self.truth] / is_main.sum(2)
        hurts, helps = (1 - bias) * (1 - top), bias * right
        return {
            "error": 1 - right,
            "bias": bias,
            "variance": 1 - top,
            "net_variance": hurts - helps,
            "variance_that_hurts": hurts,
            "variance_that_helps": helps,
        }


def convergence(predictions: Floats, observed: Floats, truth: Floats) -> Parts:
    """The plain parts of the first 1, 2, … n experimenters (experimenter × point), each from its own definition."""
    counts = np.arange(1, len(predictions) + 1)[:, None]

    def running(each: Floats) -> Floats:
        return np.cumsum(each, 0) / counts

    misses, noise = predictions - truth, observed - truth
    bias, mean_noise = running(misses), running(noise)
    pointwise = {
        "error": running((predictions - observed) ** 2),
        "bias2": bias**2,
        "variance": running(misses**2) - bias**2,
        "noise": running(noise**2),
        "mean_noise": mean_noise,
        "cross_variance": -2 * (running(misses * noise) - bias * mean_noise),
        "cross_bias": -2 * bias * mean_noise,
    }
    return {name: part.mean(1) for name, part in pointwise.items()}
