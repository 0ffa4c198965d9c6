"""Who cannot be bettered on both counts."""

import numpy as np

from ..arrays import Floats, Ints


def pareto_front(cost: Floats, score: Floats) -> Ints:
    """The front in order of cost, where a lower cost and a higher score are better."""
    no_worse = (cost[:, None] <= cost) & (score[:, None] >= score)
    front = np.flatnonzero(~(no_worse & ~no_worse.T).any(0) & np.isfinite(cost + score))
    return front[np.argsort(cost[front])]
