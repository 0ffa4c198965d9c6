import numpy as np
import pytest

from foldwise.core.data.project import LabOptions
from foldwise.core.lab.paths import polynomial
from foldwise.core.lab.simulation import simulate
from support import close


def test_every_degree_against_polyfit():
    x, y = np.random.default_rng(0).uniform(-1, 1, (2, 3, 30))
    at, degrees = np.linspace(-1, 1, 7), [0, 1, 4, 9]
    expected = [[np.polyval(np.polyfit(*own, degree), at) for degree in degrees] for own in zip(x, y)]
    assert polynomial(x[..., None], y, at[None, :, None], np.array(degrees)) == close(np.array(expected))


def test_error_is_the_sum_of_its_parts_in_the_long_run():
    parts = simulate(LabOptions(noise=0.3, rounds=2000), [0, 1, 3, 5]).parts
    assert parts.error == pytest.approx(parts.bias2 + parts.variance + parts.noise, rel=0.01)  # equation 2.42
    assert parts.noise == pytest.approx(0.3**2, rel=0.01)
    assert parts.bias2[0] == pytest.approx(0.5, abs=0.001)  # the mean of sin² πx
