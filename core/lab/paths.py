"""Learners that give every point of their curve from one computation, for many experimenters at once."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..progress import checkpoint


class Batch(NamedTuple):
    x: Floats  # experimenter × example × feature
    y: Floats  # experimenter × example: numbers, or class codes
    at: Floats  # experimenter × point × feature, where each is to predict
    classes: int  # 0 for regression
    is_simulated: bool
    seeds: Ints


Path = Callable[[Batch, Floats], Floats]
"""From a batch and the curve's values to predictions: experimenter × value × point."""

POWERS = {1: 12, 2: 7}  # The degree of the features that ridge and descent get on simulated inputs.


def _exponents(features: int, degree: int) -> Ints:
    """Term × feature, in order of total degree."""
    return np.array(sorted((own for own in product(range(degree + 1), repeat=features) if sum(own) <= degree), key=sum))


def _terms(x: Floats, degree: int, basis: Callable[[Floats, int], Floats]) -> Floats:
    """Experimenter × example × term."""
    if x.shape[2] == 1:
        return basis(x[..., 0], degree)
    first, second = _exponents(2, degree).T
    return basis(x[..., 0], degree)[..., first] * basis(x[..., 1], degree)[..., second]


def _chebyshev(x: Floats, degree: int) -> Floats:
    """Well conditioned on [−1, 1], unlike powers. As numpy's chebvander, but without its temporary arrays."""
    terms, twice = np.empty((degree + 1, *x.shape)), 2 * x
    terms[0], terms[1:2] = 1, x
    for i in range(2, degree + 1):
        np.multiply(twice, terms[i - 1], out=terms[i])
        terms[i] -= terms[i - 2]
    return np.moveaxis(terms, 0, -1)


def _targets(batch: Batch) -> Floats:
    """Experimenter × example × output. Classes are learned as an indicator each."""
    return (batch.y[..., None] == np.arange(batch.classes)).astype(float) if batch.classes else batch.y[..., None]


def _predictions(batch: Batch, features: Floats, coefficients: Floats, intercept: Floats | None = None) -> Floats:
    """`coefficients` is experimenter × value × output × term."""
    n, values, outputs, _terms = coefficients.shape
    fits = (coefficients.reshape(n, values * outputs, -1) @ features.swapaxes(1, 2)).reshape(n, values, outputs, -1)
    if intercept is not None:
        fits += intercept
    return fits.argmax(2) if batch.classes else fits[:, :, 0]


def polynomial(batch: Batch, degrees: Floats) -> Floats:
    """One QR decomposition holds every lower degree. No degree with more terms than examples is fitted."""
    totals = _exponents(batch.x.shape[2], int(degrees.max())).sum(1)
    top = int(totals[batch.x.shape[1]] - 1 if batch.x.shape[1] < len(totals) else totals[-1])
    terms, y = _terms(batch.x, top, _chebyshev), _targets(batch)
    p = terms.shape[2]
    if batch.x.shape[1] >= max(3 * p * p, 200):  # With so many examples, the quicker normal equations lose nothing.
        lower = np.linalg.cholesky(terms.mT @ terms)
        r = np.concatenate([lower.mT, np.linalg.solve(lower, terms.mT @ y)], 2)
    else:
        r = np.asarray(np.linalg.qr(np.concatenate([terms, y], 2), "r"))[:, :p]
    used = totals[:p, None] <= degrees
    solved = np.linalg.solve(r[..., :p], (r[:, :, None, p:] * used[..., None]).reshape(len(r), p, -1))
    return _predictions(
        batch, _terms(batch.at, top, _chebyshev), np.moveaxis(solved.reshape(len(r), p, len(degrees), -1), 1, 3)
    )


def _spectral(batch: Batch, gain: Callable[[Floats], Floats]) -> Floats:
    """A linear model with a free intercept, whose weight along each principal direction is `gain` of its variance."""
    x, at, y = batch.x, batch.at, _targets(batch)
    if batch.is_simulated:
        x, at = (_terms(each, POWERS[x.shape[2]], np.polynomial.polynomial.polyvander)[..., 1:] for each in (x, at))
    centre, level = x.mean(1, keepdims=True), y.mean(1, keepdims=True)
    across = (x := x - centre).swapaxes(1, 2)
    variances, directions = np.linalg.eigh(across @ x)
    seen = variances > 1e-14 * variances[:, -1:]
    gains = gain(np.where(seen, variances, 1e-30)[:, None]) * seen[:, None]
    pull = ((across @ (y - level)).swapaxes(1, 2) @ directions)[:, None]
    coefficients = (gains[:, :, None] * pull) @ directions.swapaxes(1, 2)[:, None]
    return _predictions(batch, at - centre, coefficients, level[..., None])


def ridge(batch: Batch, penalties: Floats) -> Floats:
    """Minimises the sum of squared errors plus λ times the squared weights."""
    return _spectral(batch, lambda variances: 1 / (variances + penalties[:, None]))


def descent(batch: Batch, steps: Floats) -> Floats:
    """Gradient descent on least squares from zero weights, at the rate 1 / the largest curvature, in closed form."""

    def gain(variances: Floats) -> Floats:
        share = np.minimum(variances / variances.max(2, keepdims=True), 1 - 1e-16)
        return -np.expm1(steps[:, None] * np.log1p(-share)) / variances

    return _spectral(batch, gain)


def knn(batch: Batch, ks: Floats) -> Floats:
    """The nearest examples are found once, and running means give every k."""
    counts = np.minimum(ks, batch.x.shape[1]).astype(int)
    search = _along_a_line if batch.x.shape[2] == 1 else _by_distances
    nearest = search(batch, int(counts.max()))
    if not batch.classes:
        return (np.arange(counts.max()) < counts[:, None]) / counts[:, None] @ nearest
    within = (np.arange(counts.max()) < counts[:, None]).astype(np.float32)
    return np.argmax([within @ (nearest == code).astype(np.float32) for code in range(batch.classes)], 0)


def _by_distances(batch: Batch, k: int) -> Floats:
    """Experimenter × neighbour × point: the targets of the nearest examples, nearest first."""
    found = []
    for x, y, at in zip(batch.x, batch.y, batch.at):
        nearest, lengths = [], (x * x).sum(1)
        for some in np.array_split(at, 1 + len(at) * len(x) // 2_000_000):
            checkpoint()
            distances = some @ (-2 * x.T) + lengths
            near = np.argpartition(distances, k - 1)[:, :k]
            nearest.append(y[np.take_along_axis(near, np.argsort(np.take_along_axis(distances, near, 1)), 1)])
        found.append(np.vstack(nearest).T)
    return np.array(found)


def _along_a_line(batch: Batch, k: int) -> Floats:
    """The same in one dimension, by walking outwards from each point through the sorted examples."""
    order, (n, m) = np.argsort(batch.x[..., 0]), batch.y.shape
    x = np.pad(np.take_along_axis(batch.x[..., 0], order, 1), ((0, 0), (1, 1)), constant_values=(-np.inf, np.inf))
    y, at = np.pad(np.take_along_axis(batch.y, order, 1), ((0, 0), (1, 1))).ravel(), batch.at[..., 0]
    right = np.array([own.searchsorted(points) for own, points in zip(x, at)]) + (m + 2) * np.arange(n)[:, None]
    left, x, twice, found = right - 1, x.ravel(), 2 * at, np.empty((n, k, at.shape[1]), y.dtype)
    for step in range(k):  # `left` and `left + step + 1` are the nearest examples not yet taken.
        goes_left = x[step + 1 :].take(left) + x.take(left) >= twice
        found[:, step] = y.take(left + ~goes_left * (step + 1))
        left -= goes_left
    return found
