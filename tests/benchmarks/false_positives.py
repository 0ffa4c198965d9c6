"""How often each test finds a difference that is not there. See docs/false-positives.md.

python tests/benchmarks/false_positives.py [--rounds N] [--seed S]
"""

import argparse
import os
import sys
from functools import partial
from multiprocessing import Pool

os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")

import numpy as np
from scipy.special import ndtr

from foldwise.core import compare

ALPHA, EXAMPLES, FEATURES, SHIFT = 0.05, 200, 5, 0.6


def draw(random, learners, n=EXAMPLES):
    """Two balanced classes. Each learner sees its own features, and all are equally informative."""
    y = np.arange(n) % 2
    return random.normal(size=(learners, n, FEATURES)) + SHIFT * (y[:, None] - 0.5), y


def margins(x, y, train):
    """Nearest centroid, trained on each row of `train`: learner × split × example, positive for class 1."""
    one, zero = ((own / own.sum(1, keepdims=True)) @ x for own in (train & (y == 1), train & (y == 0)))
    return (one - zero) @ x.transpose(0, 2, 1) - (one**2 - zero**2).sum(2, keepdims=True) / 2


def centroid(x, y, train):
    return margins(x, y, train) > 0


def neighbour(x, y, train):
    """1-NN. Only the predictions for examples outside the training set mean anything."""
    distances = (x**2).sum(2)[:, None] - 2 * x @ x.transpose(0, 2, 1)
    said = np.zeros((len(x), *train.shape), int)
    for split, own in enumerate(train):
        said[:, split, ~own] = y[(distances[:, ~own] + np.where(own, 0, np.inf)).argmin(2)]
    return said


def cross_validated(random, learner, repeats, folds, learners=2):
    """Accuracy, learner × split, with stratified folds."""
    x, y = draw(random, learners)
    fold = np.tile(np.arange(EXAMPLES // 2) % folds, (repeats, 2, 1))
    fold = random.permuted(fold, axis=2).transpose(0, 2, 1).reshape(repeats, 1, EXAMPLES)
    test = (fold == np.arange(folds)[:, None]).reshape(-1, EXAMPLES)
    return ((learner(x, y, ~test) == y) & test).sum(2) / test.sum(1)


def named(scores):
    return {f"m{i}": own for i, own in enumerate(scores)}


def folds(learner, repeats, k, random):
    return compare(named(cross_validated(random, learner, repeats, k)), higher_is_better=True, rows="folds", folds=k)


def seeds(random):
    """Both learners are nearest centroid on a random half of one training set, and a seed draws that half."""
    x, y = draw(random, 1, 2 * EXAMPLES)
    train = (random.random((20, len(y))) < 0.5) & (np.arange(len(y)) < EXAMPLES)
    accuracy = (centroid(x, y, train) == y)[0, :, EXAMPLES:].mean(1)
    return compare(named(accuracy.reshape(2, 10)), higher_is_better=True, rows="seeds")


def datasets(n, k, random):
    scores = random.uniform(0.6, 0.9, n) + random.uniform(0.005, 0.03, n) * random.normal(size=(k, n))
    return compare(named(scores.round(3)), higher_is_better=True, rows="datasets")


def predictions(k, as_labels, random):
    """The learners are trained alike and see independent test features, so their true performance is the same."""
    x, y = draw(random, k, 2 * EXAMPLES)
    x[:, :EXAMPLES] = x[0, :EXAMPLES]
    scores = margins(x, y, np.arange(len(y))[None] < EXAMPLES)[:, 0, EXAMPLES:]
    return compare({"y_true": y[EXAMPLES:], **named((scores > 0).astype(int) if as_labels else scores)})


def one_rate(random):
    return compare({"m": [random.binomial(200, 0.2) / 200]}, higher_is_better=False, error_rate=0.2, test_size=200)


def rate_over_folds(repeats, rate, random):
    scores = cross_validated(random, centroid, repeats, 10, 1)
    return compare(named(scores), higher_is_better=True, rows="folds", folds=10, error_rate=rate)


def true_rate(random):
    """Nearest centroid's expected error when trained on nine folds, from its exact error on the two normals."""
    spread = (0.9 * EXAMPLES / 2) ** -0.5
    one, zero = (random.normal(side * SHIFT / 2, spread, (200_000, FEATURES)) for side in (1, -1))
    normal = (one - zero) / np.linalg.norm(one - zero, axis=1, keepdims=True)
    return np.mean([ndtr(side * (normal * ((one + zero) / 2 - side * SHIFT / 2)).sum(1)) for side in (1, -1)])


def designs(rate):
    """Name, one simulated comparison, and the book's procedure: an omnibus test if it has one, then the last."""
    for name, learner in (("nearest centroid", centroid), ("1-NN", neighbour)):
        yield f"10-fold CV, {name}", partial(folds, learner, 1, 10), ["paired_t"]
        yield f"10 × 10 CV, {name}", partial(folds, learner, 10, 10), ["paired_t"]
        yield f"5 × 2 CV, {name}", partial(folds, learner, 5, 2), ["cv52_t"]
    yield "10 seeds", seeds, []
    for n, k in ((14, 2), (14, 4), (30, 8), (4, 3)):
        yield f"{n} datasets, {k} learners", partial(datasets, n, k), ["friedman_f", "nemenyi"]
    for k in (2, 5):
        yield f"Labels, {k} learners", partial(predictions, k, True), ["mcnemar_chi2"]
    for k in (2, 5):
        yield f"Scores, {k} learners", partial(predictions, k, False), []
    yield "One error rate", one_rate, ["binomial"]
    yield "A rate over 10-fold CV", partial(rate_over_folds, 1, rate), ["one_sample_t"]
    yield "A rate over 10 × 10 CV", partial(rate_over_folds, 10, rate), ["one_sample_t"]


def rejections(result, book):
    """By procedure, whether it finds a difference. The default is judged as the verdict is."""
    default = [test for test in result.tests if test.decides]
    found = {("default", *(test.id for test in default)): default[-1].significant.any()}
    if len(default) > 1:
        found["other", default[0].id] = default[0].significant[0]
    if result.test("cv52_f"):
        found["other", "corrected_t"] = result.test("corrected_t").significant.any()
    for kind, ids in (("book", book), ("other", book[:-1]), ("other", ["paired_t_all"])):
        tests = [result.test(id) for id in ids]
        if tests and all(tests):
            # Where F is undefined, the book's χ² stands in for it.
            tests = [result.test("friedman_chi2") if _undefined_f(test) else test for test in tests]
            found[kind, *ids] = all((test.final_p < ALPHA).any() for test in tests)
    return found


def _undefined_f(test):
    return test.id == "friedman_f" and np.isnan(test.outcome.p[0])


def measure(rounds, seed, numbered):
    """One row of the table. Each design has its own random stream, so the number of cores changes nothing."""
    number, (name, simulate, book) = numbered
    random = np.random.default_rng([seed, number])
    found = [rejections(simulate(random), book) for _round in range(rounds)]
    cells = {"default": [], "book": [], "other": []}
    for kind, *ids in found[0]:
        share = np.mean([each[kind, *ids] for each in found])
        cells[kind].append(f"{' → '.join(f'`{id}`' for id in ids)} {share:.1%}")
    return f"| {name} | {' | '.join(', '.join(cell) or '–' for cell in cells.values())} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    sys.stdout.reconfigure(encoding="utf-8")
    print("| Design | Default | The book's | Others |\n|---|---|---|---|")
    with Pool() as pool:
        every = enumerate(designs(true_rate(np.random.default_rng(options.seed))), 1)
        for line in pool.imap(partial(measure, options.rounds, options.seed), every):
            print(line, flush=True)


if __name__ == "__main__":
    main()
