"""Adjusting p-values for a family of tests. An undefined p stays undefined, and still counts in the family."""

import numpy as np

from ..arrays import Floats


def step_down(p: Floats, multipliers: Floats) -> Floats:
    order = np.argsort(p)
    adjusted = np.empty(len(p))
    adjusted[order] = np.minimum(np.maximum.accumulate(p[order] * multipliers), 1)
    return adjusted


def holm(p: Floats) -> Floats:
    return step_down(p, np.arange(len(p), 0, -1))
