import numpy as np
import pytest
from scipy import stats

from foldwise.core.stats.nemenyi import q_alpha, range_above
from support import close

LEARNERS = [2, 3, 12, 13, 60, 120, 121, 500]  # both sides of each change in the quadrature's step


@pytest.mark.parametrize("k", LEARNERS)
def test_range_against_scipy(k):
    q = np.linspace(0, 10, 42)
    assert range_above(q, k) == close(stats.studentized_range.sf(q, k, np.inf), 1e-11)


@pytest.mark.parametrize("alpha", [1e-4, 0.05, 0.5, 0.99])
@pytest.mark.parametrize("k", LEARNERS)
def test_critical_value_against_scipy(k, alpha):
    assert q_alpha(k, alpha) == close(stats.studentized_range.isf(alpha, k, np.inf) / np.sqrt(2))


@pytest.mark.parametrize("k", LEARNERS)
def test_far_tail_meets_bonferronis_bound(k):
    q = np.array([20.0, 35, 50])
    assert range_above(q, k) == close(k * (k - 1) * stats.norm.sf(q / np.sqrt(2)))
