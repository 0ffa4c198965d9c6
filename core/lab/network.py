"""scikit-learn's multi-layer perceptron, step for step, but for many experimenters at once.

It has one hidden layer of tanh units, and Adam takes one step on the whole training set at each epoch.
"""

import numpy as np

from ..arrays import Floats
from ..progress import checkpoint
from .paths import Batch

UNITS, RATE = 40, 0.03
STRETCH = 4  # Simulated inputs are spread out, so that the units start at different places.


def network(batch: Batch, epochs: Floats) -> Floats:
    x, at = (each * (STRETCH if batch.is_simulated else 1) for each in (batch.x, batch.at))
    y, level, spread = batch.y[..., None], 0, 1
    if batch.classes > 2:
        y = y == np.arange(batch.classes)
    elif not batch.classes:
        level, spread = y.mean(1, keepdims=True), y.std(1, keepdims=True)
        y = (y - level) / np.where(spread > 0, spread, 1)
    weights = [np.array(own) for own in zip(*(_initial(seed, x.shape[2], y.shape[2]) for seed in batch.seeds))]
    moments, found, wanted = [np.zeros((2, *each.shape)) for each in weights], {}, set(epochs.tolist())
    for epoch in range(1, int(epochs.max()) + 1):
        checkpoint()
        rate = RATE * np.sqrt(1 - 0.999**epoch) / (1 - 0.9**epoch)
        for weight, (mean, square), slope in zip(weights, moments, _slopes(weights, x, y, batch.classes)):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope * slope - square)
            weight -= rate * mean / (np.sqrt(square) + 1e-8)
        if epoch in wanted:
            found[epoch] = _predictions(level + spread * _forward(weights, at)[1], batch.classes)
    return np.stack([found[epoch] for epoch in epochs], 1)


def _initial(seed: int, features: int, outputs: int) -> list[Floats]:
    """Each layer's weights and then its intercepts, by Glorot's rule."""
    random, found = np.random.RandomState(seed), []
    for before, after in ((features, UNITS), (UNITS, outputs)):
        reach = np.sqrt(6 / (before + after))
        found += [random.uniform(-reach, reach, (rows, after)) for rows in (before, 1)]
    return found


def _forward(weights: list[Floats], x: Floats) -> tuple[Floats, Floats]:
    hidden = np.tanh(x @ weights[0] + weights[1])
    return hidden, hidden @ weights[2] + weights[3]


def _slopes(weights: list[Floats], x: Floats, y: Floats, classes: int) -> list[Floats]:
    """Of half the squared error, or with classes of the log loss."""
    hidden, out = _forward(weights, x)
    if classes == 2:
        out = (1 + np.tanh(out / 2)) / 2  # the logistic function, which this way cannot overflow
    elif classes:
        out = np.exp(out - out.max(2, keepdims=True))
        out /= out.sum(2, keepdims=True)
    outer = (out - y) / x.shape[1]
    inner = outer @ weights[2].mT * (1 - hidden * hidden)
    return [x.mT @ inner, inner.sum(1, keepdims=True), hidden.mT @ outer, outer.sum(1, keepdims=True)]


def _predictions(out: Floats, classes: int) -> Floats:
    return out.argmax(2) if classes > 2 else (out[..., 0] > 0).astype(int) if classes else out[..., 0]
