"""The polynomial's bias–variance curve: 16 degrees, 200 training sets of 100 points, 200 test points."""

import numpy as np
from harness import Row, milliseconds
from mlxtend.evaluate import bias_variance_decomp
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

from foldwise.core.data.project import LabOptions
from foldwise.core.lab.simulation import simulate


def rows():
    random, degrees = np.random.default_rng(0), list(range(16))
    x = random.uniform(-1, 1, (300, 1))
    y = np.sin(np.pi * x[:, 0]) + random.normal(0, 0.3, 300)

    def theirs():
        for degree in degrees:
            model = make_pipeline(PolynomialFeatures(degree), LinearRegression())
            bias_variance_decomp(model, x[:100], y[:100], x[100:], y[100:], "mse", num_rounds=200, random_seed=0)

    ours = milliseconds(lambda: simulate(LabOptions(train_size=100, rounds=200), degrees))
    yield Row("Polynomial curve, 16 degrees, 200 sets of 100", ours, "mlxtend", milliseconds(theirs), 100)
