"""How probable it is that one learner is better, or that two are practically the same."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from ..progress import checkpoint
from ..stats import bayes
from ..stats.hierarchical import Fit, hierarchical_test
from ..stats.ranks import difference, magnitude
from .one_dataset import pair_t
from .result import Result

MOST_HIERARCHICAL_PAIRS = 45
_MOST_WORK = 5e9  # pairs × datasets × draws


def default_rope(result: Result) -> float:
    """One percentage point of a rate, and about a hundredth of the typical score otherwise."""
    sizes = np.abs(result.summary["mean"] if result.cases else result.values)
    typical = float(np.nanmedian(sizes))
    if np.nanmax(sizes) <= 1 and typical > 0.05:
        return 0.01
    if np.nanmax(sizes) <= 100 and typical > 20:
        return 1
    return float(f"{typical / 100:.0e}") or 0.01


def rope_of(result: Result) -> float:
    rope = result.sample.options.rope
    return default_rope(result) if rope is None else rope


def leads(result: Result, first: int, second: int) -> Floats:
    return result.sample.sign * difference(result.values[:, first], result.values[:, second])


def t_posterior(result: Result, first: int, second: int) -> tuple[float, float, float]:
    """Centre, scale and df of the first learner's lead on one dataset."""
    outcome = pair_t(result.values, result.splits, first, second)
    lead, error = (float(outcome.details[name][0]) for name in ("difference", "standard_error"))
    return result.sample.sign * lead, error, float(np.atleast_1d(outcome.null(0).df or 1)[0])


def by_t(result: Result, pairs: Ints, rope: float) -> Floats:
    centre, scale, df = np.array([t_posterior(result, *pair) for pair in pairs.tolist()]).T
    return bayes.correlated_t(centre, scale, df, rope)


def draws_for(result: Result) -> int:
    """Fewer for a very large table. It depends on the design alone, so one pair's answer is the same everywhere."""
    k = len(result.learners)
    return int(np.clip(_MOST_WORK / (k * (k - 1) / 2 * result.n) // 1000, 2, bayes.DRAWS // 1000)) * 1000


def by_signed_rank(result: Result, pairs: Ints, rope: float) -> list[bayes.Posterior]:
    scores = result.sample.sign * result.values
    return bayes.signed_rank_test(scores, pairs, rope, draws_for(result), result.sample.options.seed)


def by_sign(result: Result, first: int, second: int, rope: float) -> bayes.Posterior:
    scale = magnitude(result.values[:, first], result.values[:, second])
    return bayes.sign_test(leads(result, first, second), scale, rope, draws_for(result), result.sample.options.seed)


def folded_datasets(result: Result) -> list[Result]:
    """Those that the hierarchical test can use, if there are enough of them."""
    parts = [
        part for part in result.datasets.values() if part.splits and part.n > 1 and part.learners == result.learners
    ]
    return parts if len(parts) > 2 else []


def by_hierarchy(result: Result, first: int, second: int, rope: float) -> Fit:
    parts = folded_datasets(result)
    ratios = [part.splits.test_ratio for part in parts if part.splits]
    return hierarchical_test([leads(part, first, second) for part in parts], ratios, rope, result.sample.options.seed)


def bayesian_entries(result: Result, rope: float) -> Iterator[tuple[str, Ints, Floats, dict[str, Any]]]:
    """Every Bayesian test that applies: its id, pair, probabilities and further facts."""
    if result.cases or not result.pairwise or (pairs := result.pairwise.among) is None:
        return
    if result.design != "datasets":
        yield from (("bayes_t", pair, own, {}) for pair, own in zip(pairs, by_t(result, pairs, rope)))
        return
    draws = {"draws": draws_for(result)}
    for pair, found in zip(pairs, by_signed_rank(result, pairs, rope)):
        yield "bayes_signed_rank", pair, found.probabilities, draws
    yield from (("bayes_sign", pair, by_sign(result, *pair, rope=rope).probabilities, draws) for pair in pairs)
    if len(pairs) > MOST_HIERARCHICAL_PAIRS:
        pairs = pairs[(pairs == result.order[0]).any(1)]
    for pair in pairs if folded_datasets(result) else ():
        checkpoint()
        fit = by_hierarchy(result, *pair, rope=rope)
        facts = {"converged": fit.converged, "effective_size": fit.effective_size, "r_hat": fit.r_hat}
        yield "bayes_hierarchical", pair, fit.posterior.probabilities if fit.converged else np.full(3, np.nan), facts
