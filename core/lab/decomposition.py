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
        first = self.n
        for offset in range(min(_GROUPS, len(predictions))):
            group, own = (first + offset) % _GROUPS, slice(offset, None, _GROUPS)
            sums = self._summed(predictions[own], observed[own])
            self._sums = self._sums or [np.zeros((_GROUPS, *each.shape)) for each in sums]
            self._counts[group] += len(predictions[own])
            for total, each in zip(self._sums, sums):
                total[group] += each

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

    def _summed(self, predictions: Floats, observed: Floats) -> list[Floats]:
        raise NotImplementedError

    def _pointwise(self, *means: Floats) -> Parts:
        raise NotImplementedError


class SquaredLoss(Tally):
    """Equations 2.37 to 2.42. The error is measured, never added up from its parts."""

    _origin: Floats | None = None  # Sums are taken about the first fit, so a large bias cannot swamp the variance.

    def _summed(self, predictions: Floats, observed: Floats) -> list[Floats]:
        if self._origin is None:
            self._origin = predictions[0].copy()
        shifts, errors, noise = predictions - self._origin, predictions - observed[:, None], observed - self.truth
        return [shifts.sum(0), _squares(shifts), _squares(errors), noise.sum(0), _squares(noise)]

    def _pointwise(self, *means: Floats) -> Parts:
        shift, squared_shift, error, mean_noise, noise = means
        bias, variance = self._origin - self.truth + shift, np.maximum(squared_shift - shift**2, 0)
        with_bias = -2 * bias * mean_noise
        return {
            "error": error,
            "bias2": bias**2,
            "variance": variance,
            "noise": noise + 0 * bias,
            "cross_variance": error - variance - bias**2 - noise - with_bias,  # by the identity, which saves a pass
            "cross_bias": with_bias,
        }

    def _averaged(self, pointwise: Parts, n: float) -> Parts:
        parts = super()._averaged(pointwise, n)
        # The plain bias² overstates by var/(n − 1), and the plain variance understates by as much.
        shift = parts["variance"] / (n - 1) if n > 1 else 0
        return parts | {"bias2": parts["bias2"] - shift, "variance": parts["variance"] + shift}


def _squares(each: Floats) -> Floats:
    return np.einsum("i...,i...->...", each, each)


class ZeroOneLoss(Tally):
    """Domingos' form: error = bias + variance that hurts − variance that helps."""

    def __init__(self, truth: Floats, classes: int) -> None:
        super().__init__(truth)
        self._classes = classes

    def _summed(self, predictions: Floats, observed: Floats) -> list[Floats]:
        cells, classes = predictions[0].size, self._classes
        votes = predictions.reshape(-1, cells) + classes * np.arange(cells)
        return [np.bincount(votes.ravel(), minlength=cells * classes).reshape(*predictions.shape[1:], classes)]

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
