"""Two equally good learners, really trained on many datasets, so that every "significant" is a false alarm."""

import numpy as np

from ..arrays import Bools, Floats
from ..stats import ttests
from ..stats.mcnemar import mcnemar_chi2
from ..stats.outcome import Outcome

EXAMPLES = 100


def _right(x: Floats, y: Bools, repeats: int, k: int, random: np.random.Generator) -> Bools:
    """Learner × repeat × fold × test example: whether the nearest centroid gets it right."""
    order = random.permuted(np.tile(np.arange(EXAMPLES), (repeats, 1)), axis=1).reshape(repeats, k, -1)
    test, labels, distances = x[:, order], y[order], []
    for member, own in ((labels, y), (~labels, ~y)):
        held_out = (test * member[..., None]).sum(3)
        centre = (x[:, own].sum(1)[:, None, None] - held_out) / np.maximum(own.sum() - member.sum(2), 1)[..., None]
        distances.append(((test - centre[:, :, :, None]) ** 2).sum(4))
    return (distances[0] < distances[1]) == labels


def trial(seed: int, number: int) -> dict[str, Outcome]:
    """Each learner sees its own five of ten features, which all tell equally much about the class."""
    random, pair = np.random.default_rng([seed, number]), np.array([[0, 1]])
    y = np.arange(EXAMPLES) % 2 == 0
    x = random.standard_normal((2, EXAMPLES, 5)) + 0.5 * y[:, None]
    ten, two = _right(x, y, 10, 10, random), _right(x, y, 5, 2, random)
    scores = ten.mean(3).reshape(2, -1).T
    every, five_by_two = ttests.differences(scores, pair), ttests.five_by_two(two.mean(3).reshape(2, -1).T, pair)
    first, second = two[:, 0, 0]
    return {
        "paired_t_all": ttests.corrected_t(every, 0),
        "paired_t": ttests.paired_t(ttests.differences(scores[:10], pair)),
        "corrected_t": ttests.corrected_t(every, 1 / 9),
        "cv52_t": five_by_two.book,
        "cv52_f": five_by_two.alpaydin,
        "mcnemar_chi2": mcnemar_chi2((first & ~second).sum(keepdims=True), (second & ~first).sum(keepdims=True)),
    }
