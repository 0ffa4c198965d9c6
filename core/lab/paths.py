"""Learners that give every point of their curve from one computation, for all experimenters at once.

Each takes inputs x (experimenter × example × feature), targets y, the points `at` which each experimenter predicts,
and the curve's values. It returns experimenter × value × point.
"""

import numpy as np

from ..arrays import Floats


def _legendre(x: Floats, degree: int) -> Floats:
    """Experimenter × degree × point: the polynomials that keep least squares well conditioned on [−1, 1]."""
    return np.polynomial.legendre.legvander(x[..., 0], degree).swapaxes(1, 2)


def polynomial(x: Floats, y: Floats, at: Floats, degrees: Floats) -> Floats:
    """One QR decomposition holds every lower degree. m points decide no more than degree m − 1."""
    top = int(min(degrees.max(), x.shape[1] - 1))
    r = np.linalg.qr(np.concatenate([_legendre(x, top), y[:, None]], 1).swapaxes(1, 2), "r")[:, : top + 1]
    used = np.arange(top + 1)[:, None] <= degrees
    coefficients = np.linalg.solve(r[..., :-1], r[..., -1:] * used)
    return coefficients.swapaxes(1, 2) @ _legendre(at, top)
